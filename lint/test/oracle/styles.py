"""Ways to write one program for cudalint. None changes what it does."""

import re
from collections.abc import Callable
from typing import NamedTuple

from generate import names_of
from program import Program


class Row(NamedTuple):
    text: str
    site: int | None  # None for text that a style added


def sited(program: Program) -> list[Row]:
    return [Row(line.text, site) for site, line in enumerate(program.listing) if line.text]


def substituted(rows: list[Row], pattern: str, replacement: str) -> list[Row]:
    return [Row(re.sub(pattern, replacement, row.text), row.site) for row in rows]


def around_kernel(program: Program) -> tuple[list[Row], list[Row], list[Row]]:
    first = len(program.declarations)
    rows = sited(program)
    end = first + sum(1 for line in program.kernel if line.text)
    return rows[:first], rows[first:end], rows[end:]


# Misleading on purpose: nothing may be inferred from a name.
NEW_NAMES = {
    "in": "h_out", "out": "host_input", "mirror": "d_mirror", "tile": "global_data", "sum": "lock",
    "x": "row", "y": "col", "z": "x", "nx": "pitch", "ny": "width", "nz": "n", "t": "bid",
    "b": "tid", "in_pitch": "count", "out_pitch": "height", "grid": "threads", "block": "blocks",
    "gap": "j", "pass": "warp", "kernel": "host_function", "Cell": "real", "size": "stride",
}  # fmt: skip


def renamed(program: Program) -> list[Row]:
    def new_name(word: re.Match[str]) -> str:
        return NEW_NAMES.get(word[0], word[0])

    return [Row(re.sub(r"(?<![.\w])\w+", new_name, text), site) for text, site in sited(program)]


def reformatted(program: Program) -> list[Row]:
    rows = substituted(sited(program), r" ([-+*%]|[+]?=|&&) ", r" /* \1 */\n\t\1 ")
    rows = substituted(substituted(rows, r"^ +", "\t"), r" \{$", "\n{")
    return [Row(part, site) for text, site in rows for part in text.split("\n")]


def in_helpers(program: Program) -> list[Row]:
    before, (signature, *body), after = around_kernel(program)
    parameters = signature.text[signature.text.index("(") + 1 : signature.text.rindex(")")]
    body = substituted(body, r"(block\w+\.\w) \* (\w+\.\w) \+ (threadIdx\.\w)", r"mad(\1, \2, \3)")
    body = substituted(body, r"__syncthreads\(\)", "wait_for_block()")
    helpers = [
        "__device__ unsigned mad(unsigned p, unsigned q, unsigned r) { return p * q + r; }",
        "__device__ void wait_for_block() { __syncthreads(); }",
        f"__device__ void work({parameters}) {{",
    ]
    kernel = Row(f"{signature.text} work({', '.join(names_of(parameters))}); }}", signature.site)
    return [*before, *(Row(text, None) for text in helpers), *body, kernel, *after]


def in_macros(program: Program) -> list[Row]:
    macros = [
        "#define AT(array, index) (array)[index]",
        "#define THREAD(axis) threadIdx.axis",
        "#define SYNC do { __syncthreads(); } while (0)",
        "#define LAUNCH(function, ...) function<<<__VA_ARGS__>>>",
    ]
    rows = substituted(sited(program), r"`(\w+)\[(.*?)\]`", r"AT(\1, \2)")
    rows = substituted(rows, r"threadIdx\.(\w)", r"THREAD(\1)")
    rows = substituted(rows, r"__syncthreads\(\)", "SYNC")
    rows = substituted(rows, r"kernel<<<(.*)>>>", r"LAUNCH(kernel, \1)")
    return [Row(text, None) for text in macros] + rows


def as_template(program: Program) -> list[Row]:
    before, kernel, after = around_kernel(program)
    kernel = substituted(substituted(kernel, r"\bCell\b", "Value"), r"blockDim\.x", "Width")
    after = substituted(after, "kernel<<<", f"kernel<Cell, {program.block_width}><<<")
    return [*before, Row("template <typename Value, unsigned Width>", None), *kernel, *after]


STYLES: dict[str, Callable[[Program], list[Row]]] = {
    "plain": sited,
    "renamed": renamed,
    "reformatted": reformatted,
    "helper": in_helpers,
    "macro": in_macros,
    "template": as_template,
}


def written(program: Program, style: str) -> list[Row]:
    rows = substituted(STYLES[style](program), "`", "")
    return [Row(f"namespace {style}_{program.seed} {{", None), *rows, Row("}", None)]
