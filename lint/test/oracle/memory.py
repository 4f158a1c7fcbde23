"""Where the host gets each array, and the route by which its pointer reaches the kernel."""

from dataclasses import dataclass, field

from points import Array
from program import Dice, Line, lines, nested
from shape import Shape


@dataclass
class Plumbing:
    """The text that the arrays add to each part of the program."""

    declarations: list[Line] = field(default_factory=list)
    host: list[Line] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    kernel: list[Line] = field(default_factory=list)

    def pass_on(self, parameter: str, argument: str) -> None:
        self.parameters.append(parameter)
        self.arguments.append(argument)


def allocate_pitched(dice: Dice, shape: Shape, name: str, plumbing: Plumbing) -> None:
    width, rows = "nx * sizeof(Cell)", " * ".join(f"n{axis}" for axis in shape.axes[1:])
    if shape.axes == "xyz" and dice.chance(0.6):
        plumbing.host += lines(
            f"cudaPitchedPtr {name}_volume;",
            f"cudaMalloc3D(&{name}_volume, make_cudaExtent({width}, ny, nz));",
            f"Cell *{name} = (Cell *){name}_volume.ptr;",
            f"size_t {name}_pitch = {name}_volume.pitch;",
        )
    else:
        plumbing.host += lines(
            f"Cell *{name};",
            f"size_t {name}_pitch;",
            f"cudaMallocPitch(&{name}, &{name}_pitch, {width}, {rows});",
        )
    plumbing.host += lines(
        f"cudaMemcpy2D({name}, {name}_pitch, input, {width}, {width}, {rows}, cudaMemcpyDefault);"
    )


def allocate_dense(dice: Dice, name: str, count: str, plumbing: Plumbing) -> None:
    call = dice.choice(["cudaMalloc"] * 4 + ["cudaMallocManaged", "cudaMallocHost"])
    size, helper = f"({count}) * sizeof(Cell)", f"allocate_{name}"
    way = dice.choice(["direct", "direct", "result", "pointer", "reference"])
    if way == "direct":
        plumbing.host += lines(f"Cell *{name};", f"{call}((void **)&{name}, {size});")
    elif way == "result":
        body = lines("Cell *fresh;", f"{call}(&fresh, bytes);", "return fresh;")
        plumbing.declarations += nested(f"static Cell *{helper}(size_t bytes)", body)
        plumbing.host += lines(f"Cell *{name} = {helper}({size});")
    else:
        kind, inside, outside = ("*", "", "&") if way == "pointer" else ("&", "&", "")
        head = f"static void {helper}(Cell *{kind}fresh, size_t bytes)"
        plumbing.declarations += nested(head, lines(f"{call}({inside}fresh, bytes);"))
        plumbing.host += lines(f"Cell *{name};", f"{helper}({outside}{name}, {size});")
    plumbing.host += lines(f"cudaMemcpy({name}, input, {size}, cudaMemcpyDefault);")


def allocate(dice: Dice, shape: Shape, array: Array, plumbing: Plumbing) -> None:
    if array.is_pitched:
        allocate_pitched(dice, shape, array.name, plumbing)
        return
    factors = [f"n{axis}" for axis in shape.axes] + ["2"] * (array.spread > 1)
    skipped = dice.choice([0, 0, 0, 0, 1, 4])
    slack = dice.slip(skipped + dice.choice([0, 0, 0, 2]), skipped - 1)
    count = " * ".join(factors) + (f" + {slack}".replace("+ -", "- ") if slack else "")
    allocate_dense(dice, array.name, count, plumbing)
    if skipped:
        plumbing.host += lines(f"{array.name} += {skipped};")


def add_host_copy(dice: Dice, name: str, plumbing: Plumbing) -> str:
    """Declares a pageable array, and returns a pointer that may be either it or array `name`."""
    declaration = dice.choice(
        [
            "Cell *mirror = (Cell *)malloc(4096 * sizeof(Cell));",
            "Cell *mirror = new Cell[4096];",
            "Cell mirror[4096];",
            "static Cell mirror[4096];",
        ]
    )
    noted = "static Cell mirror[4096]; cpu::set_pageable(mirror, sizeof mirror);"
    plumbing.host.append(Line(declaration, noted))
    chosen, other = dice.sample([name, "mirror"], 2)
    way = dice.choice(["direct", "overwritten", "selected", "swapped", "member"])
    if way == "overwritten":
        plumbing.host += lines(f"Cell *chosen = {other};", f"chosen = {chosen};")
    elif way == "selected":
        body = lines("return is_first ? first : second;")
        head = "static Cell *either(bool is_first, Cell *first, Cell *second)"
        plumbing.declarations += nested(head, body)
        plumbing.host += lines(f"Cell *chosen = either(nx < 0, {other}, {chosen});")
    elif way == "swapped":
        plumbing.host += lines(f"Cell *chosen = {other}, *second = {chosen};")
        swap = lines("Cell *first = chosen;", "chosen = second;", "second = first;")
        plumbing.host += nested("for (int pass = 0; pass < 3; pass++)", swap)
    elif way == "member":
        plumbing.declarations += lines("struct Pair { Cell *first, *second; };")
        plumbing.host += lines(f"Pair pair = {{{other}, {chosen}}}, copied = pair;")
        return "copied.second"
    else:
        return chosen
    return "chosen"


def route(dice: Dice, source: str, target: str, plumbing: Plumbing) -> None:
    """Makes the host's pointers `source` and `target` the kernel's `in` and `out`."""
    way = dice.choice(["arguments"] * 4 + ["struct", "uploaded", "table", "symbol"])
    if way == "arguments":
        plumbing.pass_on("const Cell *in", source)
        plumbing.pass_on("Cell *out", target)
        return
    if way == "table":
        plumbing.host += lines(f"Cell *arrays[2] = {{{source}, {target}}};")
    else:
        plumbing.declarations += lines("struct Arrays { Cell *from, *to; };")
        plumbing.host += lines(f"Arrays arrays = {{{source}, {target}}};")

    if way == "struct":
        plumbing.pass_on("Arrays arrays", "arrays")
        found = ("arrays.from", "arrays.to")
    elif way == "symbol":
        plumbing.declarations += lines("__constant__ Arrays current;")
        plumbing.host += lines("cudaMemcpyToSymbol(current, &arrays, sizeof arrays);")
        found = ("current.from", "current.to")
    else:
        uploaded = "Cell **uploaded" if way == "table" else "Arrays *uploaded"
        plumbing.host += lines(
            f"{uploaded};",
            "cudaMalloc(&uploaded, sizeof arrays);",
            "cudaMemcpy(uploaded, &arrays, sizeof arrays, cudaMemcpyHostToDevice);",
        )
        plumbing.pass_on(uploaded, "uploaded")
        first, second = ("[0]", "[1]") if way == "table" else ("->from", "->to")
        found = (f"`uploaded{first}`", f"`uploaded{second}`")
    plumbing.kernel += lines(f"const Cell *in = {found[0]};", f"Cell *out = {found[1]};")
