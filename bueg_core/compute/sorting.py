"""Radix sorts of single-precision draws. On some processors NumPy's own take four and ten times as long."""

import numpy as np

from .arrays import Floats, Integers
from .compiling import inner, kernel

DIGIT_BITS = 11
DIGITS, BUCKETS = 3, 1 << DIGIT_BITS
SIGN = 1 << 31


@inner
def _bucket(item: int, shift: int, digit: int) -> np.uint32:
    return np.uint32(item >> (shift + digit * DIGIT_BITS)) % np.uint32(BUCKETS)


@inner
def _sort_keys(items: Integers, result: Integers, shift: int, counts: Integers) -> None:
    """By the 32 bits above `shift`. It overwrites `items`."""
    for digit in range(DIGITS):
        for bucket in range(BUCKETS):
            counts[digit, bucket] = 0
    for item in items:
        for digit in range(DIGITS):
            counts[digit, _bucket(item, shift, digit)] += 1
    for digit in range(DIGITS):
        total = 0
        for bucket in range(BUCKETS):
            counts[digit, bucket], total = total, total + counts[digit, bucket]
    for digit in range(DIGITS):
        source, target = (result, items) if digit % 2 else (items, result)
        for item in source:
            own = _bucket(item, shift, digit)
            target[counts[digit, own]] = item
            counts[digit, own] += 1


@inner
def _key(bits: np.uint32) -> np.uint32:
    """A float's bits as a whole number of the same order."""
    return np.uint32(bits ^ (2 * SIGN - 1 if bits >= SIGN else SIGN))


@kernel
def _sort_rows(values: Integers, keys: Integers, counts: Integers, result: Integers) -> None:
    for row in range(len(values)):
        for place in range(len(keys)):
            keys[place] = _key(values[row, place])
        own = result[row]
        _sort_keys(keys, own, 0, counts)
        for place in range(len(keys)):
            own[place] ^= SIGN if own[place] >= SIGN else 2 * SIGN - 1


@kernel
def _order(values: Integers, items: Integers, counts: Integers, result: Integers) -> None:
    for place in range(len(values)):
        items[place] = (np.int64(_key(values[place])) << 32) | place
    _sort_keys(items, result, 32, counts)
    for place in range(len(values)):
        result[place] &= 2 * SIGN - 1


def _bits(values: Floats) -> Integers:
    return np.ascontiguousarray(values, np.float32).view(np.uint32)


def _counts() -> Integers:
    return np.empty((DIGITS, BUCKETS), np.uint32)


def sorted_rows(values: Floats) -> Floats:
    result = np.empty(values.shape, np.uint32)
    _sort_rows(_bits(values), np.empty(values.shape[1], np.uint32), _counts(), result)
    return result.view(np.float32)


def order_of(values: Floats) -> Integers:
    """As `np.argsort` of one row."""
    result = np.empty(len(values), np.int64)
    _order(_bits(values), np.empty_like(result), _counts(), result)
    return result
