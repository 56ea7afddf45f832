"""bueg fit."""

from pathlib import Path
from typing import Any

import click

import bueg_core as bueg

from .data import data_options, read_data, repeated_options, timing_in
from .estimating import Summary, chosen_prior, estimating_options, is_saved
from .messages import plain_errors
from .options import UserPath, given, refuse
from .outputs import Outputs, output_options


@click.command()
@click.argument("file", type=UserPath())
@data_options
@repeated_options
@estimating_options
@click.option("--relative", is_flag=True, help="Print each node's centralities minus the average node's.")
@click.option(
    "--supplement",
    type=click.Choice(["pearson", "spearman", "polychoric"], case_sensitive=False),
    help="Add EBICglasso on these correlations, with its bootstrap and stability, to the files.",
)
@output_options
def fit(file: Path, relative: bool, supplement: str | None, **typed: Any) -> None:
    """Estimate the network of FILE and print its centralities. Repeated measures give three networks."""
    from bueg_core.toolkit.export import DRAWN_NOTE
    from bueg_core.toolkit.fitting import beside_fit, cautions_for

    with plain_errors():
        summary, outputs = Summary.taken_from(typed), Outputs.taken_from(typed, [file])
        if not (outputs.out or outputs.report or outputs.figures):
            refuse(given(["supplement"]), "There is no --out, --report or --figures to add it to")
        result = (_opened(file, typed) if is_saved(file) else _estimated(file, typed)).with_certainty(summary.certainty)
        if isinstance(result, bueg.RepeatedFit):
            refuse(given(["supplement"]), "Repeated measures have no classical supplement")
        summary.note_on(result, file.name)
        # The files come first, so that neither a later error nor a closed pipe loses the run.
        if outputs.save:
            bueg.save(result, outputs.save)
        classical = []
        if supplement and isinstance(result, bueg.Fit):
            classical.append(beside_fit(result, supplement, typed["workers"], typed["progress"]))
        subject = summary.subject(result, result, supplement=classical)
        table = result.centrality(subject.method, subject.level, subject.communities, relative)
        outputs.write(subject, typed["progress"])
    click.echo(repr(result))
    for caution in cautions_for(subject.method):
        click.echo(f"Note: {caution}")
    if relative:
        click.echo("\nEach value is the node's minus the average node's.")
    click.echo(f"\n{table.to_string(index=False, float_format='{:.4g}'.format)}")
    click.echo(f"\n{DRAWN_NOTE}")


def _opened(file: Path, typed: dict[str, Any]) -> "bueg.Fit | bueg.RepeatedFit":
    refuse(given(typed.keys() - {"burn_in", "communities"}), "A saved fit keeps its settings")
    saved = bueg.load(file)
    if not isinstance(saved, bueg.Fit | bueg.RepeatedFit):
        raise ValueError(f"'{file.name}' holds a comparison of groups. Open it with `bueg compare`.")
    return saved.with_burn_in(typed["burn_in"]) if given(["burn_in"]) else saved


def _estimated(file: Path, typed: dict[str, Any]) -> "bueg.Fit | bueg.RepeatedFit":
    from bueg_core.toolkit.data import as_codebook

    prior, timing = chosen_prior(typed), timing_in(typed)
    table, options = read_data(file, typed, **timing)
    if timing.keys() - {"detrend"} or as_codebook(options["codebook"]).is_repeated:
        return bueg.estimate_repeated(table, prior=prior, **options, **timing, **typed)
    refuse(list(timing), "No --person, --day or --time is given")
    return bueg.estimate(table, prior=prior, **options, **typed)
