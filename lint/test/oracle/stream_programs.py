"""Random host programs of several launches, copies, streams, events and devices."""

import random

from stream_truth import Buffer, Step, Stream, Touch, races

CELLS = 128
KERNELS = """\
#include <stdlib.h>
__global__ void fill(int *v, int x) { v[threadIdx.x] = x; }
__global__ void add(int *v, int x) { v[threadIdx.x] += x; }
__global__ void map(int *to, const int *from, int x) { to[threadIdx.x] = from[threadIdx.x] * x; }
void keep(int *);
"""
ALLOCATIONS = {
    "device": "cudaMalloc(&{0}, 512);",
    "managed": "cudaMallocManaged(&{0}, 512);",
    "pinned": "cudaMallocHost(&{0}, 512);",
    "pool": "cudaMallocAsync(&{0}, 512, 0);",
    "pageable": "{0} = (int *)malloc(512);",
    "registered": "{0} = (int *)malloc(512); cudaHostRegister({0}, 512, 0);",
}
IDLE_CALLS = [
    "cudaGetLastError();",
    "cudaMemGetInfo(&left, &total);",
    "cudaGetDeviceCount(&count);",
    "cudaFree(0);",
]
ON_DEVICE = ("device", "managed", "pinned", "pool")


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = pick = random.Random(seed)
        self.devices = 2 if pick.random() < 0.2 else 1
        self.device = 0
        self.value = 1
        self.steps = [Step(f"int program{seed}() {{ int sum = 0, count; size_t left, total;")]
        self.steps.append(Step("cudaSetDevice(0);"))
        # Another device's own memory would be a fault of another kind.
        kinds = list(ALLOCATIONS) if self.devices == 1 else ["managed", "pinned"]
        chosen = [pick.choice([kind for kind in kinds if kind in ON_DEVICE])]
        chosen += pick.choices(kinds, k=pick.randint(1, 3))
        self.buffers = [Buffer(f"b{i}", kind) for i, kind in enumerate(chosen)]
        for name, kind in self.buffers:
            clear = f"cudaMemset({name}, 0, 512);" if kind in ("device", "pool") else ""
            self.steps.append(Step(f"int *{name}; {ALLOCATIONS[kind].format(name)} {clear}"))
        self.steps.append(Step("cudaDeviceSynchronize();"))
        self.streams: list[Stream] = []
        self.events: dict[int, list[str]] = {}
        for device in range(self.devices):
            self.set_up(device)

    def set_up(self, device: int) -> None:
        self.select(device)
        self.streams.append(Stream("0", "legacy", device))
        if self.random.random() < 0.2:
            self.streams.append(Stream("cudaStreamPerThread", "per-thread", device))
        for number in range(self.random.randint(1, 3)):
            name, flag = f"s{device}{number}", self.random.randint(0, 1)
            self.streams.append(Stream(name, ("blocking", "non-blocking")[flag], device))
            self.steps.append(Step(f"cudaStream_t {name}; cudaStreamCreateWithFlags(&{name}, {flag});"))
        self.events[device] = [f"e{device}{number}" for number in range(2)]
        for name in self.events[device]:
            self.steps.append(Step(f"cudaEvent_t {name}; cudaEventCreate(&{name});"))

    def select(self, device: int) -> None:
        if device != self.device:
            self.steps.append(Step(f"cudaSetDevice({device});"))
        self.device = device

    def part(self, buffer: Buffer, cells: int, writes: bool) -> tuple[str, Touch]:
        first = self.random.randrange(0, CELLS - cells + 1, 32)
        return f"{buffer.name} + {first}", Touch(buffer, first, first + cells, writes)

    def launch(self, stream: Stream, cells: int) -> Step:
        reachable = [buffer for buffer in self.buffers if buffer.kind in ON_DEVICE]
        target = self.random.choice(reachable)
        to, write = self.part(target, cells, True)
        shape = f"<<<1, {cells}, 0, {stream.name}>>>"
        others = [buffer for buffer in reachable if buffer != target]
        if others and self.random.random() < 0.5:
            source, read = self.part(self.random.choice(others), cells, False)
            text = f"map{shape}({to}, {source}, {self.value});"
            return Step(text, "launch", stream, touches=(read, write))
        kernel = self.random.choice(["fill", "add"])
        return Step(f"{kernel}{shape}({to}, {self.value});", "launch", stream, touches=(write,))

    def transfer(self, stream: Stream, cells: int) -> Step:
        is_async = stream.kind != "legacy" or self.random.random() < 0.3
        form, tail = ("Async", f", {stream.name}") if is_async else ("", "")
        kind = "async transfer" if is_async else "transfer"
        target, origin = self.random.sample(self.buffers, 2)
        to, write = self.part(target, cells, True)
        if target.kind in ON_DEVICE and self.random.random() < 0.3:
            text = f"cudaMemset{form}({to}, {self.value}, {cells * 4}{tail});"
            return Step(text, kind, stream, touches=(write,))
        source, read = self.part(origin, cells, False)
        text = f"cudaMemcpy{form}({to}, {source}, {cells * 4}, cudaMemcpyDefault{tail});"
        return Step(text, kind, stream, touches=(read, write))

    def work(self) -> Step:
        self.value += 1
        stream, cells = self.random.choice(self.streams), self.random.choice([32, 64, 128])
        visible = [buffer for buffer in self.buffers if buffer.kind not in ("device", "pool")]
        roll = self.random.random()
        if roll < 0.25 and visible:
            buffer, at, writes = self.random.choice(visible), self.random.randrange(CELLS), roll < 0.08
            text = f"{buffer.name}[{at}] = 1;" if writes else f"sum += {buffer.name}[{at}];"
            return Step(text, "host", touches=(Touch(buffer, at, at + 1, writes),))
        return (self.launch if roll < 0.65 else self.transfer)(stream, cells)

    def add(self, step: Step) -> None:
        if step.stream:
            self.select(step.stream.device)
        self.steps.append(step)

    def order(self, earlier: Stream, later: Stream | None) -> None:
        """One of the ways to wait for a stream. Now and then it slips."""
        pick = self.random
        if pick.random() < 0.12:
            earlier = pick.choice(self.streams)
        event, roll = pick.choice(self.events[earlier.device]), pick.random()
        record = Step(f"cudaEventRecord({event}, {earlier.name});", "record", earlier, event)
        if roll < 0.15:
            self.select(earlier.device)
            self.add(Step("cudaDeviceSynchronize();", "device sync", device=self.device))
        elif roll < 0.35:
            self.add(Step(f"cudaStreamSynchronize({earlier.name});", "stream sync", earlier))
        elif roll < 0.42:
            self.add(Step(pick.choice(IDLE_CALLS)))
        else:
            self.add(record)
            if pick.random() < 0.08:
                other = pick.choice([s for s in self.streams if s.device == earlier.device])
                self.add(Step(f"cudaEventRecord({event}, {other.name});", "record", other, event))
            if later and roll > 0.55:
                self.add(Step(f"cudaStreamWaitEvent({later.name}, {event});", "wait", later, event))
            else:
                self.add(Step(f"cudaEventSynchronize({event});", "event sync", event=event))


def generate(seed: int) -> list[Step]:
    """Waits are put where work would race, but not always, and not always rightly."""
    writer = Writer(seed)
    for _ in range(writer.random.randint(3, 9)):
        step = writer.work()
        found = races([*writer.steps, step], is_lenient=True)
        rivals = {writer.steps[race.earlier].stream for race in found if race.later == len(writer.steps)}
        for rival in sorted(filter(None, rivals)):
            if writer.random.random() < 0.85:
                writer.order(rival, step.stream)
        writer.add(step)
    keeps = " ".join(f"keep({buffer.name});" for buffer in writer.buffers)
    return [*writer.steps, Step(f"{keeps} return sum; }}")]
