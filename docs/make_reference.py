"""Writes reference.md from the docstrings: python docs/make_reference.py"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bueg_app
import bueg_core as bueg
from bueg_core.classical.confirmatory import ConfirmatoryFit
from bueg_core.classical.resampling import Bootstrap
from bueg_core.plots.gallery import COMMON
from bueg_core.results.comparison import Comparison
from bueg_core.results.sensitivity import Sensitivity

PAGE = Path(__file__).with_name("reference.md")
OPENING = """# Reference

The public names, from their docstrings. `python docs/make_reference.py` writes this page. [The library](library.md)
shows them in use."""
MEMBERS = {
    bueg.Fit: """network edges centrality ranks differences edge_differences predictability descriptives redundancy
        communities diagnostics notices converged n kappa with_certainty with_burn_in with_length to_arviz
        to_networkx""",
    bueg.RepeatedFit: """temporal contemporaneous between pairs edges centrality descriptives notices with_certainty
        with_burn_in with_length""",
    Comparison: "overall describe edges centrality total_strength summary with_certainty with_labels",
    Sensitivity: "edges ranks",
    Bootstrap: "network edges centrality stability case_dropping",
    ConfirmatoryFit: "edges indices",
    bueg.Codebook: "table save to_dict with_entry first_choices",
}


def _text(item: Any) -> str:
    """A docstring as Markdown, with its arguments as a list."""
    text = (inspect.getdoc(item) or "").replace(inspect.cleandoc(COMMON), "").strip()
    text = re.sub(r"\n {8}", " ", text)
    text = re.sub(r"^ {4}([\w, ]+):", r"- `\1`:", text, flags=re.MULTILINE)
    return re.sub(
        r"^(Args|Raises):$", lambda found: f"{found[1].replace('Args', 'Arguments')}:\n", text, flags=re.MULTILINE
    )


def _call(name: str, item: Any) -> str:
    if not callable(item) or item is bueg.DataError:
        return name
    parameters = [own.replace(annotation=own.empty) for own in inspect.signature(item).parameters.values()]
    return name + str(inspect.Signature([own for own in parameters if own.name != "self"]))


def _entry(name: str, item: Any) -> str:
    return f"### {name}\n\n`{_call(name, item)}`\n\n{_text(item)}" if callable(item) else f"### {name}\n\n{_text(item)}"


def _parts() -> Iterator[str]:
    yield from (OPENING, "## bueg_core")
    public = {name: getattr(bueg, name) for name in sorted(dir(bueg), key=str.casefold) if name != "plots"}
    yield from (_entry(name, item) for name, item in public.items() if item not in MEMBERS)
    for kind, names in MEMBERS.items():
        yield from (f"## {kind.__name__}", _text(kind))
        yield from (_entry(f"{kind.__name__}.{name}", getattr(kind, name)) for name in names.split())
    yield from ("## bueg_core.plots", f"{inspect.getdoc(bueg.plots)} In those that draw, {inspect.cleandoc(COMMON)}")
    yield from (_entry(f"plots.{name}", getattr(bueg.plots, name)) for name in dir(bueg.plots))
    yield from ("## bueg_app", _entry("explorer", bueg_app.explorer))


def page() -> str:
    return "\n\n".join(_parts()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
