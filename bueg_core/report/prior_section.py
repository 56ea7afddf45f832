"""The section on what other priors give."""

import numpy as np
import pandas as pd

from ..compute.progress import Progress
from ..plots import checks
from ..wording import in_words, listed
from .cells import bounded
from .document import Document
from .sections import MOST_CHARTED
from .subject import Subject


def priors(report: Document, subject: Subject, progress: Progress) -> None:
    report.heading("Sensitivity to the prior")
    measure = subject.chosen_measure
    for name, fit in subject.fits.items():
        found = subject.under_other_priors(fit, progress)
        start = f"For {name}, the" if name else "The"
        if found is None:
            report.say(f"{start} analysis was not repeated under other priors.")
            continue
        edges, ranks = (table[list(found.priors)] for table in (found.edges(), found.ranks(measure)))
        first = [found.nodes[place] for place in ranks.to_numpy().argmin(axis=0)]
        estimates = found.all_edges["estimate"].to_numpy().reshape(len(found.priors), -1)
        with np.errstate(invalid="ignore", divide="ignore"):
            agreement = [pd.DataFrame(values).corr().iloc[0].to_numpy() for values in (estimates.T, ranks.to_numpy())]
        shown = {
            "Prior": list(found.priors),
            "Edges kept": [f"{count:,}" for count in (edges != 0).sum()],
            "Correlation of edges": list(map(bounded, agreement[0])),
            "Correlation of ranks": list(map(bounded, agreement[1])),
            f"Highest {in_words(measure)}": first,
        }
        note = "Correlations are with the first row. Each prior keeps edges by its own rule."
        where = [report.table(f"Results under each prior{f', for {name}' if name else ''}", pd.DataFrame(shown), note)]
        if subject.fit and len(fit.nodes) <= MOST_CHARTED:
            where.append(
                report.figure(
                    "priors", f"Ranks by {in_words(measure)} under each prior", checks.sensitivity_ranks(found, measure)
                )
            )
        extent = " to ".join(dict.fromkeys(f"{count:,}" for count in (edges != 0).sum().agg(["min", "max"])))
        leaders = list(dict.fromkeys(first))
        report.say(
            f"{start} {len(found.priors)} priors kept {extent} edges, and "
            f"{(edges != 0).all(axis=1).sum():,} were kept under all of them ({listed(where)}).",
            f"{leaders[0]} had the highest estimate of {in_words(measure)} under every prior."
            if len(leaders) == 1
            else f"The prior decided whether {' or '.join(leaders)} had the highest estimate of {in_words(measure)}.",
            *found.notices,
        )
