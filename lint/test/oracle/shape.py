"""The launch, and the way from a thread to the coordinates that it works on."""

import math
from dataclasses import dataclass

from program import Dice, Line, guarded, lines, nested

AXES = "xyz"
BLOCKS: dict[int, list[tuple[int, ...]]] = {
    1: [(8,), (24,), (32,), (48,), (64,), (96,)],
    2: [(4, 4), (8, 2), (8, 4), (5, 3), (16, 4), (8, 8)],
    3: [(4, 2, 2), (4, 4, 2), (3, 2, 1), (8, 4, 2)],
}
LARGEST_EXTENT = {1: [200], 2: [24, 12], 3: [11, 6, 4]}


@dataclass
class Shape:
    mapping: str
    extents: list[int]
    block: tuple[int, ...]
    grid: list[str]
    sizes: range
    index_type: str
    extent_type: str

    @property
    def axes(self) -> str:
        return AXES[: len(self.extents)]

    @property
    def threads(self) -> int:
        return math.prod(self.block)

    @property
    def has_run_time_size(self) -> bool:
        return len(self.sizes) > 1


def blocks_for(dice: Dice, work: str, step: int) -> str:
    return dice.choice(
        [
            f"({work} + {step - 1}) / {step}",
            f"({work} - 1) / {step} + 1",
            f"{work} / {step} + ({work} % {step} != 0)",
            f"{work} / {step} + 1",
        ]
    )


def make_shape(dice: Dice) -> Shape:
    rank = dice.choice([1, 1, 2, 2, 3])
    mapping = dice.choice(["direct", "direct", "stride", "chunk", "flat" if rank > 1 else "direct"])
    block = dice.choice(BLOCKS[1 if mapping == "flat" else rank])
    extents = [dice.randint(2, largest) for largest in LARGEST_EXTENT[rank]]
    if mapping != "flat" and dice.chance(0.25):
        extents = [step * dice.randint(1, 2) for step in block]

    if mapping == "flat":
        grid = [blocks_for(dice, " * ".join(f"n{axis}" for axis in AXES[:rank]), block[0])]
    else:
        steps = [block[0] * (3 if mapping == "chunk" else 1), *block[1:]]
        grid = [blocks_for(dice, f"n{axis}", step) for axis, step in zip(AXES, steps)]

    sizes = range(extents[0], extents[0] + 1)
    if mapping == "stride":
        grid[0] = str(dice.randint(1, 3))
    elif dice.chance(0.2):
        sizes = range(2, min(2 * block[0], LARGEST_EXTENT[rank][0], 70) + 4)
    index_type = dice.choice(["int", "int", "unsigned", "size_t", "long long"])
    extent_type = dice.choice(["int", "int", index_type])
    return Shape(mapping, extents, block, grid, sizes, index_type, extent_type)


def global_index(dice: Dice, axis: str) -> str:
    block, width, thread = f"blockIdx.{axis}", f"blockDim.{axis}", f"threadIdx.{axis}"
    right = dice.choice([f"{block} * {width} + {thread}", f"{thread} + {width} * {block}"])
    wrong = [thread, f"{block} + {thread}", f"{block} * gridDim.{axis} + {thread}"]
    return dice.slip(right, *wrong, odds=0.025)


def for_each_point(dice: Dice, shape: Shape, body: list[Line]) -> list[Line]:
    """Runs `body` with x, y and z set. No barrier may follow, as spare threads may return."""
    declare, axes = shape.index_type, shape.axes
    limits = {a: dice.slip(f"{a} < n{a}", f"{a} <= n{a}", "", odds=0.07) for a in axes}
    is_spare = " || ".join(f"{axis} >= n{axis}" for axis in axes)
    body = [Line("", f"cpu::set_spare({is_spare});"), *body]

    if shape.mapping == "flat":
        parts = ["i % nx", "i / nx"] if axes == "xy" else ["i % nx", "i / nx % ny", "i / (nx * ny)"]
        start = lines(f"{declare} i = {global_index(dice, 'x')};")
        start += lines(*(f"{declare} {axis} = {part};" for axis, part in zip(axes, parts)))
        return start + guarded([limits[axes[-1]]] if limits[axes[-1]] else [], body)

    if shape.mapping == "stride":
        step = dice.slip("blockDim.x * gridDim.x", "blockDim.x", "gridDim.x", odds=0.1)
        limit = limits.pop("x") or "x < nx"
        body = nested(f"for ({declare} x = {global_index(dice, 'x')}; {limit}; x += {step})", body)
    elif shape.mapping == "chunk":
        limit, count = limits.pop("x"), dice.slip(3, 4)
        point = lines(f"{declare} x = ({global_index(dice, 'x')}) * 3 + part;")
        point += guarded([limit] if limit else [], body)
        body = nested(f"for (int part = 0; part < {count}; part++)", point)

    start = lines(*(f"{declare} {axis} = {global_index(dice, axis)};" for axis in limits))
    conditions = [limit for limit in limits.values() if limit]
    if conditions and dice.chance(0.4):
        outside = [c.replace(" <= ", " > ").replace(" < ", " >= ") for c in conditions]
        return start + lines(f"if ({dice.slip(' || ', ' && ').join(outside)}) return;") + body
    return start + guarded(conditions, body)
