import os
import subprocess
import unittest
from pathlib import Path

from program import SHERD, SMALL, SOURCE, ProgramTest


class Install(ProgramTest):
    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_a_moved_installation_runs_from_its_own_files(self):
        self.output(os.environ.get("CMAKE", "cmake"), "--install", Path(SHERD).parent, "--prefix", "first")
        prefix = (self.folder / "first").rename(self.folder / "Ann's tools").resolve()
        sherd = prefix / "bin/sherd"
        self.assertTrue((prefix / "share/sherd/docs/cluster.md").exists())
        # The checkout has no such marks.
        for name in ("input/alumina.ini", "postprocess/report.html"):
            with open(prefix / "share/sherd" / name, "a") as file:
                file.write("\n# installed copy\n")

        self.output(sherd, "init")
        self.assertIn("installed copy", (self.folder / "input/alumina.ini").read_text())
        self.assertEqual(self.output("bash", "-c", 'source jobs/site.sh; echo -n "$sherd"'), str(sherd))
        self.output(sherd, "run", "input/alumina.ini", "--out", "out", *SMALL)
        self.assertIn("installed copy", (self.folder / "out/report.html").read_text())
        self.output(sherd, "strength", "--test=3pb-16", "--mu=17", "--sigma=3.4", "--xi=0.1", "--stress=fe")

    def test_init_overwrites_nothing(self):
        self.assertEqual(self.answer("init", "lab")["kept"], [])
        self.write("lab/jobs/site.sh", "mine")
        self.write("lab/input/alumina.ini", "mine")
        before = self.contents("lab")
        self.assertEqual(self.answer("init", "lab")["written"], [])
        self.assertEqual(self.contents("lab"), before)
        added = self.answer("init", "lab", "--example", "alumina-paper")["written"]
        self.assertEqual(added, ["input/alumina-paper.ini"])
        self.assertIn("Wrote 1 file in lab, and kept", self.sherd("init", "lab", "--example", "abs").stdout)

    def test_every_example_is_valid_where_init_puts_it(self):
        for study in SOURCE.glob("input/*.ini"):
            self.sherd("run", self.answer("init", study.stem, "--example", study.stem)["study"], "--check")

    def test_init_refuses_mistakes(self):
        self.refused("alumina-paper", "init", "lab", "--example", "granite")
        self.assertFalse((self.folder / "lab").exists())
        self.refused("taken", "init", self.write("taken", ""))


if __name__ == "__main__":
    unittest.main()
