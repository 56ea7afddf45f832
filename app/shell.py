"""The dashboard: its header, its sidebar, and the pages, each built when it is first opened."""

import re
import secrets
from urllib.parse import urlencode

import panel as pn
from bokeh.themes import Theme
from panel.viewable import Viewable

from .address import state_of
from .shelf import SHELF
from .source import wait_for_shared
from .state import PAGES
from .store import Store
from .views.check import Check
from .views.compare import compare_page
from .views.controls import switched
from .views.data import Data
from .views.explore import Explore
from .views.export import Export
from .views.header import COOKIE, Header
from .views.help import help_page
from .views.learn import learn_page
from .views.sidebar import NARROW, Sidebar
from .views.status import Activity, problem, waiting_draft

VIEWS = dict(zip(PAGES, (Explore, Data, compare_page, Check, learn_page, Export, help_page), strict=True))
BESIDE = f"""
:host {{ align-items: flex-start; }}
.sidebar {{ position: sticky; top: 48px; flex: none !important; width: 272px !important;
  max-height: calc(100vh - 48px) !important; overflow: hidden auto; }}
@media (max-width: {NARROW}px) {{
  :host {{ flex-direction: column !important; }}
  .sidebar {{ display: var(--settings, none) !important; position: static; width: 100% !important;
    max-height: none !important; border-bottom: 1px solid #DDE1E6; }}
  .body {{ width: calc(100% - 8px) !important; margin: 4px !important; flex: none !important; }}
}}
"""
PAGE = """
{% block title %}BUEG{% endblock %}
{% block postamble %}
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body { color: #22272E; }</style>
{% endblock %}
"""


def _visitor() -> str:
    """The random word in the browser's cookie, or a new one."""
    known = pn.state.cookies.get(COOKIE, "")
    return known if re.fullmatch(r"[0-9a-f]{32}", known) else secrets.token_hex(16)


def dashboard() -> Viewable:
    visitor = _visitor()
    query = urlencode({name: values[-1] for name, values in pn.state.session_args.items()})
    state, problems = state_of(query, lambda key: SHELF.get(visitor, key))
    wait_for_shared(state.source)
    store = Store(state)
    store.start()
    store.desk.complain(" ".join(problems))
    if pn.state.curdoc and pn.state.curdoc.session_context:
        pn.state.curdoc.theme = Theme(json={"attrs": {"Axis": {}, "Plot": {}}})  # or the page restyles the plots
        pn.state.curdoc.template = PAGE
        SHELF.arrive(visitor)
        pn.state.curdoc.on_session_destroyed(lambda _: store.desk.close(), lambda _: SHELF.leave(visitor))

    pages = switched(store, "page", lambda name: VIEWS[name](store))
    body = pn.Column(
        problem(store.desk),
        waiting_draft(store),
        pages,
        sizing_mode="stretch_width",
        margin=(4, 10),
        css_classes=["body"],
        styles={"min-width": "0"},
    )
    below = pn.Row(Sidebar(store), body, sizing_mode="stretch_width", stylesheets=[BESIDE])
    return pn.Column(
        Header(store, visitor),
        Activity(store.desk, floating=True),
        below,
        sizing_mode="stretch_width",
        margin=0,
        styles={"min-width": "0", "max-width": "100vw"},
    )
