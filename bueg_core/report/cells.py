"""Numbers and tables as a reader gets them."""

import math
from typing import Any

import pandas as pd

from ..networks.summaries import NEGLIGIBLE
from ..wording import in_words

MOST_ROWS = 500
HEADINGS = {
    "node_a": "Node",
    "node_b": "Other node",
    "group_a": "Group",
    "group_b": "Minus group",
    "strength_a": "Its own",
    "strength_b": "The other's",
    "n": "Participants",
    "sd": "SD",
    "se": "SE",
    "p_sign": "Sign certainty",
    "p_negligible": f"Chance below {NEGLIGIBLE}",
    "p_top": "Chance of being first",
    "p_kept": "Share kept",
    "p_value": "p",
    "q_value": "q",
    "r_hat": "R-hat",
    "ess_bulk": "Effective size",
}


def number(value: float, places: int = 2) -> str:
    """With a true minus sign, and none for what rounds to 0."""
    return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−") if math.isfinite(value) else ""


def bounded(value: float, places: int = 2) -> str:
    """A number that cannot pass 1, which the APA's style gives without its 0."""
    return number(value, places).replace("0.", ".", 1)


def places_for(values: Any) -> int:
    """Enough decimals to tell these apart."""
    largest = float(pd.Series(values).abs().max())
    return 0 if largest >= 20 else 2 if largest >= 0.1 or not largest > 0 else 2 - math.floor(math.log10(largest))


def with_interval(row: Any, places: int = 2, style: Any = number) -> str:
    """Of a table's row that has an `estimate`, and perhaps `lower` and `upper`."""
    interval = f" [{style(row.lower, places)}, {style(row.upper, places)}]" if hasattr(row, "lower") else ""
    return style(row.estimate, places) + interval


def intervals(table: pd.DataFrame, style: Any = number) -> list[str]:
    places = 2 if style is bounded else places_for(table["estimate"])
    return [with_interval(row, places, style) for row in table.itertuples()]


def probability(value: float, places: int = 3) -> str:
    least = 10**-places
    return (
        f"< {bounded(least, places)}"
        if value < least
        else f"> {bounded(1 - least, places)}"
        if value > 1 - least
        else bounded(value, places)
    )


def equation(symbol: str, value: float, places: int = 3) -> str:
    """Such as "p = .012" or "p < .001"."""
    text = probability(value, places)
    return f"{symbol} {text}" if text[0] in "<>" else f"{symbol} = {text}"


def _figures(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.3g}"


def cells_html(table: pd.DataFrame) -> str:
    """With every name and cell escaped, and otherwise as they are."""
    with pd.option_context("display.max_colwidth", None):
        return str(table.to_html(index=False, border=0, na_rep="", float_format=_figures))


def worded(table: pd.DataFrame) -> pd.DataFrame:
    """One of the library's tables, in a reader's words."""
    words = {name: table[name].map(in_words) for name in ("measure", "method") if name in table}
    words |= {name: table[name].map({True: "yes", False: "no"}) for name in table.select_dtypes(bool)}
    return table.assign(**words).rename(columns=lambda name: HEADINGS.get(name, in_words(name).capitalize()))


def table_html(table: pd.DataFrame, most: int = MOST_ROWS) -> str:
    return cells_html(worded(table.head(most))) + (
        f"<p>The first {most} of {len(table):,} rows.</p>" if len(table) > most else ""
    )
