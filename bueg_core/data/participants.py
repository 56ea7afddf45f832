"""From an examined table to its Sample: the rows that count, their gaps, their covariates and their nesting."""

from collections.abc import Sequence

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..notice import Notice, Topic
from ..wording import counted, listed, quoted
from .answers import categories
from .codebook import Role
from .columns import side_by_side
from .dependence import DETERMINED, check_dependence, check_overlap, pairwise_correlations
from .errors import DataError
from .examined import Rows
from .limits import FEWEST_ROWS, FEWEST_UNITS, MAX_COVARIATE_TERMS, MAX_LATENT_CELLS
from .sample import Sample, orthonormal, standardise, unexplained

RARE = 3
FEW_UNITS = 30
DROPPING = Topic.INCOMPLETE_ROWS, "a missing answer"
SKIPPING = Topic.EMPTY_ROWS, "no answer at all"
KEEPING = {"impute": (Topic.IMPUTED, "Imputed"), "pairwise": (Topic.PAIRWISE, "Used pairwise correlations, because of")}


def _by_name(names: Sequence[str], absent: Booleans) -> str:
    counts = absent.sum(axis=0)
    return listed(f"{counts[i]:,} in '{names[i]}'" for i in np.argsort(-counts, kind="stable") if counts[i])


def _answering_rows(names: list[str], absent: Booleans, missing: str, notices: list[Notice]) -> Booleans:
    dropped = absent.any(axis=1) if missing == "drop" else absent.all(axis=1)
    if dropped.all():
        raise DataError(
            f"No row is left, since every row has a missing answer ({_by_name(names, absent)}). "
            "Impute missing answers instead of dropping rows, or leave out columns."
        )
    if dropped.any():
        topic, reason = DROPPING if missing == "drop" else SKIPPING
        text = f"Dropped {counted(dropped.sum(), 'row')} with {reason}, which leaves {(~dropped).sum():,}."
        notices.append(Notice(topic, text))
    if (gaps := absent[~dropped]).any():
        topic, done = KEEPING[missing]
        notices.append(Notice(topic, f"{done} {counted(gaps.sum(), 'missing answer')}: {_by_name(names, gaps)}."))
    return np.asarray(~dropped)


def _check_variation(names: list[str], tallies: Sequence[np.ndarray], rows: int) -> list[Notice]:
    if constant := [name for name, counts in zip(names, tallies, strict=True) if len(counts) < 2]:
        raise DataError(f"In the rows that are left, {quoted(constant)} has one value only. Leave it out.")
    others = {name: int(counts.sum() - counts.max()) for name, counts in zip(names, tallies, strict=True)}
    rare = [
        f"'{name}' rests on {'one answer' if count == 1 else f'{count} answers'}"
        for name, count in others.items()
        if count <= RARE
    ]
    if not rare or rows <= 3 * RARE:
        return []
    return [Notice(Topic.RARE_ANSWERS, f"{listed(rare)}: all others are the same, so trust its edges little.")]


def _covariate(rows: Rows, name: str) -> Floats:
    """Its numbers, or those of its categories, with NaN for no value."""
    entry = rows.codebook[name]
    if not entry.categorical:
        return rows.columns[name].values
    places, _ = categories(rows.cells[name], entry.missing_values or ())
    return np.where(places < 0, np.nan, places)


def _design(rows: Rows, covariates: dict[str, Floats], chosen: Integers, notices: list[Notice]) -> Floats:
    levels = {name: np.unique(values[chosen]) for name, values in covariates.items() if rows.codebook[name].categorical}
    phrases = [
        f"'{name}' ({len(levels[name]):,} categories)" if name in levels else f"'{name}' (linear)"
        for name in covariates
    ]
    count = sum(len(levels[name]) - 1 if name in levels else 1 for name in covariates)
    most = min(MAX_COVARIATE_TERMS, len(chosen) // 2, 2 * MAX_LATENT_CELLS // len(chosen))
    if count > most:
        raise DataError(
            f"Adjusting for {listed(phrases)} takes {count:,} terms, and the limit is {most:,} for these rows. "
            "Merge categories, or let the rows be nested in that column instead."
        )
    notices.append(Notice(Topic.ADJUSTED, f"Adjusted for {listed(phrases, most=MAX_COVARIATE_TERMS)}."))
    parts = [
        values[chosen, None] == levels[name][1:] if name in levels else values[chosen, None]
        for name, values in covariates.items()
    ]
    return orthonormal(np.hstack(parts, dtype=float))


def _residuals(names: list[str], values: Floats, design: Floats) -> Floats:
    residuals = unexplained(standardise(values), design)
    if explained := [names[node] for node in np.flatnonzero(np.nanvar(residuals, axis=0) < DETERMINED)]:
        raise DataError(f"The covariates determine {quoted(explained)}. Leave out that item, or a covariate.")
    return residuals


def _units(rows: Rows, chosen: Integers, notices: list[Notice]) -> Integers | None:
    names = rows.codebook.named(Role.NESTING)
    if len(names) > 1:
        raise DataError(f"Rows can be nested in one column, not in {quoted(names)}. Choose that of the largest units.")
    if not names:
        return None
    (name,) = names
    places = categories(rows.cells[name], rows.codebook[name].missing_values or ())[0][chosen]
    alone = places < 0
    units = np.unique(np.where(alone, -1 - np.arange(len(places)), places), return_inverse=True)[1]
    count = units.max() + 1
    if len(np.unique(places[~alone])) < FEWEST_UNITS:
        raise DataError(
            f"Nesting needs {FEWEST_UNITS} units or more, and '{name}' has {len(np.unique(places[~alone]))}. "
            "Adjust for it instead, which gives the network within them."
        )
    text = f"The {len(chosen):,} rows are nested in {count:,} values of '{name}', and the intervals allow for that."
    if alone.any():
        text += f" That counts {counted(alone.sum(), 'row')} with no value as a unit each."
    if count < FEW_UNITS:
        text += " With so few units, the allowance is rough."
    notices.append(Notice(Topic.NESTED, text))
    return units


def sample_of_rows(rows: Rows, missing: str, among: Booleans | None = None) -> Sample:
    """`among` limits it to one group's rows."""
    book = rows.codebook
    names, notices = book.items, list(book.notices)
    items = [rows.columns[name] for name in names]
    chosen = np.flatnonzero(rows.kept if among is None else rows.kept & among)
    covariates = {name: _covariate(rows, name) for name in book.named(Role.COVARIATE)}
    if covariates and (lacking := np.isnan(np.column_stack(list(covariates.values()))[chosen])).any():
        count = counted(lacking.any(axis=1).sum(), "row")
        text = f"Dropped {count} with no value for a covariate: {_by_name(list(covariates), lacking)}."
        notices.append(Notice(Topic.ROWS_LEFT_OUT, text))
        chosen = chosen[~lacking.any(axis=1)]
    if len(chosen) < FEWEST_ROWS:
        raise DataError(
            " ".join(
                [
                    f"There are only {counted(len(chosen), 'row')}. A network needs many more.",
                    *notices[len(book.notices) :],
                ]
            )
        )
    values = side_by_side(items, slice(None) if len(chosen) == len(rows.kept) else chosen)
    if (absent := np.isnan(values)).any() and not (answering := _answering_rows(names, absent, missing, notices)).all():
        chosen, values = chosen[answering], values[answering]
    tallies: list[Integers]
    if len(chosen) < len(rows.kept):
        tallies = [np.unique(answers[~np.isnan(answers)], return_counts=True)[1] for answers in values.T]
    else:
        tallies = [item.tally[1] for item in items]
    notices += _check_variation(names, tallies, len(values))
    design = _design(rows, covariates, chosen, notices) if covariates else None
    correlations, shared = pairwise_correlations(values if design is None else _residuals(names, values, design))
    notices += check_overlap(names, shared, len(values))
    units = _units(rows, chosen, notices)
    sample = Sample(names, len(values), values, correlations, notices, book, design, units, chosen)
    if shared.min() == len(values):
        check_dependence(names, correlations, sample.free_rows)
    return sample
