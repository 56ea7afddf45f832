"""Labels that fit inside the nodes, and the legend that spells them out."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from os.path import commonprefix

import pandas as pd

from .chart import COMMUNITY_COLOURS, NUMBERED, WHITE, Key, brief_names, own_parts

LONGEST_ITEM = 46  # characters


def _cut(name: str, most: int) -> str:
    """It keeps a number at the end, or the start of the last word."""
    words = re.findall(r"[^\W\d_]+|\d+", name)
    if len(name) <= most or not words:
        return name[:most]
    if len(words) == 1:
        return words[0][:most]
    end = words[-1][-most + 1 :] if words[-1].isdigit() else words[-1][: most // 2].capitalize()
    return words[0][: most - len(end)] + end


def short_names(names: Sequence[str]) -> list[str]:
    """Abbreviations where those come out distinct, and else numbers."""
    most = 5 if len(names) <= 12 else 4 if len(names) <= 36 else 3
    names = brief_names(names)
    numbers = [str(number) for number in range(1, len(names) + 1)]
    if max(map(len, names)) <= most + 1:
        return names
    if all(NUMBERED.match(name) for name in names):
        return numbers
    sharing = defaultdict(list)
    for name in names:
        sharing[_cut(name, most)].append(name)
    short = {}
    for label, own in sharing.items():
        shared = len(commonprefix(own))  # noqa: RUF071 (these are no paths)
        for name in own:
            rest = re.sub(r"[\W_]", "", name[shared:])
            short[name] = name[0] + rest[: most - 1] if rest else label
    return [short[name] for name in names] if len(set(short.values())) == len(names) else numbers


def community_name(label: object) -> str:
    return label if isinstance(label, str) else f"Community {label}"


def community_colours(communities: pd.Series) -> dict[object, str]:
    """Those beyond the colours are white."""
    colours = iter(COMMUNITY_COLOURS)
    return {label: next(colours, WHITE) for label in communities.unique().tolist()}


def item_keys(nodes: Sequence[str], descriptions: Mapping[str, str], communities: pd.Series | None) -> list[Key]:
    """What each label stands for, under its community. A label that says all has no entry."""
    meanings = own_parts([descriptions.get(node) or node for node in nodes], LONGEST_ITEM)
    keys = {
        node: Key(
            f"{label}: {meaning if len(meaning) <= LONGEST_ITEM else meaning[: LONGEST_ITEM - 1] + '…'}", mark="text"
        )
        for node, label, meaning in zip(nodes, short_names(nodes), meanings, strict=True)
        if meaning != label
    }
    if communities is None:
        return list(keys.values())
    listed = []
    for label, colour in community_colours(communities).items():
        listed.append(Key(community_name(label), colour, "dot"))
        listed += [keys[node] for node in communities.index[communities == label] if node in keys]
    return listed
