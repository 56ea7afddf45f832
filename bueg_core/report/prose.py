"""Sentences about a fit: its methods paragraph, its headline, and the cautions that go with any network."""

import platform
from importlib.metadata import version
from typing import Any

from ..data.errors import listed
from ..models.priors import RatePrior
from ..networks.methods import DEFAULT_METHOD
from ..results.fit import Fit

CAUTIONS = {
    "A missing edge is no evidence of independence.": "It may only be too small to detect with these participants.",
    "Betweenness is the least reliable measure.": "A small change in one edge can reroute many shortest paths.",
    "Central need not mean important.": (
        "A node can be central because it is a common effect, or because another item asks nearly the same. "
        "A network does not show what changing a node would do."
    ),
}

REFERENCES = {
    "Jongerling": (
        "Jongerling, J., Epskamp, S., & Williams, D. R. (2023). Bayesian uncertainty estimation for Gaussian graphical "
        "models and centrality indices. Multivariate Behavioral Research, 58(2), 311–339."
    ),
    "Li et al.": (
        "Li, Y., Craig, B. A., & Bhadra, A. (2019). The graphical horseshoe estimator for inverse covariance matrices. "
        "Journal of Computational and Graphical Statistics, 28(3), 747–757."
    ),
    "Opsahl": (
        "Opsahl, T., Agneessens, F., & Skvoretz, J. (2010). Node centrality in weighted networks: Generalizing degree "
        "and shortest paths. Social Networks, 32(3), 245–251."
    ),
    "Wang": (
        "Wang, H. (2012). Bayesian graphical lasso models and efficient posterior computation. Bayesian Analysis, "
        "7(4), 867–886."
    ),
}

METHOD_PHRASES = {
    "span": "BUEG's span method, which widens the posterior quantiles for the bias that noise and shrinkage leave",
    "paper": "the post-processing shift, and for betweenness the simple Gibbs estimate (Jongerling et al., 2023)",
    "simple": "the simple Gibbs estimate (Jongerling et al., 2023)",
    "shift": "the post-processing shift (Jongerling et al., 2023)",
}


def _prior_phrase(fit: Fit) -> str:
    prior = fit.settings["prior"]
    if not isinstance(prior, RatePrior):
        return prior.phrase
    rate = f"fixed at {prior.fixed:g}" if prior.fixed else f"~ Gamma(shape {prior.shape:g}, rate {prior.rate:g})"
    return f"{prior.phrase}, with λ {rate}"


def methods_paragraph(fit: Fit, method: str | None = None, level: float = 0.95) -> str:
    settings, method = fit.settings, method or DEFAULT_METHOD
    imputed = any(notice.startswith("Imputed") for notice in fit.data_notices)
    dropped = settings["missing"] == "drop" and any(notice.startswith("Dropped") for notice in fit.data_notices)
    intervals = METHOD_PHRASES.get(method, f"the {method.replace('_', ' ')} method (Jongerling et al., 2023)")
    sentences = [
        f"We estimated a Gaussian graphical model of {len(fit.nodes)} variables from {fit.n:,} participants with BUEG "
        f"{version('bueg')}, following Jongerling et al. (2023), under {_prior_phrase(fit)}.",
        settings["ordinal"] and "Answers were treated as ordinal, through a Gaussian copula.",
        imputed and "Missing answers were imputed within the sampler, assuming that they were missing at random.",
        dropped and "Participants with a missing answer were left out.",
        fit.kappa > 1
        and (
            f"For non-normal answers, the likelihood's sample size was divided by κ = {fit.kappa:.2f}, the mean "
            "ratio of sandwich to normal-theory variances."
        ),
        f"We ran {settings['chains']} Gibbs chains with seed {settings['seed']}, and kept {settings['draws']:,} "
        f"sweeps of each after a burn-in of {settings['burn_in']:,}.",
        fit.draws.thin > 1 and f"One sweep in {fit.draws.thin} was stored.",
        "Every node's strength had an R-hat below 1.01 and an effective sample size of at least 400."
        if fit.converged
        else (
            "The chains did not meet the convergence criteria (R-hat below 1.01, effective "
            "sample size of at least 400)."
        ),
        "Edges are partial correlations, estimated by the posterior mode and kept when their 95% interval excluded 0.",
        settings["prior"].spiked
        and "An edge's interval covers both its posterior interval and that of its unshrunk estimate.",
        f"Centralities (Opsahl et al., 2010) have {100 * level:g}% intervals from {intervals}.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def references(paragraph: str) -> list[str]:
    """Those that the paragraph cites."""
    return [text for key, text in REFERENCES.items() if key in paragraph]


def versions() -> str:
    packages = (f"{name} {version(name)}" for name in ("bueg", "numpy", "numba", "pandas"))
    return listed([f"Python {platform.python_version()}", *packages])


def headline(fit: Fit, measure: str = "strength", level: float = 0.95, communities: Any = None) -> str:
    """Which node is most central, and how sure that is."""
    ranks = fit.ranks(measure, level, communities).sort_values("p_top", ascending=False)
    first, rivals = ranks.iloc[0], ranks.iloc[1:].query("lower == 1")["node"]
    rest = (
        f"{listed(rivals, most=5)} could be first too."
        if len(rivals)
        else "No other node's rank interval reaches first place."
    )
    return (
        f"{first['node']} is the likeliest to have the highest {measure.replace('_', ' ')} "
        f"(probability {first['p_top']:.0%}). {rest}"
    )
