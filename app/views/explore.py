"""The Explore page: five linked panes on one screen, with the notices and the edges below."""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.export import DRAWN_NOTE, EVIDENCE_NOTE, headline, reconciliation
from bueg_core.toolkit.fitting import MEANINGS, RepeatedNetwork, cautions_for

from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .centrality import CentralityPane
from .network import NetworkPane
from .selected import density_pane, shift_pane, trace_pane
from .selection import selection_controls
from .status import veiled
from .tables import edge_table, node_table
from .widgets import Text, bullets, wrapping

GRID = """
:host {{ display: grid !important; gap: 8px; height: {height}; min-height: 560px; flex: none !important;
  grid-template: repeat(3, minmax(0, 1fr)) / minmax(0, 8.4fr) minmax(0, 4.6fr) minmax(0, 6fr); }}
.pane-network, .pane-centrality {{ grid-row: span 3; }}
@media (max-width: 1150px) {{
  :host {{ height: auto; grid-template: 680px repeat(3, 210px) / minmax(0, 1fr) minmax(0, 1.3fr); }}
  .pane-network {{ grid-area: 1 / 1 / 2 / 3; }}
}}
@media (max-width: 600px) {{
  :host {{ grid-template: 640px 500px repeat(3, 230px) / minmax(0, 1fr); }}
  .pane-network, .pane-centrality {{ grid-area: auto; }}
}}
"""


class Explore(pn.viewable.Viewer):
    def __init__(self, store: Store, height: str = "calc(100vh - 116px)") -> None:
        super().__init__()
        self.summary = Text(
            size=13.5, css_classes=["headline"], margin=(4, 4), min_height=42, styles={"flex": "1 1 340px"}
        )
        self.notices = Text(css_classes=["notices"])
        network = NetworkPane(store)
        panes = [network, CentralityPane(store), trace_pane(store), density_pane(store), shift_pane(store)]
        self._layout = veiled(
            store,
            wrapping(self.summary, selection_controls(store)),
            pn.Column(*panes, stylesheets=[GRID.format(height=height)], sizing_mode="stretch_width"),
            network.key,
            self.notices,
            node_table(store),
            Text(Markup("<h3>The largest edges</h3><p>{}</p>").format(EVIDENCE_NOTE)),
            edge_table(store),
        )
        store.follow(self._describe, *SUMMARY, page="Explore")

    def __panel__(self) -> Viewable:
        return self._layout

    def _describe(self, shown: Shown) -> None:
        fit = shown.fit
        cautions = cautions_for(shown.state.method)
        prior = fit.settings["prior"].label.lower()
        facts = f"{shown.state.source.name}: {len(fit.nodes)} nodes, {shown.whole.sample_in_words}, {prior} prior."
        warning = ""
        if not shown.whole.converged:
            warning += "The chains have not converged. "
        if cautions:
            warning += "This method can fall short. "
        lines = '<b class="line" title="{0}">{0}</b><span class="line">{1} <b style="color:#B24A00">{2}</b>{3}</span>'
        self.summary.display(
            Markup(lines).format(headline(fit, **shown.question), facts, warning, "See the notices below.")
        )
        reading = [*reconciliation(fit, **shown.question), DRAWN_NOTE]
        if isinstance(fit, RepeatedNetwork):
            reading.insert(0, f"{fit.heading}: {MEANINGS[fit.name]}")
        below = Markup("<h3>Notices</h3>{}<h3>Reading the plots together</h3>{}<h3>The nodes</h3>")
        self.notices.display(below.format(bullets([*shown.whole.notices, *cautions] or ["None."]), bullets(reading)))
