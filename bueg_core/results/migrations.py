"""From the manifest of each earlier format version to that of the next."""

from collections.abc import Callable
from typing import Any

from ..notice import Topic

Json = dict[str, Any]


def _topic(text: str, missing: str) -> Topic:
    """Version 1's wording is fixed, and tells the two topics that the methods paragraph needs."""
    if text.startswith("Imputed"):
        return Topic.IMPUTED
    if text.startswith("Dropped") and missing == "drop":
        return Topic.INCOMPLETE_ROWS
    return Topic.SOURCE


def _from_version_1(manifest: Json) -> Json:
    topics = [_topic(text, manifest["settings"]["missing"]) for text in manifest["notices"]]
    return manifest | {"topics": topics, "certainty": None}


def _from_version_2(manifest: Json) -> Json:
    columns = {node: {"role": "item", "description": manifest["descriptions"].get(node)} for node in manifest["nodes"]}
    return manifest | {
        "codebook": {"closed": True, "columns": columns},
        "design_effect": 1.0,
        "view": {},
        "descriptives": None,
        "settings": manifest["settings"] | {"adjust": None, "nested_in": None, "codebook": None},
    }


def _from_version_3(manifest: Json) -> Json:
    """Version 4 only adds repeated measures."""
    return manifest


MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: _from_version_1, 2: _from_version_2, 3: _from_version_3}
