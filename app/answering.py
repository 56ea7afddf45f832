"""Sending the changes that follow from one click or result together."""

from collections.abc import Iterator
from contextlib import contextmanager

import panel as pn
from bokeh.events import DocumentReady


@contextmanager
def answering() -> Iterator[None]:
    document = pn.state.curdoc
    # Panel drops held changes until the page says that it is ready, but a page can be clicked seconds before that.
    if document and document.session_context and not pn.state.loaded:
        document.callbacks.trigger_event(DocumentReady())
    with pn.io.hold():
        yield
