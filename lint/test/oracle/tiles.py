"""What the threads of a block do together in `tile`, between barriers."""

from collections.abc import Callable
from typing import NamedTuple

from program import Dice, Line, guarded, lines, nested


class Tile(NamedTuple):
    storage: str  # "static", "dynamic", or "global" for a slab of global memory
    size: int
    work: list[Line]


def barrier(dice: Dice) -> list[Line]:
    return dice.slip(lines("__syncthreads();"), [], odds=0.12)


def read(index: str) -> list[Line]:
    return lines(f"sum = sum * 31 + `tile[{index}]`;")


def write(index: str) -> list[Line]:
    return lines(f"`tile[{index}]` = sum;")


def partner(dice: Dice, threads: int) -> str:
    usual = [f"{threads - 1} - t", f"(t + {dice.randint(1, 9)}) % {threads}", "t / 2", "t ^ 1", "t"]
    return dice.slip(dice.choice(usual), "t + 1", "t - 1", f"{threads} - t")


def exchange(dice: Dice, threads: int) -> list[Line]:
    step = write("t") + barrier(dice) + read(partner(dice, threads)) + barrier(dice)
    if dice.chance(0.5):
        return nested(f"for (int pass = 0; pass < {dice.randint(1, 4)}; pass++)", step)
    return step + write(partner(dice, threads) if dice.chance(0.3) else "t")


def reduction(dice: Dice, threads: int) -> list[Line]:
    if dice.chance(0.5):
        head = f"for (int gap = {threads // 2}; gap > 0; gap {dice.choice(['/= 2', '>>= 1'])})"
        active = [dice.slip("t < gap", "t <= gap")]
    else:
        head = f"for (int gap = 1; gap < {threads}; gap *= 2)"
        active = [dice.slip("t % (2 * gap) == 0", "t % gap == 0"), f"t + gap < {threads}"]
    step = guarded(active, lines("`tile[t]` += `tile[t + gap]`;")) + barrier(dice)
    return write("t") + barrier(dice) + nested(head, step) + read("0")


def scan(dice: Dice, threads: int) -> list[Line]:
    step = guarded([dice.slip("t >= gap", "t > 0")], read("t - gap")) + barrier(dice)
    step += write("t") + barrier(dice)
    return nested(f"for (int gap = 1; gap < {threads}; gap <<= 1)", step)


def double_buffer(dice: Dice, threads: int) -> list[Line]:
    side = dice.slip(dice.choice(["pass % 2", "(pass & 1)"]), "pass / 2", "0", odds=0.2)
    step = write(f"{side} * {threads} + t") + barrier(dice)
    step += read(f"{side} * {threads} + ({partner(dice, threads)})")
    return nested(f"for (int pass = 0; pass < {dice.randint(2, 4)}; pass++)", step)


def broadcast(dice: Dice, threads: int) -> list[Line]:
    leader = dice.slip(f"t == {dice.randrange(threads)}", "threadIdx.x == 0", "t < 2", odds=0.15)
    step = guarded([leader], write("0")) + barrier(dice) + read("0")
    if dice.chance(0.5):
        return step
    skip = lines("if (pass == 1) continue;") if dice.chance(0.2) else []
    return nested("for (int pass = 0; pass < 3; pass++)", step + skip + barrier(dice))


def histogram(dice: Dice, threads: int) -> list[Line]:
    cell = f"`tile[t % {dice.randint(1, 6)}]`"
    count = dice.slip(f"atomicAdd(&{cell}, (Cell)sum);", f"{cell} += sum;", odds=0.15)
    return write("t") + barrier(dice) + lines(count) + barrier(dice) + read("t")


def within_warps(dice: Dice, threads: int) -> list[Line]:
    other = dice.choice(["t ^ 1", "t ^ 16", "t / 32 * 32", "t / 32 * 32 + 31 - t % 32"])
    other = dice.slip(other, f"(t + 1) % {threads}", f"{threads - 1} - t", odds=0.2)
    return write("t") + dice.slip(lines("__syncwarp();"), [], odds=0.15) + read(other)


def make_tile(dice: Dice, threads: int) -> Tile:
    patterns: list[Callable[[Dice, int], list[Line]]]
    patterns = [exchange, exchange, reduction, reduction, scan, double_buffer, broadcast, histogram]
    pattern = dice.choice(patterns + [within_warps] * (2 if threads % 32 == 0 else 0))
    needed = threads * (2 if pattern is double_buffer else 1)
    size = dice.slip(needed + dice.choice([0, 0, 1]), needed - 1, needed // 2)
    storage = dice.choice(["static", "static", "dynamic", "global"])

    on_cpu = f"Cell *tile = (Cell *)cpu::shared({size} * sizeof(Cell));"
    declaration = {
        "static": Line(f"__shared__ Cell tile[{size}];", on_cpu),
        "dynamic": Line("extern __shared__ Cell tile[];", "Cell *tile = (Cell *)cpu::dynamic();"),
        "global": Line(f"Cell *tile = slabs + {dice.slip('b', 'blockIdx.x', odds=0.2)} * {size};"),
    }[storage]
    work = [declaration]
    if storage != "global":
        work += nested(f"for (int k = t; k < {size}; k += {threads})", write("k"))
        work += lines("__syncthreads();")
    return Tile(storage, size, work + pattern(dice, threads))
