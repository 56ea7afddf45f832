"""The bar at the top: the pages, the Share button, and the page's ties to its address and its server."""

from pathlib import Path
from typing import Any, ClassVar

import panel as pn
import param

from ..address import for_others, query_of, state_of
from ..answering import answering
from ..room import ROOM
from ..shelf import SHELF
from ..state import PAGES, State
from ..store import Store
from .inputs import GESTURE
from .sidebar import NARROW, settings_in_use

COOKIE = "bueg_visitor"
IN_THE_ROOM = "Anyone on this network can open this view."
HERE_ONLY = "This link works on this computer alone. To open it to a room, start BUEG with: bueg serve --workshop."
LONGEST_IN_CODE = 1200  # characters
STYLE = f"""
header {{ display: flex; align-items: center; gap: 0 20px; min-height: 48px; padding: 0 14px; background: #0072B2; }}
.logo {{ color: white; font: bold 22px Helvetica, Arial, sans-serif; text-decoration: none; }}
nav {{ display: flex; }}
button {{ font: 14px Helvetica, Arial, sans-serif; cursor: pointer; }}
nav button {{ height: 48px; padding: 0 14px; color: #FFFFFFE6; background: none; border: 0; }}
nav button[aria-selected=true] {{ color: white; font-weight: bold; box-shadow: inset 0 -3px white; }}
.tools {{ margin-left: auto; }}
.tool {{ height: 32px; margin-left: 8px; padding: 0 12px; color: white; background: none; border-radius: 4px;
  border: 1px solid #FFFFFFB0; }}
.tool[aria-expanded=true] {{ color: #0072B2; background: white; }}
.settings {{ display: none; }}
dialog {{ max-width: min(460px, 80vw); border: 0; border-radius: 8px; font: 16px/1.45 Helvetica, Arial, sans-serif;
  text-align: center; overflow-wrap: anywhere; }}
dialog::backdrop {{ background: #22272EB0; }}
dialog img {{ width: min(360px, 70vw, 50vh); }} dialog a {{ color: #0072B2; font-size: 18px; }}
dialog button {{ padding: 8px 16px; color: #0072B2; background: white; border: 1px solid #0072B280;
  border-radius: 4px; }}
@media (max-width: {NARROW}px) {{ .settings:not([hidden]) {{ display: inline-block; }} }}
@media (max-width: 860px) {{
  header {{ flex-wrap: wrap; padding: 6px 8px 0; }}
  nav {{ order: 3; width: 100%; }} nav button {{ flex: auto; height: 40px; padding: 0 2px; font-size: 13px; }}
}}
"""


class Header(pn.custom.JSComponent):
    pages = param.List(PAGES)
    page = param.String()
    query = param.String()
    is_step = param.Boolean(doc="Whether the query is a new entry of the browser's history.")
    has_settings = param.Boolean()
    cookie_name = param.String(COOKIE)
    visitor = param.String()

    _esm = GESTURE + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _stylesheets: ClassVar[list[str]] = [STYLE]

    def __init__(self, store: Store, visitor: str) -> None:
        styles = {"position": "sticky", "top": "0", "z-index": "20"}
        super().__init__(visitor=visitor, sizing_mode="stretch_width", margin=0, styles=styles)
        self._store = store
        store.watch(self._keep, "source", "draft")
        store.watch(self._follow)

    def _keep(self, state: State) -> None:
        for source in filter(None, (state.source, state.draft)):
            SHELF.put(self.visitor, source)

    def _follow(self, state: State) -> None:
        self.is_step = not self._store.is_turning_back
        self.param.update(page=state.page, query=query_of(state), has_settings=bool(settings_in_use(state)))

    def _handle_msg(self, message: dict[str, Any]) -> None:
        with answering():
            if message.get("page") in PAGES:
                self._store.change(page=message["page"])
            elif "query" in message:
                state, problems = state_of(message["query"], lambda key: SHELF.get(self.visitor, key))
                self._store.go(state)
                self._store.desk.complain(" ".join(problems))
            elif "share" in message:
                self._send_msg({"share": self._link(message["share"])})
            else:
                self._send_msg({"pong": True})

    def _link(self, own_address: str) -> dict[str, str]:
        import segno

        state = self._store.state
        address = ROOM.address(own_address)
        link = (address or own_address) + query_of(for_others(state))
        private = "" if state.source.is_shared else " It has your settings, but not your data or your codebook."
        code = (
            segno.make(link, micro=False).svg_data_uri(scale=8, light="white")
            if address and len(link) < LONGEST_IN_CODE
            else ""
        )
        return {"link": link, "note": (IN_THE_ROOM if address else HERE_ONLY) + private, "code": code}
