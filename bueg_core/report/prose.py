"""The methods text of a report, and the cautions that go with any network."""

import platform
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .. import defaults
from ..classical.confirmatory import ConfirmatoryFit
from ..classical.glasso import GlassoFit
from ..classical.point import PointNetwork
from ..classical.resampling import Bootstrap
from ..data.codebook import PEARSON, POLYCHORIC, Role
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.model import Model
from ..models.priors import Horseshoe, Lasso, RatePrior
from ..networks.measures import MEASURES
from ..networks.methods import method_for
from ..networks.overlap import REDUNDANT
from ..networks.posterior import PRUNING_LEVEL
from ..networks.summaries import NEGLIGIBLE
from ..notice import Topic
from ..results.comparison import Comparison
from ..results.estimated import Estimated
from ..results.fit import Fit
from ..results.repeated import RepeatedFit
from ..wording import in_words, listed
from . import repeated_sections
from .references import references
from .subject import Subject

COPYING = (Path(__file__).parent / "copying.js").read_text(encoding="utf-8")
"""The script of a button that copies a text."""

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
MISSING_ANSWERS = {
    Topic.IMPUTED: "Missing answers were imputed within the sampler, assuming that they were missing at random.",
    Topic.INCOMPLETE_ROWS: "Participants with a missing answer were left out.",
}
IN_AND_OUT = "For the temporal network, we computed in- and out-strength and in- and out-influence, without self-loops."
METHOD_PHRASES = {
    "span": "BUEG's span method, which widens the posterior quantiles for the bias that noise and shrinkage leave",
    "paper": "the post-processing shift, and for betweenness the simple Gibbs estimate (Jongerling et al., 2023)",
    "simple": "the simple Gibbs estimate (Jongerling et al., 2023)",
    "shift": "the post-processing shift (Jongerling et al., 2023)",
}


def kind_in_words(kind: str) -> str:
    return kind if kind == POLYCHORIC else kind.capitalize()


def _prior_phrase(fit: Fit | RepeatedFit) -> str:
    prior = fit.settings["prior"]
    if not isinstance(prior, RatePrior):
        return prior.phrase
    rate = f"fixed at {prior.fixed:g}" if prior.fixed else f"~ Gamma(shape {prior.shape:g}, rate {prior.rate:g})"
    return f"{prior.phrase}, with λ {rate}"


def _kappas(fits: list[Fit]) -> str:
    return f"κ = {listed(f'{fit.kappa:.2f}' for fit in fits)}"


def _data_sentences(fits: list[Fit]) -> list[str]:
    first, sentences = fits[0], []
    topics = {notice.topic for fit in fits for notice in fit.data_notices}
    if first.settings["ordinal"]:
        sentences.append("Answers were treated as ordinal, through a Gaussian copula.")
    sentences += [sentence for topic, sentence in MISSING_ANSWERS.items() if topic in topics]
    if covariates := first.codebook.named(Role.COVARIATE):
        terms = (f"{name} ({'categorical' if first.codebook[name].categorical else 'linear'})" for name in covariates)
        sentences.append(f"The network is that of the residuals from regressions on {listed(terms, len(covariates))}.")
    divided = f"the likelihood's sample size was divided by {_kappas(fits)}"
    kinds = list(dict.fromkeys(fit.codebook.kind or PEARSON for fit in fits if fit.codebook.n))
    if kinds:
        named = listed(map(kind_in_words, kinds))
        sentences.append(f"The analysis started from {named} correlations, and took the underlying answers as normal.")
    if POLYCHORIC in kinds:
        sentences.append(f"Since those are less exact, {divided}, as for answers in four skewed categories.")
    elif first.codebook.named(Role.NESTING):
        sentences.append(
            f"To allow for the nesting, {divided}, the mean ratio of cluster-robust to normal-theory variances."
        )
    elif any(fit.kappa > 1 for fit in fits):
        sentences.append(f"For non-normal answers, {divided}, the mean ratio of sandwich to normal-theory variances.")
    return sentences


def _run_sentences(fits: Sequence[Estimated[Model]]) -> list[str]:
    settings = fits[0].settings
    draws = listed(dict.fromkeys(f"{fit.settings['draws']:,}" for fit in fits))
    sentences = [
        f"We ran {settings['chains']} chains of a block Gibbs sampler (Wang, 2012) with seed {settings['seed']}, and "
        f"kept {draws} sweeps of each after a burn-in of {settings['burn_in']:,}."
    ]
    if fits[0].draws.thin > 1:
        sentences.append(f"One sweep in {fits[0].draws.thin} was stored.")
    r_hat, size = f"R-hat below {R_HAT_LIMIT}", f"effective sample size of at least {ESS_FLOOR}"
    if all(fit.converged for fit in fits):
        return [*sentences, f"Every node's strength had an {r_hat} and an {size}."]
    return [*sentences, f"The chains did not meet the convergence criteria ({r_hat}, {size})."]


def _edge_sentences(fit: Estimated[Model], what: str = "partial correlations") -> list[str]:
    estimate = "mean" if fit.posterior.by_sign else "mode"
    if fit.certainty is None:
        rule = f"their {PRUNING_LEVEL:.0%} interval excluded 0"
    else:
        rule = f"their sign had a posterior probability of {fit.certainty:g} or more"
    sentences = [
        f"Edges are {what}, estimated by the posterior {estimate} and kept when {rule}.",
        f"Another edge was called negligible when it was likely to be below {NEGLIGIBLE} in size, and else undecided.",
    ]
    if fit.settings["prior"].spiked:
        sentences.append("An edge's interval covers both its posterior interval and that of its unshrunk estimate.")
    return sentences


def _estimation(subject: Subject) -> list[str]:
    fits = list(subject.fits.values())
    what = f"of {len(fits[0].nodes)} variables " + (
        f"from {fits[0].sample_in_words}" if subject.fit else f"in each of {len(fits)} groups"
    )
    opening = (
        f"We estimated a Gaussian graphical model {what} with BUEG {version('bueg')}, under {_prior_phrase(fits[0])}."
    )
    return [opening, *_data_sentences(fits), *_run_sentences(fits), *_edge_sentences(fits[0])]


def _summaries(subject: Subject) -> list[str]:
    method = subject.method or defaults.METHOD
    source = METHOD_PHRASES.get(method, f"the {in_words(method)} method (Jongerling et al., 2023)")
    sentences = [
        (
            "We computed strength, closeness and betweenness (Opsahl et al., 2010) and expected influence (Robinaugh "
            "et al., 2016)."
        ),
        *([IN_AND_OUT] if subject.repeated else []),
        f"They have {100 * subject.level:g}% intervals from {source}.",
    ]
    if method == "span":
        sentences.append("They count all edges, kept or not.")
    elif not all(method_for(method, measure) for measure in MEASURES):
        sentences.append("Measures that this does not cover have simple Gibbs intervals.")
    sentences.append(
        "A node's rank interval and its probability of being first come from the draws, with span's allowance for bias."
    )
    if subject.communities_were_detected:
        whose = "" if subject.fit else "contemporaneous network’s " if subject.repeated else "largest group’s "
        sentences.append(
            f"Communities were detected among the {whose}kept edges by the Louvain algorithm (Blondel et al., 2008)."
        )
    else:
        sentences.append("Communities were specified by us, and not estimated.")
    if subject.reports_bridges:
        sentences.append("Bridge strength sums the sizes of a node's edges to other communities (Jones et al., 2021).")
    sentences.append(
        "Predictability is the share of a node's variance that the other nodes explain (Haslbeck & Waldorp, 2018)."
    )
    redundant = f"Two items were flagged as redundant when their weighted topological overlap exceeded {REDUNDANT}"
    return sentences if subject.repeated else [*sentences, f"{redundant} (Christensen et al., 2023)."]


def _repeated(subject: Subject, fit: RepeatedFit) -> list[list[str]]:
    edges = _edge_sentences(fit.temporal, "slopes in the temporal network and partial correlations elsewhere")
    runs = _run_sentences(list(fit.networks.values()))
    credit = (
        "Taking the uncertainty of centralities from a network's posterior follows earlier work (Jongerling et al., "
        "2023), which did not study repeated measures."
    )
    return [repeated_sections.model_sentences(fit, _prior_phrase(fit)), runs + edges, [*_summaries(subject), credit]]


def _comparing(subject: Subject, groups: Comparison) -> list[str]:
    sentences = []
    if subject.fit:
        fits = list(groups.fits.values())
        sentences += [
            (
                f"To compare groups by {groups.by}, each group's network was estimated apart, under "
                f"{_prior_phrase(fits[0])}."
            )
        ]
        sentences += [f"Their sample sizes were divided by {_kappas(fits)}."] * any(fit.kappa > 1 for fit in fits)
    sentences.append(
        "Each edge's difference was tested on the Fisher-transformed unshrunk partial correlations, with the "
        "variances widened as for the networks."
    )
    if groups.person:
        sentences.append(
            f"Rows were linked by {groups.person}, and the tests allowed for the correlation between the groups' "
            "errors."
        )
    sentences += [
        f"The false discovery rate was held at {100 * (1 - subject.level):g}% (Benjamini & Hochberg, 1995), with more "
        "weight on edges that the pooled groups showed (Genovese et al., 2006).",
        f"The overall test joined those tests{'' if groups.is_nested else ', like tests of the correlations,'} and one "
        "of the sum of the edges' squared differences, by the same rule.",
        "Similarity is the correlation between two groups' edges.",
        (
            "Differences in centrality and in total strength have span intervals, and the same control of the false "
            "discovery rate."
        ),
    ]
    return sentences + ["The pairs of groups shared the error rate equally."] * (len(groups.fits) > 2)


def _classical(result: PointNetwork, level: float) -> list[str]:
    kind = (
        "polychoric correlations (Olsson, 1979)"
        if result.correlation == POLYCHORIC
        else f"{result.correlation.capitalize()} correlations"
    )
    if isinstance(result, ConfirmatoryFit):
        return [
            (
                f"A confirmatory network with {len(result.edges())} free edges was fitted to {kind} by maximum "
                "likelihood (Epskamp et al., 2017)."
            )
        ]
    glasso = result.fit if isinstance(result, Bootstrap) else result
    assert isinstance(glasso, GlassoFit)
    sentences = [
        (
            f"A graphical lasso network was estimated from {kind}, with its penalty chosen among 100 by the extended "
            f"BIC with γ = {glasso.gamma:g} (Foygel & Drton, 2010)."
        )
    ]
    sentences += ["Each pair's correlation used the rows that answered both."] * bool(result.sample.missing_cells)
    sentences += ["Its edges were then estimated again without the penalty."] * glasso.refit
    if isinstance(result, Bootstrap):
        sentences.append(
            f"Its {100 * level:g}% percentile intervals come from {result.replications:,} bootstrap samples (seed "
            f"{result.seed}), "
            f"and its correlation stability coefficients from {defaults.BOOTSTRAPS:,} case-dropping subsamples "
            "(Epskamp et al., 2018)."
        )
    return sentences


def _credit(subject: Subject) -> list[str]:
    """Which parts are the paper's, and which have not been published."""
    fit = next(iter(subject.fits.values()))
    method, nested = subject.method or defaults.METHOD, bool(fit.codebook.named(Role.NESTING))
    is_papers = {
        "the prior": isinstance(fit.settings["prior"], Lasso | Horseshoe),
        "the rule for keeping edges": fit.certainty is None,
        "the centrality intervals": method != "span",
    }
    added = {
        "the widening of the variances": fit.kappa > 1 or nested,
        "the handling of missing answers": any(notice.topic is Topic.IMPUTED for notice in fit.data_notices),
        "the ordinal model": fit.settings["ordinal"],
        "the rank intervals": True,
        "the group tests": subject.groups is not None,
    }
    theirs = [part for part, found in is_papers.items() if found]
    own = [part for part, found in is_papers.items() if not found] + [part for part, found in added.items() if found]
    return [
        (
            "Taking the uncertainty of centralities from a network's posterior follows earlier work (Jongerling et "
            "al., 2023)"
        )
        + (f", which is also the source of {listed(theirs)}." if theirs else "."),
        f"BUEG itself adds {listed(own)}, which that work did not study.",
    ]


def methods_paragraphs(subject: Subject) -> list[str]:
    """They describe all that the report of this subject has."""
    if subject.repeated:
        return [" ".join(sentences) for sentences in _repeated(subject, subject.repeated)]
    paragraphs = []
    if subject.fits:
        summaries = _summaries(subject)
        if priors := list(
            dict.fromkeys(label.lower() for fit in subject.fits.values() for label in subject.other_priors(fit))
        ):
            summaries.append(f"To check sensitivity, we compared the results under these priors: {'; '.join(priors)}.")
        paragraphs += [_estimation(subject), summaries]
    if subject.groups:
        paragraphs.append(_comparing(subject, subject.groups))
    paragraphs += [_classical(result, subject.level) for result in subject.classical]
    if subject.fits:
        paragraphs.append(_credit(subject))
    else:
        paragraphs.append(
            [
                (
                    f"The analysis used BUEG {version('bueg')}. Centralities are those of the weighted network "
                    "(Opsahl et al., 2010)."
                )
            ]
        )
    return [" ".join(sentences) for sentences in paragraphs]


def methods_text(subject: Subject) -> str:
    return with_references(methods_paragraphs(subject))


def with_references(paragraphs: list[str]) -> str:
    """As plain text to paste."""
    text = "\n\n".join(paragraphs)
    return "\n\n".join([text, "References", *references(text)])


def versions() -> str:
    packages = (f"{name} {version(name)}" for name in ("bueg", "numpy", "numba", "pandas"))
    return listed([f"Python {platform.python_version()}", *packages])
