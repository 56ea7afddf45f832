"""From an examined table to its Series."""

from dataclasses import replace

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...notice import Notice, Topic
from ...wording import counted, quoted
from ..codebook import Role
from ..columns import side_by_side
from ..dependence import DETERMINED, check_dependence, pairwise_correlations
from ..doubts import Choice, Doubt, DoubtError
from ..errors import DataError
from ..examined import Rows
from ..limits import check_repeated
from ..participants import sample_of_rows
from .series import Series, person_means, within_persons
from .timeline import Timeline, pair_up, positions, timeline_of, usable_rows
from .trends import adjusted, without_trends
from .wide import WIDE_NAMES

FEWEST_FOR_CONSTANT = 8  # occasions; with fewer, the same answers throughout are common
SPARE_PAIRS = 10
ALWAYS = 0.98
CENTRED = 0.02  # the variance of the persons' means, over what chance alone would give them
ONE_WAVE = f"Each person has one row only, so `estimate` may be what you need. {WIDE_NAMES}"
TWO_WAVES = (
    "No person has more than two occasions, which cannot tell a person's stable level from carry-over. That takes "
    "three waves. To compare two, use `compare_groups(data, by=..., person=...)` with a row for each person and wave, "
    "`bueg compare --person`, or the Compare page."
)
DROPPING_CONSTANT = Doubt(
    "constant", "Some persons never vary.", (), (Choice("Leave them out", {"drop_rows": ["constant"]}),)
)


def _constant_persons(
    rows: Rows, timeline: Timeline, answers: Floats, usable: Booleans, notices: list[Notice]
) -> Booleans:
    """The rows to drop. The persons' names get a notice of their own, which a saved result leaves out."""
    persons = timeline.persons[usable]
    moves = np.bincount(persons, (abs(within_persons(answers[usable], persons)) > 1e-9).any(axis=1))
    constant = np.flatnonzero((moves == 0) & (np.bincount(persons) >= FEWEST_FOR_CONSTANT))
    dropping = "constant" in rows.codebook.drop_rows
    if len(constant) and len(timeline.names) > 1:
        who = f"{counted(len(constant), 'person')} whose answers never vary"
        kept = f"Kept {who}, which may be careless. To leave them out, set drop_rows to 'constant'."
        notices.append(Notice(Topic.ROWS_LEFT_OUT, f"Dropped {who}.") if dropping else Notice(Topic.CONSTANT, kept))
        named = quoted(timeline.names[person] for person in constant)
        notices.append(Notice(Topic.NAMED_PERSONS, f"Those who never vary are {named}."))
    return np.isin(timeline.persons, constant) & dropping


def _check_pairs(nodes: int, follows: Booleans) -> None:
    fewest = 2 * nodes + SPARE_PAIRS
    if follows.sum() < fewest:
        raise DataError(
            f"{nodes} items need {fewest} pairs of consecutive occasions, and there are {follows.sum():,}. A pair has "
            "the same person and day, and no skipped prompt between. Check the day and the time, or choose fewer items."
        )


def _check_items(nodes: list[str], values: Floats, follows: Booleans) -> None:
    """An item must be answered at consecutive occasions, and must not merely count them."""
    later = np.flatnonzero(follows)
    steps = values[later] - values[later - 1]
    given = np.count_nonzero(~np.isnan(steps), axis=0)
    unfit = {
        "is hardly ever answered at two consecutive occasions": given < SPARE_PAIRS,
        "never changes from one occasion to the next": (steps == 0).sum(axis=0) == given.clip(1),
        "only goes up, as a counter does": (steps > 0).sum(axis=0) >= ALWAYS * given.clip(SPARE_PAIRS),
    }
    doubts = []
    for cause, found in unfit.items():
        if names := [nodes[node] for node in np.flatnonzero(found)]:
            choice = Choice("Leave it out", {"leave_out": names})
            doubts.append(Doubt("unfit", f"{quoted(names)} {cause}, so it cannot be a node.", tuple(names), (choice,)))
    if doubts:
        raise DoubtError(doubts)


def _check_movement(nodes: list[str], before: Floats, after: Floats, persons: Integers) -> None:
    """`before` and `after` the removal of covariates and trends."""
    whole, moving = np.nanvar(before, axis=0), np.nanvar(within_persons(after, persons), axis=0)
    if still := [nodes[node] for node in np.flatnonzero(moving < DETERMINED**2 * whole)]:
        raise DataError(
            f"{quoted(still)} never varies within a person, or only with the time or a covariate. Leave it out."
        )
    by_chance = moving * np.mean(1 / np.bincount(persons))
    centred = person_means(before, persons).var(axis=0) < CENTRED * by_chance
    if persons[-1] >= FEWEST_FOR_CONSTANT and centred.any():
        raise DataError(
            f"All persons have the same mean of {quoted(np.array(nodes)[centred])}, as after centring on each person's "
            "mean. That biases the temporal network, and leaves none between persons. Use the answers as given."
        )


def _nameless_order(scores: Floats, persons: Integers) -> Integers:
    """An order of the rows that the persons' names play no part in, so that a seed gives the same under any names."""
    spread = np.bincount(persons, np.nansum(np.square(scores), axis=1)).round(6)
    return np.argsort(spread[persons], kind="stable")


def series_of_rows(rows: Rows, missing: str) -> Series:
    book, notices = rows.codebook, list[Notice]()
    if nesting := book.named(Role.NESTING):
        raise DataError(
            f"Repeated measures are nested in their persons alone. Make {quoted(nesting)} the person, or leave it out."
        )
    timeline = timeline_of(rows, notices)
    answers = side_by_side([rows.columns[name] for name in book.items])
    answered = np.count_nonzero(~np.isnan(answers), axis=1) > 0
    check_repeated(len(timeline.names), int(answered.sum()), len(book.items))
    usable = usable_rows(rows, timeline, answered, notices)
    if (usable & answered).any():
        usable &= ~_constant_persons(rows, timeline, answers, usable & answered, notices)
    sample = sample_of_rows(rows, missing, usable)
    assert sample.rows is not None
    assert sample.values is not None
    order = timeline.in_order(sample.rows)
    ordered, values = sample.rows[order], sample.values[order]
    persons = np.unique(timeline.persons[ordered], return_inverse=True)[1]
    if (longest := np.bincount(persons).max()) < 3:
        dropped = [notice for notice in notices if notice.topic is Topic.ROWS_LEFT_OUT]
        raise DataError(" ".join([*dropped, TWO_WAVES if longest == 2 else ONE_WAVE]))
    follows = pair_up(timeline, ordered, notices)
    _check_pairs(len(sample.nodes), follows)
    _check_items(sample.nodes, values, follows)

    left = values if sample.design is None else adjusted(values, sample.design[order], persons)
    left, about_trends = without_trends(left, sample.nodes, persons, positions(timeline, ordered), follows, book.trends)
    _check_movement(sample.nodes, values, left, persons)
    moving = np.nan_to_num(within_persons(left, persons))
    check_dependence(sample.nodes, pairwise_correlations(moving)[0], len(moving) - persons[-1])
    scores = (left - np.nanmean(left, axis=0)) / moving.std(axis=0)
    order = _nameless_order(scores, persons)
    persons = np.cumsum(np.diff(persons[order], prepend=-1) != 0) - 1
    if any(notice.topic is Topic.CONSTANT for notice in notices):
        book = replace(book, offers=(*book.offers, DROPPING_CONSTANT))
    return Series(
        sample.nodes,
        values[order],
        scores[order],
        persons,
        follows[order],
        sample.notices + notices + about_trends,
        book,
    )
