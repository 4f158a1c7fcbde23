"""How the threads of a block hand `tile` to one another: by masks, shuffles and copies."""

from collections.abc import Callable

from grid_orders import Work, barrier
from program import Dice, Line, guarded, lines, nested


def tile(cells: int, threads: int) -> list[Line]:
    on_cpu = f"Cell *tile = (Cell *)cpu::shared({cells} * sizeof(Cell));"
    clear = nested(f"for (int k = t; k < {cells}; k += {threads})", lines("`tile[k]` = 0;"))
    return [Line(f"__shared__ Cell tile[{cells}];", on_cpu), *clear, Line("__syncthreads();")]


def warp_step(dice: Dice) -> list[Line]:
    """Something that lanes do together, which may or may not order their memory."""
    full = lines("__syncwarp();")
    halves = lines("__syncwarp(0xffffu << (t & 16));")
    quarters = lines("__syncwarp(0xffu << (t & 24));")
    low = guarded(["t % 32 < 16"], lines("__syncwarp(0xffff);"))
    even = guarded(["t % 2 == 0"], lines("__syncwarp(0x55555555);"))
    voted = nested("", lines("unsigned voters = __ballot_sync(~0u, t % 32 < 24);", "if (t % 32 < 24) __syncwarp(voters);"))
    shuffle = lines("sum = sum * 3 + __shfl_xor_sync(~0u, sum, 1);")
    vote = lines("sum += __ballot_sync(~0u, sum & 1);")
    steps = [full, halves, quarters, low, even, voted, shuffle, vote]
    return dice.choices(steps, [8, 3, 2, 1, 1, 1, 1, 1])[0]


def masked(dice: Dice, blocks: int, threads: int) -> Work:
    partner = f"t ^ {dice.choice([1, 2, 4, 8, 16])}"
    step = lines("`tile[t]` = sum;") + warp_step(dice)
    step += warp_step(dice) if dice.chance(0.2) else []
    step += lines(f"sum = sum * 31 + `tile[{partner}]`;")
    if dice.chance(0.5):
        step = nested("for (int pass = 0; pass < rounds; pass++)", step + warp_step(dice))
    return Work(tile(threads, threads) + step)


def warp_sum(dice: Dice) -> list[Line]:
    shuffle = dice.choice(["xor", "xor", "down"])
    step = lines(f"sum += __shfl_{shuffle}_sync(~0u, sum, gap);")
    spread = lines("sum = __shfl_sync(~0u, sum, 0);") if dice.chance(0.3) else []
    return nested("for (int gap = 16; gap > 0; gap /= 2)", step) + spread


def reduced(dice: Dice, blocks: int, threads: int) -> Work:
    leader = dice.slip(["t % 32 == 0"], [], odds=0.3)
    slot = dice.slip("t / 32", "0", odds=0.15)
    body = warp_sum(dice) + guarded(leader, lines(f"`tile[{slot}]` = sum;")) + barrier(dice)
    body += lines(f"sum = t % 32 < {threads // 32} ? `tile[t % 32]` : 0;") + warp_sum(dice)
    total = dice.choice([[], ["t == 0"], ["t % 32 == 0"]])
    body += dice.slip(barrier(dice), [], odds=0.2)
    body += guarded(total, lines(f"`tile[{dice.choice([0, 8])}]` = sum;"))
    return Work(tile(32, threads) + body)


class Copies:
    """The three steps, as intrinsics or as PTX."""

    def __init__(self, dice: Dice) -> None:
        self.dice, self.is_ptx = dice, dice.chance(0.4)

    def form(self, intrinsic: str, ptx: str) -> list[Line]:
        return [Line(f"asm volatile({ptx});" if self.is_ptx else intrinsic, intrinsic)]

    def start(self, to: str, source: str) -> list[Line]:
        address = f'"r"((unsigned)__cvta_generic_to_shared(&tile[{to}])), "l"(&in[{source}])'
        return self.form(
            f"__pipeline_memcpy_async(&`tile[{to}]`, &`in[{source}]`, 4);",
            f'"cp.async.ca.shared.global [%0], [%1], 4;" :: {address}',
        )

    def commit(self) -> list[Line]:
        return self.dice.slip(self.form("__pipeline_commit();", '"cp.async.commit_group;"'), [])

    def wait(self, spared: int) -> list[Line]:
        spared = self.dice.slip(spared, spared + 1, odds=0.12)
        wait = self.form(f"__pipeline_wait_prior({spared});", f'"cp.async.wait_group {spared};"')
        return self.dice.slip(wait, [], odds=0.06)


def reader(dice: Dice, threads: int) -> str:
    return dice.choice(["t", "t ^ 1", f"{threads - 1} - t", f"{threads - 1} - t"])


def copied_once(dice: Dice, blocks: int, threads: int) -> Work:
    copies, groups = Copies(dice), dice.randint(1, 3)
    body: list[Line] = []
    for group in range(groups):
        body += copies.start(f"{group * threads} + t", f"{group * threads} + t") + copies.commit()
    for group in range(groups):
        waited = copies.wait(groups - 1 - group)
        met = barrier(dice) if dice.chance(0.8) else lines("__syncwarp();")
        body += dice.slip(waited + met, met + waited, odds=0.08)
        body += lines(f"sum = sum * 31 + `tile[{group * threads} + ({reader(dice, threads)})]`;")
    return Work(tile(groups * threads, threads) + body)


def staged(dice: Dice, blocks: int, threads: int) -> Work:
    """All stages but one are on their way. Each is refilled before the wait, or after the barrier."""
    copies, stages = Copies(dice), dice.randint(2, 4)
    ahead = stages - 1
    first = copies.start(f"k * {threads} + t", f"k * {threads} + t") + copies.commit()
    body = nested(f"for (int k = 0; k < {ahead}; k++)", first)
    refill = copies.start(f"(k + {ahead}) % {stages} * {threads} + t", f"(k + {ahead}) * {threads} + t")
    refill = guarded([f"k + {ahead} < rounds"] if dice.chance(0.5) else [], refill) + copies.commit()
    use = lines(f"sum = sum * 31 + `tile[k % {stages} * {threads} + ({reader(dice, threads)})]`;")
    if dice.chance(0.5):
        step = refill + copies.wait(ahead) + barrier(dice) + use + barrier(dice)
    else:
        step = copies.wait(ahead - 1) + barrier(dice) + refill + use
    body += nested("for (int k = 0; k < rounds; k++)", step)
    return Work(tile(stages * threads, threads) + body)


BLOCK_PATTERNS: list[Callable[[Dice, int, int], Work]]
BLOCK_PATTERNS = [masked, masked, reduced, copied_once, staged, staged]
