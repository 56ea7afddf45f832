"""The browser's own buttons, switches, sliders and boxes of text.

Bokeh's sliders have no names for screen readers, and panel-material-ui takes each page half a second to load.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import panel as pn
import param

from ..answering import answering

GESTURE = Path(__file__).with_name("gesture.js").read_text(encoding="utf-8")
BUTTON = """
button { font: 13px/1.2 Helvetica, Arial, sans-serif; min-height: 34px; padding: 4px 15px; border-radius: 4px;
  color: #0072B2; background: white; border: 1px solid #0072B280; cursor: pointer; overflow-wrap: anywhere; }
button.main { color: white; background: #0072B2; }
button.link { border-color: transparent; padding: 4px 6px; }
button.small { min-height: 32px; padding: 2px 8px; font-size: 12px; }
button:hover { filter: brightness(0.94); }
button[aria-disabled=true] { color: #9E9E9E; background: #F4F6F8; border-color: #DDE1E6; filter: none;
  cursor: default; }
"""


class Button(pn.custom.JSComponent):
    label = param.String()
    look = param.String(doc="Any of main, link and small.")
    disabled = param.Boolean(doc="It keeps the keyboard's focus all the same.")
    expanded = param.Boolean(None, doc="For one that unfolds something.")

    _stylesheets: ClassVar[list[str]] = [BUTTON, ":host { max-width: calc(100% - 16px); } button { width: 100%; }"]
    _esm = (
        GESTURE
        + """
    export function render({ model }) {
      const button = Object.assign(document.createElement("button"), { className: model.look });
      const show = () =>
        Object.assign(button, { textContent: model.label, ariaDisabled: model.disabled, ariaExpanded: model.expanded });
      button.onclick = () => model.disabled || whenEntered(() => model.send_msg("click"));
      model.on(["label", "disabled", "expanded"], show);
      return show();
    }
    """
    )

    def __init__(self, label: str, action: Callable[[], object], look: str = "", **options: Any) -> None:
        super().__init__(label=label, look=look, **{"margin": (6, 8)} | options)
        self._action = action

    def _handle_msg(self, _: str) -> None:
        with answering():
            self._action()


class Choices(pn.custom.JSComponent):
    """A row of buttons, of which one is chosen. A click only asks: `chosen` follows the state."""

    labels = param.List(item_type=str)
    chosen = param.Integer()
    tabs = param.Boolean(doc="Whether each stands for a page of its own.")

    _stylesheets: ClassVar[list[str]] = [
        BUTTON,
        """
        div { display: flex; flex-wrap: wrap; }
        [aria-pressed] { min-height: 28px; padding: 2px 10px; margin-right: -1px; border-radius: 0; font-size: 12px; }
        [aria-pressed]:first-child { border-radius: 4px 0 0 4px; }
        [aria-pressed]:last-child { border-radius: 0 4px 4px 0; }
        [aria-pressed=true] { color: white; background: #0072B2; }
        [role=tab] { min-height: 40px; padding: 0 12px; border: 0; border-radius: 0; color: #5F6670; font-size: 14px; }
        [aria-selected=true] { color: #0072B2; box-shadow: inset 0 -2px #0072B2; }
        """,
    ]
    _esm = (
        GESTURE
        + """
    export function render({ model }) {
      const row = Object.assign(document.createElement("div"), { role: model.tabs ? "tablist" : "group" });
      const mark = () =>
        [...row.children].forEach((button, place) => {
          button[model.tabs ? "ariaSelected" : "ariaPressed"] = String(place === model.chosen);
        });
      function fill() {
        const buttons = model.labels.map((textContent, place) => {
          const own = { textContent, role: model.tabs ? "tab" : null, onclick: () => model.send_msg({ place }) };
          return Object.assign(document.createElement("button"), own);
        });
        row.replaceChildren(...buttons);
        mark();
      }
      model.on("labels", fill);
      model.on("chosen", mark);
      fill();
      moveByArrows(row);
      return row;
    }
    """
    )

    def __init__(self, take: Callable[[int], None], **options: Any) -> None:
        super().__init__(**options)
        self._take = take

    def _handle_msg(self, message: dict[str, int]) -> None:
        if message["place"] in range(len(self.labels)):
            with answering():
                self._take(message["place"])


class Switch(pn.custom.JSComponent):
    label = param.String()
    value = param.Boolean()
    disabled = param.Boolean()

    _stylesheets: ClassVar[list[str]] = [
        """
        label { display: flex; align-items: center; gap: 5px; min-height: 24px; font-size: 13.5px; cursor: pointer; }
        label:has(:disabled) { opacity: 0.5; cursor: default; }
        input { appearance: none; flex: none; width: 28px; height: 16px; margin: 0; border-radius: 8px; cursor: inherit;
          background: radial-gradient(circle, white 5.5px, transparent 6.5px) left / 16px 16px no-repeat #8A9099; }
        input:checked { background-color: #0072B2; background-position: right; }
        """
    ]
    _esm = """
    export function render({ model }) {
      const input = Object.assign(document.createElement("input"), { type: "checkbox", role: "switch" });
      const [label, words] = ["label", "span"].map((tag) => document.createElement(tag));
      function show() {
        Object.assign(input, { checked: model.value, disabled: model.disabled });
        words.textContent = model.label;
      }
      input.onchange = () => (model.value = input.checked);
      model.on(["value", "disabled", "label"], show);
      show();
      label.append(input, words);
      return label;
    }
    """


class TextBox(pn.custom.JSComponent):
    """`take` gets the text on Enter or on leaving the box, and says if it was accepted. The box then shows `value`."""

    label = param.String()
    help = param.String()
    value = param.String()
    disabled = param.Boolean()

    _stylesheets: ClassVar[list[str]] = [
        """
        div { position: relative; font: 11px/1.45 Helvetica, Arial, sans-serif; color: #5F6670; }
        label { position: absolute; top: -7px; left: 9px; padding: 0 4px; line-height: 13px; background: white;
          white-space: nowrap; }
        input { display: block; box-sizing: border-box; width: 100%; height: 32px; padding: 0 4px 0 8px; outline: none;
          font: 14px Helvetica, Arial, sans-serif; color: #22272E; background: white; border: 1px solid #C4C4C4;
          border-radius: 4px; }
        input:focus { border-color: #0072B2; box-shadow: 0 0 0 1px #0072B2; }
        input:disabled { color: #767B83; background: #F4F6F8; }
        p { margin: 1px 2px 0; }
        """
    ]
    _esm = (
        GESTURE
        + """
    export function render({ model }) {
      const [holder, label, input, help] = ["div", "label", "input", "p"].map((tag) => document.createElement(tag));
      Object.assign(label, { htmlFor: "box", textContent: model.label });
      Object.assign(input, { id: "box", maxLength: 5000, autocomplete: "off" });
      help.textContent = model.help;
      const waiting = [];
      let known;
      const show = (text) => (known = input.value = text);
      function enter() {
        const own = gesture;
        own.isEntering = true;
        own.entry = new Promise((done) => waiting.push(done)).finally(() => (own.isEntering = false));
        model.send_msg({ text: (known = input.value) });
      }
      input.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && enter());
      input.onchange = () => input.value !== known && enter();
      model.on("msg:custom", ({ text, value, isTaken }) => {
        if (input.value === text) show(value);
        waiting.shift()?.(isTaken);
      });
      model.on("value", () => show(model.value));
      model.on("disabled", () => (input.disabled = model.disabled));
      input.disabled = model.disabled;
      show(model.value);
      holder.append(label, input, help);
      return holder;
    }
    """
    )

    def __init__(self, label: str, help_line: str, take: Callable[[str], bool], **options: Any) -> None:
        super().__init__(label=label, help=help_line, **{"margin": (8, 6, 3, 6)} | options)
        self._take = take

    def _handle_msg(self, message: dict[str, str]) -> None:
        is_taken = False
        try:
            with answering():
                is_taken = self._take(message["text"])
        finally:
            self._send_msg({"text": message["text"], "value": self.value, "isTaken": is_taken})


class Slider(pn.custom.JSComponent):
    label = param.String()
    value = param.Number()
    low = param.Number()
    high = param.Number()
    step = param.Number()

    _stylesheets: ClassVar[list[str]] = [
        ":host { font-size: 15px; } input { width: 100%; height: 28px; margin: 0; accent-color: #0072B2; }"
    ]
    _esm = (
        GESTURE
        + """
    export function render({ model }) {
      const range = { type: "range", min: model.low, max: model.high, step: model.step, ariaLabel: model.label };
      const input = Object.assign(document.createElement("input"), range);
      const [holder, number] = ["div", "b"].map((tag) => document.createElement(tag));
      const show = () => (number.textContent = input.value = model.value);
      input.oninput = () => ((gesture.isSlide = true), (model.value = input.valueAsNumber));
      model.on("value", show);
      show();
      holder.append(`${model.label}: `, number, input);
      return holder;
    }
    """
    )
