"""The dashboard: its header, its sidebar, and the pages, each built when it is first opened."""

import panel as pn
import panel_material_ui as pmui
from bokeh.themes import Theme
from panel.util import edit_readonly
from panel.viewable import Viewable

from .settings import SAMPLING, SUMMARY
from .store import PAGES, Store
from .views.check import Check
from .views.compare import Compare
from .views.data import Data
from .views.explore import Explore
from .views.export import Export
from .views.help import help_page
from .views.learn import Learn
from .views.sidebar import Sidebar
from .views.status import Activity, problem
from .views.widgets import THEME, link_to_address, switched

VIEWS = dict(zip(PAGES, (Explore, Data, Compare, Check, Learn, Export, help_page), strict=True))


def dashboard() -> Viewable:
    store = Store()
    link_to_address(store, "page", "burn_in", "certainty", *SAMPLING, *SUMMARY)
    store.start()
    if pn.state.curdoc and pn.state.curdoc.session_context:
        pn.state.curdoc.theme = Theme(json={"attrs": {"Axis": {}, "Plot": {}}})  # or the page restyles the plots
        pn.state.curdoc.on_session_destroyed(lambda _: store.desk.close())

    tabs = pmui.TabMenu(items=list(PAGES), active=PAGES.index(store.page), variant="scrollable", margin=(0, 10))
    tabs.sx = {
        "& .MuiTab-root": {"color": "#FFFFFFD9", "minWidth": 0},
        "& .MuiTab-root.Mui-selected": {"color": "#FFF"},
        "& .MuiTabs-indicator": {"backgroundColor": "#FFF"},
    }
    tabs.param.watch(lambda event: store.param.update(page=PAGES[event.new]), "active")
    store.param.watch(lambda event: tabs.param.update(active=PAGES.index(event.new)), "page")
    body = switched(store.param.page, lambda name: VIEWS[name](store))
    page = pmui.Page(
        title="BUEG",
        header=[pn.Row(tabs, Activity(store.desk, "white"), sizing_mode="stretch_width")],
        sidebar=[Sidebar(store)],
        main=[pn.Column(problem(store.desk), body, sizing_mode="stretch_width", margin=(4, 10))],
        sidebar_width=290,
        sidebar_open=store.page != "Learn",
        sidebar_resizable=False,
        theme_toggle=False,
        busy_indicator=None,
        theme_config=THEME,
    )
    with edit_readonly(page):  # it follows the whole server, so every visitor's click would update every page
        page.busy = False
    store.param.watch(lambda event: page.param.update(sidebar_open=event.new != "Learn"), "page")
    return page
