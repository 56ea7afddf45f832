"""Eight values as one SIMD value, so that a kernel written for one chain runs eight.

Inside a kernel, lanes take arithmetic and comparisons, mixed freely with scalars. LLVM splits the value on narrower
processors, so the same source serves AVX-512, AVX2 and NEON. `lane_types` has the rules of precision.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

from .arrays import Floats
from .lane_types import LANES as LANES
from .lane_types import WIDE as WIDE
from .lane_types import (
    LaneType,
    RowsType,
    Typed,
    as_lanes,
    double,
    elementwise,
    highest,
    llvm_function,
    narrowed,
    single,
    wide,
)

# These exist in compiled code alone.
Lanes: TypeAlias = Any
Rows: TypeAlias = Any

Precision: TypeAlias = type[np.floating[Any]]
SINGLE, DOUBLE = np.float32, np.float64
CACHE_LINE = 64  # bytes


def lane_array(count: int, fill: Floats | float = 0.0, precision: Precision = DOUBLE) -> Floats:
    """`count` rows of lanes, starting on a cache line."""
    raw = np.empty((count + 2) * LANES, precision)
    start = -raw.ctypes.data % CACHE_LINE // raw.itemsize
    array = raw[start : start + count * LANES].reshape(count, LANES)
    array[:] = fill
    return array


def lane_groups(count: int) -> int:
    """How many groups of eight it takes to hold `count` chains or networks."""
    return math.ceil(count / LANES)


def _as_rows(array: types.Array, kind: RowsType) -> Typed:
    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.bitcast(context.make_array(array)(context, builder, values[0]).data, kind.stored)

    return kind(array), generate


@intrinsic
def rows(_: Context, array: types.Array) -> Typed:
    """A lane array as something to index by row, without bounds checks."""
    return _as_rows(array, RowsType({types.float32: single, types.float64: double}[array.dtype]))


@intrinsic
def wide_rows(_: Context, array: types.Array) -> Typed:
    """One of single precision as something to index by WIDE rows at a time."""
    return _as_rows(array, RowsType({types.float32: wide}[array.dtype]))


@intrinsic
def splat(_: Context, value: types.Type) -> Typed:
    """A number or lanes, as lanes of single precision."""
    return narrowed(value)(value), elementwise(lambda builder, lanes: lanes, narrowed(value))


@intrinsic
def precise(_: Context, value: types.Type) -> Typed:
    """The same in double precision."""
    return double(value), elementwise(lambda builder, lanes: lanes, double)


@intrinsic
def sqrt(_: Context, value: types.Type) -> Typed:
    return value(value), elementwise(llvm_function("sqrt"))


@intrinsic
def where(_: Context, condition: types.Type, yes: types.Type, no: types.Type) -> Typed:
    return highest((condition, yes, no))(condition, yes, no), elementwise(
        lambda builder, *values: builder.select(*values)
    )


@intrinsic
def least(_: Context, x: types.Type, y: types.Type) -> Typed:
    return highest((x, y))(x, y), elementwise(
        lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b)
    )


@intrinsic
def most(_: Context, x: types.Type, y: types.Type) -> Typed:
    return highest((x, y))(x, y), elementwise(
        lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b)
    )


@intrinsic
def any_lane(_: Context, condition: types.Type) -> Typed:
    byte = ir.IntType(LANES)
    return types.boolean(single.mask), elementwise(
        lambda b, flags: b.icmp_unsigned("!=", b.bitcast(flags, byte), byte(0))
    )


@intrinsic
def polynomial(_: Context, x: types.Type, coefficients: types.UniTuple) -> Typed:
    """Horner's rule over a tuple of coefficients, the constant first."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        *rest, total = (
            as_lanes(context, builder, types.float64, x, c) for c in cgutils.unpack_tuple(builder, values[1])
        )
        for coefficient in reversed(rest):
            total = llvm_function("fmuladd")(builder, total, values[0], coefficient)
        return total

    return x(x, coefficients), generate


FRACTION_BITS, EXPONENT_BIAS = 23, 127  # of single precision


@intrinsic
def binary_exponent(_: Context, value: LaneType) -> Typed:
    """floor(log2(value)) of a positive number within single precision's range."""
    kind = narrowed(value)

    def emit(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        field = builder.lshr(builder.bitcast(x, kind.words), kind.words(FRACTION_BITS))
        return builder.sitofp(builder.sub(field, kind.words(EXPONENT_BIAS)), value.stored)

    return value(value), elementwise(emit, kind)


@intrinsic
def power_of_two(_: Context, exponent: types.Type) -> Typed:
    """2 to a whole power between −126 and 127."""
    kind = narrowed(exponent)

    def emit(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        field = builder.bitcast(builder.fadd(x, kind.stored(2.0**FRACTION_BITS + EXPONENT_BIAS)), kind.words)
        return builder.bitcast(builder.shl(field, kind.words(FRACTION_BITS)), kind.stored)

    return kind(exponent), elementwise(emit, kind)
