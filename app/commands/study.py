"""bueg study."""

from pathlib import Path
from typing import Any

import click

import bueg_core as bueg
from bueg_core import defaults

from .messages import plain_errors
from .options import DEFAULT_PRIOR, PRIORS, UserPath, given, refuse, sampling_options


@click.command()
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
    type=UserPath(),
    default="study",
    show_default=True,
    help="The folder for results. The same command resumes from it.",
)
def study(paper: bool, prior: tuple[str, ...], method: tuple[str, ...], out: Path, **options: Any) -> None:
    """Simulate from known networks, and report how often the intervals hold."""
    options = {name: options[name] for name in given(options)}
    with plain_errors():
        if paper:
            from bueg_core.toolkit.export import check_apart
            from bueg_core.toolkit.printing import write_paper
            from bueg_core.toolkit.simulation import run_paper_study

            refuse(given(["prior", "method", "burn_in", "draws", "robust", "level"]), "The paper fixes its estimators")
            check_apart(options.get("networks", ()), out.glob("table_*.csv"))
            table = write_paper(run_paper_study(out, **options), out)
        else:
            priors = [getattr(bueg, PRIORS[name])() if name in PRIORS else "ebic_glasso" for name in prior]
            table = bueg.run_study(priors=priors, methods=method, folder=out, **options).centrality
    click.echo(table.to_string(index=False, na_rep="", float_format="{:.3f}".format if paper else "{:.3g}".format))
    click.echo(f"\nThe results are in {out}.")
