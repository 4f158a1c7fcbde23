"""What a thread does to the two global arrays, `in` and `out`, at one point."""

from dataclasses import dataclass
from typing import NamedTuple

from program import Dice, Line, guarded, lines, nested
from shape import Shape


@dataclass
class Array:
    name: str
    layout: str  # how the kernel finds a row
    is_pitched: bool  # how the host allocates it
    spread: int  # elements for each x

    def element(self, point: list[str]) -> str:
        x, *rest = (c if c.isalnum() else f"({c})" for c in point)
        if not rest:
            return f"`{self.name}[{point[0]}]`"
        row = rest[0] if len(rest) == 1 else f"({rest[1]} * ny + {rest[0]})"
        pitch = f"{self.name}_pitch"
        if self.layout == "bytes":
            return f"`((Cell *)((char *){self.name} + {row} * {pitch}))[{point[0]}]`"
        step = {
            "dense": "nx" if self.spread == 1 else f"nx * {self.spread}",
            "elements": f"({pitch} / sizeof(Cell))",
            "unscaled": pitch,
        }[self.layout]
        if self.layout == "elements":
            return f"`*({self.name} + {row} * {step} + {x})`"
        return f"`{self.name}[{row} * {step} + {x}]`"


def make_array(dice: Dice, shape: Shape, name: str) -> Array:
    if len(shape.extents) > 1 and dice.chance(0.25):
        right = dice.choice(["bytes", "elements"])
        return Array(name, dice.slip(right, "dense", "unscaled", odds=0.2), True, 1)
    return Array(name, "dense", False, dice.choice([1, 1, 1, 2]))


class Place(NamedTuple):
    element: str
    conditions: list[str]


def moved(dice: Dice, a: str, is_private: bool) -> tuple[str, str]:
    """A coordinate made from axis `a`, and the guard that it needs."""
    n, by = f"n{a}", dice.randint(1, 3)
    one_to_one = [
        (f"{n} - 1 - {a}", ""),
        (f"({a} + {by}) % {n}", ""),
        (f"{a} + {by}", f"{a} + {by} < {n}"),
        (f"{a} - {by}", f"{a} >= {by}"),
        (f"{a} ^ 1", f"({a} ^ 1) < {n}"),
        (f"{a} / 2", f"{a} % 2 == 0"),
        (f"{a} * 2", f"{a} * 2 < {n}"),
        ("0", f"{a} == 0"),
    ]
    many_to_one = [
        (f"{a} / {by + 1}", ""),
        (f"{a} % {by + 1}", ""),
        (f"{a} & ~1", ""),
        (f"{a} >> 1", ""),
        (f"{a} > 0 ? {a} - 1 : 0", ""),
        (f"({a} + {n} - 1) % {n}", ""),
    ]
    wrong = [(f"{n} - {a}", ""), (f"({a} - 1) % {n}", "")]
    usual = dice.choice(one_to_one if is_private else one_to_one + many_to_one)
    coordinate, guard = dice.slip(usual, *many_to_one, *wrong, odds=0.08)
    return coordinate, dice.slip(guard, "", odds=0.1)


def make_place(dice: Dice, shape: Shape, array: Array, is_private: bool) -> Place:
    point, guard = list(shape.axes), ""
    if dice.chance(0.55):
        axis = dice.randrange(len(point))
        point[axis], guard = moved(dice, point[axis], is_private)
    if array.spread > 1:
        point[0] = f"({point[0]}) * 2 + {dice.slip(dice.randint(0, 1), 2)}"
    return Place(array.element(point), [guard] if guard else [])


def reading(dice: Dice, shape: Shape, array: Array) -> list[Line]:
    if array.spread == 1 and dice.chance(0.2):
        last = dice.slip("k < nx", "k <= nx", odds=0.1)
        element = array.element(["k", *shape.axes[1:]])
        loop = f"for (int k = {dice.choice(['0', 'x'])}; {last}; k += {dice.randint(1, 5)})"
        return nested(loop, lines(f"sum = sum * 31 + {element};"))
    place = make_place(dice, shape, array, is_private=False)
    return guarded(place.conditions, lines(f"sum = sum * 31 + {place.element};"))


def writing(dice: Dice, shape: Shape, source: Array, target: Array) -> list[Line]:
    kind = dice.choice(["sum", "sum", "update", "update", "atomic", "plain", "copy"])
    is_private = kind != "atomic" and not (kind == "plain" and dice.chance(0.5))
    place = make_place(dice, shape, target, is_private)
    if kind == "copy":
        origin = make_place(dice, shape, source, is_private=False)
        statement = f"{place.element} = {origin.element};"
        return guarded(place.conditions + origin.conditions, lines(statement))
    plain = dice.choice(["7", "7", "nx", "x", "blockIdx.x"])
    statement = {
        "sum": f"{place.element} = sum;",
        "update": f"{place.element} += sum;",
        "atomic": f"atomicAdd(&{place.element}, (Cell)sum);",
        "plain": f"{place.element} = {plain};",
    }[kind]
    return guarded(place.conditions, lines(statement))


def point_work(dice: Dice, shape: Shape, source: Array, target: Array) -> list[Line]:
    body: list[Line] = []
    for _ in range(dice.randint(1, 2)):
        body += reading(dice, shape, dice.slip(source, target, odds=0.06))
    if dice.chance(0.15):
        even = writing(dice, shape, source, target)
        odd = writing(dice, shape, source, target)
        return body + nested("if (x % 2 == 0)", even) + nested("else", odd)
    return body + writing(dice, shape, source, target)
