"""A generated program: lines of source that can be built for the GPU or for the CPU.

Every memory access is written between backticks. They are dropped for cudalint, and become a
recording proxy for the CPU. A line's place in the program is its *site*, the same in every style.
"""

import random
import re
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

T = TypeVar("T")
HEADERS = ["#include <stdlib.h>", "#include <cuda/atomic>", "#include <cuda_pipeline.h>"]


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def slip(self, right: T, *wrong: T, odds: float = 0.04) -> T:
        """Usually the right choice. Whether a wrong one does harm is for the CPU run to say."""
        return self.choice(wrong) if self.chance(odds) else right


class Line(NamedTuple):
    text: str
    on_cpu: str | None = None  # where the CPU needs other text


def lines(*texts: str) -> list[Line]:
    return [Line(text) for text in texts]


def nested(head: str, body: list[Line]) -> list[Line]:
    indented = [Line(line.text and "    " + line.text, line.on_cpu) for line in body]
    return [Line(f"{head} {{".lstrip()), *indented, Line("}")]


def guarded(conditions: list[str], body: list[Line]) -> list[Line]:
    return nested(f"if ({' && '.join(conditions)})", body) if conditions else body


@dataclass
class Program:
    seed: int
    declarations: list[Line]
    kernel: list[Line]  # its first line is the signature
    host: list[Line]  # ends with `run(input, size)`
    sizes: range  # the values of `size` that reach the launch
    block_width: int

    @property
    def listing(self) -> list[Line]:
        return self.declarations + self.kernel + self.host

    def for_cpu(self) -> str:
        text = "\n".join(line.text if line.on_cpu is None else line.on_cpu for line in self.listing)
        text = re.sub(r"`(.*?)`", r"cpu::at(&(\1), __LINE__)", text)
        launch = r"cpu::launch(__LINE__, [&] { kernel\2; }, \1);"
        text = re.sub(r"kernel<<<(.*)>>>(.*);", launch, text)
        entry = f"{self.seed}, run, {self.sizes.start}, {self.sizes.stop}"
        return f"namespace p{self.seed} {{\n#line 0\n{text}\ncpu::Program entry({entry});\n}}\n"
