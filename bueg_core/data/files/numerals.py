"""Points and commas in numbers: which marks decimals, and which thousands. Each column is judged by its own cells."""

import re
from collections.abc import Sequence

import numpy as np

from ...compute.arrays import Floats
from ..cells import COMMA_DECIMAL, POINT_NUMBER

WHOLE = re.compile(r"[+-]?\d+", re.ASCII)
NAMES = {".": "points", ",": "commas", " ": "spaces", "'": "apostrophes", "’": "apostrophes"}
DECIMAL_BESIDE = {".": ",", ",": r"\."}
GROUPED = {
    mark: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}({re.escape(mark)}\d{{3}})+({DECIMAL_BESIDE.get(mark, '[.,]')}\d+)?", re.ASCII
    )
    for mark in NAMES
}
HUNDREDS = 100


def may_hide_thousands(values: Floats) -> bool:
    """Whether whole numbers in the hundreds stand beside such as 1.164, which look like decimals and may not be."""
    sizes = abs(values[np.isfinite(values)])
    fractional = sizes != np.floor(sizes)
    parted, whole = sizes[fractional], sizes[~fractional]
    if not len(parted) or not len(whole) or parted.min() < 1 or sizes.max() >= 1000:
        return False
    hundreds = whole[whole >= HUNDREDS]
    if not len(hundreds) or np.median(parted) * 10 > np.median(hundreds) or 4 * len(hundreds) < len(whole):
        return False
    return bool(np.allclose(parted, parted.round(3), rtol=0) and not np.allclose(parted, parted.round(2), rtol=0))


def _marks_thousands(mark: str, texts: Sequence[str]) -> bool:
    """Of texts that all can be read so. Only those such as 1.164 could as well be decimals."""
    if mark not in DECIMAL_BESIDE or not all(POINT_NUMBER.fullmatch(text.replace(mark, ".")) for text in texts):
        return True
    if mark == "," and any("." in text for text in texts):
        return True
    return any(WHOLE.fullmatch(text) and HUNDREDS <= abs(int(text)) < 1000 for text in texts)


def _is_double_tick(text: str, texts: Sequence[str]) -> bool:
    """Whether "3,4" may be two neighbouring answers of a rating scale."""
    first, _, second = text.partition(",")
    return first in texts and second in texts and first.isdigit() and second == str(int(first) + 1)


def read_numerals(name: str, texts: Sequence[str], notices: list[str]) -> dict[str, float]:
    """The numbers of those distinct cells that Python would not read, or would read otherwise."""
    for mark, pattern in GROUPED.items():
        grouped = [text for text in texts if mark in text and pattern.fullmatch(text)]
        if not grouped:
            continue
        others = [
            text for text in texts if POINT_NUMBER.fullmatch(text.replace(",", ".")) and not pattern.fullmatch(text)
        ]
        if not any(mark in text for text in others) and _marks_thousands(mark, grouped + others):
            notices.append(f"The {NAMES[mark]} in '{name}' are read as marks of thousands.")
            return {text: float(text.replace(mark, "").replace(",", ".")) for text in grouped + others}
    commas = [text for text in texts if "," in text and COMMA_DECIMAL.fullmatch(text)]
    if not commas or any("." in text and POINT_NUMBER.fullmatch(text) for text in texts):
        return {}
    if all(_is_double_tick(text, texts) for text in commas):
        return {}
    notices.append(f"The commas in '{name}' are read as decimal marks.")
    return {text: float(text.replace(",", ".")) for text in commas}
