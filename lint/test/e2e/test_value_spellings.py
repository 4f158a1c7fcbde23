"""A fault that hinges on a value is caught in every spelling but the known misses, and its fix is clean."""

import sys

from harness import ROOT, ScratchTest

sys.path.insert(0, str(ROOT / "lint/test/oracle"))
from value_spellings import FAMILIES, source_of


class ValueSpellingsTest(ScratchTest):
    def test_each_fault_is_caught_and_each_fix_is_clean(self):
        for name, family in FAMILIES.items():
            with self.subTest(name):
                faults = family.programs(family.fault)
                programs = faults + family.programs(family.fix)
                skipped, source = source_of(programs)
                self.write("a.cu", source)
                findings = self.findings("-j1", f"--enable={family.rule}", "a.cu")
                found = {(programs[each.line - skipped - 1], each.rule) for each in findings}
                missed = [each for each in faults if (each, family.rule) not in found]
                known = [each for each in faults if any(text in each for text in family.misses)]
                self.assertEqual(missed, known)
                self.assertEqual([each for each in found if each[0] not in faults], [])
