"""What a statistical program's file declares about its columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from ...wording import listed
from ..cells import Cell


@dataclass(frozen=True)
class Declared:
    """Of one column. `missing` are ranges of codes, each from its lowest to its highest."""

    description: str | None = None
    labels: Mapping[Cell, str] = field(default_factory=dict)
    missing: Sequence[tuple[Cell, Cell]] = ()


def apply_declarations(table: pd.DataFrame, declared: Mapping[str, Declared]) -> pd.DataFrame:
    """Blank the missing codes, and keep the rest in `attrs`, in a form that pandas can write as JSON."""
    blanked = []
    for name, about in declared.items():
        if about.missing:
            column = table[name]
            coded = column.isin([low for low, _ in about.missing])
            for low, high in about.missing:
                if low != high:
                    coded |= column.between(low, high)
            if coded.any():
                table[name] = column.mask(coded).infer_objects()
                blanked.append(f"{coded.sum():,} in '{name}'")
    table.attrs = {
        "descriptions": {name: about.description for name, about in declared.items() if about.description},
        "labels": {name: list(about.labels.items()) for name, about in declared.items() if about.labels},
        "notices": [f"The file declares some answers missing: {listed(blanked)}."] if blanked else [],
    }
    return table
