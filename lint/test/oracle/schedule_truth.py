"""Whether any interleaving of a few warps goes wrong, found by trying them all.

It shares no method with cudalint: there are no clocks and no happens-before. A race is a state in
which two conflicting accesses can both be under way, and a deadlock is one in which nothing moves.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

BLOCK, CLUSTER, GRID = 1, 2, 3


class Op(NamedTuple):
    kind: str
    target: str = ""  # a tile, an mbarrier, a barrier or a flag
    number: int = 0
    mbarrier: str = ""


class Agent(NamedTuple):
    block: int
    ops: tuple[Op, ...]


class System(NamedTuple):
    agents: tuple[Agent, ...]
    counts: tuple[tuple[str, int], ...]  # the arrivals that each mbarrier is set up for
    is_cluster: bool = False


class State(NamedTuple):
    places: tuple[int, ...]
    mbarriers: frozenset[tuple[str, int, int, int]]  # arrivals pending, bytes due, parity
    flying: frozenset[tuple[int, Op]]  # copies that report to an mbarrier, by when they began
    queued: frozenset[tuple[int, str, int]]  # agent, tile being read, commits since it began
    met: frozenset[tuple[str, int, bool]]  # barrier, agent, whether it waits
    flags: frozenset[tuple[str, int]]
    unseen: frozenset[tuple[str, int, int]]  # tile, writer, how far the store is visible
    unfenced: frozenset[tuple[str, int]]  # tile and writer, with no proxy fence since
    written: frozenset[str]


class Fault(Exception):
    pass


READS = ("read", "async-read")
WRITES = ("write", "copy")


def conflict(a: Op, b: Op) -> bool:
    kinds = {a.kind, b.kind}
    return a.target == b.target and kinds <= {*READS, *WRITES} and not kinds <= {*READS}


def signal(system: System, state: State, name: str, arrivals: int, size: int) -> State:
    (old,) = [each for each in state.mbarriers if each[0] == name]
    pending, due, parity = old[1] - arrivals, old[2] + size, old[3]
    if pending < 0:
        raise Fault("too many arrivals")
    if pending == 0 and due == 0:
        pending, parity = dict(system.counts)[name], parity ^ 1
    return state._replace(mbarriers=state.mbarriers - {old} | {(name, pending, due, parity)})


def publish(state: State, agent: int, scope: int) -> State:
    stores = {(tile, by, max(seen, scope) if by == agent else seen) for tile, by, seen in state.unseen}
    return state._replace(unseen=frozenset(stores))


def access(system: System, state: State, agent: int, op: Op) -> State:
    if any(conflict(op, copy) for _, copy in state.flying):
        raise Fault("race with a copy")
    if op.kind in WRITES and any(tile == op.target for _, tile, _ in state.queued):
        raise Fault("race with an asynchronous read")
    for tile, writer, seen in state.unseen:
        is_near = system.agents[writer].block == system.agents[agent].block
        needed = BLOCK if is_near else CLUSTER if system.is_cluster else GRID
        if tile == op.target and writer != agent and seen < needed:
            raise Fault("store not visible")
    if op.kind == "async-read" and any(tile == op.target for tile, _ in state.unfenced):
        raise Fault("no proxy fence")
    if op.kind in READS and op.target not in state.written and not op.target.startswith("global"):
        raise Fault("unwritten")
    owner = op.target.partition("@")[2]
    if owner and int(owner) != system.agents[agent].block:
        peers = [i for i, each in enumerate(system.agents) if each.block == int(owner)]
        if all(state.places[i] in (0, len(system.agents[i].ops)) for i in peers):
            raise Fault("peer is not running")
    if op.kind == "async-read":
        return state._replace(queued=state.queued | {(agent, op.target, 0)})
    if op.kind == "read":
        return state
    unseen = frozenset(each for each in state.unseen if each[0] != op.target)
    unfenced = frozenset(each for each in state.unfenced if each[0] != op.target)
    state = state._replace(unseen=unseen, unfenced=unfenced, written=state.written | {op.target})
    if op.kind == "copy":
        return state._replace(flying=state.flying | {(state.places[agent], op)})
    return state._replace(
        unseen=unseen | {(op.target, agent, 0)}, unfenced=unfenced | {(op.target, agent)}
    )


def open_barriers(system: System, state: State) -> State:
    """`number` counts the agents that a barrier is for. Nobody waits for those that have left."""
    live = {i for i, agent in enumerate(system.agents) if state.places[i] < len(agent.ops)}
    for name in {each[0] for each in state.met}:
        there = {each for each in state.met if each[0] == name}
        waiting = {agent for _, agent, waits in there if waits}
        if len(there) >= int(name.partition("/")[2]) or (waiting and waiting == live):
            places = tuple(place + (i in waiting) for i, place in enumerate(state.places))
            return open_barriers(system, state._replace(places=places, met=state.met - there))
    return state


def use_flag(state: State, op: Op) -> State | None:
    value = dict(state.flags).get(op.target, 0)
    if op.kind in ("poll", "take") and value != op.number or op.kind == "lock" and value:
        return None
    new = {"set": op.number, "poll": value, "take": 0, "lock": 1}[op.kind]
    return state._replace(flags=state.flags - {(op.target, value)} | {(op.target, new)})


def perform(system: System, state: State, agent: int, op: Op) -> State | None:
    """None if the agent has to wait."""
    if op.kind in (*READS, *WRITES):
        return access(system, state, agent, op)
    if op.kind in ("set", "poll", "take", "lock"):
        return use_flag(state, op)
    if op.kind == "wait":
        has_ended = any(each[0] == op.target and each[3] != op.number for each in state.mbarriers)
        return state if has_ended else None
    if op.kind == "arrive":
        return signal(system, publish(state, agent, BLOCK), op.target, op.number, 0)
    if op.kind == "expect":
        return signal(system, state, op.target, 1, op.number)
    if op.kind == "fence":
        return publish(state, agent, op.number)
    if op.kind == "proxy-fence":
        return state._replace(unfenced=frozenset(each for each in state.unfenced if each[1] != agent))
    if op.kind == "commit":
        return state._replace(
            queued=frozenset((by, tile, age + (by == agent)) for by, tile, age in state.queued)
        )
    if op.kind == "await":
        left = (each for each in state.queued if each[0] != agent or each[2] <= op.number)
        return state._replace(queued=frozenset(left))
    return state


def step(system: System, state: State, agent: int, op: Op) -> State | None:
    after: State | None
    if op.kind in ("sync", "pass"):
        name = f"{op.target}/{op.number}"
        if any(each[:2] == (name, agent) for each in state.met):
            raise Fault("arrives twice at a barrier")
        after = publish(state, agent, CLUSTER if op.target == "cluster" else BLOCK)
        after = after._replace(met=after.met | {(name, agent, op.kind == "sync")})
    else:
        after = perform(system, state, agent, op)
    if after is None:
        return None
    places = tuple(place + (i == agent and op.kind != "sync") for i, place in enumerate(after.places))
    return open_barriers(system, after._replace(places=places))


def successors(system: System, state: State) -> Iterator[State]:
    waiting = {agent for _, agent, waits in state.met if waits}
    ready = [
        (i, agent.ops[state.places[i]])
        for i, agent in enumerate(system.agents)
        if state.places[i] < len(agent.ops) and i not in waiting
    ]
    if any(conflict(a, b) for i, a in ready for j, b in ready if i < j):
        raise Fault("race")
    for agent, op in ready:
        if after := step(system, state, agent, op):
            yield after
    for copy in state.flying:
        landed = state._replace(flying=state.flying - {copy})
        yield signal(system, landed, copy[1].mbarrier, 0, -copy[1].number)


@cache
def fault_of(system: System) -> str:
    """What goes wrong in some interleaving; "" if nothing does in any."""
    empty: frozenset = frozenset()
    mbarriers = frozenset((name, count, 0, 0) for name, count in system.counts)
    start = State((0,) * len(system.agents), mbarriers, *[empty] * 7)
    seen, stack, lesser = {start}, [start], ""
    ends = tuple(len(agent.ops) for agent in system.agents)
    while stack:
        state = stack.pop()
        try:
            following = list(successors(system, state))
        except Fault as fault:
            if str(fault) not in UNDEFINED:
                return str(fault)
            lesser = str(fault)
            continue
        if not following and state.places != ends:
            return "deadlock"
        stack += [each for each in following if each not in seen]
        seen.update(following)
    return lesser


# Wrong, but neither a race nor a deadlock.
UNDEFINED = ("unwritten", "too many arrivals", "arrives twice at a barrier")
