"""Eight words at a time, for compiled code. numba leaves loops as short as a row unvectorised.

Lanes take `+ - * & | >>`, with each other or with a number on the right, and wrap modulo 2^64.
The functions here exist only in compiled form.
"""

import operator
from typing import Any

from numpy.typing import NDArray

from ...runtime.kernels import before_compiling

LANES = 8
Lanes = Any


def load(array: NDArray[Any], row: int, start: int, stop: int) -> Lanes:
    """The first LANES of `array[row, start:stop]`, padded with zeros. No index may be negative."""
    raise NotImplementedError


def store(array: NDArray[Any], row: int, start: int, stop: int, lanes: Lanes) -> None:
    raise NotImplementedError


def any_lane(lanes: Lanes) -> bool:
    raise NotImplementedError


@before_compiling
def _register() -> None:
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils
    from numba.extending import lower_builtin, models, register_model, type_callable

    index, words = ir.IntType(32), ir.VectorType(ir.IntType(64), LANES)
    kind = type("LanesType", (types.Type,), {})
    lanes = kind("lanes")
    register_model(kind)(lambda manager, _: models.PrimitiveModel(manager, lanes, words))

    def widened(builder: Any, value: Any) -> Any:
        if not isinstance(value.type, ir.VectorType):
            blank = ir.VectorType(value.type, LANES)(None)
            first = builder.insert_element(blank, value, index(0))
            value = builder.shuffle_vector(first, blank, ir.VectorType(index, LANES)(None))
        return value if value.type == words else builder.sext(value, words)

    def access(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        """A masked load, or a masked store if there is a fifth argument."""
        array = context.make_array(sig.args[0])(context, builder, args[0])
        first = cgutils.get_item_pointer(context, builder, sig.args[0], array, args[1:3])
        bits = sig.args[0].dtype.bitwidth
        block = ir.VectorType(ir.IntType(bits), LANES)
        left = widened(builder, builder.sub(args[3], args[2]))
        mask = builder.icmp_signed("<", words(list(range(LANES))), left)
        place = [builder.bitcast(first, block.as_pointer()), index(bits // 8), mask]
        if len(args) == 5:
            action, result = "store", ir.VoidType()
            given = [args[4] if block == words else builder.trunc(args[4], block), *place]
        else:
            action, result, given = "load", block, [*place, block(None)]
        signature = ir.FunctionType(result, [value.type for value in given])
        name = f"llvm.masked.{action}.v{LANES}i{bits}.p0"
        done = builder.call(cgutils.get_or_insert_function(builder.module, signature, name), given)
        return widened(builder, done) if action == "load" else context.get_dummy_value()

    def test(_: Any, builder: Any, __: Any, args: Any) -> Any:
        nonzero = builder.icmp_signed("!=", args[0], words(None))
        return cgutils.is_true(builder, builder.bitcast(nonzero, ir.IntType(LANES)))

    def define(operation: Any, instruction: str) -> None:
        def lowered(_: Any, builder: Any, __: Any, args: Any) -> Any:
            return getattr(builder, instruction)(args[0], widened(builder, args[1]))

        type_callable(operation)(lambda _: lambda a, b: lanes if a == lanes else None)
        for right in (kind, types.Integer):
            lower_builtin(operation, kind, right)(lowered)

    span = (types.Array, types.Integer, types.Integer, types.Integer)
    type_callable(load)(lambda _: lambda array, row, start, stop: lanes)
    type_callable(store)(lambda _: lambda array, row, start, stop, lanes: types.none)
    type_callable(any_lane)(lambda _: lambda lanes: types.boolean)
    lower_builtin(load, *span)(access)
    lower_builtin(store, *span, kind)(access)
    lower_builtin(any_lane, kind)(test)
    for name in ("add", "sub", "mul", "and_", "or_", "rshift"):
        define(getattr(operator, name), "ashr" if name == "rshift" else name)
