"""bueg fit."""

from pathlib import Path
from typing import Any

import click

import bueg_core as bueg
from bueg_core import defaults

from .data import data_options, given_communities, read_data
from .messages import plain_errors
from .options import DEFAULT_PRIOR, PRIORS, UserPath, given, refuse, sampling_options


@click.command()
@data_options
@click.option("--missing", type=click.Choice(["impute", "drop"]), default=defaults.MISSING, show_default=True)
@click.option("--ordinal", is_flag=True, help="Use only the order of each column's answers.")
@click.option(
    "--prior", type=click.Choice(list(PRIORS), case_sensitive=False), default=DEFAULT_PRIOR, show_default=True
)
@click.option("--shape", type=float, help=f"Of λ's Gamma hyperprior.  [default: {defaults.SHAPE:g}]")
@click.option("--rate", type=float, help=f"Of λ's Gamma hyperprior.  [default: {defaults.RATE:g}]")
@click.option("--fixed", type=float, help="A fixed λ.")
@click.option("--chains", type=int, default=defaults.CHAINS, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same result.")
@sampling_options
@click.option(
    "--method",
    default=defaults.METHOD,
    show_default=True,
    help="span, paper, simple, shift, edge_weights or one of its variants.",
)
@click.option(
    "--certainty",
    type=float,
    help=f"Keep an edge when its sign has this probability.  [default: {defaults.CERTAINTY} under the adaptive prior]",
)
@click.option("--relative", is_flag=True, help="Print each node's centralities minus the average node's.")
@click.option("--out", type=UserPath(), help="Write the tables: CSV files in this folder, or one .xlsx workbook.")
@click.option("--report", type=UserPath(), help="Write an HTML report.")
@click.option("--save", type=UserPath(), help="Save the fit. Give that .bueg file as FILE to open it again.")
def fit(
    file: Path,
    method: str,
    level: float,
    certainty: float | None,
    relative: bool,
    out: Path | None,
    report: Path | None,
    save: Path | None,
    **typed: Any,
) -> None:
    """Estimate the network of FILE and print its centralities."""
    from bueg_core.toolkit.export import DRAWN_NOTE
    from bueg_core.toolkit.fitting import cautions_for, checked_certainty, method_for, tail

    with plain_errors():
        _ = method_for(method, "strength"), tail(level)
        if certainty is not None:
            checked_certainty(certainty)
        _check_outputs([path for path in (file, typed["codebook"]) if path], out, report, save)
        entries = typed["communities"]
        result = _opened(file, typed) if file.suffix.lower() == ".bueg" else _estimated(file, typed)
        result = result.with_certainty(certainty)
        # A saved fit opens as it was saved, except for what is typed now.
        method = method if given(["method"]) else result.view.method
        level = level if given(["level"]) else result.view.level
        result.view = result.view._replace(data=result.view.data or file.name, method=method, level=level)
        # The files come first, so that neither a later error nor a closed pipe loses the run.
        if save:
            bueg.save(result, save)
        communities = _communities(entries, result)
        table = result.centrality(method, level, communities, relative)
        if out:
            bueg.write_tables(result, out, method, level, communities)
        if report:
            bueg.write_report(result, report, method, level, communities, name=result.view.data)
    click.echo(repr(result))
    for caution in cautions_for(method):
        click.echo(f"Note: {caution}")
    if relative:
        click.echo("\nEach value is the node's minus the average node's.")
    click.echo(f"\n{table.to_string(index=False, float_format='{:.4g}'.format)}")
    click.echo(f"\n{DRAWN_NOTE}")


def _check_outputs(inputs: list[Path], out: Path | None, report: Path | None, save: Path | None) -> None:
    from bueg_core.toolkit.export import TABLE_NAMES, check_apart, check_report_path, writable

    files = [path for path in (report, save) if path]
    check_apart(inputs, [*files, *([out, *(out / f"{name}.csv" for name in TABLE_NAMES)] if out else [])])
    if report:
        check_report_path(report)
    if out and out.suffix.lower() == ".xlsx":
        files.append(out)
    elif out and any(path.parent == out for path in files):
        out.mkdir(parents=True, exist_ok=True)
    for path in files:
        writable(path)


def _communities(entries: tuple[str, ...], result: "bueg.Fit") -> Any:
    if not entries:
        return "codebook" if result.given_communities else None
    members = given_communities(entries, list(result.codebook.columns))
    if members is None:
        return entries[0]
    return {label: [name for name in names if name in result.nodes] for label, names in members.items()}


def _opened(file: Path, typed: dict[str, Any]) -> "bueg.Fit":
    refuse(given(typed.keys() - {"burn_in", "communities"}), "A saved fit keeps its settings")
    saved = bueg.load(file)
    return saved.with_burn_in(typed["burn_in"]) if given(["burn_in"]) else saved


def _estimated(file: Path, typed: dict[str, Any]) -> "bueg.Fit":
    prior = typed.pop("prior")
    numbers = {name: value for name in ("shape", "rate", "fixed") if (value := typed.pop(name)) is not None}
    kind = getattr(bueg, PRIORS[prior])
    refuse([] if hasattr(kind, "rate") else list(numbers), f"The {prior} prior has no λ")
    table, options = read_data(file, typed)
    return bueg.estimate(table, prior=kind(**numbers), **options, **typed)
