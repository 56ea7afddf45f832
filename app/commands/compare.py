"""bueg compare."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import bueg_core as bueg

from .data import READING, data_options, read_data
from .estimating import Summary, chosen_prior, estimating_options, is_saved
from .messages import plain_errors
from .options import UserPath, given, refuse
from .outputs import Outputs, output_options

if TYPE_CHECKING:
    from bueg_core.toolkit.fitting import Comparison


@click.command()
@click.argument("files", type=UserPath(), nargs=-1, required=True, metavar="FILE...")
@click.option("--by", help="The column that holds the groups, where one FILE has them all.")
@click.option("--person", help="The column that says who is who, where the same people are in several groups.")
@click.option("--without", multiple=True, help="A group to leave out. Repeatable.")
@data_options
@estimating_options
@output_options
def compare(files: tuple[Path, ...], **typed: Any) -> None:
    """Compare the networks of groups: those of a column of FILE, or one for each FILE.

    For correlation matrices, give --n once for each FILE.
    """
    with plain_errors():
        summary, outputs = Summary.taken_from(typed), Outputs.taken_from(typed, list(files))
        result = _opened(files, typed) if is_saved(files[0]) else _estimated(files, typed)
        result = result.with_certainty(summary.certainty)
        summary.note_on(result.largest, ", ".join(file.name for file in files))
        if outputs.save:
            bueg.save(result, outputs.save)
        subject = summary.subject(result, result.largest)
        outputs.write(subject, typed["progress"])
        bridging = subject.bridging(result.nodes)
        tables = {
            "Edges that differ": result.edges(subject.level),
            "Centralities that differ": result.centrality(subject.level, bridging),
        }
        click.echo(result.in_words(subject.level, bridging))
    for title, table in tables.items():
        differing = table.query("differs").drop(columns="differs")
        click.echo(f"\n{title}:")
        click.echo(differing.to_string(index=False, float_format="{:.3g}".format) if len(differing) else "None.")


def _opened(files: tuple[Path, ...], typed: dict[str, Any]) -> "Comparison":
    refuse(given(typed.keys() - {"communities"}), "A saved comparison keeps its settings")
    saved = bueg.load(files[0])
    if isinstance(saved, bueg.Fit | bueg.RepeatedFit) or len(files) > 1:
        raise ValueError("Give the groups' data, or one saved comparison. Saved fits cannot be compared.")
    return saved


def _estimated(files: tuple[Path, ...], typed: dict[str, Any]) -> "Comparison":
    prior, sizes = chosen_prior(typed), typed["n"]
    if len(sizes) not in (0, len(files)):
        raise ValueError(f"Give --n once for each of the {len(files)} files, in their order.")
    reading = [typed[name] for name in READING]
    typed["n"] = sizes[:1]
    table, options = read_data(files[0], typed)
    if len(files) == 1:
        return bueg.compare_groups(table, prior=prior, **options, **typed).with_labels()
    refuse(given(["by"]), "Each file is a group")
    tables = [table, *(bueg.read(file, *reading) for file in files[1:])]
    if sizes:
        tables = [bueg.Correlations(matrix, n) for matrix, n in zip(tables, sizes, strict=True)]
    labels = [file.stem for file in files]
    labels = labels if len(set(labels)) == len(files) else list(map(str, files))
    return bueg.compare_groups(dict(zip(labels, tables, strict=True)), prior=prior, **options, **typed)
