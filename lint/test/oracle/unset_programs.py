"""Small programs whose faults hinge on values, each with its truth from running every case.

A test is a text that means the same in C and in Python, for the numbers that are not negative.
"""

import itertools
from collections.abc import Callable
from random import Random
from typing import NamedTuple

WARP = 32
INT_MAX = 2**31 - 1


class Case(NamedTuple):
    source: str  # one line
    rule: str
    is_faulty: bool


def holds(test: str, **values: int) -> int:
    return int(eval(test.replace("/", "//"), {"min": min, "max": max}, values))


def thread_test(random: Random) -> str:
    bound = random.choice([0, 1, 8, 16, 31, 32, 40, 63, 64])
    return random.choice([f"t < {bound}", f"t >= {bound}", f"t != {bound}", "t % 2 == 0", "t % 2"])


class Statement(NamedTuple):
    text: str
    # Updates the set of variables that thread t has set. Says whether it stored garbage.
    run: Callable[[int, set[str]], bool]


def block_of(statements: list[Statement]) -> Statement:
    return Statement(
        " ".join(each.text for each in statements),
        lambda t, known: sum(each.run(t, known) for each in statements) > 0,
    )


def assignment(random: Random) -> Statement:
    target, source = random.choice("uv"), random.choice(["u", "v", "", "", ""])

    def run(_: int, known: set[str]) -> bool:
        (known.add if not source or source in known else known.discard)(target)
        return False

    value = random.choice(["{} + 1", "2 * {}", "max({}, 3)"]).format(source or "in[t]")
    return Statement(f"{target} = {value};", run)


def store(random: Random) -> Statement:
    name = random.choice("uv")
    text = random.choice(["out[t] = {};", "atomicAdd(out + t, {});", "out[t] = in[{}];"])
    return Statement(text.format(name), lambda _, known: name not in known)


def branch(random: Random, body: Statement, other: Statement | None) -> Statement:
    test, other = thread_test(random), other or block_of([])
    return Statement(
        f"if ({test}) {{ {body.text} }} else {{ {other.text} }}",
        lambda t, known: (body if holds(test, t=t) else other).run(t, known),
    )


def loop(random: Random, body: Statement) -> Statement:
    start, end = random.choice([("0", 2), ("0", 100), ("t", 40), ("t", 64), ("t / 32", 1)])
    return Statement(
        f"for (int k = {start}; k < {end}; k++) {{ {body.text} }}",
        lambda t, known: sum(body.run(t, known) for _ in range(holds(start, t=t), end)) > 0,
    )


def setting(random: Random, depth: int = 0) -> Statement:
    form = random.randrange(4) if depth < 2 else 0
    if form < 2:
        return assignment(random)
    if form == 2:
        return loop(random, setting(random, 2))
    other = setting(random, depth + 1) if random.random() < 0.5 else None
    return branch(random, setting(random, depth + 1), other)


def with_launch(body: str, threads: int) -> str:
    return (
        f"__global__ void kernel(int *out, const int *in) {{ int t = threadIdx.x; {body} }} "
        f"void run(int *out, const int *in) {{ kernel<<<1, {threads}>>>(out, in); }}"
    )


def unset_local(random: Random) -> Case:
    use = store(random)
    steps = [setting(random) for _ in range(random.randint(2, 5))]
    body = block_of([*steps, branch(random, use, None) if random.random() < 0.6 else use])
    is_faulty = any(body.run(t, set()) for t in range(64))
    return Case(with_launch(f"int u, v; {body.text}", 64), "uninitialized-read", is_faulty)


def source_lane(kind: str, lane: int, amount: int, width: int) -> int:
    """From the PTX ISA's description of shfl.sync."""
    first = lane // width * width
    source = {
        "_down": lane + amount,
        "_up": lane - amount,
        "_xor": lane ^ amount,
        "": first + amount % width,
    }[kind]
    is_valid = source >= first if kind == "_up" else source < first + width
    return source if is_valid else lane


def absent_lane(random: Random) -> Case:
    threads = random.choice([16, 32, 48, 64])
    active = random.choice([threads, threads, 8, 16, threads - 4])
    known = set(range(active))
    text = f"unsigned mask = __ballot_sync(~0u, t < {active}); if (t < {active}) {{ int v = in[t];"
    for _ in range(random.randint(1, 4)):
        kind = random.choice(["_down", "_down", "_xor", "_up", ""])
        amount, width = random.choice([1, 2, 4, 8, 16]), random.choice([32, 32, 16, 8])
        test = random.choice(["1", "1", f"t + {amount} < {active}"])
        text += f" {{ int w = __shfl{kind}_sync(mask, v, {amount}, {width});"
        text += f" if ({test}) v = min(v, w); }}"
        known = {
            t
            for t in known
            if not holds(test, t=t)
            or t // WARP * WARP + source_lane(kind, t % WARP, amount, width) in known
        }
    test = random.choice(["1", "t == 0", "t % 32 == 0", "t % 8 == 0"])
    is_faulty = any(holds(test, t=t) and t not in known for t in range(active))
    source = with_launch(f"{text} if ({test}) out[t] = v; }}", threads)
    return Case(source, "uninitialized-read", is_faulty)


def follower(random: Random) -> Case:
    lanes = random.choice([64, 32, 16])
    name = "BlockReduce" if lanes == 64 else "WarpReduce"
    spread = random.choice([0, 0, 16, 32])
    test = random.choice(["1", "t == 0", "t % 32 == 0", "t % 16 == 0", "t == 63", "t < 16"])
    text = (
        f"using Reduce = cub::{name}<int, {lanes}>; __shared__ Reduce::TempStorage room[4]; "
        f"int v = Reduce(room[t / {lanes}]).Sum(in[t]); "
        + (f"v = __shfl_sync(~0u, v, 0, {spread}); " if spread else "")
        + f"if ({test}) out[t] = v;"
    )
    is_faulty = any(holds(test, t=t) and (t - t % (spread or 1)) % lanes for t in range(64))
    return Case(with_launch(text, 64), "uninitialized-read", is_faulty)


def empty_grid(random: Random) -> Case:
    size = random.choice(["n", "n / 2", "n / 4", "(n + 1) / 2", "max(n, 1)"])
    grid = random.choice(["({} + 63) / 64", "{} / 64", "{} / 64 + 1", "(({} + 63) / 64) >> 1"])
    grid = random.choice(["{}", "{}", "min({}, 128)", "max({}, 1)"]).format(grid.format(size))
    refusal = random.choice(["n < 0", "n <= 0", "n < 4", "n < 64", "n < 300"])
    is_faulty = any(not holds(refusal, n=n) and not holds(grid, n=n) for n in range(2000))
    source = (
        "__global__ void kernel() {} "
        f"void run(int n) {{ if ({refusal}) return; kernel<<<{grid}, 64>>>(); }}"
    )
    return Case(source, "empty-launch", is_faulty)


def wrapped_product(random: Random) -> Case:
    limits = [random.choice([100, 40_000, 60_000, 3_000_000]) for _ in "ab"]
    left, right = random.choice(["a", "(a + 1)", "(a / 2)"]), random.choice(["b", "(b + 2)", "a"])
    product = random.choice(["{} * {}", "{} * {}", "(size_t)({} * {})", "(size_t){} * {}"])
    use = random.choice(
        [
            "cudaMalloc(out, {} * sizeof(float));",
            "cudaMemset(*out, 0, {});",
            "kernel<<<1, 1>>>(*out, {});",
            "kernel<<<1, 1>>>(*out + {}, 1);",
        ]
    ).format(product.format(left, right))
    is_faulty = not product.startswith("(size_t){") and any(
        holds(f"{left} * {right}", a=a, b=b) > INT_MAX
        for a, b in itertools.product((1, limits[0]), (1, limits[1]))
    )
    source = (
        "__global__ void kernel(float *, size_t) {} void run(float **out, int a, int b) { "
        f"if (a < 1 || b < 1 || a > {limits[0]} || b > {limits[1]}) return; {use} }}"
    )
    return Case(source, "unchecked-size", is_faulty)


KINDS = {
    "unset local": unset_local,
    "absent lane": absent_lane,
    "reduction's result": follower,
    "empty grid": empty_grid,
    "wrapped product": wrapped_product,
}
