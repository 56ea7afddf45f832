"""The kinds and sizes of figure files. This loads no plotting library."""

from ..wording import listed

FORMATS = ("pdf", "svg", "png", "tiff", "eps")
DPI = 300
LENGTHS = 3, 60  # centimetres
PAGE_WIDTH = 16.5  # of the text on A4 and on Letter


def checked_format(suffix: str) -> str:
    kind = suffix.lower().lstrip(".")
    kind = "tiff" if kind == "tif" else kind
    if kind not in FORMATS:
        raise ValueError(f"A figure cannot be saved as .{kind}. There are {listed(f'.{name}' for name in FORMATS)}.")
    return kind


def checked_length(length: float) -> float:
    if not LENGTHS[0] <= length <= LENGTHS[1]:
        raise ValueError(
            f"A figure's width and height are in centimetres, from {LENGTHS[0]} to {LENGTHS[1]}, not {length!r}."
        )
    return length
