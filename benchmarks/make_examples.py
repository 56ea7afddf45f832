"""Writes the two simulated examples that the package bundles."""

import numpy as np
import pandas as pd

from bueg_core.data.examples import BUNDLED
from bueg_core.study.networks import of_network

SYMPTOMS = {
    ("sadness", "anhedonia"): 0.35, ("sadness", "guilt"): 0.3, ("sadness", "worry"): 0.15, ("sadness", "fatigue"): 0.1,
    ("anhedonia", "fatigue"): 0.2, ("fatigue", "insomnia"): 0.35, ("fatigue", "concentration"): 0.25,
    ("fatigue", "appetite"): 0.2, ("guilt", "worry"): 0.15, ("worry", "insomnia"): 0.2, ("worry", "tension"): 0.35,
    ("worry", "concentration"): 0.15, ("tension", "irritability"): 0.3, ("irritability", "anhedonia"): -0.1,
}  # fmt: skip
CHAIN = {("stress", "insomnia"): 0.5, ("insomnia", "fatigue"): 0.5}


def simulate(edges, rows, rng):
    nodes = list(dict.fromkeys(node for pair in edges for node in pair))
    weights = pd.DataFrame(0.0, nodes, nodes)
    for (a, b), weight in edges.items():
        weights.loc[a, b] = weights.loc[b, a] = weight
    return pd.DataFrame(of_network(weights).draw(rows, rng), columns=nodes)


if __name__ == "__main__":
    rng = np.random.default_rng(2023)
    latent = simulate(SYMPTOMS, 500, rng)
    answers = latent.apply(lambda column: np.digitize(column, rng.uniform(-0.1, 0.5) + np.array([0, 0.8, 1.4])))
    answers.to_csv(BUNDLED / "symptoms.csv", index=False)
    simulate(CHAIN, 300, rng).round(2).to_csv(BUNDLED / "chain.csv", index=False)
