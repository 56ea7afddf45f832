"""BUEG's dashboard and command line."""

from typing import Any


def explorer(data: Any = None, **options: Any) -> Any:
    """The Explore page and its settings, to show in a notebook.

    `data` is anything that `estimate` takes, or a Fit; the default is the bfi example. The options are those of
    `bueg.check`. The result's `store.fit` is the fit on screen.
    """
    from .notebook import Explorer

    return Explorer(data, **options)
