"""Settings, comments and baselines of earlier releases mean what they meant.

Each folder of testdata/stored is named for the commit whose build wrote its known.json, and passed
each file of its judged/ as clean.
"""

import json
import shutil

from harness import NO_TOOLKIT, ROOT, ScratchTest


class StoredFiles:
    commit = ""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "testdata/stored" / self.commit, self.folder, dirs_exist_ok=True)
        self.baseline = json.loads((self.folder / "known.json").read_text())

    def places(self, *arguments):
        return {(each.path, each.rule) for each in self.findings(*arguments, env=NO_TOOLKIT)}

    def test_the_baseline_hides_what_it_hid(self):
        self.assertEqual(self.places("--baseline=known.json", "known"), set())

    def test_the_settings_give_the_findings_that_they_gave(self):
        recorded = {(entry["file"], entry["rule"]) for entry in self.baseline["findings"]}
        self.assertIn(("known/settings.cu", "host-pointer"), recorded)
        shutil.rmtree(self.folder / "judged")
        shown = self.places(".")
        self.assertLessEqual(shown, recorded)  # which also has what follows from another finding
        self.assertEqual({path for path, _ in shown}, {path for path, _ in recorded})

    def test_comments_at_a_finding_or_at_any_of_its_notes_hide_it(self):
        for path in sorted(self.folder.glob("judged/*")):
            with self.subTest(path.name):
                self.assertEqual(self.places(path), set())

    def test_a_finding_that_has_moved_or_has_other_notes_stays_hidden(self):
        entry = next(
            each for each in self.baseline["findings"] if each["file"] == "known/settings.cu"
        )
        other = "__shared__floats[COUNT];"
        known = entry["related"]
        more = [
            *known[1:],
            known[-1],
            other if isinstance(known[0], str) else {**known[0], "code": other},
        ]
        for change in {"related": more}, {"code": "s[threadIdx.x]=p[threadIdx.x];"}:
            self.write(
                "known.json", json.dumps({**self.baseline, "findings": [{**entry, **change}]})
            )
            self.assertEqual(
                self.places("--baseline=known.json", "known/settings.cu"), set(), change
            )

    def test_a_new_fault_is_shown(self):
        path = self.folder / "known/settings.cu"
        path.write_text(path.read_text() + "__global__ void add(int *p) { p[0] = blockIdx.x; }\n")
        self.assertEqual(
            self.places("--baseline=known.json", "known"),
            {("known/settings.cu", "cross-block-race")},
        )


class FirstRelease(StoredFiles, ScratchTest):
    commit = "62e9766"


class SecondRelease(StoredFiles, ScratchTest):
    commit = "f9730d5"
