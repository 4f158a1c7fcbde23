"""The tree keeps the shape that docs/internals/architecture.md describes."""

import collections
import re
import subprocess
import unittest

from harness import CUDALINT, ROOT

# A folder includes only itself and those before it.
LAYERS = [
    "lint/base",
    "lint/ir",
    "lint/cuda",
    "lint/front/flags",
    "lint/front/scan",
    "lint/front/clang",
    "lint/front/cache",
    "lint/front/compat",
    "lint/front/parse",
    "lint/front/lower",
    "lint/front",
    "lint/solve",
    "lint/analysis/memory",
    "lint/analysis/eval",
    "lint/analysis/models",
    "lint/analysis/kernel",
    "lint/analysis/schedule",
    "lint/analysis/host",
    "lint/analysis/driver",
    "rules",
    "lint/engine/config",
    "lint/engine/inputs",
    "lint/engine/link",
    "lint/engine/workers",
    "lint/engine/results",
    "lint/engine",
    "lint/report",
    "lint/lsp",
    "lint/cli",
    "lint/test",
]
FRONT_USERS = ("lint/front", "lint/engine", "lint/test")


def layer_of(path):
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def product_sources():
    files = [file for top in ("lint", "rules") for file in (ROOT / top).rglob("*.c")]
    return [file for file in files if ROOT / "lint/test" not in file.parents]


def fault_of(path, included):
    """What is wrong with an include, spelled with its quotes or brackets; None if nothing."""
    user, name = layer_of(path), included[1:-1]
    if user is None:
        return "its folder is in no layer"
    if name.startswith("clang-c/") and not user.startswith(("lint/front", "lint/test")):
        return "only lint/front uses libclang"
    if name.startswith("z3") and user not in ("lint/solve", "lint/test"):
        return "only lint/solve uses Z3"
    used = layer_of(name)
    if used is None:
        return "write it from the root" if included[0] == '"' else None
    if ".." in name or LAYERS.index(used) > LAYERS.index(user):
        return f"{user} must not include {used}"
    if used.startswith("lint/front") and not user.startswith(FRONT_USERS):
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

    def test_calls_point_one_way(self):
        """A header may declare what a later folder defines, so this reads the object files."""
        objects = CUDALINT.parent / "objects"
        paths = [str(file.relative_to(ROOT)) for file in product_sources()]
        names = [path[:-1] + "o" for path in paths if (objects / (path[:-1] + "o")).exists()]
        listing = subprocess.run(
            ["nm", "-gAP", *names], cwd=objects, capture_output=True, text=True, check=True
        ).stdout
        symbols = re.findall(r"^(\S+): (\S+) (\w)", listing, re.M)
        homes = {name: path for path, name, kind in symbols if kind != "U"}
        self.assertEqual(layer_of(homes["evaluate"]), "lint/analysis/eval")
        faults = [
            f"{path} uses {name} of {homes[name]}"
            for path, name, kind in symbols
            if kind == "U" and name in homes and fault_of(path, f'"{homes[name]}"')
        ]
        self.assertEqual(faults, [])

    def test_no_two_sources_share_a_name(self):
        names = collections.Counter(file.name for file in product_sources())
        self.assertEqual([name for name, count in names.items() if count > 1], [])

    def test_the_manual_lists_the_layers_in_order(self):
        page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
        listed = re.findall(r"^\| `([\w/]+)/` \|", page, re.M)
        self.assertEqual([folder for folder in listed if folder in LAYERS], LAYERS)

    def test_the_check_sees_wrong_includes(self):
        for path, included in [
            ("lint/ir/ir.c", '"lint/engine/engine.h"'),
            ("lint/ir/ir.c", "<lint/engine/engine.h>"),
            ("rules/a.c", '"lint/front/front.h"'),
            ("lint/engine/a.c", "<clang-c/Index.h>"),
            ("lint/engine/a.c", '"../cli/options.h"'),
            ("lint/other/a.c", "<stdio.h>"),
            ("lint/analysis/a.c", "<stdio.h>"),
            ("lint/analysis/eval/a.c", '"lint/analysis/models/models.h"'),
        ]:
            self.assertIsNotNone(fault_of(path, included), (path, included))

    def test_every_rule_page_has_its_rule(self):
        pages = {page.stem for page in ROOT.glob("rules/*.md")}
        self.assertIn("host-pointer", pages)
        self.assertEqual(pages - {rule.stem for rule in ROOT.glob("rules/*.c")}, set())

    def test_links_to_sections_name_a_heading(self):
        def anchors(page):
            headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
            return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

        pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("rules/*.md")]
        broken = [
            f"{page.name}: {to}#{anchor}"
            for page in pages
            for to, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8"))
            if anchor not in anchors(page.parent / to if to else page)
        ]
        self.assertEqual(broken, [])

    def test_links_in_the_manual_lead_somewhere(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("rules/*.md")]
        links = [
            (page, target)
            for page in pages
            for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text("utf-8"))
        ]
        self.assertIn((ROOT / "README.md", "LICENSE"), links)
        broken = [f"{page.name}: {to}" for page, to in links if not (page.parent / to).exists()]
        self.assertEqual(broken, [])
        linked = {page.parent / to for page, to in links if page.name == "README.md"}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - linked, set())
