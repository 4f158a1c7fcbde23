"""How blocks hand `data` to one another, through the words of `flags`."""

from collections.abc import Callable
from typing import NamedTuple

from program import Dice, Line, guarded, lines, nested


class Work(NamedTuple):
    body: list[Line]
    is_any_order: bool = False  # no block waits for a particular other


def barrier(dice: Dice) -> list[Line]:
    forms = [Line("__syncthreads();"), Line('asm volatile("bar.sync 0;");', "__syncthreads();")]
    return dice.slip([dice.choices(forms, [5, 1])[0]], [], odds=0.1)


def fence(dice: Dice, odds: float = 0.2) -> list[Line]:
    wide = [
        "__threadfence();",
        "__threadfence();",
        "__threadfence_system();",
        'asm volatile("membar.gl;");',
        'asm volatile("fence.acq_rel.gpu;");',
        "cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);",
    ]
    narrow = dice.choice(["__threadfence_block();", 'asm volatile("membar.cta;");'])
    right, wrong = Line(dice.choice(wide), "__threadfence();"), Line(narrow, "__threadfence_block();")
    return dice.slip([right], [wrong], [], odds=odds)


def reference(word: str) -> str:
    return f"cuda::atomic_ref<unsigned, cuda::thread_scope_device>(`{word}`)"


def signal(dice: Dice, word: str, value: int) -> list[Line]:
    """Stores to a flag, behind a fence or with a release."""
    if dice.chance(0.6):
        store = dice.choice([f"atomicExch(&`{word}`, {value});", f"*(volatile unsigned *)&`{word}` = {value};"])
        return [*fence(dice), Line(store, f"cpu::put(`{word}`, {value}, cpu::SIGNALS);")]
    order = dice.slip("release", "relaxed", odds=0.2)
    store = dice.choice(
        [
            f"{reference(word)}.store({value}, cuda::memory_order_{order});",
            f"__nv_atomic_store_n(&`{word}`, {value}, __NV_ATOMIC_{order.upper()}, __NV_THREAD_SCOPE_DEVICE);",
            f'asm volatile("st.{order}.gpu.global.u32 [%0], {value};" :: "l"(&`{word}`));',
        ]
    )
    flags = "cpu::SIGNALS" + " | cpu::RELEASES" * (order == "release")
    return [Line(store, f"cpu::put(`{word}`, {value}, {flags});")]


def wait(dice: Dice, word: str) -> list[Line]:
    """Polls a flag. On the CPU the block that sets it has run by then."""
    if dice.chance(0.6):
        load = dice.choice([f"atomicAdd(&`{word}`, 0)", f"*(volatile unsigned *)&`{word}`"])
        poll = Line(f"while ({load} == 0) {{}}", f"cpu::add(`{word}`, 0, cpu::OBSERVES);")
        return [poll, *fence(dice, odds=0.1)]
    order = dice.slip("acquire", "relaxed", odds=0.2)
    load = f'asm volatile("ld.{order}.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(&`{word}`));'
    text = dice.choice(
        [
            f"while ({reference(word)}.load(cuda::memory_order_{order}) != 1) {{}}",
            f"{reference(word)}.wait(0, cuda::memory_order_{order});",
            f"for (unsigned seen = 0; !seen;) {load}",
        ]
    )
    flags = "cpu::OBSERVES" + " | cpu::ACQUIRES" * (order == "acquire")
    return [Line(text, f"cpu::add(`{word}`, 0, {flags});")]


def by_leader(body: list[Line]) -> list[Line]:
    return guarded(["t == 0"], body)


def draw_ticket(dice: Dice, blocks: int) -> list[Line]:
    """Sets `last` in the block that comes last."""
    draw = dice.choice(["atomicAdd(&`flags[0]`, 1)", "atomicInc(&`flags[0]`, gridDim.x)"])
    test = dice.choice(["== gridDim.x - 1", "+ 1 == gridDim.x", f">= {blocks - 1}"])
    on_cpu = "cpu::add(`flags[0]`, 1, cpu::OBSERVES | cpu::SIGNALS)"
    return [Line(f"`last[0]` = {draw} {test};", f"`last[0]` = {on_cpu} {test};")]


def last_block(dice: Dice, blocks: int, threads: int) -> Work:
    way = dice.choice(["leader", "all", "all", "atomic"])
    body = [Line("__shared__ int last[1];", "int *last = (int *)cpu::shared(4, 1);")]
    if way == "leader":
        body += by_leader(lines("`data[b]` = sum;") + fence(dice) + draw_ticket(dice, blocks))
        gather = nested(f"for (int k = t; k < {blocks}; k += {threads})", lines("sum += `data[k]`;"))
    else:
        total = "atomicAdd(&`((Cell *)data)[t]`, (Cell)sum);"
        body += lines(total if way == "atomic" else f"`data[b * {threads} + t]` = sum;")
        if dice.chance(0.5):
            body += fence(dice) + barrier(dice) + by_leader(draw_ticket(dice, blocks))
        else:
            body += barrier(dice) + by_leader(fence(dice) + draw_ticket(dice, blocks))
        parts = 1 if way == "atomic" else blocks
        step = lines(f"sum += `data[k * {threads} + t]`;")
        gather = nested(f"for (int k = 0; k < {parts}; k++)", step)
    body += barrier(dice) + guarded(["`last[0]`"], fence(dice, odds=0.05) + gather)
    return Work(body, is_any_order=True)


def take_lock(dice: Dice) -> list[Line]:
    attempt = dice.choice(["atomicCAS(&`flags[0]`, 0, 1) != 0", "atomicExch(&`flags[0]`, 1)"])
    taken = Line(f"while ({attempt}) {{}}", "cpu::put(`flags[0]`, 1, cpu::OBSERVES);")
    return [taken, *fence(dice, odds=0.15)]


def locked(dice: Dice, blocks: int, threads: int) -> Work:
    is_joint = dice.chance(0.4)
    cell = "`data[t]`" if is_joint else f"`data[{dice.choice(['0', '0', 'b % 2'])}]`"
    steps = [
        take_lock(dice),
        lines(f"unsigned old = {cell};"),
        lines(f"{cell} = old + sum;"),
        signal(dice, "flags[0]", 0),
    ]
    if is_joint:
        steps[0] = by_leader(steps[0]) + barrier(dice)
        steps[3] = barrier(dice) + by_leader(steps[3])
    order = dice.slip([0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], odds=0.15)
    body = [line for step in order for line in steps[step]]
    return Work(body if is_joint else by_leader(body), is_any_order=True)


def chain(dice: Dice, blocks: int, threads: int) -> Work:
    """Each block goes on from what the one before it has left."""
    is_joint = dice.chance(0.6)
    own = dice.choice(["t", f"{threads - 1} - t"]) if is_joint else "0"
    awaited = guarded(["b > 0"], wait(dice, "flags[b - 1]"))
    read = guarded(["b > 0"], lines(f"sum += `data[(b - 1) * {threads} + {own}]`;"))
    write = lines(f"`data[b * {threads} + t]` = sum;")
    passed = signal(dice, "flags[b]", 1)
    if is_joint:
        awaited = by_leader(awaited) + barrier(dice)
        passed = barrier(dice) + by_leader(passed)
    first = dice.slip(awaited + read, read + awaited, odds=0.08)
    body = first + dice.slip(write + passed, passed + write, odds=0.08)
    return Work(body if is_joint else by_leader(body))


def tally(dice: Dice, blocks: int, threads: int) -> Work:
    cell = dice.choice(["0", "t % 4", "b", "b * 4 + t % 4"])
    call = dice.choice(["atomicAdd", "atomicAdd_block"])
    return Work(lines(f"{call}(&`((Cell *)data)[{cell}]`, (Cell)sum);"))


GRID_PATTERNS: list[Callable[[Dice, int, int], Work]]
GRID_PATTERNS = [last_block, last_block, last_block, locked, locked, chain, chain, chain, tally]
