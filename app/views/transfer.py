"""Files to and from the visitor's computer."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import panel as pn
import param
from bokeh.document import Document
from panel.io.state import set_curdoc

from bueg_core.toolkit.export import COPYING

from ..answering import answering
from .inputs import BUTTON, GESTURE

PART = 4_000_000  # bytes, well below the limit on one message


class FilePicker(pn.custom.JSComponent):
    """`on_file` gets the name, the size, and the bytes, which are None for a file past the limit."""

    text = param.String()
    accept = param.String()
    limits = param.Dict(doc="The most bytes, by the ending of a file's name. The last fits every name.")
    part = param.Integer(PART)

    _stylesheets: ClassVar[list[str]] = [BUTTON]
    _esm = """
    export function render({ model }) {
      const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
      input.accept = model.accept;
      const button = Object.assign(document.createElement("button"), { className: "main", textContent: model.text });
      let latest = null;

      async function send(file) {
        const { name, size } = (latest = file);
        const limit = Object.entries(model.limits).find(([ending]) => name.toLowerCase().endsWith(ending))[1];
        const sent = size > limit ? 0 : size;
        let start = 0;
        do {
          const data = await file.slice(start, Math.min(start + model.part, sent)).arrayBuffer();
          if (latest !== file) return;
          model.send_msg({ name, size, start, data, last: (start += model.part) >= sent });
        } while (start < sent);
      }

      button.onclick = () => input.click();
      button.ondragover = (event) => event.preventDefault();
      button.ondrop = (event) => (event.preventDefault(), send(event.dataTransfer.files[0]));
      input.onchange = () => input.files.length && send(input.files[0]).finally(() => (input.value = ""));
      const holder = document.createElement("div");
      holder.append(button, input);
      return holder;
    }
    """

    def __init__(self, on_file: Callable[[str, int, bytes | None], None], **options: Any) -> None:
        super().__init__(margin=(8, 8), **options)
        self._on_file = on_file
        self._received = bytearray()

    def _handle_msg(self, part: dict[str, Any]) -> None:
        del self._received[part["start"] :]
        if len(self._received) <= max(self.limits.values()):
            self._received += bytes(part["data"])
        if part["last"]:
            raw, self._received = bytes(self._received), bytearray()
            with answering():
                self._on_file(part["name"], part["size"], raw if len(raw) == part["size"] else None)


class Download(pn.custom.JSComponent):
    """Each click calls `ask` with the function that sends a file."""

    text = param.String()
    main = param.Boolean(False)

    _stylesheets: ClassVar[list[str]] = [BUTTON]
    _esm = (
        GESTURE
        + """
    export function render({ model }) {
      const button = Object.assign(document.createElement("button"), { textContent: model.text });
      button.classList.toggle("main", model.main);
      button.onclick = () => whenEntered(() => model.send_msg("wanted"));
      let parts = [];
      model.on("msg:custom", ({ name, data, last }) => {
        parts.push(data);
        if (!last) return;
        const href = URL.createObjectURL(new Blob(parts));
        parts = [];
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      });
      return button;
    }
    """
    )

    def __init__(self, ask: Callable[[Callable[[str, bytes], None]], None], **options: Any) -> None:
        super().__init__(margin=(6, 8), **options)
        self._ask = ask

    def _handle_msg(self, _: str) -> None:
        """A setting that was changed just before the click must count, and Panel lets such a change wait a moment."""
        document = pn.state.curdoc
        if document and document.session_context:
            document.add_timeout_callback(partial(self._answer, document), 2 * self._debounce)
        else:
            self._ask(self._send)

    def _answer(self, document: Document) -> None:
        with set_curdoc(document), answering():
            self._ask(self._send)

    def _send(self, name: str, content: bytes) -> None:
        for start in range(0, len(content), PART):
            self._send_msg({"name": name, "data": content[start : start + PART], "last": start + PART >= len(content)})


class Copy(pn.custom.JSComponent):
    """Puts `content` on the clipboard. While that is empty, a click waits for it."""

    text = param.String()
    content = param.String()

    _stylesheets: ClassVar[list[str]] = [BUTTON]
    _esm = (
        GESTURE
        + COPYING
        + """
    export function render({ model }) {
      const button = Object.assign(document.createElement("button"), { textContent: model.text });
      let isWanted = false;
      function copy() {
        if (!isWanted || !model.content) return;
        isWanted = false;
        copyText(model.content, button);
      }
      button.onclick = () => whenEntered(() => ((isWanted = true), copy()));
      model.on("content", copy);
      return button;
    }
    """
    )
