"""The single options about the data. Each is a short way to change the codebook."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias, TypedDict, Unpack

import pandas as pd

from ..wording import quoted
from .choosing import expand
from .codebook import (
    DIAGONALS,
    DROPPABLE_ROWS,
    EVERY_VALUE,
    IGNORABLE,
    KEEP,
    KINDS,
    OCCASION_ROLES,
    REMOVE,
    Codebook,
    Role,
)
from .codebook_file import AnyCodebook, as_codebook, one_of, participants, some_of
from .errors import DataError
from .table import Cells, Names, as_list, as_names, by_column, check_distinct

GivenCommunities: TypeAlias = Mapping[Any, Any] | pd.Series
"""{column: label}, or {label: columns}."""


class Reading(TypedDict, total=False):
    """The options that every function takes by keyword. `bueg.check` explains them."""

    codebook: AnyCodebook | None
    adjust: Names | None
    nested_in: str | None
    leave_out: Names | None
    include: Names | None
    keep_values: Cells | None
    drop_rows: Names | None
    ignore: Names | None
    n: int | None
    diagonal: str | None
    kind: str | None
    communities: GivenCommunities | None


class Options(Reading, total=False):
    columns: Names | None
    missing_values: Cells | None
    levels: Cells | None
    group: str | None
    person: str | None
    day: str | None
    time: str | None
    repeated: bool | None
    detrend: bool | None


def community_of_each(communities: GivenCommunities, names: list[str], what: str = "column") -> dict[str, Any]:
    given = dict(communities.items())
    has_members = any(map(pd.api.types.is_list_like, given.values()))
    if not has_members and any(str(item) in names or {":", "*"} & set(str(item)) for item in given):
        return {name: label for item, label in given.items() for name in expand([str(item)], names, what)}
    members = [
        (name, label) for label, group in given.items() for name in expand(map(str, as_list(group)), names, what)
    ]
    found = dict(members)
    if twice := [name for name, label in members if found[name] != label]:
        raise DataError(f"{quoted(twice)} is in two communities. Put each node in one.")
    return found


def _with_fields(book: Codebook, fields: Mapping[str, Mapping[str, Any]]) -> Codebook:
    changed = {name: replace(book.entry(name), **own) for name, own in fields.items()}
    return replace(book, columns={**book.columns, **changed})


def _with_role(book: Codebook, names: list[str], role: Role) -> Codebook:
    moved = [name for name in names if book.entry(name).role is not role]
    return _with_fields(book, {name: {"role": role, "reason": None} for name in moved})


def _with_only(book: Codebook, names: list[str], role: Role) -> Codebook:
    others = list(set(book.named(role)).difference(names))
    return _with_role(_with_role(book, others, Role.LEFT_OUT), names, role)


def _with_cells(book: Codebook, names: list[str], field: str, option: Cells | None) -> Codebook:
    """Levels take the place of earlier ones, and codes join them."""

    def joined(earlier: tuple[Any, ...] | None, cells: list[Any]) -> tuple[Any, ...]:
        return tuple(cells if field == "levels" else dict.fromkeys([*(earlier or ()), *cells]))

    given = by_column(option)
    if given is None:
        return book
    if isinstance(given, list):
        return replace(book, **{field: joined(getattr(book, field), given)})  # type: ignore[arg-type]
    for item, cells in given.items():
        chosen = expand([item], names)
        book = _with_fields(book, {name: {field: joined(getattr(book.entry(name), field), cells)} for name in chosen})
    return book


def _without_codes(option: Cells | None) -> Cells | None:
    """An empty list of missing codes says that every value is an answer."""
    given = by_column(option)
    if isinstance(given, dict):
        return {name: [EVERY_VALUE] for name, codes in given.items() if not codes}
    return [EVERY_VALUE] if given == [] else None


def _with_roles(book: Codebook, names: list[str], options: Options) -> Codebook:
    if (columns := as_names(options.get("columns"))) is not None:
        check_distinct(columns)
        chosen = expand(columns, names)
        book = replace(_with_only(book, chosen, Role.ITEM), closed=True, order=tuple(chosen))
    book = _with_role(book, expand(as_names(options.get("include")) or [], names), Role.ITEM)
    book = _with_role(book, expand(as_names(options.get("leave_out")) or [], names), Role.LEFT_OUT)
    covariates = expand(as_names(options.get("adjust")) or [], names)
    book = _with_role(book, covariates, Role.COVARIATE)
    if (nesting := as_names(options.get("nested_in"))) is not None:
        if both := [name for name in nesting if name in covariates]:
            raise DataError(f"The rows cannot be both adjusted for {quoted(both)} and nested in it. Choose one.")
        book = _with_only(book, expand(nesting, names), Role.NESTING)
    named = {role: as_names(options.get(role.value)) for role in (Role.GROUP, *OCCASION_ROLES)}  # type: ignore[arg-type]
    given = [name for own in named.values() for name in own or ()]
    if twice := [name for name in given if given.count(name) > 1 or name in covariates]:
        raise DataError(f"{quoted(twice[:1])} is given two roles. A column can have one.")
    for role, own in named.items():
        book = book if own is None else _with_only(book, expand(own, names), role)
    return book


def codebook_for(names: list[str], **options: Unpack[Options]) -> Codebook:
    """All that the user has decided about a table with these columns. Single options go over the codebook."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {quoted(sorted(unknown))}.")
    book = _with_roles(as_codebook(options.get("codebook")).decisions(), names, options)
    book = _with_cells(book, names, "levels", options.get("levels"))
    book = _with_cells(book, names, "missing_values", options.get("missing_values"))
    book = _with_cells(book, names, "keep_values", _without_codes(options.get("missing_values")))
    book = _with_cells(book, names, "keep_values", options.get("keep_values"))
    if (communities := options.get("communities")) is not None:
        if not isinstance(communities, Mapping | pd.Series):
            raise ValueError("A codebook's communities are {label: columns} or {column: label}.")
        labels = community_of_each(communities, names)
        book = _with_fields(book, {name: {"community": str(label)} for name, label in labels.items()})
    dropped = some_of(options.get("drop_rows") or (), DROPPABLE_ROWS, "kind of row")
    ignored = some_of(options.get("ignore") or (), IGNORABLE, "kind of doubt")
    n, diagonal, kind = options.get("n"), options.get("diagonal"), options.get("kind")
    detrend = options.get("detrend")
    if detrend not in (None, True, False):
        raise ValueError(f"detrend must be True, False or None, not {detrend!r}.")
    return replace(
        book,
        repeated=book.repeated or bool(options.get("repeated")),
        trends=book.trends if detrend is None else REMOVE if detrend else KEEP,
        drop_rows=tuple(dict.fromkeys(book.drop_rows + dropped)),
        ignore=tuple(dict.fromkeys(book.ignore + ignored)),
        n=book.n if n is None else participants(n),
        diagonal=book.diagonal if diagonal is None else one_of(diagonal, DIAGONALS, "kind of diagonal"),
        kind=book.kind if kind is None else one_of(kind, KINDS, "kind of correlation"),
    )
