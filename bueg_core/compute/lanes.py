"""Eight float64 values as one SIMD value, so that a kernel written for one chain runs eight.

Inside a kernel, lanes take arithmetic and comparisons, mixed freely with scalars. LLVM splits the value on narrower
processors, so the same source serves AVX-512, AVX2 and NEON.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typing import Context, Signature
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .arrays import Floats

LANES = 8
VECTOR = ir.VectorType(ir.DoubleType(), LANES)
BITS = ir.VectorType(ir.IntType(64), LANES)
FLAGS = ir.VectorType(ir.IntType(1), LANES)

Emit: TypeAlias = Callable[..., ir.Value | None]
Typed: TypeAlias = tuple[Signature, Emit]  # what an intrinsic returns

# These exist in compiled code alone.
Lanes: TypeAlias = Any
Rows: TypeAlias = Any


class _Primitive(types.Type):
    pass


lanes, mask, pointer = _Primitive("Lanes"), _Primitive("LaneMask"), _Primitive("LaneRows")


@register_model(_Primitive)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, kind: types.Type) -> None:
        super().__init__(manager, kind, {lanes: VECTOR, mask: FLAGS, pointer: VECTOR.as_pointer()}[kind])


def lane_array(count: int, fill: Floats | float = 0.0) -> Floats:
    """`count` rows of lanes, starting on a cache line."""
    raw = np.empty((count + 1) * LANES)
    start = -raw.ctypes.data % 64 // 8
    array = raw[start : start + count * LANES].reshape(count, LANES)
    array[:] = fill
    return array


def lane_groups(count: int) -> int:
    """How many groups of eight it takes to hold `count` chains or networks."""
    return math.ceil(count / LANES)


def _widen(context: BaseContext, builder: ir.IRBuilder, value: ir.Value, kind: types.Type) -> ir.Value:
    if kind in (lanes, mask):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(VECTOR(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _elementwise(emit: Emit) -> Emit:
    """Code generation for `emit(builder, *vectors)`, with scalar arguments copied to all lanes."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, value, kind) for value, kind in pairs))

    return generate


def _llvm(name: str) -> Emit:
    def emit(builder: ir.IRBuilder, *values: ir.Value) -> ir.Value:
        kind = ir.FunctionType(VECTOR, [VECTOR] * len(values))
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f64"), values)

    return emit


def _binary(operation: Callable[..., object], result: types.Type, emit: Emit, operand: types.Type = lanes) -> None:
    def typer(left: types.Type, right: types.Type) -> types.Type | None:
        fitting = all(side == operand or isinstance(side, types.Number) for side in (left, right))
        return result if fitting and operand in (left, right) else None

    type_callable(operation)(lambda _: typer)
    for sides in ((_Primitive, _Primitive), (_Primitive, types.Number), (types.Number, _Primitive)):
        lower_builtin(operation, *sides)(_elementwise(emit))


def _define_operators() -> None:
    for name, instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
        for spelling in (name, f"i{name}"):
            _binary(
                getattr(operator, spelling),
                lanes,
                lambda builder, x, y, op=instruction: getattr(builder, op)(x, y, flags=("contract",)),
            )
    for name, symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")):
        _binary(getattr(operator, name), mask, lambda builder, x, y, op=symbol: builder.fcmp_ordered(op, x, y))
    _binary(operator.and_, mask, lambda builder, x, y: builder.and_(x, y), operand=mask)
    for operation, emit in ((operator.neg, lambda builder, x: builder.fneg(x)), (abs, _llvm("fabs"))):
        type_callable(operation)(lambda _: lambda value: lanes if value == lanes else None)
        lower_builtin(operation, _Primitive)(_elementwise(emit))


def _define_indexing() -> None:
    def is_row(array: types.Type, row: types.Type) -> bool:
        return array == pointer and isinstance(row, types.Integer)

    def get(context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]) -> ir.Value:
        return builder.load(builder.gep(values[0], [values[1]]), align=8)

    def put(context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]) -> ir.Value:
        value = _widen(context, builder, values[2], signature.args[2])
        builder.store(value, builder.gep(values[0], [values[1]]), align=8)
        return context.get_dummy_value()

    type_callable(operator.getitem)(lambda _: lambda array, row: lanes if is_row(array, row) else None)
    type_callable(operator.setitem)(lambda _: lambda array, row, value: types.none if is_row(array, row) else None)
    lower_builtin(operator.getitem, _Primitive, types.Integer)(get)
    lower_builtin(operator.setitem, _Primitive, types.Integer, types.Any)(put)


_define_operators()
_define_indexing()


@intrinsic
def rows(_: Context, array: types.Type) -> Typed:
    """A lane array as something to index by row, without bounds checks."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.bitcast(context.make_array(array)(context, builder, values[0]).data, VECTOR.as_pointer())

    return pointer(array), generate


@intrinsic
def store_narrow(_: Context, array: types.Type, row: types.Type, value: types.Type) -> Typed:
    """Write lanes to a row of a float32 array."""

    def generate(context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]) -> None:
        narrow = ir.VectorType(ir.FloatType(), LANES)
        start = builder.bitcast(context.make_array(array)(context, builder, values[0]).data, narrow.as_pointer())
        builder.store(builder.fptrunc(values[2], narrow), builder.gep(start, [values[1]]), align=4)

    return types.none(array, types.intp, lanes), generate


@intrinsic
def splat(_: Context, number: types.Type) -> Typed:
    return lanes(number), _elementwise(lambda builder, value: value)


@intrinsic
def sqrt(_: Context, value: types.Type) -> Typed:
    return lanes(lanes), _elementwise(_llvm("sqrt"))


@intrinsic
def where(_: Context, condition: types.Type, yes: types.Type, no: types.Type) -> Typed:
    return lanes(mask, yes, no), _elementwise(lambda builder, *values: builder.select(*values))


@intrinsic
def least(_: Context, x: types.Type, y: types.Type) -> Typed:
    return lanes(x, y), _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))


@intrinsic
def most(_: Context, x: types.Type, y: types.Type) -> Typed:
    return lanes(x, y), _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@intrinsic
def any_lane(_: Context, condition: types.Type) -> Typed:
    byte = ir.IntType(LANES)
    return types.boolean(mask), _elementwise(lambda b, flags: b.icmp_unsigned("!=", b.bitcast(flags, byte), byte(0)))


@intrinsic
def polynomial(_: Context, x: types.Type, coefficients: types.Type) -> Typed:
    """Horner's rule over a tuple of coefficients, the constant first."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        *rest, total = (_widen(context, builder, c, types.float64) for c in cgutils.unpack_tuple(builder, values[1]))
        for coefficient in reversed(rest):
            total = _llvm("fmuladd")(builder, total, values[0], coefficient)
        return total

    return lanes(lanes, coefficients), generate


@intrinsic
def binary_exponent(_: Context, value: types.Type) -> Typed:
    """floor(log2(value)) of a positive normal number."""

    def emit(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        # An integer in the low bits of 2**52 reads as a float without the conversion that AVX2 lacks.
        field = builder.or_(builder.lshr(builder.bitcast(x, BITS), BITS(52)), BITS(0x4330 << 48))
        return builder.fsub(builder.bitcast(field, VECTOR), VECTOR(2.0**52 + 1023))

    return lanes(lanes), _elementwise(emit)


@intrinsic
def power_of_two(_: Context, exponent: types.Type) -> Typed:
    """2 to a whole power between −1022 and 1023."""

    def emit(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        field = builder.bitcast(builder.fadd(x, VECTOR(2.0**52 + 1023)), BITS)
        return builder.bitcast(builder.shl(field, BITS(52)), VECTOR)

    return lanes(lanes), _elementwise(emit)
