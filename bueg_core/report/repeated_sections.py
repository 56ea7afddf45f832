"""The methods and results of repeated measures."""

from importlib.metadata import version

from ..data.codebook import Role
from ..models.priors import Adaptive
from ..notice import Topic
from ..plots import panels
from ..results.repeated import MEANINGS, RepeatedFit
from ..wording import listed
from . import sections
from .document import Document
from .subject import Subject

CAUTIONS = {
    "An arrow predicts, and need not cause.": (
        "Something unmeasured may drive both items, and the arrows depend on the time between two occasions."
    ),
    "What holds within people need not hold between them.": (
        "The temporal and contemporaneous networks describe the average person's changes, and the between-person "
        "network how people differ."
    ),
}
DONE = {
    Topic.IMPUTED: "Missing answers were imputed within the sampler, assuming that they were missing at random.",
    Topic.INCOMPLETE_ROWS: "Occasions with a missing answer were left out.",
}


def model_sentences(fit: RepeatedFit, prior_phrase: str) -> list[str]:
    sentences = [
        "We estimated a graphical vector autoregression of lag 1 (Epskamp, Waldorp, et al., 2018) for "
        f"{len(fit.nodes)} variables from {fit.sample_in_words} with BUEG {version('bueg')}.",
        f"It rested on {fit.pairs:,} pairs of consecutive occasions.",
        "Each person's means were unknowns of the model, which avoids the bias of centring on observed means, and "
        "occasions without a predecessor had a covariance of their own.",
    ]
    topics = {notice.topic: notice for notice in fit.data_notices}
    sentences += [sentence for topic, sentence in DONE.items() if topic in topics]
    if covariates := fit.codebook.named(Role.COVARIATE):
        sentences.append(
            f"The items were adjusted for {listed(covariates, len(covariates))}, within and between persons."
        )
    removed = topics.get(Topic.DETRENDED)
    sentences.append(f"We r{removed[1:]}" if removed else "No trend was removed.")
    sentences.append(
        "A first run without shrinkage gave the networks' estimates and errors, with slopes corrected for their bias "
        "in short series (Pope, 1990)."
    )
    if fit.settings["robust"] and fit.between:
        sentences.append(
            "The errors came from a sandwich by person, and the estimates were corrected for the variance of people's "
            "own slopes, so that they describe the average person."
        )
    elif fit.settings["robust"]:
        sentences.append("The errors came from a sandwich, which allows for skewed answers.")
    sentences.append(f"Each network was then sampled under {prior_phrase}.")
    if isinstance(fit.settings["prior"], Adaptive):
        sentences.append("For the arrows between items, that prior is a spike and slab of rate λ/10.")
    return [*sentences, "Slopes are in standard deviations within persons, and self-loops were not shrunk."]


def networks(report: Document, subject: Subject, fit: RepeatedFit) -> None:
    report.heading("The networks")
    charts = panels.networks(fit, subject.places_of(fit), subject.members, subject.edge_labels)
    figure = report.figure(
        "networks", "The networks on one layout", charts, f"Edges kept: {fit.temporal.rule_in_words}."
    )
    report.say(f"{figure} shows the networks side by side.", sections.members_in_words(subject))
    for name, network in fit.networks.items():
        report.heading(network.heading)
        report.part = network.heading
        report.say(MEANINGS[name])
        sections.network(report, subject, network)
        sections.centrality(report, subject, network)
        if subject.reports_bridges:
            sections.bridges(report, subject, network)
        report.say(sections.predictability_in_words(network, subject.level))
    report.part = ""
