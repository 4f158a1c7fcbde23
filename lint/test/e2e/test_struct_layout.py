"""The offsets that cudalint gives the members of template instances are the compiler's."""

import random
import re
import subprocess

from harness import ScratchTest

TEMPLATES = """\
#include <cstdio>
template <int N> struct Empty {};
template <int N, class T> struct Leaf { T value; };
template <int N, class T> using Slot = Leaf<N, T>;
template <class... B> struct All : B... {};
template <class B, class T> struct Tail : B { T tail; Tail() {} };
template <class B> struct Dynamic : B { virtual ~Dynamic() {} };
template <class B> struct Identity { using type = B; };
template <class B> struct Through : Identity<B>::type { char own; };
"""


def random_type(rng: random.Random, leaves: list[str], depth: int) -> str:
    shape = rng.choice(
        ["leaf", "empty"] if depth == 0 else ["all", "all", "tail", "dynamic", "through"]
    )
    scalar = rng.choice(["char", "short", "int", "double"])
    if shape == "empty":
        return f"Empty<{rng.randrange(10**6)}>"
    if shape == "leaf":
        leaves.append(f"Slot<{len(leaves)}, {scalar}>")
        return leaves[-1]
    parts = [random_type(rng, leaves, depth - 1) for _ in range(3 if shape == "all" else 1)]
    if shape == "tail":
        parts.append(scalar)
    return f"{shape.capitalize()}<{', '.join(parts)}>"


class StructLayout(ScratchTest):
    def test_offsets_of_bases_are_those_of_gcc(self):
        rng = random.Random(1)
        functions, prints = [], []
        for _ in range(40):
            leaves = []
            whole = random_type(rng, leaves, 3)
            for leaf in leaves:
                name = f"f{len(functions)}"
                functions.append(f"void *{name}({whole} &x) {{ {leaf} &part = x; return &part; }}")
                prints.append(
                    f'{{ {whole} x; printf("%d\\n", int((char *){name}(x) - (char *)&x)); }}'
                )
        self.write("a.cu", TEMPLATES + "\n".join(functions))
        self.write("main.cpp", '#include "a.cu"\nint main() {' + "\n".join(prints) + "}")
        subprocess.run(["g++", "-w", "main.cpp"], cwd=self.folder, check=True)
        real = [int(word) for word in subprocess.check_output([self.folder / "a.out"]).split()]
        bindings = re.findall(r"^  part = (.*)", self.cudalint("--dump-ir", "a.cu").stdout, re.M)
        self.assertGreater(len(set(real)), 10)
        self.assertEqual([sum(map(int, re.findall(r"@(\d+)", each))) for each in bindings], real)
