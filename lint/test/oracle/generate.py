"""Puts one program together from a seed."""

from dataclasses import replace

from memory import Plumbing, add_host_copy, allocate, allocate_dense, route
from points import Array, make_array, point_work
from program import Dice, Line, Program, lines, nested
from shape import Shape, for_each_point, make_shape
from tiles import make_tile


def make_arrays(dice: Dice, shape: Shape, plumbing: Plumbing) -> tuple[Array, Array]:
    source, target = make_array(dice, shape, "in"), make_array(dice, shape, "out")
    allocate(dice, shape, target, plumbing)
    pointers = {"in": "in", "out": "out"}
    if dice.chance(0.06):
        source, pointers["in"] = replace(target, name="in"), "out"
    else:
        allocate(dice, shape, source, plumbing)
    for array in source, target:
        if array.is_pitched:
            plumbing.pass_on(f"size_t {array.name}_pitch", f"{pointers[array.name]}_pitch")
    mirrored = dice.choice([source, target])
    if not mirrored.is_pitched and dice.chance(0.2):
        pointers[mirrored.name] = add_host_copy(dice, pointers[mirrored.name], plumbing)
    route(dice, pointers["in"], pointers["out"], plumbing)
    return source, target


def thread_numbers(shape: Shape) -> list[Line]:
    """`t` in the block, `b` in the grid, and a `sum` that no two threads have in common."""
    thread, block = [
        ("threadIdx.x", "blockIdx.x"),
        ("threadIdx.y * blockDim.x + threadIdx.x", "blockIdx.y * gridDim.x + blockIdx.x"),
        (
            "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x",
            "(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x",
        ),
    ][len(shape.block) - 1]
    return lines(f"int t = {thread};", f"int b = {block};", "unsigned sum = b * 1000003u + t;")


def extents(shape: Shape) -> list[Line]:
    values, check = [str(extent) for extent in shape.extents], []
    if shape.has_run_time_size:
        values[0] = "size"
        check = lines(f"if (size < {shape.sizes[0]} || size > {shape.sizes[-1]}) return;")
    named = ", ".join(f"n{axis} = {value}" for axis, value in zip(shape.axes, values))
    return check + lines(f"{shape.extent_type} {named};")


def generate(seed: int) -> Program:
    dice = Dice(seed)
    shape = make_shape(dice)
    cell = dice.choice(["int", "int", "unsigned", "unsigned long long"])
    plumbing = Plumbing(declarations=lines(f"typedef {cell} Cell;"), host=extents(shape))
    block = ", ".join(map(str, shape.block))
    plumbing.host += lines(f"dim3 grid({', '.join(shape.grid)}), block({block});")
    source, target = make_arrays(dice, shape, plumbing)
    for axis in shape.axes:
        plumbing.pass_on(f"{shape.extent_type} n{axis}", f"n{axis}")

    body, shared_bytes = plumbing.kernel + thread_numbers(shape), "0"
    if dice.chance(0.35):
        tile = make_tile(dice, shape.threads)
        body += tile.work
        if tile.storage == "dynamic":
            shared_bytes = f"{tile.size} * sizeof(Cell)"
        elif tile.storage == "global":
            allocate_dense(dice, "slabs", f"grid.x * grid.y * grid.z * {tile.size}", plumbing)
            plumbing.pass_on("Cell *slabs", "slabs")
    body += for_each_point(dice, shape, point_work(dice, shape, source, target))

    parameters, arguments = ", ".join(plumbing.parameters), ", ".join(plumbing.arguments)
    launch, wrapper = f"kernel<<<grid, block, {shared_bytes}>>>", []
    if dice.chance(0.25):
        inner = lines(f"{launch}({', '.join(names_of(parameters))});")
        wrapper = nested(f"static void start(dim3 grid, dim3 block, {parameters})", inner)
        plumbing.host += lines(f"start(grid, block, {arguments});")
    else:
        plumbing.host += lines(f"{launch}({arguments});")
    host = wrapper + nested("void run(const void *input, int size)", plumbing.host)
    kernel = nested(f"__global__ void kernel({parameters})", body)
    return Program(seed, plumbing.declarations, kernel, host, shape.sizes, shape.block[0])


def names_of(parameters: str) -> list[str]:
    return [parameter.split()[-1].lstrip("*") for parameter in parameters.split(", ")]
