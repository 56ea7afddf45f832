"""BUEG: Bayesian uncertainty estimation for Gaussian graphical models."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import defaults as defaults
from . import plots as plots

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The library loads with its first use, so that reading `defaults` costs nothing."""
        api = import_module(".api", __name__)
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return __getattr__("__all__")
