"""bueg check."""

from pathlib import Path
from typing import Any

import click

import bueg_core as bueg

from .data import data_options, read_data, repeated_options, timing_in
from .messages import as_flags, plain_errors
from .options import UserPath


@click.command()
@click.argument("file", type=UserPath())
@data_options
@repeated_options
@click.option(
    "--save", type=UserPath(), help="Write the codebook to this .yaml file, to edit or to give to `bueg fit`."
)
def check(file: Path, save: Path | None, **typed: Any) -> None:
    """Print what each column of FILE is taken for, and every doubt with the options that settle it."""
    with plain_errors():
        start = typed["codebook"]
        # A codebook holds a person's own edits, so only one that this command starts from may be written again.
        if save and save.exists() and not (start and start.exists() and start.samefile(save)):
            raise ValueError(f"'{save}' exists. Add --codebook to go on from it, or save under another name.")
        timing = timing_in(typed)
        table, options = read_data(file, typed, **timing)
        book = bueg.check(table, **options, **timing)
        if save:
            book.save(save)
    click.echo(book.summary(as_flags))
    if not book.doubts:
        click.echo(f"\nNothing is in doubt. The network will have {len(book.items)} nodes.")
