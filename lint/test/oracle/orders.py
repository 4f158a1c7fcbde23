"""Programs about ordering: the indices are plain, and what may slip is a fence, a mask or a wait."""

from block_orders import BLOCK_PATTERNS
from grid_orders import GRID_PATTERNS
from program import Dice, Line, Program, lines, nested

CELLS = 2048  # of each array, which is more than any pattern needs


def host_code(blocks: int, threads: int, is_any_order: bool) -> list[Line]:
    body = lines("Cell *in, *out, *data;", "unsigned *flags;")
    for name in "in", "out", "data":
        size = f"{CELLS} * sizeof(Cell)"
        body += lines(
            f"cudaMalloc(&{name}, {size});",
            f"cudaMemcpy({name}, input, {size}, cudaMemcpyDefault);",
        )
    body += lines("cudaMalloc(&flags, 64);", "cudaMemset(flags, 0, 64);")
    if is_any_order:
        body.append(Line("", f"cpu::allow_any_order({blocks});"))
    body += lines(f"kernel<<<{blocks}, {threads}, 0>>>(in, out, data, flags, size);")
    return body


def generate_ordering(seed: int) -> Program:
    dice = Dice(seed)
    threads = dice.choice([32, 64, 64, 96])
    is_of_grid = dice.chance(0.5)
    blocks = dice.randint(2, 4) if is_of_grid else dice.randint(1, 2)
    work = dice.choice(GRID_PATTERNS if is_of_grid else BLOCK_PATTERNS)(dice, blocks, threads)

    body = lines("int t = threadIdx.x;", "int b = blockIdx.x;")
    body += lines(f"unsigned sum = `in[b * {threads} + t]`;")
    body += work.body + lines(f"`out[b * {threads} + t]` = sum;")
    qualifier = "volatile " if is_of_grid and dice.chance(0.5) else ""
    parameters = f"const Cell *in, Cell *out, {qualifier}Cell *data, unsigned *flags, int rounds"
    kernel = nested(f"__global__ void kernel({parameters})", body)

    rounds = dice.randint(3, 6)
    sizes = range(rounds, rounds + dice.choice([1, 1, 3]))
    start = f"if (size < {sizes[0]} || size > {sizes[-1]}) return;"
    host = lines(start if len(sizes) > 1 else f"size = {rounds};")
    host += host_code(blocks, threads, work.is_any_order)
    run = nested("void run(const void *input, int size)", host)
    return Program(seed, lines("typedef int Cell;"), kernel, run, sizes, threads)
