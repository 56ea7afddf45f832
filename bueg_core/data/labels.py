"""What labels say of themselves: a number, a place in an order, or that they are no answer."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from .cells import Cell, plain

MOST_LABELS = 12
SHORTEST_RUN = 4  # of numbers before words, as in "1 never". Fewer could be "1 week" and "2 days"

NO_ANSWERS = (
    r"\bdo(n.?t| not) (know|remember|recall)\s*($|[/,;(]|or\b)",
    r"^dk\b|^n\.?/?a\.?$|^(inapplicable|skipped|omitted|invalid|refus(al|ed)?|declined?|(system )?missing)\W*($|to )",
    r"^(un|not )(known|sure|answered|asked|applicable|available|ascertained|reached|administered|stated)\b",
    r"\bno (answer|response|reply|opinion)\b|\bcan(.?t|not) (say|choose|tell|judge)$",
    r"\b(prefer|rather|wish|want) (not (to )?|to not )(say|answer|disclose)",
    r"wei(ß|ss) (ich )?nicht|keine (angabe|antwort)|nicht beantwortet|verweigert",
    r"weet (ik )?(het )?niet|geen (antwoord|mening)|niet van toepassing|wil (ik )?niet zeggen",
    r"ne sai[st] pas|sans (réponse|opinion)|no (sabe|sé|contesta|responde)|non s[oa]$|não (sei|sabe)",
    r"ve[td] (inte|ej|ikke)$|nie wiem",
)
NO_ANSWER = re.compile("|".join(NO_ANSWERS), re.IGNORECASE)
MARKED_NUMBER = re.compile(r"[(\[]?([+-]?\d+)\s*[-–—:=.)\]]\D*|\D+[(\[]([+-]?\d+)[)\]]|\D+[:=]\s*(\d+)")
BRACKETED_WORDS = re.compile(r"([+-]?\d+)\s*[(\[].+[)\]]|([+-]?\d+)(?:\s*[:=)]|\.\s|\s[-–—]\s)\s*[^\W\d].*")
BESIDE_WORDS = re.compile(r"([+-]?\d+)\s+[^\W\d]\D*|\D*[^\W\d]\s+([+-]?\d+)")
WITH_UNIT = re.compile(
    r"([$€£¥]?)\s?([+-]?\d+(?:\.\d+)?|(?<=[$£])\d{1,3}(?:,\d{3})+(?:\.\d+)?)\s?([%$€£¥]|[^\W\d]{1,8}\.?|)"
)
AMOUNT = r"[$€£]?(\d+(?:\.\d+)?)"
BETWEEN = re.compile(rf"{AMOUNT}\s*(?:[-–—]|to)\s*{AMOUNT}(\D*)")
BELOW = re.compile(rf"(?:[<≤]=?|less than|fewer than|under|up to)\s*{AMOUNT}(\D*)|{AMOUNT} or (?:less|fewer)(\D*)")
ABOVE = re.compile(rf"(?:[>≥]=?|more than|over)\s*{AMOUNT}(\D*)|{AMOUNT}\s*(?:\+|or more|and over)(\D*)")


def is_no_answer(label: str) -> bool:
    """Such as "Don't know", in the languages that most surveys use."""
    return bool(NO_ANSWER.search(re.sub(r"^[\W\d]+", "", label)))


def _amount(text: str) -> float:
    return float(text.replace(",", ""))


def _groups(match: re.Match[str]) -> list[str]:
    return [group for group in match.groups() if group is not None]


def _labelled_numbers(texts: Sequence[str], bare: Sequence[float]) -> dict[str, float] | None:
    """From such as "5 - Extremely". A number that two answers share would be a guess, as in "4 or so" beside 4."""
    marked = [MARKED_NUMBER.fullmatch(text) or BRACKETED_WORDS.fullmatch(text) for text in texts]
    matches = [match or BESIDE_WORDS.fullmatch(text) for match, text in zip(marked, texts, strict=True)]
    numbers = {text: float(_groups(match)[0]) for text, match in zip(texts, matches, strict=True) if match}
    scale = sorted({*numbers.values(), *bare})
    if len(numbers) < len(texts) or len(scale) < len(texts) + len(bare):
        return None
    is_run = len(scale) >= SHORTEST_RUN and scale[-1] - scale[0] < len(scale) + 1
    return numbers if all(marked) or is_run else None


def _amounts(texts: Sequence[str], bare: Sequence[float]) -> dict[str, float] | None:
    """From such as "6.4 h" or "$20", where every cell has the same unit."""
    if len(bare):
        return None
    numbers, units = {}, set()
    for text in texts:
        match = WITH_UNIT.fullmatch(text)
        units.add(match and (match[1], match[3].casefold().removesuffix("s")))
        if match is None or len(units) > 1:
            return None
        numbers[text] = _amount(match[2])
    return numbers


def numbers_inside(texts: Sequence[str], bare: Sequence[float]) -> dict[str, float] | None:
    """The number in each of a column's distinct texts, if all have one. `bare` are its distinct plain numbers."""
    few = len(texts) <= 2 * MOST_LABELS
    return _amounts(texts, bare) or (_labelled_numbers(texts, bare) if few else None)


def _bounds(answer: Cell) -> tuple[float, float, str] | None:
    """The lowest and highest that a range takes in, and its unit."""
    if not isinstance(answer, str):
        return answer, answer, ""
    text = answer.casefold()
    if match := BETWEEN.fullmatch(text):
        return float(match[1]), float(match[2]), match[3]
    if match := BELOW.fullmatch(text):
        return -np.inf, float(_groups(match)[0]), _groups(match)[1]
    if match := ABOVE.fullmatch(text):
        return float(_groups(match)[0]), np.inf, _groups(match)[1]
    return (_amount(match[2]), _amount(match[2]), match[3]) if (match := WITH_UNIT.fullmatch(text)) else None


def order_of_ranges(answers: Sequence[Cell]) -> tuple[Cell, ...] | None:
    """The answers in order, if they are ranges in one unit that do not overlap, such as 0, 1–2 and 3+."""
    bounds = {answer: found for answer in answers if (found := _bounds(answer))}
    units = {unit.strip().removesuffix("s") for _, _, unit in bounds.values()} - {""}
    if len(bounds) < len(answers) or len(units) > 1:
        return None
    order = sorted(bounds, key=bounds.__getitem__)
    for (low, high, _), (next_low, next_high, _) in pairwise(bounds[answer] for answer in order):
        one_is_a_number = low == high or next_low == next_high
        one_is_open = np.isinf([low, next_high]).any()
        if high > next_low or (high == next_low and one_is_a_number and not one_is_open):  # such as "3-4" beside 3
            return None
    return tuple(map(plain, order))


def label_sets(labels: Mapping[str, Sequence[str]]) -> list[tuple[list[str], list[str]]]:
    """From each column's labels: the columns that share most of theirs, and those labels."""
    sets: list[tuple[set[str], dict[str, str]]] = []
    for name in sorted(labels, key=lambda name: -len(labels[name])):
        own = {label.casefold(): label for label in labels[name]}
        shared = next((item for item in sets if 2 * len(own.keys() & item[1].keys()) > len(own)), None)
        if shared is None:
            sets.append(shared := (set(), {}))
        shared[0].add(name)
        shared[1].update(own | shared[1])
    return [([name for name in labels if name in names], list(spelled.values())) for names, spelled in sets]
