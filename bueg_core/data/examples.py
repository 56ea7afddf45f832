"""The bundled data. bundled/README.md gives each file's source and licence."""

from pathlib import Path

import numpy as np
import pandas as pd

from ..wording import quoted

BUNDLED = Path(__file__).parent / "bundled"

EXAMPLES = {
    "bfi": "Big Five personality items (real)",
    "symptoms": "Skewed symptom scale (simulated)",
    "chain": "Three-node chain (simulated)",
}

BFI_TRAITS = {"A": "Agreeableness", "C": "Conscientiousness", "E": "Extraversion", "N": "Neuroticism", "O": "Openness"}


def load_example(name: str = "bfi", covariates: bool = False) -> pd.DataFrame:
    """A bundled table: "bfi" (real), "symptoms" or "chain" (both simulated).

    `covariates` adds bfi's gender, education and age.
    """
    if name not in EXAMPLES:
        raise ValueError(f"There is no example {name!r}. There are {quoted(EXAMPLES)}.")
    table = pd.read_csv(BUNDLED / f"{name}.csv")
    if name != "bfi":
        table.attrs["notices"] = ["These data are simulated."]
        return table
    items = list(table.columns[:25])
    table.attrs["descriptions"] = {item: f"{BFI_TRAITS[item[0]]}, item {item[1]}" for item in items}
    return table if covariates else table[items]


def load_network(name: str) -> pd.DataFrame:
    """A bundled matrix of partial correlations, made exactly symmetric."""
    table = pd.read_csv(BUNDLED / f"network_{name}.csv", index_col=0).rename_axis(None)
    return (table + np.transpose(table.to_numpy())) / 2
