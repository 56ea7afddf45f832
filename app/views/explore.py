"""The Explore page: five linked panes on one screen, with the notices and the edges below."""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.export import DRAWN_NOTE, EVIDENCE_NOTE, headline, reconciliation
from bueg_core.toolkit.fitting import cautions_for

from ..store import Store
from .centrality import CentralityPane
from .density import density_pane
from .edge_table import edge_table
from .network import NetworkPane
from .selection import selection_controls
from .shift import shift_pane
from .status import veiled
from .trace import TracePane
from .widgets import Text, bullets

GRID = """
:host {{ display: grid !important; gap: 8px; height: {height}; min-height: 560px; flex: none !important;
  grid-template: repeat(3, minmax(0, 1fr)) / minmax(0, 8fr) minmax(0, 4.6fr) minmax(0, 6.2fr); }}
.pane-network, .pane-centrality {{ grid-row: span 3; }}
@media (max-width: 1150px) {{
  :host {{ height: auto; grid-template: 480px repeat(3, 200px) / minmax(0, 1fr) minmax(0, 1.3fr); }}
  .pane-network {{ grid-area: 1 / 1 / 2 / 3; }}
}}
"""


class Explore(pn.viewable.Viewer):
    def __init__(self, store: Store, height: str = "calc(100vh - 136px)") -> None:
        super().__init__()
        self.store = store
        self.summary, self.notices = (
            Text(size=13.5, css_classes=["headline"], margin=(4, 4), height=44),
            Text(css_classes=["notices"]),
        )
        panes = [NetworkPane(store), CentralityPane(store), TracePane(store), density_pane(store), shift_pane(store)]
        self._layout = veiled(
            store,
            pn.Row(self.summary, selection_controls(store), sizing_mode="stretch_width"),
            pn.Column(*panes, stylesheets=[GRID.format(height=height)], sizing_mode="stretch_width"),
            self.notices,
            edge_table(store),
        )
        store.follow_summary(self._describe)

    def __panel__(self) -> Viewable:
        return self._layout

    def _describe(self) -> None:
        store, fit = self.store, self.store.fit
        cautions = cautions_for(store.method)
        notices = [*fit.notices, *cautions]
        facts = (
            f"{store.shown_source.name}: {len(fit.nodes)} nodes, {fit.sample_in_words}, "
            f"{fit.settings['prior'].label.lower()} prior."
        )
        warning = ""
        if not fit.converged:
            warning += "The chains have not converged. "
        if cautions:
            warning += "This method can fall short. "
        self.summary.display(
            Markup(
                '<b class="line" title="{0}">{0}</b><span class="line">{1} <b style="color:#B24A00">{2}</b>{3}</span>'
            ).format(
                headline(fit, store.measure, store.level, store.shown_communities),
                facts,
                warning,
                "See the notes below.",
            )
        )
        reading = [*reconciliation(fit, store.measure, store.level, store.shown_communities), DRAWN_NOTE]
        below = Markup("<h3>Notices</h3>{}<h3>Reading the plots together</h3>{}<h3>The largest edges</h3><p>{}</p>")
        self.notices.display(below.format(bullets(notices or ["None."]), bullets(reading), EVIDENCE_NOTE))
