"""Options that several commands have."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from bueg_core import defaults

PRIORS = {"adaptive": "Adaptive", "spike-slab": "SpikeSlab", "lasso": "Lasso", "horseshoe": "Horseshoe", "flat": "Flat"}
DEFAULT_PRIOR = next(flag for flag, name in PRIORS.items() if name == defaults.PRIOR)


class UserPath(click.Path):
    """Not every shell expands ~, and none does after an equals sign."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        return Path(value).expanduser()


def together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


sampling_options = together(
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


def given(names: Iterable[str]) -> list[str]:
    """Those of these options that the user typed."""
    source = click.get_current_context().get_parameter_source
    return [name for name in names if source(name) is click.core.ParameterSource.COMMANDLINE]


def refuse(names: list[str], reason: str) -> None:
    if names:
        raise ValueError(f"{reason}, so leave out {', '.join('--' + name.replace('_', '-') for name in names)}.")
