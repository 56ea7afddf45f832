"""Files to and from the visitor's computer."""

from collections.abc import Callable
from typing import Any, ClassVar

import panel as pn
import param

from bueg_core.toolkit.data import MAX_BYTES

BUTTON = """
button { font: 500 13px/1.75 Helvetica, Arial, sans-serif; height: 34px; padding: 0 15px; border-radius: 4px;
  color: #0072B2; background: white; border: 1px solid #0072B280; cursor: pointer; white-space: nowrap; }
button.main { color: white; background: #0072B2; }
button:hover { filter: brightness(0.94); }
"""


class FilePicker(pn.custom.JSComponent):
    """`on_file` gets the name, the size, and the bytes, which are None for a file past the limit.

    panel-material-ui's input turns away an empty, large or unknown file without telling the server.
    """

    text = param.String()
    accept = param.String()
    most_bytes = param.Integer(MAX_BYTES)

    _stylesheets: ClassVar[list[str]] = [BUTTON]
    _esm = """
    const PART = 4_000_000;  // well below the limit on one message

    export function render({ model }) {
      const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
      input.accept = model.accept;
      const button = Object.assign(document.createElement("button"), { className: "main", textContent: model.text });
      let latest = null;

      async function send(file) {
        const { name, size } = (latest = file);
        const sent = size > model.most_bytes ? 0 : size;
        let start = 0;
        do {
          const data = await file.slice(start, Math.min(start + PART, sent)).arrayBuffer();
          if (latest !== file) return;
          model.send_msg({ name, size, start, data, last: (start += PART) >= sent });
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
        if len(self._received) <= self.most_bytes:
            self._received += bytes(part["data"])
        if part["last"]:
            raw, self._received = bytes(self._received), bytearray()
            with pn.io.hold():
                self._on_file(part["name"], part["size"], raw if len(raw) == part["size"] else None)


class TextDownload(pn.custom.JSComponent):
    """`make` gives the file's name and its text, anew for each click."""

    text = param.String()

    _stylesheets: ClassVar[list[str]] = [BUTTON]
    _esm = """
    export function render({ model }) {
      const button = Object.assign(document.createElement("button"), { textContent: model.text });
      button.onclick = () => model.send_msg("wanted");
      model.on("msg:custom", ({ name, content }) => {
        const href = URL.createObjectURL(new Blob([content]));
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      });
      return button;
    }
    """

    def __init__(self, make: Callable[[], tuple[str, str]], **options: Any) -> None:
        super().__init__(margin=(6, 8), **options)
        self._make = make

    def _handle_msg(self, _: str) -> None:
        name, content = self._make()
        self._send_msg({"name": name, "content": content})
