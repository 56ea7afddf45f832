"""What `bueg fit` and `bueg compare` share: their options, and the way from those to a result's files."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import bueg_core as bueg
from bueg_core import defaults

from .data import WAYS_TO_COMMUNITIES, given_communities
from .options import DEFAULT_PRIOR, PRIORS, given, refuse, sampling_options, together

if TYPE_CHECKING:
    from bueg_core.toolkit.export import Subject
    from bueg_core.toolkit.fitting import Prior

estimating_options = together(
    click.option("--missing", type=click.Choice(["impute", "drop"]), default=defaults.MISSING, show_default=True),
    click.option("--ordinal", is_flag=True, help="Use only the order of each column's answers."),
    click.option(
        "--prior", type=click.Choice(list(PRIORS), case_sensitive=False), default=DEFAULT_PRIOR, show_default=True
    ),
    click.option("--shape", type=float, help=f"Of λ's Gamma hyperprior.  [default: {defaults.SHAPE:g}]"),
    click.option("--rate", type=float, help=f"Of λ's Gamma hyperprior.  [default: {defaults.RATE:g}]"),
    click.option("--fixed", type=float, help="A fixed λ."),
    click.option("--chains", type=int, default=defaults.CHAINS, show_default=True),
    click.option("--seed", type=int, help="The same seed gives the same result."),
    sampling_options,
    click.option(
        "--method",
        default=defaults.METHOD,
        show_default=True,
        help="span, paper, simple, shift, edge_weights or one of its variants.",
    ),
    click.option("--measure", default="strength", show_default=True, help="That of the ranks."),
    click.option(
        "--certainty",
        type=float,
        help=(
            f"Keep an edge when its sign has this probability.  [default: {defaults.CERTAINTY} under the adaptive "
            "prior]"
        ),
    ),
)


class Summary(NamedTuple):
    """The options that need no new run."""

    method: str
    measure: str
    level: float
    certainty: float | None
    greyscale: bool
    edge_labels: bool
    communities: tuple[str, ...]

    @classmethod
    def taken_from(cls, typed: dict[str, Any]) -> "Summary":
        """They are checked, and removed from `typed`. The communities stay, since the data's check reads them too."""
        from bueg_core.toolkit.data import check_known
        from bueg_core.toolkit.fitting import ALL_MEASURES, checked_certainty, method_for, tail

        summary = cls._make([*(typed.pop(name) for name in cls._fields[:-1]), typed["communities"]])
        check_known([summary.measure], ALL_MEASURES, "measure")
        _ = method_for(summary.method, "strength"), tail(summary.level)
        if summary.certainty is not None:
            checked_certainty(summary.certainty)
        return summary

    def note_on(self, fit: "bueg.Fit | bueg.RepeatedFit", name: str) -> None:
        """A saved result opens as it was saved, except for what is typed now."""
        typed = {field: getattr(self, field) for field in given(["method", "measure", "level"])}
        if self.communities and self.communities[0] in WAYS_TO_COMMUNITIES:
            typed["communities"] = self.communities[0]
        fit.view = fit.view._replace(data=fit.view.data or name, **typed)

    def subject(self, result: Any, fit: "bueg.Fit | bueg.RepeatedFit", **more: Any) -> "Subject":
        from bueg_core.toolkit.export import Subject

        view = fit.view
        more |= {"greyscale": self.greyscale, "edge_labels": self.edge_labels}
        return Subject(result, view.method, view.level, self._communities(fit), None, view.measure, view.data, **more)

    def _communities(self, fit: "bueg.Fit | bueg.RepeatedFit") -> Any:
        if not self.communities:
            return fit.view.communities or ("codebook" if fit.codebook.communities else None)
        members = given_communities(self.communities, list(fit.codebook.columns))
        if members is None:
            return self.communities[0]
        return {label: [name for name in names if name in fit.nodes] for label, names in members.items()}


def is_saved(file: Path) -> bool:
    return file.suffix.lower() == ".bueg"


def chosen_prior(typed: dict[str, Any]) -> "Prior":
    prior = typed.pop("prior")
    numbers = {name: value for name in ("shape", "rate", "fixed") if (value := typed.pop(name)) is not None}
    kind = getattr(bueg, PRIORS[prior])
    refuse([] if hasattr(kind, "rate") else list(numbers), f"The {prior} prior has no λ")
    return kind(**numbers)
