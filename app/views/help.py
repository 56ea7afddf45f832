"""The Help page."""

from markupsafe import Markup

from bueg_core.toolkit.export import CAUTIONS, REFERENCES
from bueg_core.toolkit.fitting import ESS_FLOOR, PAPER_CAUTION, R_HAT_LIMIT

from ..store import Store
from .widgets import Text, bullets

TERMS = {
    "Edge.": "A partial correlation: how two nodes go together among people who are alike on all the others.",
    "Strength.": "The sum of a node's edges, ignoring their signs.",
    "Expected influence.": "The same sum, with signs.",
    "Closeness.": "How short a node's paths to all others are. A strong edge is a short step.",
    "Betweenness.": "How many shortest paths between other nodes pass through a node.",
    "Bridge measures.": "Strength and expected influence, counting only edges to other communities.",
    "Predictability.": "The share of a node's variance that the other nodes explain.",
    "Span.": "This project's interval method. It widens an interval for the bias that noise and shrinkage leave.",
    "Paper, simple, shift and edge weights.": PAPER_CAUTION,
    "R-hat and effective size.": (
        f"Checks on the sampler. R-hat should be below {R_HAT_LIMIT}, and the effective size {ESS_FLOOR} or more."
    ),
}
STEPS = [
    "Data: upload your file and choose its columns. It stays on the computer that runs BUEG.",
    "Explore: click a node, an edge, an interval or a table row, or choose one in the menus at the top.",
    "Compare: see which nodes, edges and groups differ, and whether another prior would change that.",
    "Check: simulate studies like yours, to see how often the intervals hold and how many participants you need.",
    "Export: take the report, tables, figures, the saved fit and the Python lines.",
]


def _defined(terms: dict[str, str]) -> Markup:
    return bullets(Markup("<b>{}</b> {}").format(term, meaning) for term, meaning in terms.items())


def help_page(store: Store) -> Text:
    page = Markup("<h2>Read a network with care</h2>{}<h2>The pages</h2>{}<h2>Words</h2>{}<h2>The paper</h2><p>{}</p>")
    return Text(page.format(_defined(CAUTIONS), bullets(STEPS), _defined(TERMS), REFERENCES["Jongerling"]))
