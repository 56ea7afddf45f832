"""What numba must know of lanes: their types, their arithmetic, and how an array gives its rows.

Lanes have single or double precision. An operation has the higher of its operands', and a scalar takes theirs. So a
kernel runs in the precision of its arrays, and a sum that starts in single precision turns double if its terms are.

Wide lanes are four rows of single precision at once. A long formula runs faster on them, since the processor need
not wait for each of its steps. They mix with scalars only.
"""

import operator
from collections.abc import Callable, Sequence
from typing import TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typeconv import Conversion
from numba.core.typing import Context, Signature
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

LANES = 8
WIDE = 4

Emit: TypeAlias = Callable[..., ir.Value | None]
Typed: TypeAlias = tuple[Signature, Emit]  # what an intrinsic returns


class Primitive(types.Type):
    def __init__(self, name: str, stored: ir.Type) -> None:
        super().__init__(name)
        self.stored = stored


class MaskType(Primitive):
    def __init__(self, count: int) -> None:
        super().__init__(f"LaneMask({count})", ir.VectorType(ir.IntType(1), count))


class LaneType(Primitive):
    def __init__(self, number: types.Float, element: ir.Type, count: int = LANES) -> None:
        super().__init__(f"Lanes({number}, {count})", ir.VectorType(element, count))
        self.number = number
        self.mask = MaskType(count)
        self.words = ir.VectorType(ir.IntType(32), count)

    def can_convert_to(self, typingctx: Context, other: types.Type) -> Conversion | None:
        return Conversion.promote if (self, other) == (single, double) else None


class RowsType(Primitive):
    def __init__(self, lanes: LaneType) -> None:
        super().__init__(f"Rows({lanes})", lanes.stored.as_pointer())
        self.lanes = lanes


single, double = LaneType(types.float32, ir.FloatType()), LaneType(types.float64, ir.DoubleType())
wide = LaneType(types.float32, ir.FloatType(), WIDE * LANES)


@register_model(MaskType)
@register_model(LaneType)
@register_model(RowsType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, kind: Primitive) -> None:
        super().__init__(manager, kind, kind.stored)


def highest(kinds: Sequence[types.Type]) -> LaneType:
    return wide if wide in kinds or wide.mask in kinds else double if double in kinds else single


def narrowed(kind: types.Type) -> LaneType:
    return wide if kind == wide else single


@lower_cast(LaneType, LaneType)
def as_lanes(
    context: BaseContext, builder: ir.IRBuilder, kind: types.Type, wanted: LaneType, value: ir.Value
) -> ir.Value:
    """A scalar goes to all lanes, and a mask stays one."""
    if kind == wanted or isinstance(kind, MaskType):
        return value
    if isinstance(kind, LaneType):
        return (builder.fpext if wanted == double else builder.fptrunc)(value, wanted.stored)
    number = context.cast(builder, value, kind, wanted.number)
    first = builder.insert_element(wanted.stored(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, wanted.words(None))


def elementwise(emit: Emit, precision: LaneType | None = None) -> Emit:
    """Code generation for `emit(builder, *vectors)`, with all arguments as lanes of one precision."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        wanted, pairs = precision or highest(signature.args), zip(signature.args, values, strict=True)
        return emit(builder, *(as_lanes(context, builder, kind, wanted, value) for kind, value in pairs))

    return generate


def llvm_function(name: str) -> Emit:
    def emit(builder: ir.IRBuilder, *values: ir.Value) -> ir.Value:
        vector = values[0].type
        whole_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
        kind = ir.FunctionType(vector, [vector] * len(values))
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, whole_name), values)

    return emit


def _binary(operation: Callable[..., object], emit: Emit, compares: bool = False) -> None:
    def typer(left: types.Type, right: types.Type) -> types.Type | None:
        fitting = all(isinstance(side, LaneType | types.Number) for side in (left, right))
        has_lanes = isinstance(left, LaneType) or isinstance(right, LaneType)
        result = highest((left, right))
        return (result.mask if compares else result) if fitting and has_lanes else None

    type_callable(operation)(lambda _: typer)
    for sides in ((LaneType, LaneType), (LaneType, types.Number), (types.Number, LaneType)):
        lower_builtin(operation, *sides)(elementwise(emit))


def _define_operators() -> None:
    for name, instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
        for spelling in (name, f"i{name}"):
            _binary(
                getattr(operator, spelling),
                lambda builder, x, y, op=instruction: getattr(builder, op)(x, y, flags=("contract",)),
            )
    for name, symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")):
        _binary(getattr(operator, name), lambda builder, x, y, op=symbol: builder.fcmp_ordered(op, x, y), True)
    type_callable(operator.and_)(
        lambda _: lambda left, right: left if isinstance(left, MaskType) and left == right else None
    )
    lower_builtin(operator.and_, MaskType, MaskType)(elementwise(lambda builder, x, y: builder.and_(x, y)))
    for operation, emit in ((operator.neg, lambda builder, x: builder.fneg(x)), (abs, llvm_function("fabs"))):
        type_callable(operation)(lambda _: lambda value: value if isinstance(value, LaneType) else None)
        lower_builtin(operation, LaneType)(elementwise(emit))


def _define_indexing() -> None:
    def is_row(array: types.Type, row: types.Type) -> bool:
        return isinstance(array, RowsType) and isinstance(row, types.Integer)

    def get(context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]) -> ir.Value:
        return builder.load(builder.gep(values[0], [values[1]]), align=4)

    def put(context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]) -> ir.Value:
        value = as_lanes(context, builder, signature.args[2], signature.args[0].lanes, values[2])
        builder.store(value, builder.gep(values[0], [values[1]]), align=4)
        return context.get_dummy_value()

    type_callable(operator.getitem)(lambda _: lambda array, row: array.lanes if is_row(array, row) else None)
    type_callable(operator.setitem)(lambda _: lambda array, row, value: types.none if is_row(array, row) else None)
    lower_builtin(operator.getitem, RowsType, types.Integer)(get)
    lower_builtin(operator.setitem, RowsType, types.Integer, types.Any)(put)


_define_operators()
_define_indexing()
