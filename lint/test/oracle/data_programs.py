"""Programs whose races hinge on values: loaded indices, tests on data, votes and shuffles.

On the CPU, `size` stands for the data: the runs take every valid index, and both sides of each test.
"""

from collections.abc import Callable

from orders import host_code
from program import Dice, Line, Program, guarded, lines, nested

FULL = "0xffffffff"


def shared_tile(cells: int, threads: int) -> list[Line]:
    on_cpu = f"Cell *tile = (Cell *)cpu::shared({cells} * sizeof(Cell));"
    clear = nested(f"for (int k = t; k < {cells}; k += {threads})", lines("`tile[k]` = 0;"))
    return [Line(f"__shared__ Cell tile[{cells}];", on_cpu), *clear, Line("__syncthreads();")]


def block_barrier(dice: Dice) -> list[Line]:
    return dice.slip(lines("__syncthreads();"), [], lines("__syncwarp();"), odds=0.4)


def loaded_index(dice: Dice, place: str, cells: int) -> Line:
    forms = ["{}", "{}", "(int)(__int_as_float({}) * 0.5f)", f"(unsigned){{}} % {cells}"]
    forms += [f"min(max({{}}, 0), {cells - 1})", f"{{}} & {cells - 1}"]
    value = dice.choice(forms).format(f"`in[{place}]`")
    return Line(f"int j = {value};", f"int j = (rounds + {place}) % {cells};")


def sweep(dice: Dice, array: str, cells: int, threads: int) -> list[Line]:
    """Stores to each element once."""
    share = cells // threads
    head, index = dice.choice(
        [
            (f"for (int k = t; k < {cells}; k += blockDim.x)", "k"),
            (f"for (int k = 0; k < {share}; k++)", f"t * {share} + k"),
            (f"for (int k = {cells - 1} - t; k >= 0; k -= {threads})", "k"),
        ]
    )
    return nested(head, lines(f"`{array}[{index}]` = sum + k;"))


def gathered(dice: Dice, threads: int) -> list[Line]:
    cells = dice.choice([64, 128])
    is_shared = dice.chance(0.6)
    body = shared_tile(cells, threads) if is_shared else lines(f"Cell *tile = data + b * {cells};")
    test = dice.choice([[], ["t == 0"], ["t < 8"]])
    use = [loaded_index(dice, "b" if test == ["t == 0"] else "t", cells)]
    checks = dice.choice([[], [], ["j >= 0", f"j < {cells}"]])
    use += guarded(checks, lines("sum += `tile[j]`;"))
    steps = [sweep(dice, "tile", cells, threads), guarded(test, use) if test else nested("", use)]
    dice.shuffle(steps)
    return body + steps[0] + block_barrier(dice) + steps[1]


def fenced_off(dice: Dice, threads: int) -> list[Line]:
    """A range check keeps the loaded index in the half that is not written, or in the one that is."""
    ranges = [f"j >= {threads} && j < {2 * threads}", f"j >= 0 && j < {threads}", f"(unsigned)j < {threads}"]
    body = shared_tile(2 * threads, threads) + lines(f"`tile[t + {dice.choice([0, threads])}]` = sum;")
    body += [Line("int j = `in[t]`;", f"int j = (rounds + t) % {2 * threads};")]
    return body + guarded([dice.choice(ranges)], lines("sum += `tile[j]`;"))


def skipped(dice: Dice, threads: int) -> list[Line]:
    test = dice.choice(["`in[pass]` > 0", "`in[b]` & (1 << pass)", "`in[b * 4 + pass]` == 7"])
    leave = dice.choice(["continue;", "continue;", "break;"])
    step = lines("`tile[t]` = sum;", "__syncthreads();", f"sum = sum * 31 + `tile[{threads - 1} - t]`;")
    choice = [Line(f"bool skips = {test};", "bool skips = rounds >> pass & 1;")]
    choice += guarded(["skips"], dice.choice([[], lines("__syncthreads();")]) + lines(leave))
    last = lines("__syncthreads();")
    step += dice.choice([choice + last, choice + last, last + choice])
    after = dice.choice([[], lines("`tile[t]` = sum;")])
    return shared_tile(threads, threads) + nested("for (int pass = 0; pass < 3; pass++)", step) + after


def first_iteration(dice: Dice, threads: int) -> list[Line]:
    step = lines(f"sum = sum * 31 + `tile[{dice.choice(['t', 't ^ 1', f'{threads - 1} - t'])}]`;")
    step += [Line("if (`in[pass + t]` < 0) break;", "if (pass >= rounds % 3) break;")]
    head = dice.choice(["for (int pass = 0;; pass++)", "for (int pass = 0; pass < 100; pass++)"])
    return shared_tile(threads, threads) + lines("`tile[t]` = sum;") + block_barrier(dice) + nested(head, step)


def voted(dice: Dice, threads: int) -> list[Line]:
    """The warps that a vote picks store to the same cells."""
    test = dice.choice(["t < 8", "t < 40", "t >= 24", "t >= 40", "t == 33", "t % 32 == 5", "t < 64"])
    vote = dice.choice(
        [
            f"__any_sync({FULL}, {test})",
            f"__all_sync({FULL}, {test})",
            f"!__any_sync({FULL}, {test})",
            f"__ballot_sync({FULL}, {test}) != 0",
            f"__ballot_sync({FULL}, {test}) == {FULL}",
            f"__popc(__ballot_sync({FULL}, {test})) > 4",
        ]
    )
    return shared_tile(32, threads) + guarded([vote], lines("`tile[t % 32]` = sum;"))


def elected(dice: Dice, threads: int) -> list[Line]:
    """A ballot picks a leader, or gives each voter a place."""
    test = dice.choice(["t % 32 >= 8", "t % 2 == 1", "t % 32 < 20"])
    body = shared_tile(threads, threads) + lines(f"unsigned voters = __ballot_sync({FULL}, {test});")
    start = dice.slip("t / 32 * 32", "0", odds=0.4)
    if dice.chance(0.5):
        return body + guarded(["t % 32 == __ffs(voters) - 1"], lines(f"`tile[{start}]` = sum;"))
    below = dice.slip("voters & ((1u << t % 32) - 1)", "voters", odds=0.2)
    return body + guarded([test], lines(f"`tile[{start} + __popc({below})]` = sum;"))


def shuffled(dice: Dice, threads: int) -> list[Line]:
    """An index comes from another lane."""
    index = dice.choice(
        [
            f"__shfl_sync({FULL}, t, 0) + t % 32",
            f"__shfl_sync({FULL}, t, 0)",
            f"__shfl_sync({FULL}, t % 32, 0) + t % 32",
            f"__shfl_sync({FULL}, t / 32, 0) * 32 + t % 32",
            f"__shfl_sync({FULL}, t, 31 - t % 32)",
            f"__shfl_xor_sync({FULL}, t, {dice.choice([1, 16])})",
            f"__shfl_down_sync({FULL}, t, {dice.choice([1, 16])})",
        ]
    )
    return shared_tile(threads, threads) + lines(f"int j = {index};", "`tile[j]` = sum;")


PATTERNS: list[Callable[[Dice, int], list[Line]]]
PATTERNS = [gathered, gathered, fenced_off, skipped, first_iteration, voted, voted, elected, shuffled]


def generate_data(seed: int) -> Program:
    dice = Dice(seed)
    threads, pattern = dice.choice([32, 64, 64]), dice.choice(PATTERNS)
    body = lines("int t = threadIdx.x;", "int b = blockIdx.x;", f"unsigned sum = `in[b * {threads} + t]`;")
    body += pattern(dice, threads) + lines(f"`out[b * {threads} + t]` = sum;")
    parameters = "const Cell *in, Cell *out, Cell *data, unsigned *flags, int rounds"
    kernel = nested(f"__global__ void kernel({parameters})", body)
    run = nested("void run(const void *input, int size)", host_code(2, threads, False))
    runs = {gathered: 128, fenced_off: 128, skipped: 8, first_iteration: 3}.get(pattern, 1)
    return Program(seed, lines("typedef int Cell;"), kernel, run, range(runs), threads)
