"""Random numbers in lanes, in single precision. Each lane has a stream of its own."""

import math
from collections.abc import Sequence

import numpy as np
from llvmlite import ir
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

from .arrays import Floats
from .compiling import inner
from .lane_types import RowsType, Typed
from .lanes import (
    EXPONENT_BIAS,
    FRACTION_BITS,
    SINGLE,
    WIDE,
    Lanes,
    Rows,
    any_lane,
    lane_array,
    least,
    most,
    splat,
    sqrt,
    where,
    wide_rows,
)
from .special import TINY, exp, log, normal_cdf, normal_quantile


def new_streams(rng: np.random.Generator) -> Floats:
    """The state that `uniform` advances: four words a lane, kept in a lane array as raw bits.

    Its `rows` and its `wide_rows` overlap, so a kernel that needs both has two of these.
    """
    streams = lane_array(4 * WIDE, precision=SINGLE)
    streams.view(np.uint32)[:] = rng.integers(2**32, size=streams.shape)
    return streams


def wide_array(count: int) -> Floats:
    """A lane array for `wide_rows`, with at least so many rows."""
    return lane_array(math.ceil(count / WIDE) * WIDE, precision=SINGLE)


@intrinsic
def uniform(_: Context, streams: RowsType) -> Typed:
    """Strictly between 0 and 1, from Blackman and Vigna's xoshiro128+."""
    kind, words = streams.lanes, streams.lanes.words

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        start = builder.bitcast(values[0], words.as_pointer())
        places = [builder.gep(start, [words.element(word)]) for word in range(4)]
        a, b, c, d = (builder.load(place, align=4) for place in places)
        bits = builder.add(a, d)
        c, d = builder.xor(c, a), builder.xor(d, b)
        rotated = builder.or_(builder.shl(d, words(11)), builder.lshr(d, words(21)))
        following = builder.xor(a, d), builder.xor(b, c), builder.xor(c, builder.shl(b, words(9))), rotated
        for word, place in zip(following, places, strict=True):
            builder.store(word, place, align=4)
        one_to_two = builder.or_(builder.lshr(bits, words(32 - FRACTION_BITS)), words(EXPONENT_BIAS << FRACTION_BITS))
        return builder.fsub(builder.bitcast(one_to_two, kind.stored), kind.stored(1 - 2.0**-24))

    return kind(streams), generate


@inner
def normal(streams: Rows) -> Lanes:
    return normal_quantile(uniform(streams))


@inner
def fill_with_normals(array: Floats, wide_streams: Floats) -> None:
    for place in range(len(array) // WIDE):
        wide_rows(array)[place] = normal(wide_rows(wide_streams))


@inner
def exponential(streams: Rows) -> Lanes:
    return -log(uniform(streams))


@inner
def gamma_above_one(shape: Lanes, streams: Rows) -> Lanes:
    """Marsaglia and Tsang (2000), for a shape of 1 or more. Lanes that reject draw again."""
    d = shape - 1 / 3
    c = 1.0 / sqrt(9.0 * d)
    result = splat(-1.0)
    while any_lane(result < 0.0):
        z = normal(streams)
        root = 1.0 + c * z
        v = most(root * root * root, TINY)
        rejected = log(uniform(streams)) > 0.5 * z * z + d * (1.0 - v + log(v))
        result = where(result < 0.0, where(rejected, -1.0, d * v), result)
    return result


@inner
def gamma(shape: Lanes, streams: Rows) -> Lanes:
    """Rate 1, any shape."""
    return gamma_above_one(shape + 1.0, streams) * exp(log(uniform(streams)) / shape)


@inner
def laplace_precision(rate: Lanes, value: Lanes, streams: Rows) -> Lanes:
    """The precision of the normal behind a Laplace(rate) value: InverseGaussian(rate / |value|, rate²).

    This is Michael, Schucany and Haas's method, arranged so that a value near 0 loses no digits.
    """
    z = normal(streams)
    half, size = 0.5 * z * z + 1e-30, rate * abs(value)
    root = size + half + sqrt(half * (half + 2.0 * size))
    first = uniform(streams) * (root + size) <= root
    return where(first, rate * rate, root) / where(first, root, value * value)


@inner
def truncated_normal(lower: Lanes, upper: Lanes, streams: Rows) -> Lanes:
    """A standard normal between two bounds, drawn in the lower tail, where probabilities keep their digits."""
    mirror = lower + upper > 0.0
    low, high = where(mirror, -upper, lower), where(mirror, -lower, upper)
    below = normal_cdf(low)
    z = least(most(normal_quantile(below + uniform(streams) * (normal_cdf(high) - below)), low), high)
    return where(mirror, -z, z)
