"""bueg serve | fit | study. The library loads inside each command, so that --help answers at once."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import bueg_core as bueg
from bueg_core import defaults

PRIORS = {"adaptive": "Adaptive", "spike-slab": "SpikeSlab", "lasso": "Lasso", "horseshoe": "Horseshoe", "flat": "Flat"}
DEFAULT_PRIOR = next(flag for flag, name in PRIORS.items() if name == defaults.PRIOR)
OUTPUT = click.Path(path_type=Path)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Bad input ends in one message, with the way out in this interface's words."""
    from bueg_core.toolkit.data import NeedsOptionError

    try:
        yield
    except NeedsOptionError as error:
        if error.option == "missing_values":
            flags = " ".join(
                f'--missing-values "{name}={",".join(map(str, codes))}"' for name, codes in error.proposal.items()
            )
            way_out = f'If it is, add {flags}. To keep it, add --missing-values "".'
        elif error.option == "levels":
            way_out = 'Give their order with --levels "lowest,...,highest", or "COLUMN=lowest,..." for each column.'
        else:
            way_out = "Give the number of participants behind it with --n."
        raise click.ClickException(f"{error.cause} {way_out}") from None
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None


def _by_column(entries: tuple[str, ...], names: list[str]) -> dict[str, list[str]] | list[str] | None:
    """From "a,b" for all columns, and "COLUMN=a,b" for one."""
    from bueg_core.toolkit.data import check_known, split_list

    general: list[str] = []
    specific = {}
    for entry in entries:
        if name := max((name for name in names if entry.startswith(f"{name}=")), key=len, default=None):
            specific[name] = split_list(entry.removeprefix(f"{name}="))
        else:
            if "=" in entry and not entry[0].isdigit():
                check_known([entry.partition("=")[0]], names)
            general += split_list(entry)
    if specific:
        return (dict.fromkeys(names, general) if general else {}) | specific
    return general if entries else None


def _options(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


sampling_options = _options(
    click.option(
        "--burn-in", type=int, default=defaults.BURN_IN, show_default=True, help="Sweeps to set aside in each chain."
    ),
    click.option("--draws", type=int, help="Draws to keep in each chain.  [default: until converged]"),
    click.option(
        "--robust/--no-robust",
        default=defaults.ROBUST,
        help="Widen the intervals for skewed answers.  [default: robust]",
    ),
    click.option("--level", type=float, default=defaults.LEVEL, show_default=True, help="The intervals' level."),
    click.option("--workers", type=int, help="Threads to use.  [default: all cores]"),
    click.option("--progress/--no-progress", default=None, help="Show a progress bar.  [default: on long runs]"),
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="bueg")
def main() -> None:
    """Networks of partial correlations, with intervals for edges and centralities."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a redirected stream on Windows has no κ, nor most scripts' letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=5006, show_default=True)
@click.option("--workshop", is_flag=True, help="Open the app to everyone on this network, and print its address.")
@click.option("--show/--no-show", default=True, help="Open it in the browser.  [default: show]")
def serve(port: int, workshop: bool, show: bool) -> None:
    """Start the dashboard."""
    from . import server

    try:
        server.serve(port, workshop, show, click.echo)
    except OSError as error:
        raise click.ClickException(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from None


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--columns", multiple=True, help='The nodes, as names, prefixes and ranges: "age,A*,C1:C5".')
@click.option("--sheet", help="The workbook's sheet.  [default: the largest]")
@click.option("--encoding", help="For text that is not UTF-8, UTF-16 or Windows-1252.")
@click.option("--n", type=int, help="FILE is a correlation or covariance matrix of this many participants.")
@click.option("--missing", type=click.Choice(["impute", "drop"]), default=defaults.MISSING, show_default=True)
@click.option("--missing-values", multiple=True, help='Codes for no answer: "-99,9" or "COLUMN=9". Repeatable.')
@click.option("--levels", multiple=True, help='Labels in order: "never,often" or "COLUMN=never,often". Repeatable.')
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
@click.option("--communities", type=click.Choice(["prefix", "detect"]), help="Add the bridge measures.")
@click.option("--out", type=OUTPUT, help="Write the tables: CSV files in this folder, or one .xlsx workbook.")
@click.option("--report", type=OUTPUT, help="Write an HTML report.")
@click.option("--save", type=OUTPUT, help="Save the fit. Give that .bueg file as FILE to open it again.")
def fit(
    file: Path,
    method: str | None,
    level: float,
    certainty: float | None,
    relative: bool,
    communities: str | None,
    out: Path | None,
    report: Path | None,
    save: Path | None,
    **options: Any,
) -> None:
    """Estimate the network of FILE and print its centralities."""
    from bueg_core.toolkit.export import DRAWN_NOTE, TABLE_NAMES
    from bueg_core.toolkit.fitting import cautions_for, checked_certainty, method_for, tail

    with _plain_errors():
        _ = method_for(method, "strength"), tail(level)
        if certainty is not None:
            checked_certainty(certainty)
        targets = [report, save, out, *([out / f"{name}.csv" for name in TABLE_NAMES] if out else [])]
        if file.resolve() in [target.resolve() for target in targets if target]:
            raise ValueError(f"That would write over '{file}' itself. Choose another place for the results.")
        result = _opened(file, options) if file.suffix.lower() == ".bueg" else _estimated(file, **options)
        result = result.with_certainty(certainty)
        table = result.centrality(method, level, communities, relative)
        click.echo(repr(result))
        for caution in cautions_for(method):
            click.echo(f"Note: {caution}")
        if relative:
            click.echo("\nEach value is the node's minus the average node's.")
        click.echo(f"\n{table.to_string(index=False, float_format='{:.4g}'.format)}")
        click.echo(f"\n{DRAWN_NOTE}")
        if save:
            bueg.save(result, save)
        if out:
            bueg.write_tables(result, out, method, level, communities)
        if report:
            bueg.write_report(result, report, method, level, communities)


def _given(names: Iterable[str]) -> list[str]:
    """Those of these options that the user typed."""
    source = click.get_current_context().get_parameter_source
    return [name for name in names if source(name) is click.core.ParameterSource.COMMANDLINE]


def _refuse(names: list[str], reason: str) -> None:
    if names:
        raise ValueError(f"{reason}, so leave out {', '.join('--' + name.replace('_', '-') for name in names)}.")


def _opened(file: Path, options: dict[str, Any]) -> "bueg.Fit":
    _refuse(_given(options.keys() - {"burn_in"}), "A saved fit keeps its settings")
    saved = bueg.load(file)
    return saved.with_burn_in(options["burn_in"]) if _given(["burn_in"]) else saved


def _estimated(
    file: Path,
    sheet: str | None,
    encoding: str | None,
    n: int | None,
    prior: str,
    columns: tuple[str, ...],
    **options: Any,
) -> "bueg.Fit":
    from bueg_core.toolkit.data import choose_columns

    numbers = {name: value for name in ("shape", "rate", "fixed") if (value := options.pop(name)) is not None}
    kind = getattr(bueg, PRIORS[prior])
    _refuse([] if hasattr(kind, "rate") else list(numbers), f"The {prior} prior has no λ")
    table = bueg.read(file, sheet, encoding)
    names = list(table.columns)
    for name in ("missing_values", "levels"):
        options[name] = _by_column(options[name], names)
    chosen = [name for entry in columns for name in choose_columns(entry, names)] or None
    return bueg.estimate(table if n is None else bueg.Correlations(table, n), chosen, kind(**numbers), **options)


@main.command()
@click.option("--paper", is_flag=True, help="Run the paper's study, and write its tables and figures.")
@click.option(
    "--network",
    "networks",
    multiple=True,
    default=[defaults.STUDY_NETWORK],
    show_default=True,
    help="A bundled name, or a file with a matrix or with rows to resample. Repeatable.",
)
@click.option(
    "--n",
    "sizes",
    type=int,
    multiple=True,
    default=[defaults.STUDY_SIZE],
    show_default=True,
    help="Participants. Repeatable.",
)
@click.option(
    "--prior",
    type=click.Choice([*PRIORS, "ebic-glasso"]),
    multiple=True,
    default=[DEFAULT_PRIOR],
    show_default=True,
    help="Repeatable.",
)
@click.option("--method", multiple=True, default=[defaults.METHOD], show_default=True, help="Repeatable.")
@click.option(
    "--replications",
    type=int,
    help=f"Of each cell.  [default: {defaults.STUDY_REPLICATIONS}, and {defaults.PAPER_REPLICATIONS:,} with --paper]",
)
@click.option("--seed", type=int, default=defaults.STUDY_SEED, show_default=True)
@sampling_options
@click.option("--scheduler", help="The address of a Dask scheduler to run on.")
@click.option(
    "--out",
    type=OUTPUT,
    default="study",
    show_default=True,
    help="The folder for results. The same command resumes from it.",
)
def study(paper: bool, prior: tuple[str, ...], method: tuple[str, ...], out: Path, **options: Any) -> None:
    """Simulate from known networks, and report how often the intervals hold."""

    options = {name: options[name] for name in _given(options)}
    with _plain_errors():
        if paper:
            from bueg_core.toolkit.printing import write_paper
            from bueg_core.toolkit.simulation import run_paper_study

            _refuse(
                _given(["prior", "method", "burn_in", "draws", "robust", "level"]), "The paper fixes its estimators"
            )
            table = write_paper(run_paper_study(out, **options), out)
        else:
            priors = [getattr(bueg, PRIORS[name])() if name in PRIORS else "ebic_glasso" for name in prior]
            table = bueg.run_study(priors=priors, methods=method, folder=out, **options).centrality
    click.echo(table.to_string(index=False, na_rep="", float_format="{:.3f}".format if paper else "{:.3g}".format))
    click.echo(f"\nThe results are in {out}.")
