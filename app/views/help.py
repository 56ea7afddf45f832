"""The Help page."""

from markupsafe import Markup

from bueg_core.toolkit.export import CAUTIONS, DRAWN_NOTE, REFERENCES, REPEATED_CAUTIONS
from bueg_core.toolkit.fitting import ESS_FLOOR, MEANINGS, NEGLIGIBLE, PAPER_CAUTION, R_HAT_LIMIT, TITLES

from ..store import Store
from .widgets import Text, bullets

TERMS = {
    "Edge.": "A partial correlation: how two nodes go together among people who are alike on all the others.",
    "Present, negligible and undecided.": (
        "An edge is present, and drawn, when its sign is as certain as Edge certainty asks. Otherwise it is negligible "
        f"when it is as certainly below {NEGLIGIBLE} in size, and else undecided. These verdicts lean on the prior "
        "more than the intervals do, so a drawn edge's interval can hold 0, and a negligible one's can be wide. "
        "Under the other priors, an edge is drawn when that interval excludes 0."
    ),
    "Bayes factor.": "How many times likelier the data are with this edge than without it, whichever prior you chose.",
    "Strength.": "The sum of a node's edges, ignoring their signs.",
    "Expected influence.": "The same sum, with signs.",
    "Closeness.": "How short a node's paths to all others are. A strong edge is a short step.",
    "Betweenness.": "How many shortest paths between other nodes pass through a node.",
    "Bridge measures.": "Strength and expected influence, counting only edges to other communities.",
    "Relative.": (
        "A node's centrality minus the average node's. Much uncertainty is common to all nodes, and this leaves it "
        "out. A node stands out when its interval misses 0."
    ),
    "Drawn edges only.": DRAWN_NOTE,
    "Predictability.": "The share of a node's variance that the other nodes explain.",
    "Span.": "This project's interval method. It widens an interval for the bias that noise and shrinkage leave.",
    "Paper, simple, shift and edge weights.": PAPER_CAUTION,
    "R-hat and effective size.": (
        f"Checks on the sampler. R-hat should be below {R_HAT_LIMIT}, and the effective size {ESS_FLOOR} or more."
    ),
}
SAMPLING = {
    "Prior.": "What is believed before the data. All but the flat one pull small edges towards 0, which removes noise.",
    "Adaptive.": (
        "The default. It finds clusters of items, and learns how large edges tend to be within and between them."
    ),
    "Spike and slab.": "Each edge is either exactly 0 or free, and the share of zeros is learnt.",
    "Lasso.": "It pulls all edges alike, the large ones too. The paper advises it.",
    "Horseshoe.": "It crushes small edges and spares large ones. In place of λ it has τ, which it learns.",
    "Flat.": "No pull at all. It needs ten participants a node.",
    "λ.": (
        "How hard the adaptive, spike-and-slab and lasso priors pull. The data choose it, within a hyperprior: a Gamma "
        "distribution whose mean is its shape over its rate. A fixed λ is not learnt. Lesson d shows its effect."
    ),
    "Burn-in.": (
        "Eight chains explore the posterior in random steps, from rough starts. The burn-in is their first steps, "
        "which still remember the start and are set aside. Lesson e shows why."
    ),
    "The fold.": (
        "Strength ignores signs, which folds each edge's draws at 0. An edge near 0 then counts for more than it is, "
        "and many such edges inflate a node's strength. The paper's shift moves the draws instead. The pane Fold or "
        "shift shows both, and so does lesson f."
    ),
}
REPEATED = {f"{TITLES[name]}.": meaning for name, meaning in MEANINGS.items()} | {
    "Self-loop.": "How much of an item carries over to the next occasion. It counts in no centrality.",
    "Out- and in-strength.": "The sum of the arrows that leave a node, or that end in it. Influence keeps their signs.",
    "Pair.": "Two consecutive occasions of one person, with no night and no skipped prompt between them.",
}
STEPS = [
    "Data: upload your file and check its codebook. It stays on the computer that runs BUEG.",
    "Explore: click a node, an edge, an interval or a table row, or choose one in the menus at the top. Drag a node "
    "to move it, and zoom with + and −.",
    "Compare: see which nodes, edges and groups differ, and whether another prior would change that.",
    "Check: simulate studies like yours, to see how often the intervals hold and how many participants you need.",
    "Export: take the report, tables, figures, the saved fit and the Python lines.",
]


def _defined(terms: dict[str, str]) -> Markup:
    return bullets(Markup("<b>{}</b> {}").format(term, meaning) for term, meaning in terms.items())


def help_page(store: Store) -> Text:
    page = Markup(
        "<h2>Read a network with care</h2>{}<h2>The pages</h2>{}<h2>Words</h2>{}"
        "<h2>Diaries and panels</h2>{}<h2>Priors and sampling</h2>{}<h2>The paper</h2><p>{}</p>"
    )
    return Text(
        page.format(
            _defined(CAUTIONS),
            bullets(STEPS),
            _defined(TERMS),
            _defined(REPEATED_CAUTIONS | REPEATED),
            _defined(SAMPLING),
            REFERENCES["Jongerling et al., 2023"],
        )
    )
