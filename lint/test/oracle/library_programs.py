"""Library code with no `main`, and what it does to the exact buffers that a caller would pass."""

import itertools
from dataclasses import dataclass

from program import Dice

# Ragged ones in both orders, and multiples of every block.
SIZES = [(70, 37), (37, 70), (133, 9), (96, 37), (96, 96), (32, 70)]
OWNERS = ["caller", "caller", "class", "context", "globals"]


@dataclass
class Library:
    seed: int
    owner: str
    block: tuple[int, int]
    grid: tuple[str, str]
    x: str
    guard: str
    strides: bool
    row: str  # the distance between rows
    halo: int
    cells: str  # what the owner allocates, in elements
    requires: str

    @property
    def has_rows(self) -> bool:
        return self.block[1] > 1


def blocks_for(dice: Dice, size: str, step: int) -> str:
    right = dice.choice(
        [
            f"({size} + {step - 1}) / {step}",
            f"({size} - 1) / {step} + 1",
            f"{size} / {step} + ({size} % {step} != 0)",
        ]
    )
    return dice.slip(right, f"{size} / {step}")


def make_guard(dice: Dice, tested: list[str]) -> str:
    tests = [dice.slip(f"{a} < n{a}", f"{a} <= n{a}", "", odds=0.15) for a in tested]
    return dice.slip(" && ", " || ", odds=0.1).join(filter(None, tests)) or "1"


def generate(seed: int) -> Library:
    dice = Dice(seed)
    owner = dice.choice(OWNERS)
    block = dice.choice([(32, 1), (16, 1), (8, 4), (16, 8)])
    has_rows, strides = block[1] > 1, dice.chance(0.25)
    # Two ways in which a kernel rightly has no guard along x.
    excuse = dice.choice(["", "", "", "multiple", "" if owner == "caller" else "padded"])
    along = dice.slip(("nx", "ny"), ("ny", "nx")) if has_rows else ("nx", "1")
    grid_x = blocks_for(dice, along[0], block[0])
    if strides or dice.chance(0.05):
        grid_x = f"min({grid_x}, 2)"
    tested = [] if excuse or strides else ["x"]
    row = f"(nx + {block[0] - 1}) / {block[0]} * {block[0]}" if excuse == "padded" else "nx"
    halo = dice.choice([0, 0, 1])
    cells = f"{row} * ny" if has_rows else row
    return Library(
        seed=seed,
        owner=owner,
        block=block,
        grid=(grid_x, blocks_for(dice, along[1], block[1]) if has_rows else "1"),
        x=dice.slip("blockIdx.x * blockDim.x + threadIdx.x", "threadIdx.x"),
        guard=make_guard(dice, tested + ["y"] * has_rows),
        strides=strides,
        row=row,
        halo=halo,
        cells=cells if owner == "caller" else dice.slip(cells, f"{cells} - 1", odds=0.08),
        requires=f"nx % {block[0]} == 0" if excuse == "multiple" else "1",
    )


def kernel_text(program: Library) -> str:
    index = f"y * ({program.row}) + x"
    work = f"if ({program.guard}) out[{index}] = in[{index} + {program.halo}];"
    start = f"int x = {program.x}"
    loop = f"for ({start}; x < nx; x += blockDim.x * gridDim.x)" if program.strides else f"{start};"
    y = "blockIdx.y * blockDim.y + threadIdx.y" if program.has_rows else "0"
    return (
        "__global__ void kernel(const float *in, float *out, int nx, int ny) {\n"
        f"    int y = {y};\n    {loop}\n    {work}\n}}\n"
    )


def source(program: Library) -> str:
    check = f"assert({program.requires});"
    allocate = (
        f"{check} cudaMalloc(&in, sizeof(float) * ({program.cells} + {program.halo})); "
        f"cudaMalloc(&out, sizeof(float) * ({program.cells}));"
    )
    shape = f"dim3({', '.join(program.grid)}), dim3{program.block}"
    launch = f"kernel<<<{shape}>>>(in, out, nx, ny);"
    members = "int nx, ny; float *in, *out;"
    host = {
        "caller": f"void run(const float *in, float *out, int nx, int ny) {{ {check} {launch} }}",
        "class": f"class Field {{ {members} public: Field(int w, int h); void step(); }};\n"
        f"Field::Field(int w, int h) : nx(w), ny(h) {{ {allocate} }}\n"
        f"void Field::step() {{ {launch} }}",
        "context": f"struct Context {{ {members} }};\n"
        "Context *context_open(int nx, int ny) { Context *c = new Context; c->nx = nx; c->ny = ny; "
        f"{allocate.replace('&in', '&c->in').replace('&out', '&c->out')} return c; }}\n"
        "void context_step(Context *c) { int nx = c->nx, ny = c->ny; "
        f"float *in = c->in, *out = c->out; {launch} }}",
        "globals": "static int nx, ny; static float *in, *out;\n"
        f"void set_up(int w, int h) {{ nx = w; ny = h; {allocate} }}\n"
        f"void step() {{ {launch} }}",
    }[program.owner]
    return f"namespace p{program.seed} {{\n{kernel_text(program)}{host}\n}}\n"


def value(expression: str, **names: int) -> int:
    """The programs' arithmetic is also Python's, since no operand is negative."""
    for c, python in ("/", "//"), ("&&", "and"), ("||", "or"), (".", "_"):
        expression = expression.replace(c, python)
    return int(eval(expression, {"min": min}, names))


def faults_at(program: Library, nx: int, ny: int) -> set[str]:
    sizes = {"nx": nx, "ny": ny}
    (width, height), row = program.block, value(program.row, **sizes)
    across, down = (value(extent, **sizes) for extent in program.grid)
    columns = {
        value(program.x, blockIdx_x=block, blockDim_x=width, threadIdx_x=thread)
        for block, thread in itertools.product(range(across), range(width))
    }
    if program.strides:
        columns = {x for start in columns for x in range(start, nx, across * width)}
    guard = compile(program.guard.replace("&&", "and").replace("||", "or"), "guard", "eval")
    written = {
        y * row + x
        for x, y in itertools.product(columns, range(down * height))
        if eval(guard, {"x": x, "y": y, **sizes})
    }
    meant = {y * row + x for y in range(ny if program.has_rows else 1) for x in range(nx)}
    overruns = max(written, default=0) >= value(program.cells, **sizes)
    return {"overrun"} if overruns else {"undone"} if meant - written else set()


def faults(program: Library) -> set[str]:
    allowed = [(nx, ny) for nx, ny in SIZES if value(program.requires, nx=nx)]
    return set().union(*(faults_at(program, nx, ny) for nx, ny in allowed))
