"""The bundled data. bundled/README.md gives each file's source and licence."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..wording import quoted

BUNDLED = Path(__file__).parent / "bundled"

EXAMPLES = {
    "bfi": "Big Five personality items (real)",
    "ocd_depression": "OCD and depression in patients (real)",
    "emotion_diary": "Diary of emotions (real)",
    "symptoms": "Skewed symptom scale (simulated)",
    "chain": "Three-node chain (simulated)",
}

NOTICES = {
    "bfi": [],
    "ocd_depression": [
        "These are 408 patients of McNally, Mair, Mugno and Riemann (2017), Psychological Medicine 47, 1204–1214, from "
        "the R package MPsychoR (GPL-2)."
    ],
    "emotion_diary": [
        "These are 95 people of Koval, Pe, Meers and Kuppens (2013), Emotion 13, 1132–1141, from the R package mnet "
        "(GPL-2)."
    ],
}
TIMING: dict[str, dict[str, Any]] = {"emotion_diary": {"person": "PID", "day": "UNIT", "time": "OCCASION"}}


def example_items(name: str) -> pd.DataFrame:
    """Each item's `description` and `scale`, where the example has them."""
    items = pd.read_csv(BUNDLED / "items.csv", index_col="item")
    return items[items["example"] == name]


def load_example(name: str = "bfi", covariates: bool = False) -> pd.DataFrame:
    """A bundled table: "bfi", "ocd_depression" or "emotion_diary" (all real), "symptoms" or "chain" (both simulated).

    The diary's person is PID, its day UNIT and its time OCCASION. `covariates` adds bfi's gender, education and age.
    """
    if name not in EXAMPLES:
        raise ValueError(f"There is no example {name!r}. There are {quoted(EXAMPLES)}.")
    table, items = pd.read_csv(BUNDLED / f"{name}.csv"), example_items(name)
    table.attrs["notices"] = list(NOTICES.get(name, ["These data are simulated."]))
    table.attrs["descriptions"] = items["description"].to_dict()
    table.attrs["communities"] = items["scale"].to_dict()
    return table if covariates or items.empty else table[items.index.tolist()]


def load_network(name: str) -> pd.DataFrame:
    """A bundled matrix of partial correlations, made exactly symmetric."""
    table = pd.read_csv(BUNDLED / f"network_{name}.csv", index_col=0).rename_axis(None)
    return (table + np.transpose(table.to_numpy())) / 2
