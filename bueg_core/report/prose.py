"""Sentences about a fit: its methods paragraph, and the cautions that go with any network."""

import platform
from importlib.metadata import version

from .. import defaults
from ..data.codebook import Role
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.priors import RatePrior
from ..networks.posterior import PRUNING_LEVEL
from ..networks.summaries import NEGLIGIBLE
from ..notice import Topic
from ..results.fit import Fit
from ..wording import in_words, listed

CAUTIONS = {
    "An edge that is not drawn need not be absent.": (
        f"It is negligible if it is probably below {NEGLIGIBLE} in size, and otherwise undecided."
    ),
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

MISSING_ANSWERS = {
    Topic.IMPUTED: "Missing answers were imputed within the sampler, assuming that they were missing at random.",
    Topic.INCOMPLETE_ROWS: "Participants with a missing answer were left out.",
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


def _design_sentences(fit: Fit) -> list[str]:
    sentences = []
    if covariates := fit.codebook.named(Role.COVARIATE):
        terms = (f"{name} ({'categorical' if fit.codebook[name].categorical else 'linear'})" for name in covariates)
        sentences.append(f"The network is that of the residuals from regressions on {listed(terms, len(covariates))}.")
    divided = f"the likelihood's sample size was divided by κ = {fit.kappa:.2f}, the mean ratio of"
    if fit.codebook.named(Role.NESTING):
        sentences.append(f"To allow for the nesting, {divided} cluster-robust to normal-theory variances.")
    elif fit.kappa > 1:
        sentences.append(f"For non-normal answers, {divided} sandwich to normal-theory variances.")
    return sentences


def _run_sentences(fit: Fit) -> list[str]:
    settings = fit.settings
    sentences = [
        f"We ran {settings['chains']} Gibbs chains with seed {settings['seed']}, and kept {settings['draws']:,} "
        f"sweeps of each after a burn-in of {settings['burn_in']:,}."
    ]
    if fit.draws.thin > 1:
        sentences.append(f"One sweep in {fit.draws.thin} was stored.")
    r_hat, size = f"R-hat below {R_HAT_LIMIT}", f"effective sample size of at least {ESS_FLOOR}"
    if fit.converged:
        sentences.append(f"Every node's strength had an {r_hat} and an {size}.")
    else:
        sentences.append(f"The chains did not meet the convergence criteria ({r_hat}, {size}).")
    return sentences


def _edge_sentence(fit: Fit) -> str:
    estimate = "mean" if fit.posterior.by_sign else "mode"
    if fit.certainty is None:
        rule = f"their {PRUNING_LEVEL:.0%} interval excluded 0"
    else:
        rule = f"their sign had a posterior probability of {fit.certainty:g} or more"
    return f"Edges are partial correlations, estimated by the posterior {estimate} and kept when {rule}."


def methods_paragraph(fit: Fit, method: str | None = None, level: float = defaults.LEVEL) -> str:
    settings, method = fit.settings, method or defaults.METHOD
    topics = {notice.topic for notice in fit.data_notices}
    intervals = METHOD_PHRASES.get(method, f"the {in_words(method)} method (Jongerling et al., 2023)")
    sentences = [
        f"We estimated a Gaussian graphical model of {len(fit.nodes)} variables from {fit.sample_in_words} with BUEG "
        f"{version('bueg')}, under {_prior_phrase(fit)}.",
        "The sampler follows Jongerling et al. (2023).",
    ]
    if settings["ordinal"]:
        sentences.append("Answers were treated as ordinal, through a Gaussian copula.")
    sentences += [sentence for topic, sentence in MISSING_ANSWERS.items() if topic in topics]
    sentences += _design_sentences(fit)
    sentences += _run_sentences(fit)
    sentences.append(_edge_sentence(fit))
    if settings["prior"].spiked:
        sentences.append("An edge's interval covers both its posterior interval and that of its unshrunk estimate.")
    sentences.append(f"Centralities (Opsahl et al., 2010) have {100 * level:g}% intervals from {intervals}.")
    if method == "span":
        sentences.append("They count all edges, kept or not.")
    return " ".join(sentences)


def references(paragraph: str) -> list[str]:
    """Those that the paragraph cites."""
    return [text for key, text in REFERENCES.items() if key in paragraph]


def versions() -> str:
    packages = (f"{name} {version(name)}" for name in ("bueg", "numpy", "numba", "pandas"))
    return listed([f"Python {platform.python_version()}", *packages])
