"""The tree keeps the shape that docs/architecture.md describes."""

import re
import unittest

from harness import ROOT

# A folder includes only itself and those before it.
LAYERS = [
    "lint/base",
    "lint/ir",
    "lint/cuda",
    "lint/front",
    "lint/solve",
    "lint/analysis",
    "rules",
    "lint/engine",
    "lint/report",
    "lint/lsp",
    "lint/cli",
    "lint/test",
]
FRONT_USERS = {"lint/front", "lint/engine", "lint/test"}


def layer_of(path):
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def fault_of(path, included):
    """What is wrong with an include, spelled with its quotes or brackets; None if nothing."""
    user, name = layer_of(path), included[1:-1]
    if user is None:
        return "its folder is in no layer"
    if name.startswith("clang-c/") and user not in ("lint/front", "lint/test"):
        return "only lint/front uses libclang"
    if name.startswith("z3") and user not in ("lint/solve", "lint/test"):
        return "only lint/solve uses Z3"
    used = layer_of(name)
    if used is None:
        return "write it from the root" if included[0] == '"' else None
    if ".." in name or LAYERS.index(used) > LAYERS.index(user):
        return f"{user} must not include {used}"
    if used == "lint/front" and user not in FRONT_USERS:
        return "only lint/engine calls lint/front"
    return None


class LayoutTest(unittest.TestCase):
    def test_includes_point_one_way(self):
        files = [file for top in ("lint", "rules") for file in (ROOT / top).rglob("*.[ch]")]
        paths = [str(file.relative_to(ROOT)) for file in files]
        includes = [
            (path, included)
            for path in paths
            if not path.startswith("lint/front/headers/")
            for included in re.findall(
                r'^\s*#\s*include\s*([<"].*?[>"])', (ROOT / path).read_text("utf-8"), re.M
            )
        ]
        self.assertIn(("lint/cli/arguments.h", '"lint/engine/engine.h"'), includes)
        faults = [f"{p}: {i}: {fault_of(p, i)}" for p, i in includes if fault_of(p, i)]
        self.assertEqual(faults, [])

    def test_the_check_sees_wrong_includes(self):
        for path, included in [
            ("lint/ir/ir.c", '"lint/engine/engine.h"'),
            ("lint/ir/ir.c", "<lint/engine/engine.h>"),
            ("rules/a.c", '"lint/front/front.h"'),
            ("lint/engine/a.c", "<clang-c/Index.h>"),
            ("lint/engine/a.c", '"../cli/options.h"'),
            ("lint/other/a.c", "<stdio.h>"),
        ]:
            self.assertIsNotNone(fault_of(path, included), (path, included))

    def test_every_rule_page_has_its_rule(self):
        pages = {page.stem for page in ROOT.glob("rules/*.md")}
        self.assertIn("host-pointer", pages)
        self.assertEqual(pages - {rule.stem for rule in ROOT.glob("rules/*.c")}, set())

    def test_links_in_the_manual_lead_somewhere(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("rules/*.md")]
        links = [
            (page, target)
            for page in pages
            for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text("utf-8"))
        ]
        self.assertIn((ROOT / "README.md", "LICENSE"), links)
        broken = [f"{page.name}: {to}" for page, to in links if not (page.parent / to).exists()]
        self.assertEqual(broken, [])
        linked = {page.parent / to for page, to in links if page.name == "README.md"}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - linked, set())
