"""Pipelines and hand-offs, each as CUDA and as the operations of its warps.

A program is drawn correct, and then in two of three cases one of its statements is dropped, moved
or given another number. Whether that does harm is for the explorer to say.
"""

import random
from dataclasses import dataclass, field, replace

from schedule_truth import BLOCK, GRID, Agent, Op, System

TILE_BYTES = 128


@dataclass(frozen=True)
class Statement:
    """`index`, `number` and `when` are expressions in k, s (its stage) and lap, in C and in Python."""

    kind: str
    target: str = ""
    index: str = "0"
    number: str = "0"
    when: str = "1"
    others: tuple[tuple[str, str], ...] = ()  # a field, and a wrong value for it


@dataclass
class Role:
    body: list[Statement]
    block: int = 0
    warps: int = 1
    after: list[Statement] = field(default_factory=list)


@dataclass
class Program:
    family: str
    roles: list[Role]
    steps: int
    stages: int = 1
    counts: dict[str, int] = field(default_factory=dict)
    one_lane_arrives: bool = False
    change: str = ""


def wait(target: str, parity: str, when: str = "1") -> Statement:
    wrong = (("number", f"({parity}) ^ 1"), ("number", "0"), ("index", "0"))
    return Statement("wait", target, "s", parity, when, wrong)


def ring(dice: random.Random) -> Program:
    stages, source = dice.randint(1, 3), dice.choice(["copy", "copy", "write"])
    multiplies = dice.random() < 0.25
    consumers = 1 if multiplies or stages == 3 else dice.choice([1, 1, 2])
    tiles = ["a", "b"][: dice.choice([1, 1, 2])]
    producer = [dice.choice([wait("empty", "lap ^ 1"), wait("empty", "lap ^ 1", f"k >= {stages}")])]
    if source == "copy":
        size = TILE_BYTES * len(tiles)
        wrong = (("number", str(size + TILE_BYTES)), ("number", str(size - TILE_BYTES or 64)))
        producer += [Statement("expect", "full", "s", str(size), others=wrong)]
        producer += [Statement("copy", tile, "s", others=(("index", "0"),)) for tile in tiles]
    else:
        producer += [Statement("write", tile, "s", others=(("index", "0"),)) for tile in tiles]
        producer += [Statement("proxy-fence")] * multiplies + [Statement("arrive", "full", "s")]
    consumer = [wait("full", "lap")]
    if multiplies:
        lag = dice.randint(0, min(1, stages - 1))
        consumer += [Statement("multiply", tile, "s") for tile in tiles] + [Statement("commit", "wgmma")]
        consumer += [Statement("await", "wgmma", number=str(lag), others=(("number", str(lag + 1)),))]
        done = f"(k + {stages - lag}) % {stages}"
        consumer += [Statement("arrive", "empty", done, when=f"k >= {lag}", others=(("index", "s"),))]
    else:
        next_stage = (("index", f"(s + 1) % {stages}"),)
        consumer += [Statement("read", tile, "s", others=next_stage) for tile in tiles]
        consumer += [Statement("arrive", "empty", "s", others=next_stage)]
    warps = 4 if multiplies else 1
    roles = [Role(list(consumer), warps=warps) for _ in range(consumers)] + [Role(producer)]
    one_lane = dice.random() < 0.5
    each = 1 if one_lane else 32
    counts = {"full": 1 if source == "copy" else each, "empty": consumers * warps * each}
    return Program("ring", roles, stages * 2 + dice.randint(0, 2), stages, counts, one_lane)


def bulk_stores(dice: random.Random) -> Program:
    stages = dice.randint(1, 3)
    free, filled = Statement("sync", "0", number="2"), Statement("sync", "1", number="2")
    writer = [free, Statement("write", "a", "s", others=(("index", "0"),)), Statement("proxy-fence"), filled]
    spare = Statement("await", "bulk", number=str(stages - 1), others=(("number", str(stages)),))
    sender = [spare, free, filled, Statement("store", "a", "s"), Statement("commit", "bulk")]
    roles = [Role(writer), Role(sender, after=[Statement("await", "bulk")])]
    return Program("bulk stores", roles, stages * 2 + dice.randint(0, 2), stages)


def named_barriers(dice: random.Random) -> Program:
    stages, count = dice.randint(1, 2), dice.choice([2, 2, 3])
    steps = stages * 2 + dice.randint(0, 2)

    def meet(kind: str, first: int, when: str = "1") -> Statement:
        wrong = (("index", str(first)), ("index", f"{first + 4} + s"))
        return Statement(kind, "", f"{first} + s", str(count), when, wrong)

    producer = [meet("sync", 3, f"k >= {stages}"), Statement("write", "a", "s"), meet("pass", 1)]
    consumer = [meet("sync", 1), Statement("read", "a", "s"), meet("pass", 3, f"k + {stages} < {steps}")]
    roles = [Role(producer), *(Role(list(consumer)) for _ in range(count - 1))]
    return Program("named barriers", roles, steps, stages)


def fence(is_wide: bool) -> Statement:
    wrong = (("number", str(BLOCK)),) * is_wide
    return Statement("fence", number=str(GRID if is_wide else BLOCK), others=wrong)


def flags(dice: random.Random) -> Program:
    """The data goes from the first to the last, whose answer frees it. A third may pass the word on."""
    is_wide, count = dice.random() < 0.5, dice.choice([2, 2, 3])
    tile, takes = "global" if is_wide else "a", dice.random() < 0.4

    def look(flag: int) -> Statement:
        return Statement("take", "flag", str(flag), "1") if takes else Statement("poll", "flag", str(flag), "k + 1")

    def tell(flag: int) -> Statement:
        return Statement("set", "flag", str(flag), "1" if takes else "k + 1", others=(("index", "3"),))

    bodies = [[Statement("write", tile), fence(is_wide), tell(0), look(count - 1)]]
    bodies += [[look(0), tell(1)]] * (count - 2)
    bodies += [[look(count - 2), Statement("read", tile), tell(count - 1)]]
    roles = [Role(list(body), block=i * is_wide) for i, body in enumerate(bodies)]
    return Program("flags", roles, dice.randint(1, 3))


def locks(dice: random.Random) -> Program:
    is_wide = dice.random() < 0.6
    body = [Statement("lock", "flag", others=(("index", "1"),)), Statement("read", "global")]
    body += [Statement("write", "global"), fence(is_wide), Statement("set", "flag")]
    roles = [Role(list(body), block=i * is_wide) for i in range(dice.choice([2, 3]))]
    return Program("locks", roles, dice.randint(1, 2))


def clusters(dice: random.Random) -> Program:
    count, pushes = dice.choice([2, 2, 4]), dice.random() < 0.5
    meet = Statement("sync", "cluster", number=str(count))

    def body(block: int) -> list[Statement]:
        own, peer = f"a@{block}", f"a@{(block + 1) % count}"
        if pushes:
            return [meet, Statement("write", peer), meet, Statement("read", own)]
        return [Statement("write", own), meet, Statement("read", peer), meet]

    return Program("clusters", [Role(body(i), block=i) for i in range(count)], dice.randint(1, 2))


def spoil(program: Program, dice: random.Random) -> None:
    role = dice.choice(program.roles)
    place = dice.randrange(len(role.body))
    statement, way = role.body[place], dice.random()
    # All blocks of a cluster run one text, so that its barriers stay matched.
    roles = program.roles if program.family == "clusters" else [role]
    if way < 0.15 and program.counts:
        name = dice.choice(sorted(program.counts))
        unit = 1 if program.counts[name] < 32 else 32
        program.counts[name] += unit * dice.choice([1, -1] if program.counts[name] > unit else [1])
        program.change = f"count of {name}"
    elif way < 0.55 and statement.others:
        name, value = dice.choice(statement.others)
        role.body[place] = replace(statement, **{name: value})  # type: ignore[arg-type]
        program.change = f"{name} of {statement.kind}"
    elif way < 0.75 and place > 0:
        for each in roles:
            each.body.insert(place - 1, each.body.pop(place))
        program.change = f"{statement.kind} moved up"
    else:
        for each in roles:
            del each.body[place]
        program.change = f"{statement.kind} dropped"


def generate(seed: int) -> Program:
    dice = random.Random(seed)
    families = [ring, bulk_stores, named_barriers, flags, locks, clusters]
    program = dice.choices(families, [9, 2, 2, 3, 2, 2])[0](dice)
    if dice.random() < 2 / 3:
        spoil(program, dice)
    return program


def operations(program: Program, role: Role, statement: Statement, k: int) -> list[Op]:
    names = {"k": k, "s": k % program.stages, "lap": k // program.stages % 2}
    index, number, when = (eval(text, names) for text in (statement.index, statement.number, statement.when))
    kind = {"multiply": "async-read", "store": "async-read"}.get(statement.kind, statement.kind)
    target = statement.target if "@" in statement.target else f"{statement.target}{index}"
    if kind == "arrive":
        number = role.warps * (1 if program.one_lane_arrives else 32)
    if kind == "copy":
        return [Op(kind, target, TILE_BYTES, f"full{names['s']}")] * when
    return [Op(kind, "cluster" if statement.target == "cluster" else target, number)] * when


def system_of(program: Program) -> System:
    agents = []
    for role in program.roles:
        run = [(statement, k) for k in range(program.steps) for statement in role.body]
        run += [(statement, 0) for statement in role.after]
        ops = [op for statement, k in run for op in operations(program, role, statement, k)]
        agents.append(Agent(role.block, tuple(ops)))
    counts = [(f"{name}{s}", count) for name, count in program.counts.items() for s in range(program.stages)]
    return System(tuple(agents), tuple(counts), program.family == "clusters")
