"""Eight float64 values as one SIMD value, so that a kernel written for one chain runs eight.

Inside a kernel, lanes take arithmetic and comparisons, mixed freely with scalars. LLVM splits the value on narrower
processors, so the same source serves AVX-512, AVX2 and NEON.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .arrays import Floats

LANES = 8
VECTOR = ir.VectorType(ir.DoubleType(), LANES)
BITS = ir.VectorType(ir.IntType(64), LANES)
FLAGS = ir.VectorType(ir.IntType(1), LANES)

# These exist in compiled code alone.
Lanes: TypeAlias = Any
Rows: TypeAlias = Any


class _Primitive(types.Type):
    pass


lanes, mask, pointer = _Primitive("Lanes"), _Primitive("LaneMask"), _Primitive("LaneRows")


@register_model(_Primitive)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, {lanes: VECTOR, mask: FLAGS, pointer: VECTOR.as_pointer()}[kind])


def lane_array(count: int, fill: Floats | float = 0.0) -> Floats:
    """`count` rows of lanes, starting on a cache line."""
    raw = np.empty((count + 1) * LANES)
    start = -raw.ctypes.data % 64 // 8
    array = raw[start : start + count * LANES].reshape(count, LANES)
    array[:] = fill
    return array


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind in (lanes, mask):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(VECTOR(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _elementwise(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Code generation for `emit(builder, *vectors)`, with scalar arguments copied to all lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, value, kind) for value, kind in pairs))

    return generate


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(VECTOR, [VECTOR] * len(values))
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f64"), values)

    return emit


def _binary(operation: Any, result: Any, emit: Callable[..., Any], operand: Any = lanes) -> None:
    def typer(left: Any, right: Any) -> Any:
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
    def is_row(array: Any, row: Any) -> bool:
        return array == pointer and isinstance(row, types.Integer)

    def get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.gep(values[0], [values[1]]), align=8)

    def put(context: Any, builder: Any, signature: Any, values: Any) -> Any:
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
def rows(_: Any, array: Any) -> Any:
    """A lane array as something to index by row, without bounds checks."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(context.make_array(array)(context, builder, values[0]).data, VECTOR.as_pointer())

    return pointer(array), generate


@intrinsic
def record(_: Any, array: Any, row: Any, value: Any) -> Any:
    """Write lanes to a row of a float32 array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        narrow = ir.VectorType(ir.FloatType(), LANES)
        start = builder.bitcast(context.make_array(array)(context, builder, values[0]).data, narrow.as_pointer())
        builder.store(builder.fptrunc(values[2], narrow), builder.gep(start, [values[1]]), align=4)

    return types.none(array, types.intp, lanes), generate


@intrinsic
def splat(_: Any, number: Any) -> Any:
    return lanes(number), _elementwise(lambda builder, value: value)


@intrinsic
def sqrt(_: Any, value: Any) -> Any:
    return lanes(lanes), _elementwise(_llvm("sqrt"))


@intrinsic
def where(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    return lanes(mask, yes, no), _elementwise(lambda builder, *values: builder.select(*values))


@intrinsic
def least(_: Any, x: Any, y: Any) -> Any:
    return lanes(x, y), _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))


@intrinsic
def most(_: Any, x: Any, y: Any) -> Any:
    return lanes(x, y), _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@intrinsic
def any_lane(_: Any, condition: Any) -> Any:
    byte = ir.IntType(LANES)
    return types.boolean(mask), _elementwise(lambda b, flags: b.icmp_unsigned("!=", b.bitcast(flags, byte), byte(0)))


@intrinsic
def polynomial(_: Any, x: Any, coefficients: Any) -> Any:
    """Horner's rule over a tuple of coefficients, the constant first."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        *rest, total = (_widen(context, builder, c, types.float64) for c in cgutils.unpack_tuple(builder, values[1]))
        for coefficient in reversed(rest):
            total = _llvm("fmuladd")(builder, total, values[0], coefficient)
        return total

    return lanes(lanes, coefficients), generate


@intrinsic
def binary_exponent(_: Any, value: Any) -> Any:
    """floor(log2(value)) of a positive normal number."""

    def emit(builder: Any, x: Any) -> Any:
        # An integer in the low bits of 2**52 reads as a float without the conversion that AVX2 lacks.
        field = builder.or_(builder.lshr(builder.bitcast(x, BITS), BITS(52)), BITS(0x4330 << 48))
        return builder.fsub(builder.bitcast(field, VECTOR), VECTOR(2.0**52 + 1023))

    return lanes(lanes), _elementwise(emit)


@intrinsic
def power_of_two(_: Any, exponent: Any) -> Any:
    """2 to a whole power between −1022 and 1023."""

    def emit(builder: Any, x: Any) -> Any:
        field = builder.bitcast(builder.fadd(x, VECTOR(2.0**52 + 1023)), BITS)
        return builder.bitcast(builder.shl(field, BITS(52)), VECTOR)

    return lanes(lanes), _elementwise(emit)
