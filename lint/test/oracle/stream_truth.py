"""The order of a host program's work, as a graph built from the runtime's documents.

The edges are those of "API synchronization behavior", "Stream synchronization behavior" and each
function's entry. Some are only allowed ("might be synchronous"), so the graph is built twice: with
the promised edges, and with the allowed ones too.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Buffer(NamedTuple):
    name: str
    kind: str  # device, managed, pinned, registered, pageable or pool


class Stream(NamedTuple):
    name: str
    kind: str  # legacy, per-thread, blocking or non-blocking
    device: int


class Touch(NamedTuple):
    buffer: Buffer
    first: int
    end: int
    writes: bool


@dataclass(frozen=True)
class Step:
    """One line of a program."""

    text: str
    kind: str = "nothing"
    stream: Stream | None = None
    event: str | None = None
    touches: tuple[Touch, ...] = ()
    device: int = 0


class Race(NamedTuple):
    earlier: int
    later: int
    buffer: str


HOST_KINDS = ("pinned", "registered", "pageable")


class Graph:
    """Each moment is the set of steps that have finished by then, as bits."""

    def __init__(self, is_lenient: bool) -> None:
        self.is_lenient = is_lenient
        self.host = 0
        self.streams: dict[Stream, int] = {}
        self.events: dict[str, int] = {}
        self.touches: list[tuple[int, Touch]] = []
        self.races: set[Race] = set()

    def start(self, stream: Stream) -> int:
        """What an action waits for: the host so far, its stream, and the legacy stream's rule."""
        moment = self.host
        for other, done in self.streams.items():
            kinds = {stream.kind, other.kind}
            is_tied = "legacy" in kinds and "non-blocking" not in kinds
            if other == stream or (is_tied and other.device == stream.device):
                moment |= done
        return moment

    def touch(self, index: int, moment: int, touches: tuple[Touch, ...]) -> None:
        for earlier, old in self.touches:
            for new in touches:
                meet = old.buffer == new.buffer and old.first < new.end and new.first < old.end
                if meet and (old.writes or new.writes) and not moment >> earlier & 1:
                    self.races.add(Race(earlier, index, new.buffer.name))
        self.touches += [(index, touch) for touch in touches]

    def waits(self, step: Step) -> str:
        """Whether a copy or a fill returns when it is `done`, once `staged`, or at once."""
        target = step.touches[-1].buffer.kind
        source = step.touches[0].buffer.kind if len(step.touches) == 2 else None
        if source in HOST_KINDS and target in HOST_KINDS:
            return "done"
        if step.kind == "async transfer":
            if target == "pageable":
                return "done" if self.is_lenient else "either"
            return "staged" if source == "pageable" and self.is_lenient else "at once"
        if target in HOST_KINDS or source in ("pinned", "registered"):
            return "done"
        if "managed" in (source, target) and (self.is_lenient or source is None):
            return "done"
        return "staged" if source == "pageable" else "at once"

    def queue(self, index: int, step: Step, stream: Stream) -> None:
        moment = self.start(stream)
        wait = self.waits(step) if step.kind.endswith("transfer") else "at once"
        # The runtime has taken a pageable source by the time it returns.
        kept = tuple(t for t in step.touches if t.buffer.kind != "pageable" or t.writes)
        self.touch(index, moment, kept)
        self.streams[stream] = moment | 1 << index
        if wait == "done":
            self.host = self.streams[stream]
        elif wait == "staged":
            self.host = moment

    def follow(self, index: int, step: Step) -> None:
        if step.kind == "host":
            self.touch(index, self.host, step.touches)
            self.host |= 1 << index
        elif step.kind == "device sync" or (step.kind == "free" and self.is_lenient):
            for stream, done in self.streams.items():
                self.host |= done if stream.device == step.device or step.kind == "free" else 0
        elif step.kind == "event sync":
            self.host |= self.events.get(step.event or "", 0)
        elif step.stream is None:
            return
        elif step.kind == "stream sync":
            own = self.streams.get(step.stream, 0)
            self.host |= self.start(step.stream) if self.is_lenient else own
        elif step.kind == "record":
            self.events[step.event or ""] = self.streams[step.stream] = self.start(step.stream)
        elif step.kind == "wait":
            self.streams[step.stream] = self.start(step.stream) | self.events.get(step.event or "", 0)
        else:
            self.queue(index, step, step.stream)


def races(steps: list[Step], is_lenient: bool) -> set[Race]:
    graph = Graph(is_lenient)
    for index, step in enumerate(steps):
        graph.follow(index, step)
    return graph.races
