"""What a new user is told: next steps, warnings and the order of results."""

import os
import subprocess
import unittest

from program import SOURCE, ProgramTest

BARS = f"{SOURCE}/input/data/bars-4pb.csv"
STEEL = f"{SOURCE}/input/data/steel-1.csv"


class Guidance(ProgramTest):
    def test_the_steps_that_init_suggests_can_be_pasted(self):
        for example, command, job in [
            ("alumina", "run", "study"),
            ("scaling", "scaling", "scaling"),
            ("abs-comparison", "compare", "study"),
        ]:
            lines = self.sherd("init", "my lab", "--example", example).stdout.splitlines()
            self.assertIn(f" {command} input/{example}.ini", lines[2])
            self.assertIn(f"jobs/submit {job} ", lines[4])
            script = f"{lines[1]} && {lines[2]} --check"
            subprocess.run(script, shell=True, cwd=self.folder, check=True, capture_output=True)

    def test_a_refused_init_leaves_only_the_folders_that_were_there(self):
        (self.folder / "old").mkdir()
        for folder in "old", "old/new/deeper/", "new":
            self.refused("name the test", "init", folder, "--data", STEEL)
        self.refused("--data", "init", "new", "--material", "voce")
        self.assertEqual([os.listdir(self.folder), os.listdir(self.folder / "old")], [["old"], []])

    def test_check_gives_no_estimate_of_another_command(self):
        self.assertEqual(self.answer("scaling", SOURCE / "input/scaling.ini", "--check"), {"valid": True})

    def test_calibrate_takes_a_test_as_fit_does_and_leads_with_the_design_stress(self):
        text = self.sherd("calibrate", "--data", BARS, "--test", "4pb-3010").stdout
        self.assertEqual(text, self.sherd("calibrate", "--data", BARS + "@4pb-3010").stdout)
        self.assertRegex(text, "Failure probability +Design stress")

    def test_a_part_repeats_the_warnings_of_its_calibration(self):
        bars = self.write("bars.csv", "strength\n150\n" + "".join(f"{380 + 2 * i}\n" for i in range(30)))
        self.sherd("calibrate", "--data", bars + "@4pb-3010", "--flaws=volume", "--out=material")
        part = self.write("part.csv", "volume,sxx,syy,szz,sxy,syz,sxz\n1,50,0,0,0,0,0\n2,40,0,0,0,0,0\n")
        options = ["--symmetry=1", "--calibration=material", "--criterion=largest", "--out=out"]
        found = self.answer("component", part, *options)
        self.assertIn("understates", found["note"])
        page = (self.folder / "out/report.html").read_text()
        self.assertIn('class="warning">Warning: bars.csv has outliers', page)
        self.assertIn('class="warning">Warning: the largest principal', page)

    def test_a_page_has_no_empty_columns(self):
        self.sherd("fit", BARS, "--test=4pb-3010", "--out=out")
        page = (self.folder / "out/report.html").read_text()
        self.assertIn("<tr><th>line</th><th>specimen</th><th>strength (MPa)</th><th>failed</th></tr>", page)

    def test_a_study_from_curves_simulates_their_material(self):
        self.sherd("init", "--data", STEEL + "@tension:diameter=10,gauge=50")
        # The file was simulated with 340 MPa; the usual value is 300.
        self.assert_close(self.answer("simulate", "material.ini")["parameters"]["yield"], 340, 0.03)

    def test_a_missing_density_is_warned_of(self):
        self.sherd("init", "--data", STEEL + "@tension:diameter=10,gauge=50")
        study = ["simulate", "material.ini", "--out=out"]
        self.assertIn("--card.density", self.sherd(*study).stderr)
        self.assertNotIn("Warning", self.sherd(*study, "--card.density=2700").stderr)


if __name__ == "__main__":
    unittest.main()
