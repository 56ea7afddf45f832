"""The options about the data, and the way from their texts to the library's options."""

from pathlib import Path
from typing import Any

import click

import bueg_core as bueg

from .options import UserPath, together

READING = ("sheet", "encoding", "separator")
COLUMN_LISTS = ("columns", "include", "leave_out", "adjust")
BY_COLUMN = ("missing_values", "keep_values", "levels")
WAYS_TO_COMMUNITIES = ("prefix", "detect", "codebook")

data_options = together(
    click.option("--sheet", help="The workbook's sheet, or the R file's table.  [default: the largest]"),
    click.option("--encoding", help="For text that is not UTF-8, UTF-16 or Windows-1252."),
    click.option("--separator", help="A character, or comma, semicolon, tab, bar or space.  [default: detected]"),
    click.option("--codebook", type=UserPath(), help="A file from `bueg check --save`. Other options go over it."),
    click.option("--columns", multiple=True, help='The nodes, as names, prefixes and ranges: "age,A*,C1:C5".'),
    click.option("--include", multiple=True, help="Columns that are nodes, whatever the check makes of them."),
    click.option("--leave-out", multiple=True, help="Columns that are no nodes."),
    click.option("--adjust", multiple=True, help='Covariates, numeric or categorical: "age,site".'),
    click.option("--nested-in", help="A column such as a school or a person, whose rows are not independent."),
    click.option(
        "--communities",
        multiple=True,
        help='For the bridge measures: prefix, detect, or "LABEL=COLUMNS" for each community. Repeatable.',
    ),
    click.option("--missing-values", multiple=True, help='Codes for no answer: "-99,9" or "COLUMN=9". Repeatable.'),
    click.option("--keep-values", multiple=True, help="Real answers that look like codes, given in the same way."),
    click.option(
        "--levels",
        multiple=True,
        help='Labels in order: "never,often" or "COLUMN=never,often". Put a label that has a comma in double quotes.',
    ),
    click.option("--drop-rows", multiple=True, help="zeros, copies, duplicates or constant, as the check offers."),
    click.option("--ignore", multiple=True, help="A kind of doubt not to raise, as the check offers."),
    click.option(
        "--n", type=int, multiple=True, help="FILE is a correlation or covariance matrix of this many participants."
    ),
    click.option("--diagonal", help="What a matrix's diagonal holds: variances, sds or reliabilities."),
    click.option("--kind", help="A matrix's correlations: pearson, spearman or polychoric."),
)


repeated_options = together(
    click.option("--person", help="For repeated measures: the column that says who answered."),
    click.option("--day", help="The column that tells the days apart. No pair of occasions crosses a night."),
    click.option("--time", help="A count of the prompts or waves, or a timestamp."),
    click.option("--repeated", is_flag=True, help="Repeated measures that need none of these, such as a wide panel."),
    click.option("--detrend/--no-detrend", default=None, help="Remove trends.  [default: the strong ones]"),
)


def _column_of(entry: str, names: list[str]) -> str | None:
    """Of "COLUMN=a,b". A name may hold an equals sign, and so may a label such as "1=never" or ">=5"."""
    if name := max((name for name in names if entry.startswith(f"{name}=")), key=len, default=None):
        return name
    start, sign, _ = entry.partition("=")
    return start if sign and start[:1].isalpha() and "," not in start else None


def _by_column(entries: tuple[str, ...], names: list[str]) -> tuple[list[str] | None, dict[str, list[str]]]:
    """What is meant for all columns, and what for some."""
    from bueg_core.toolkit.data import split_list

    general: list[str] | None = None
    specific: dict[str, list[str]] = {}
    for entry in entries:
        if name := _column_of(entry, names):
            specific.setdefault(name, []).extend(split_list(entry.removeprefix(f"{name}=")))
        else:
            general = (general or []) + split_list(entry)
    return general, specific


def given_communities(entries: tuple[str, ...], names: list[str]) -> dict[str, list[str]] | None:
    from bueg_core.toolkit.data import choose_columns

    members: dict[str, list[str]] = {}
    for entry in entries:
        label, sign, columns = entry.partition("=")
        if sign:
            members.setdefault(label.strip(), []).extend(choose_columns(columns, names))
        elif entry not in WAYS_TO_COMMUNITIES or len(entries) > 1:
            raise ValueError(f'--communities takes prefix, detect, or "LABEL=COLUMNS" for each one, not {entry!r}.')
    return members or None


def timing_in(typed: dict[str, Any]) -> dict[str, Any]:
    """Those of `repeated_options` that were typed. All are removed from `typed`."""
    found = {name: typed.pop(name) for name in ("person", "day", "time", "detrend")}
    found["repeated"] = typed.pop("repeated") or None
    return {name: value for name, value in found.items() if value is not None}


def read_data(file: Path, typed: dict[str, Any], **timing: Any) -> tuple[Any, dict[str, Any]]:
    """The table, and the library's options about it. Those that it takes are removed from `typed`."""
    from bueg_core.toolkit.data import choose_columns, codebook_for, column_names, split_list

    table = bueg.read(file, *(typed.pop(name) for name in READING))
    names = column_names(table, codebook=typed["codebook"], **timing)
    options = {name: typed.pop(name) for name in ("codebook", "nested_in", "diagonal", "kind")}
    options["n"] = (None, *typed.pop("n"))[-1]
    options["communities"] = given_communities(typed.pop("communities"), names)
    for name in COLUMN_LISTS:
        options[name] = [column for entry in typed.pop(name) for column in choose_columns(entry, names)] or None
    for name in ("drop_rows", "ignore"):
        options[name] = [kind for entry in typed.pop(name) for kind in split_list(entry)]
    for name in BY_COLUMN:
        general, specific = _by_column(typed.pop(name), names)
        if specific and general is not None:
            options["codebook"] = codebook_for(names, codebook=options["codebook"], **{name: general})  # type: ignore[arg-type]
        options[name] = specific or general
    return table, options
