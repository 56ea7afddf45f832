"""Every setting's name, bounds and help, written once."""

from typing import Any

import param

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.export import in_words
from bueg_core.toolkit.fitting import (
    BRIDGE_MEASURES,
    MAX_SEED,
    MEASURES,
    METHODS,
    PRIORS,
    Prior,
    RatePrior,
    by_prefix,
    kind_of,
)
from bueg_core.toolkit.fitting import Settings as FitSettings

from .source import DEFAULT_OPTIONS

RATE_SETTINGS = ("shape", "rate", "fixed")
SAMPLING = ("prior", *RATE_SETTINGS, "draws", "seed", "robust", "ordinal", "missing")
SUMMARY = ("measure", "method", "level", "communities")
COMMUNITIES = {"Found in the network": "detect", "By item prefix": "prefix", "As on the Data page": "codebook"}
PAPER = {
    "prior": "Lasso",
    "shape": 1.0,
    "rate": 0.01,
    "fixed": 0.0,
    "method": "paper",
    "burn_in": 10_000,
    "draws": 10_000,
    "robust": False,
}


def _worded(names: tuple[str, ...]) -> dict[str, str]:
    return {in_words(name).capitalize(): name for name in names}


class Settings(param.Parameterized):
    prior = param.Selector(
        default=defaults.PRIOR,
        objects={kind.label: name for name, kind in PRIORS.items()},
        label="Prior",
        doc="How small edges are pulled to 0.",
    )
    shape = param.Number(defaults.SHAPE, bounds=(0.01, 1000), step=1, label="λ shape", doc="Gamma prior")
    rate = param.Number(defaults.RATE, bounds=(0.0001, 1000), step=0.01, label="λ rate", doc="of shrinkage")
    fixed = param.Number(0.0, bounds=(0, 10_000), step=1, label="Fixed λ", doc="0 learns it")
    measure = param.Selector(
        objects=_worded(MEASURES + BRIDGE_MEASURES), label="Centrality measure", doc="What makes a node central."
    )
    method = param.Selector(
        default=defaults.METHOD,
        objects=_worded(METHODS),
        label="Centrality method",
        doc="Span holds its level. The rest are the paper's.",
    )
    level = param.Selector(
        default=defaults.LEVEL,
        objects={f"{share:.0%}": share for share in (0.5, 0.8, 0.9, 0.95, 0.99)},
        label="Interval level",
        doc="How often it holds",
    )
    certainty = param.Selector(
        default=defaults.CERTAINTY,
        objects={f"{share:.0%}": share for share in (0.7, 0.8, 0.9, 0.95, 0.99)},
        label="Edge certainty",
        doc="Of a drawn edge's sign",
    )
    burn_in = param.Integer(defaults.BURN_IN, bounds=(0, 20_000), step=50, label="Burn-in", doc="Sweeps set aside")
    draws = param.Selector(
        objects={"Automatic": 0} | {f"{count:,}": count for count in (2000, 10_000, 40_000, 100_000)},
        label="Draws",
        doc="More are steadier",
    )
    seed = param.Integer(DEFAULT_OPTIONS["seed"], bounds=(0, MAX_SEED), label="Seed", doc="Repeats a result")
    communities = param.Selector(
        default=defaults.COMMUNITIES,
        objects={label: kind for label, kind in COMMUNITIES.items() if kind != "codebook"},
        label="Communities",
        doc="The groups that bridge measures link.",
    )
    missing = param.Selector(
        default=defaults.MISSING,
        objects={"Impute them": "impute", "Drop their rows": "drop"},
        label="Missing answers",
        doc="Imputing keeps every participant.",
    )
    robust = param.Boolean(
        defaults.ROBUST, label="Allow for skewed answers", doc="Widens intervals as far as the data need."
    )
    ordinal = param.Boolean(defaults.ORDINAL, label="Treat answers as ordinal", doc="Uses only their order. Slower.")

    @property
    def has_rate(self) -> bool:
        return issubclass(PRIORS[self.prior], RatePrior)

    def offer_certainty(self, certainty: float) -> None:
        """Put a saved fit's own certainty into this visitor's menu."""
        shares = sorted({*self.param.certainty.objects, certainty})
        self.param.certainty.objects = {f"{100 * share:g}%": share for share in shares}

    def offer_communities(self, fit: bueg.Fit) -> str:
        """Keep in the menu only what this fit allows, and say which to use. Newly given communities are meant."""
        allowed = {
            "detect": True,
            "prefix": by_prefix(fit.nodes),
            "codebook": fit.given_communities.keys() == set(fit.nodes),
        }
        newly_given = allowed["codebook"] and "codebook" not in self.param.communities.objects
        chosen = "codebook" if newly_given else self.communities if allowed[self.communities] else defaults.COMMUNITIES
        self.param.communities.objects = {label: kind for label, kind in COMMUNITIES.items() if allowed[kind]}
        return chosen

    def chosen_prior(self) -> Prior:
        numbers = (self.shape, self.rate, self.fixed or None) if self.has_rate else ()
        return PRIORS[self.prior](*numbers)

    def estimate_options(self) -> dict[str, Any]:
        shared = {name: getattr(self, name) for name in DEFAULT_OPTIONS}
        return shared | {"prior": self.chosen_prior(), "draws": self.draws // defaults.CHAINS or None}

    def default_values(self) -> dict[str, Any]:
        return {name: self.param[name].default for name in (*PAPER, "certainty")}

    def values_of(self, settings: FitSettings) -> dict[str, Any]:
        """The widgets' values for a saved fit's settings, as far as the widgets reach."""
        prior, total = settings["prior"], settings["draws"] * settings["chains"]
        values: dict[str, Any] = {name: value for name, value in settings.items() if name in DEFAULT_OPTIONS}
        values |= {"prior": kind_of(prior).__name__, "draws": total if total in self.param.draws.objects else 0}
        if isinstance(prior, RatePrior):
            values |= {"shape": prior.shape, "rate": prior.rate, "fixed": prior.fixed or 0.0}
        for name in values.keys() & {*RATE_SETTINGS, "burn_in", "seed"}:
            low, high = self.param[name].bounds
            values[name] = min(max(values[name], low), high)
        return values
