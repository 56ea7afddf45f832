"""The slow questions beside the fit. Each says what decides its answer, so that it shows under that state alone."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import bueg_core as bueg
from bueg_core.toolkit.data import Cell, Role, categories
from bueg_core.toolkit.fitting import MOST_GROUPS, Comparison, PointNetwork, Report, beside_fit, labels_of_groups
from bueg_core.toolkit.simulation import Floats, GlassoFit, glasso_edges

from .jobs import QUEUE
from .shown import Shown
from .source import Source
from .state import MOST_SIZES
from .store import Question

GLANCE = 2000  # rows, which rule out most columns at little cost


class Group(NamedTuple):
    value: Cell
    label: Cell
    rows: int
    is_too_small: bool


def group_columns(shown: Shown) -> dict[str, int]:
    """The columns that could hold groups, with their places. The likeliest comes first."""
    book, table = shown.result.fit.codebook, shown.state.source.table
    if table is None or book.n or not shown.survey:
        return {}
    found = {}
    for place, (name, cells) in enumerate(table.items()):
        codes = book.entry(name).missing_values or ()
        if cells.iloc[:GLANCE].nunique() <= 4 * MOST_GROUPS and 2 <= len(categories(cells, codes)[1]) <= MOST_GROUPS:
            found[name] = place
    likeliest = {Role.GROUP: 0, Role.ITEM: 2}
    return dict(sorted(found.items(), key=lambda item: likeliest.get(book.entry(item[0]).role, 1)))  # type: ignore[arg-type]


def grouping(shown: Shown) -> str | None:
    table = shown.state.source.table if shown.survey else None
    return table.columns[shown.state.by] if table is not None and 0 <= shown.state.by < table.shape[1] else None


def groups_of(shown: Shown, by: str) -> list[Group]:
    fit, table = shown.result.fit, shown.state.source.table
    assert table is not None
    places, values = categories(table[by], fit.codebook.entry(by).missing_values or ())
    fewest = fit.settings["prior"].fewest_rows(len(fit.nodes))
    sizes = np.bincount(places[places >= 0], minlength=len(values)).tolist()
    labels = labels_of_groups(fit.codebook, by, values)
    return [Group(value, label, size, size < fewest) for value, label, size in zip(values, labels, sizes, strict=True)]


def left_out_groups(shown: Shown, by: str) -> list[Cell]:
    groups = enumerate(groups_of(shown, by))
    return [group.value for place, group in groups if group.is_too_small or place in shown.state.without]


def files_of(shown: Shown) -> dict[str, Source]:
    """The groups that are files of their own, by their labels. It is empty where a column holds the groups."""
    source = shown.state.source
    if not (source.others and shown.survey) or grouping(shown):
        return {}
    files = [source, *source.others]
    stems = [Path(file.name).stem for file in files]
    return {
        stem if stems.count(stem) == 1 else f"{stem} ({number})": file
        for number, (stem, file) in enumerate(zip(stems, files, strict=True), 1)
    }


def _of_files(shown: Shown, report: Report) -> Comparison:
    """The first file's codebook serves for all, but for each matrix's own number of participants."""
    data = {
        label: bueg.Correlations(file.table, file.codebook.n) if file.codebook.n else file.table
        for label, file in files_of(shown).items()
    }
    return bueg.compare_groups(data, progress=report, workers=QUEUE.workers, **shown.state.options())


def comparison(shown: Shown) -> Question | None:
    state, by = shown.state, grouping(shown)
    if saved := state.source.comparison:

        def opened(_: Report) -> Comparison:
            return replace(saved, fits={group: fit.with_burn_in(state.burn_in) for group, fit in saved.fits.items()})

        return Question("Opening the groups", state.fitting, opened, {})
    if state.comparing and files_of(shown):
        return Question(
            "Comparing groups", state.fitting, lambda report: _of_files(shown, report), {"comparing": False}
        )
    if not state.comparing or by is None:
        return None
    without = left_out_groups(shown, by)
    if len(groups_of(shown, by)) - len(without) < 2:
        return None

    def work(report: Report) -> Comparison:
        options = state.options()
        options.update(without=without, workers=QUEUE.workers)
        return bueg.compare_groups(state.source.table, by, progress=report, **options).with_labels()

    return Question("Comparing groups", (state.fitting, by, state.without), work, {"comparing": False})


def sensitivity(shown: Shown) -> Question | None:
    """With every measure, so that choosing another needs no new run."""
    state = shown.state
    if not state.trying_priors or state.source.table is None or not shown.survey:
        return None
    summary: dict[str, Any] = {
        "method": shown.method,
        "level": state.level,
        "certainty": state.certainty,
        "communities": shown.in_full.fit.communities(shown.way_to_communities).to_dict(),
    }

    def work(report: Report) -> object:
        return bueg.prior_sensitivity(
            state.source.table, workers=QUEUE.workers, progress=report, **state.options(), **summary
        )

    return Question("Trying all priors", (state.fitting, summary), work, {"trying_priors": False}, remembered=3)


def coverage(shown: Shown, n: int) -> Question:
    state, fit = shown.state, shown.survey
    assert fit

    def work(report: Report) -> pd.DataFrame:
        return bueg.check_coverage(
            fit, n, state.replications, level=state.level, workers=QUEUE.workers, progress=report
        )

    withdrawn = {"sizes": state.sizes[: state.sizes.index(n)]}
    basis = state.fitting, n, state.replications, state.level
    return Question(f"Simulating studies of {n:,}", basis, work, withdrawn, remembered=3 * MOST_SIZES)


def glasso(shown: Shown) -> Question | None:
    """As `ebic_glasso` gives it for the data. A saved fit has only its own correlations."""
    if (fit := shown.survey) is None:
        return None

    def work(_: Report) -> Floats:
        if fit.sample and np.linalg.eigvalsh(fit.sample.correlations)[0] > 0:
            return GlassoFit(fit.sample).weights
        return glasso_edges(fit.evidence.correlations, fit.n)

    return Question("Running EBICglasso", shown.state.fitting, work, {})


def supplement(shown: Shown) -> Question | None:
    state, fit = shown.state, shown.survey
    if not (state.supplement and fit and fit.sample):
        return None

    def work(report: Report) -> PointNetwork:
        return beside_fit(fit, state.supplement, QUEUE.workers, report)

    return Question("Running the classical analysis", (state.fitting, state.supplement), work, {"supplement": ""})
