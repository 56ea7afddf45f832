"""The one value that says what is on screen. The address, the presets, Cancel, Back and every export use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bueg_core import defaults
from bueg_core.toolkit.data import KINDS
from bueg_core.toolkit.export import FORMATS, LENGTHS, PAGE_WIDTH, in_words
from bueg_core.toolkit.fitting import (
    ALL_MEASURES,
    MAX_SEED,
    METHODS,
    PRIORS,
    TEMPORAL,
    TITLES,
    Prior,
    RatePrior,
    kind_of,
    nearest_measure,
)

from .lessons import LESSONS
from .lessons.lesson import Lesson
from .settings import Number, Numbers, Setting, Share, choice, number, setting, settings_of, switch
from .source import SEED, Analysis, Source, example

PAGES = ["Explore", "Data", "Compare", "Check", "Learn", "Export", "Help"]
SECTIONS = ["Nodes", "Edges", "Groups", "Priors"]
COMMUNITIES = {"As on the Data page": "codebook", "Found in the network": "detect", "By item prefix": "prefix"}
DRAWS = {"Automatic": 0} | {f"{count:,}": count for count in (2000, 10_000, 40_000, 100_000)}
FIGURES = [
    *("Network", "All edges", "Evidence", "Centralities", "Centrality", "Relative centrality", "Ranks", "Differences"),
    *("Edge differences", "Predictability", "Selected node or edge", "Fold or shift", "Trace", "All networks"),
    *("Groups", "Group differences", "Group centrality", "EBICglasso", "Bootstrapped edges", "Case dropping"),
]
SUPPLEMENTS = {"None": ""} | {f"From {kind.capitalize()} correlations": kind for kind in KINDS}
MOST_SIZES = 6
NO_COLUMN = -1

RATE = ("shape", "rate", "fixed")
SAMPLING = ("prior", *RATE, "draws", "seed", "robust", "ordinal", "missing")
SUMMARY = ("measure", "method", "level", "certainty", "communities")
WHERE = ("page", "section", "lesson")
ABOUT_NODES = ("selection", "nodes", "edges", "moved")
ABOUT_DATA = (*ABOUT_NODES, "by", "without", "comparing", "trying_priors", "sizes", "supplement")
PAPER = {"prior": "Lasso", "method": "paper", "burn_in": 10_000, "draws": 10_000, "robust": False}


def _worded(names: Iterable[str]) -> dict[str, str]:
    return {in_words(name).capitalize(): name for name in names}


def _shares(*shares: float) -> dict[str, float]:
    return {f"{share:.0%}": share for share in shares}


@dataclass(frozen=True)
class State:
    """Nodes, columns and groups are given by their places, so that all but the two sources can go into a link."""

    source: Source = field(default_factory=lambda: example("bfi"))
    draft: Source | None = None  # on the Data page, while it is not yet the source

    prior: str = choice(
        "Prior", {kind.label: name for name, kind in PRIORS.items()}, defaults.PRIOR, "How small edges are pulled to 0"
    )
    shape: float = number("λ shape", defaults.SHAPE, 0.01, 1000, "Gamma prior")
    rate: float = number("λ rate", defaults.RATE, 0.0001, 1000, "of shrinkage")
    fixed: float = number("Fixed λ", 0.0, 0.01, 10_000, "0 learns it", or_zero=True)
    burn_in: int = number("Burn-in", defaults.BURN_IN, 0, 20_000, "Sweeps set aside in each chain")
    draws: int = choice("Draws", DRAWS, help="More are steadier")
    seed: int = number("Seed", SEED, 0, MAX_SEED, "Repeats a result")
    robust: bool = switch("Allow for skewed answers", defaults.ROBUST, "Widens intervals as far as the data need.")
    ordinal: bool = switch("Treat answers as ordinal", defaults.ORDINAL, "Uses only their order. Slower.")
    missing: str = choice(
        "Missing answers",
        {"Impute them": "impute", "Drop their rows": "drop"},
        defaults.MISSING,
        "Imputing keeps every participant",
    )

    network: str = choice("Network", {title: name for name, title in TITLES.items()})  # of repeated measures
    measure: str = choice("Centrality measure", _worded(ALL_MEASURES), help="What makes a node central")
    method: str = choice(
        "Centrality method", _worded(METHODS), defaults.METHOD, "Span holds its level. The rest are the paper's"
    )
    level: float = setting(
        defaults.LEVEL, Share("Interval level", "How often it holds", _shares(0.5, 0.8, 0.9, 0.95, 0.99))
    )
    certainty: float = setting(
        defaults.CERTAINTY, Share("Edge certainty", "Of a drawn edge's sign", _shares(0.7, 0.8, 0.9, 0.95, 0.99), 0.5)
    )
    communities: str = choice("Communities", COMMUNITIES, help="The groups that bridges link")

    page: str = choice("Page", PAGES)
    selection: tuple[int, ...] = setting((), Numbers("The selection", most=2))  # none stands for the headline's node
    color: str = choice("Colour by", _worded(["uncertainty", "community"]))
    rings: bool = switch("Predictability rings")
    undecided: bool = switch("Undecided edges")
    focus: bool = switch("Fade other edges")
    moved: tuple[float, ...] = setting(
        (), Numbers("The moved nodes", most=900, each=Number("", low=-2, high=300))
    )  # node, x, y, …
    order: str = choice("Sort by", {"Estimate": "estimate", "Width": "width", "Data order": "data"})
    view: str = choice("Show", {"Each node": "own", "Relative": "relative", "All methods": "all"})
    shrinkage: bool = switch("Show λ")

    section: str = choice("Section", SECTIONS)
    nodes: tuple[int, ...] = setting((), Numbers("The compared nodes", most=2))
    edges: tuple[int, ...] = setting((), Numbers("The compared edges", most=4))
    by: int = number("Group by", NO_COLUMN, NO_COLUMN, 10**6)
    without: tuple[int, ...] = setting((), Numbers("The groups left out", most=12))
    comparing: bool = switch("Compare groups")
    trying_priors: bool = switch("Try all priors")
    sizes: tuple[int, ...] = setting(
        (), Numbers("Participants", most=MOST_SIZES, each=Number("", low=5, high=100_000, whole=True))
    )
    replications: int = choice(
        "Simulated studies", [20, defaults.CHECK_REPLICATIONS, 300], defaults.CHECK_REPLICATIONS, "For each truth"
    )

    figure: str = choice("Figure", FIGURES)
    format: str = choice("Format", {kind.upper(): kind for kind in FORMATS})
    width: float = number("Width in cm", PAGE_WIDTH, *LENGTHS, "One column is 8.5")
    titled: bool = switch("Title")
    greyscale: bool = switch("Greyscale")
    edge_labels: bool = switch("Edge labels")
    supplement: str = choice("Classical supplement", SUPPLEMENTS, help="EBICglasso with its bootstrap and stability")

    lesson: str = choice("Lesson", list(LESSONS))
    lessons: tuple[Lesson, ...] = tuple(kind() for kind in LESSONS.values())

    def __post_init__(self) -> None:
        object.__setattr__(self, "measure", nearest_measure(self.measure, self.has_arrows))

    @property
    def has_arrows(self) -> bool:
        return self.source.is_repeated and self.network == TEMPORAL

    def __getitem__(self, name: str) -> Any:
        """The value of a field, or of a lesson's."""
        return getattr(self.lessons[LESSON_OF[name]] if name in LESSON_OF else self, name)

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self[name] for name in names}

    def changed(self, **values: Any) -> Self:
        lessons = list(self.lessons)
        for name in values.keys() & LESSON_OF.keys():
            lessons[LESSON_OF[name]] = replace(lessons[LESSON_OF[name]], **{name: values.pop(name)})
        return replace(self, lessons=tuple(lessons), **values)

    def with_defaults(self, names: Iterable[str]) -> Self:
        return self.changed(**{name: DEFAULTS[name] for name in names})

    def with_preset(self, values: dict[str, Any]) -> Self:
        """Every setting is the preset's, or else its default. The measure is the visitor's question, and stays."""
        return self.with_defaults({*SAMPLING, "burn_in", *SUMMARY} - {"measure"}).changed(**values)

    def with_source(self, source: Source, same_nodes: bool = False) -> Self:
        """Places that meant something in other data mean nothing now. A saved fit brings its own settings."""
        if source is self.source:
            return self.changed(draft=None)
        same_table = source.table is not None and source.table is self.source.table
        state = self.with_defaults(ABOUT_DATA if not same_table else () if same_nodes else ABOUT_NODES)
        if self.source.fit:
            state = state.with_preset({})
        opening = _values_of(source.fit) if source.fit else {} if same_table else {"network": TEMPORAL}
        return state.changed(source=source, draft=None, **opening)

    @property
    def has_rate(self) -> bool:
        return issubclass(PRIORS[self.prior], RatePrior)

    @property
    def current_lesson(self) -> Lesson:
        return self.lessons[list(LESSONS).index(self.lesson)]

    def chosen_prior(self) -> Prior:
        if not self.has_rate:
            return PRIORS[self.prior]()
        numbers = {"fixed": self.fixed} if self.fixed else {"shape": self.shape, "rate": self.rate}
        return PRIORS[self.prior](**numbers)

    def options(self) -> dict[str, Any]:
        """Those of `estimate`, or of `estimate_repeated`."""
        same = self.values(("burn_in", "seed", "robust", "missing", *([] if self.source.is_repeated else ["ordinal"])))
        draws = self.draws // defaults.CHAINS or None
        return same | {"prior": self.chosen_prior(), "draws": draws, "codebook": self.source.codebook}

    @property
    def fitting(self) -> tuple[Source, dict[str, Any]]:
        """All that decides the fit."""
        return self.source, {"burn_in": self.burn_in} if self.source.fit else self.options()


def _values_of(fit: Analysis) -> dict[str, Any]:
    settings, view = fit.settings, fit.view
    prior, total = settings["prior"], (settings["draws"] or 0) * settings["chains"]
    values = {name: value for name, value in settings.items() if name in (*SAMPLING, "burn_in")}
    values |= {"prior": kind_of(prior).__name__, "draws": total if total in DRAWS.values() else 0}
    if isinstance(prior, RatePrior):
        values |= {"shape": prior.shape, "rate": prior.rate, "fixed": prior.fixed or 0.0}
    summary = {
        name: getattr(view, name) or DEFAULTS[name] for name in ("network", "measure", "method", "level", "communities")
    }
    return values | summary | {"certainty": fit.certainty or defaults.CERTAINTY}


LESSON_OF = {name: place for place, kind in enumerate(LESSONS.values()) for name in settings_of(kind)}
SETTINGS: dict[str, Setting] = settings_of(State) | {
    name: kind for lesson in LESSONS.values() for name, kind in settings_of(lesson).items()
}
DEFAULTS = {
    name: getattr(list(LESSONS.values())[LESSON_OF[name]] if name in LESSON_OF else State, name) for name in SETTINGS
}
