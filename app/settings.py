"""The kinds of setting: each knows its label, its allowed values, and how it is written in a box or an address."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")


@dataclass(frozen=True)
class Setting:
    label: str
    help: str = ""

    def parse(self, text: str) -> Any:
        """Raises a ValueError that says what is allowed."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return f"{value:.10g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, Any] = field(default_factory=dict)

    def parse(self, text: str) -> Any:
        for value in self.options.values():
            if self.write(value) == text:
                return value
        raise ValueError(f"{self.label} has no choice '{text}'.")

    def offered(self, value: Any) -> dict[str, Any]:
        return dict(self.options)


@dataclass(frozen=True)
class Number(Setting):
    low: float = 0
    high: float = 1
    step: float = 1
    whole: bool = False
    or_zero: bool = False

    def parse(self, text: str) -> float:
        text = text.strip().replace("−", "-")
        if THOUSANDS.fullmatch(text) and not self.whole and "." not in text:
            raise ValueError(f"{self.label}: '{text}' can be read in two ways. Type it without a mark for thousands.")
        grouped = self.whole and THOUSANDS.fullmatch(text)
        try:
            value = float(re.sub(r"\D", "", text) if grouped else text.replace(",", "."))
        except ValueError:
            value = math.nan
        in_range = self.low <= value <= self.high or (self.or_zero and value == 0)
        if not in_range or (self.whole and not value.is_integer()):
            allowed = f"{'0, or ' if self.or_zero else ''}a {'whole ' if self.whole else ''}number"
            raise ValueError(
                f"{self.label} must be {allowed} from {self.low:,.10g} to {self.high:,.10g}, not '{text}'."
            )
        return int(value) if self.whole else value


@dataclass(frozen=True)
class Share(Choice):
    """The menu has the usual shares, and a saved fit or a link may bring another."""

    low: float = 0.01

    def parse(self, text: str) -> float:
        return Number(self.label, low=self.low, high=0.9999).parse(text)

    def offered(self, value: Any) -> dict[str, Any]:
        return {f"{100 * share:g}%": share for share in sorted({*self.options.values(), value})}


@dataclass(frozen=True)
class Switch(Setting):
    def parse(self, text: str) -> bool:
        return Choice(self.label, options={"on": True, "off": False}).parse(text.capitalize())


@dataclass(frozen=True)
class Numbers(Setting):
    """Such as the places of nodes in the fit, which stand for them where their names must not."""

    most: int = 4
    each: Number = field(default_factory=lambda: Number("", high=10**6, whole=True))

    def parse(self, text: str) -> tuple[float, ...]:
        parts = text.split("_") if text else []
        if len(parts) > self.most:
            raise ValueError(f"{self.label} has more than {self.most} parts.")
        return tuple(map(replace(self.each, label=self.label).parse, parts))

    def write(self, value: Any) -> str:
        return "_".join(map(self.each.write, value))


def setting(default: Any, kind: Setting) -> Any:
    """A field of a dataclass."""
    return field(default=default, metadata={"setting": kind})


def choice(label: str, options: Mapping[str, Any] | list[Any], default: Any = None, help: str = "") -> Any:
    """The default is the first option, unless it is given."""
    named = options if isinstance(options, Mapping) else {str(option): option for option in options}
    return setting(next(iter(named.values())) if default is None else default, Choice(label, help, named))


def number(label: str, default: float, low: float, high: float, help: str = "", **options: Any) -> Any:
    return setting(default, Number(label, help, low, high, whole=isinstance(default, int), **options))


def switch(label: str, default: bool = False, help: str = "") -> Any:
    return setting(default, Switch(label, help))


def settings_of(owner: Any) -> dict[str, Setting]:
    return {item.name: item.metadata["setting"] for item in fields(owner) if item.metadata}
