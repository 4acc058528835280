import signal
import subprocess
import time
import unittest

import h5py
import numpy as np

from program import SHARED, SOURCE, ProgramTest, command_line, digest, needs_shared

ABS = SOURCE / "input" / "abs.ini"
STEEL = """[study]
model = plasticity
[plasticity]
material = voce
tests = tension
[specimens]
tension = diameter=10, gauge=50, length=60, travel=5
[curves]
spacing = fine-start
"""


def table(header, *columns):
    return header + "\n" + "".join(",".join(f"{each:.9g}" for each in row) + "\n" for row in zip(*columns))


class MeasuredCurves(ProgramTest):
    x = np.linspace(0, 4, 401)
    y = np.minimum(1000 * x, 900 + 100 * x)

    def read(self, header, x, y, *options):
        return self.answer("curve", self.write("curve.csv", table(header, x, y)), *options)

    def test_units_and_signs_give_the_same_curve(self):
        for header, x, y in [
            ("Displacement (mm),Force (N)", self.x, self.y),
            ("Weg [m],Kraft [kN]", -self.x / 1000, -self.y / 1000),
            ("extension (in),LOAD (lbf)", self.x / 25.4, self.y / 4.4482216152605),
        ]:
            curve = self.read(header, x, y)
            np.testing.assert_allclose(curve["x"], self.x, atol=1e-6)
            np.testing.assert_allclose(curve["y"], self.y, atol=1e-3)
            self.assertFalse(curve["broke"])

    def test_strains_that_could_be_per_cent_need_a_unit(self):
        for x, options in (self.x / 200, []), (self.x / 2, ["--x-unit=%"]):
            self.assertAlmostEqual(self.read("strain,stress (MPa)", x, self.y, *options)["end"], 0.02)
        self.refused("could be per cent", "curve", "curve.csv")

    def test_slack_and_compliance_come_out(self):
        x = np.concatenate([np.linspace(0, 0.29, 30), 0.3 + self.x + 2e-4 * self.y])
        y = np.concatenate([np.zeros(30), self.y])
        curve = self.read("travel (mm),load (N)", x, y, "--slack=auto", "--compliance=2e-4")
        np.testing.assert_allclose(np.interp(self.x[20:], curve["x"], curve["y"]), self.y[20:], atol=1e-2)

    def test_a_failure_may_leave_some_load(self):
        x = np.concatenate([self.x, 4 + 0.01 * np.arange(1, 101)])
        for tail in 650 - np.arange(100), 400 - 4 * np.arange(100), np.append(-1500, np.zeros(99)):
            curve = self.read("travel (mm),load (N)", x, np.concatenate([self.y, tail]))
            self.assertEqual((curve["broke"], curve["end"], curve["peak"]), (True, 4, 1300))

    def test_a_dropout_is_no_failure(self):
        y = np.minimum(1000 * self.x, 1050 - 50 * self.x)
        y[200] = 0
        curve = self.read("travel (mm),load (N)", self.x, y)
        self.assertEqual((curve["broke"], curve["end"]), (False, 4))

    def test_a_curve_ends_where_its_extensometer_was_taken_off(self):
        curve = self.read("extension (mm),load (N)", np.minimum(self.x, 2), np.append(self.y[:-1], 0))
        self.assertEqual((curve["broke"], curve["end"], curve["peak"]), (False, 2, 1100))

    def test_a_position_that_was_not_zeroed_is_refused(self):
        for x in 5 + self.x, 120 - self.x:
            curve = self.read("position (mm),load (N)", x, self.y, "--slack=auto")
            self.assertAlmostEqual(curve["end"], 4)
            self.refused("from zero with no load", "curve", "curve.csv")

    def test_too_large_a_compliance_is_refused(self):
        self.write("curve.csv", table("travel (mm),load (N)", self.x, self.y))
        self.refused("more than machine and specimen", "curve", "curve.csv", "--compliance=2e-3")

    def test_ringing_after_failure_is_cut_off(self):
        x = np.concatenate([self.x, 4 + 0.01 * np.arange(1, 40)])
        y = np.concatenate([self.y, 100 * np.sin(np.arange(39))])
        curve = self.read("travel (mm),load (N)", x, y)
        self.assertTrue(curve["broke"])
        self.assertAlmostEqual(curve["end"], 4)

    def test_a_pause_is_left_out(self):
        x = np.insert(self.x, 200, [1.99, 1.9, 1.95])
        curve = self.read("travel (mm),load (N)", x, np.insert(self.y, 200, [1050, 950, 1000]))
        np.testing.assert_allclose(curve["y"], self.y)

    def test_true_values_are_refused_however_they_are_named(self):
        for header in [
            "True strain (%),True stress (MPa)",
            "Strain (true) (%),Stress (true) (MPa)",
            "epsTrue (%),sigTrue (MPa)",
            "Log strain (%),Cauchy stress (MPa)",
            "Plastic strain (%),Stress (MPa)",
        ]:
            self.write("curve.csv", table(header, self.x, self.y))
            for options in [], ["--x=1", "--y=2"]:
                self.refused("true or plastic values", "curve", "curve.csv", *options)

    def test_the_travel_is_not_taken_from_another_channel(self):
        for other in "Querdehnung (%)", "Humidity (%)":
            self.write("curve.csv", table(f"{other},Weg (mm),Kraft (N)", self.x / 3, self.x, self.y))
            self.assertEqual(self.answer("curve", "curve.csv")["end"], 4)
        for crosshead in "Crosshead (mm)", "Displacement (mm)", "Tensile strain (Displacement) (%)":
            header = f"{crosshead},Extensometer (mm),Load (N)"
            self.write("curve.csv", table(header, 2 * self.x, self.x, self.y))
            self.refused("'Extensometer' could be the x axis", "curve", "curve.csv")
            self.assertEqual(self.answer("curve", "curve.csv", "--x=extensometer")["end"], 4)

    def test_stacked_specimens_are_not_joined_into_one_curve(self):
        for gain in 0.9, 1.1:
            columns = np.repeat([1, 2], 401), np.tile(self.x, 2), np.append(self.y, gain * self.y)
            self.write("curve.csv", table("specimen,travel (mm),load (N)", *columns))
            self.refused("second test starts at line 403", "curve", "curve.csv")
            self.assert_close(self.answer("curve", "curve.csv:specimen=2")["peak"], gain * 1300, 1e-9)

    def test_options_are_applied_or_refused(self):
        self.write("curve.csv", table("strain (%),stress (MPa)", self.x, self.y))
        self.refused("read as a strain", "curve", "curve.csv", "--slack=0.01")
        ratio = "--measured.punch_poisson=ratio.csv"
        # A record to 0.04 % covers too little of the curve, as its refusal shows.
        for header, options in ("strain (%),ratio", ""), ("strain,ratio", ":x-unit=%"):
            self.write("ratio.csv", table(header, self.x / 100, 0.3 + self.x / 100))
            self.refused("reaches only 0.0004 of", "simulate", ABS, ratio + options)
        self.refused("leave out compliance", "simulate", ABS, ratio + ":compliance=1e-4")

    def test_a_study_does_not_guess_units(self):
        study = self.write("steel.ini", STEEL + "[measured]\ntension = a.csv\n")
        self.write("a.csv", table("displacement,force", self.x, self.y))
        self.refused("states no unit", "simulate", study)
        self.sherd("simulate", study, "--measured.tension=a.csv:x-unit=mm,y-unit=N")

    @needs_shared
    def test_public_files_are_read_unchanged(self):
        instron = self.answer("curve", SHARED / "exports/instron_bluehill_rawdata.csv")
        self.assert_close(instron["peak"], 151.355, 1e-5)
        # The stated 721.2 kN is the machine's peak detector, in a table of its own; the record has 719.35.
        mts = self.answer("curve", SHARED / "exports/mts793_german_decimal_comma.dat")
        self.assert_close(mts["peak"], 719354.74, 1e-7)
        self.assertTrue(mts["broke"])
        for path in (SHARED / "curves/ss304l").glob("cleaned_*"):
            rows = np.genfromtxt(path, delimiter=",", names=True, skip_header=path.suffix == ".csv")
            stress = rows["engineering_stress"]
            self.assert_close(
                self.answer("curve", path, "--y-unit=ksi")["peak"], 6.894757 * stress.max(), 1e-6
            )
        for path in (SHARED / "curves/steel1045").glob("*.csv"):
            force = np.loadtxt(path, delimiter=",", skiprows=1)[:, 2]
            self.assert_close(self.answer("curve", path, "--x-unit=m")["peak"], force.max(), 1e-9)


class Simulating(ProgramTest):
    def test_a_round_bar_follows_its_hardening_law(self):
        curve = self.answer("simulate", self.write("steel.ini", STEEL))["curves"]["tension"]
        strain = np.array(curve["x"]) / 50
        true_stress = np.array(curve["y"]) / (np.pi * 25) * (1 + strain)
        plastic = np.log1p(strain) - true_stress / 200e3
        expected = 300 + 250 * (1 - np.exp(-10 * plastic)) + 600 * plastic
        np.testing.assert_allclose(true_stress[strain > 0.005], expected[strain > 0.005], rtol=0.005)
        self.assert_close(true_stress[3] / strain[3], 200e3, 0.005)

    def test_a_flat_bar_is_not_simulated_as_the_round_one(self):
        study = ["simulate", self.write("steel.ini", STEEL), "--plasticity.tests=tension flat"]
        flat = "--specimens.flat=tension: width=12.5, thickness=2, taper=0"
        self.refused("diameter=0", *study, flat)
        curves = self.answer(*study, flat + ", diameter=0")["curves"]
        self.assert_close(curves["tension"]["peak"] / curves["flat"]["peak"], np.pi, 1e-3)

    def test_init_keeps_what_the_specimen_says(self):
        data = f"--data={SOURCE}/input/data/steel-1.csv"
        self.refused("solid round bar", "init", data + "@tension:diameter=10,thickness=1,gauge=50")
        self.sherd("init", data + "@v3:diameter=10,gauge=50")
        self.assertIn("speed=16.666", (self.folder / "material.ini").read_text())

    def test_every_parameter_shows_in_a_curve(self):
        result = self.answer("simulate", ABS, "--sensitivity", ranks=2)
        self.assertEqual((len(result["curves"]), len(result["sensitivity"])), (12, 18))
        for name, response in result["sensitivity"].items():
            self.assertGreater(max(response["change"], response["failure_change"]), 0.02, name)

    def test_bad_studies_name_their_cause(self):
        self.refused("did you mean punch", "simulate", ABS, "--plasticity.tests=pnuch")
        self.refused("emod", "simulate", ABS, "--parameters.emodd=1 to 2")
        self.refused("thickness", "simulate", ABS, "--specimens.bending=thickness=0")


class Datasets(ProgramTest):
    def test_ranks_and_a_kill_change_no_bit(self):
        study = ["dataset", ABS, "--dataset.samples=60"]
        self.assertEqual(self.answer(*study, "--out", "one")["dataset"]["complete"], 60)
        job = subprocess.Popen(
            command_line([*study, "--out", "two"]), cwd=self.folder, stderr=subprocess.DEVNULL
        )
        while job.poll() is None and not any(
            p.stat().st_size > 1e5 for p in self.folder.glob("two/journals/*")
        ):
            time.sleep(0.001)
        job.kill()
        self.assertEqual(job.wait(), -signal.SIGKILL)
        self.sherd(*study, "--out", "two", ranks=3)
        self.assertEqual(digest(self.folder / "one/dataset.h5"), digest(self.folder / "two/dataset.h5"))

    def test_failed_samples_are_marked_and_never_zero(self):
        study = ["dataset", ABS, "--dataset.samples=40", "--plasticity.tests=compression", "--out", "out"]
        summary = self.answer(*study, "--parameters.bt=-5400 to -3000")["dataset"]
        with h5py.File(self.folder / "out/dataset.h5") as file:
            failed = file["status"][()] != 0
            self.assertTrue(np.isnan(file["outputs"][()][failed]).all())
            self.assertTrue(np.isfinite(file["outputs"][()][~failed]).all())
        self.assertEqual(summary["failed"], {"a yield stress is not positive": failed.sum()})


if __name__ == "__main__":
    unittest.main()
