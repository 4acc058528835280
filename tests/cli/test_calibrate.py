import unittest

import numpy as np
from scipy import optimize, special

from program import ALUMINA, ProgramTest

ROD = "tension:length=10,diameter=2"
LARGE_ROD = "tension:length=100,diameter=20"
STRENGTHS = np.round(400 * np.random.default_rng(5).weibull(10, 30), 1)


def reference_interval(strengths, size_ratio, pf, kappas):
    """The posterior under uniform stress, on a plain fine grid."""
    s0 = np.exp(np.log(strengths).mean())
    kappa, m = (grid.ravel()[:, None] for grid in np.meshgrid(kappas, np.geomspace(3, 30, 300)))

    def hazard(s):
        base = 1 + kappa * ((s0 / s) ** 2 - 1)
        return np.where(base > 0, np.abs(base) ** (-m / (2 * kappa)), np.where(kappa > 0, np.inf, 0)), base

    with np.errstate(all="ignore"):
        h, base = hazard(strengths)
        log_weight = np.log(h * m / base).sum(axis=1) - len(strengths) * np.log(h.sum(axis=1))
        log_weight[~np.isfinite(log_weight)] = -np.inf
        weight = np.exp(log_weight - log_weight.max())

        def below(s):
            chance = special.gammaincc(
                len(strengths), -np.log1p(-pf) * h.sum(axis=1) / (size_ratio * hazard(s)[0][:, 0])
            )
            return np.nansum(weight * chance) / weight.sum()

        return [optimize.brentq(lambda s: below(s) - p, 0.01, 500, xtol=1e-3) for p in (0.05, 0.5, 0.95)]


class Calibrate(ProgramTest):
    def lab(self, name, strengths, header="strength", marks=None):
        rows = [f"{s},{marks[i % len(marks)]}" if marks else s for i, s in enumerate(strengths)]
        return self.write(name, header + "\n" + "".join(f"{row}\n" for row in rows))

    def first(self, *arguments, ranks=1):
        return self.answer("calibrate", "--pf", "1e-6", "--predict", LARGE_ROD, *arguments, ranks=ranks)[
            "predictions"
        ][0]

    def test_against_a_grid_in_numpy(self):
        found = self.first("--data", f"{self.lab('a.csv', STRENGTHS)}@{ROD}", "--flaws", "volume")
        expected = reference_interval(STRENGTHS, 1000, 1e-6, np.linspace(-1.995, 2.995, 500))
        for key, value in zip(("lower_mpa", "strength_mpa", "upper_mpa"), expected):
            self.assert_close(found[key], value, 0.02)
        self.assert_close(
            found["weibull_bound_mpa"], reference_interval(STRENGTHS, 1000, 1e-6, [1.0])[0], 0.005
        )
        self.assertEqual(found["design_mpa"], min(found["lower_mpa"], found["weibull_bound_mpa"]))

    def test_a_precipitate_is_no_pit(self):
        pore, precipitate = (
            self.first("--data", f"{self.lab('o.csv', STRENGTHS, 'strength,origin', [origin])}@{ROD}")
            for origin in ("pore", "precipitate")
        )
        self.assertEqual(precipitate["design_mpa"], pore["design_mpa"])

    def test_the_worse_kind_of_flaw_answers_unless_origins_decide(self):
        data = f"{self.lab('a.csv', STRENGTHS)}@{ROD}"
        volume, surface = (self.first("--data", data, "--flaws", kind) for kind in ("volume", "surface"))
        self.assertLess(volume["design_mpa"], surface["design_mpa"])
        self.assertEqual(self.first("--data", data, ranks=2), volume)
        self.assertEqual(
            self.first("--data", f"{self.lab('s.csv', STRENGTHS, 'strength,origin', ['Surface'])}@{ROD}"),
            surface,
        )
        mixed = self.first(
            "--data", f"{self.lab('m.csv', STRENGTHS, 'strength,origin', ['edge', 'pore'])}@{ROD}"
        )
        self.assertEqual(mixed["flaws"], "surface (edge) and volume (pore)")

    def test_a_rare_weak_flaw_type_is_not_hidden(self):
        random = np.random.default_rng(1)
        pores, inclusions = 400 * random.weibull(25, 300), 650 * random.weibull(5, 300)
        strengths, origins = np.minimum(pores, inclusions), list(
            np.where(pores < inclusions, "pore", "inclusion")
        )
        truth = 650 * (1e-6 / 1000) ** (1 / 5)
        self.lab("a.csv", strengths, "strength,origin", origins)
        self.assertLess(self.first("--data", f"a.csv@{ROD}")["design_mpa"], truth)
        self.assertLess(self.first("--data", f"a.csv@{ROD}", "--origin", "none")["design_mpa"], truth)

    def test_a_published_fit_gives_the_weibull_bound_of_its_specimens(self):
        fit = self.answer("fit", self.lab("a.csv", STRENGTHS))
        summary = f"m={fit['weibull_modulus']},scale={fit['weibull_scale_mpa']},n=30@3pb-30"
        self.assert_close(
            self.first("--data", summary)["weibull_bound_mpa"],
            self.first("--data", "a.csv@3pb-30")["weibull_bound_mpa"],
            0.06,
        )

    def test_a_weak_batch_is_not_averaged_away(self):
        self.lab("a.csv", np.ravel([STRENGTHS, 0.7 * STRENGTHS], "F"), "strength,lot", "AB")
        both, weak = self.first("--data", f"a.csv@{ROD}"), self.first("--data", f"a.csv:lot=b@{ROD}")
        self.assertEqual(both["design_mpa"], weak["design_mpa"])
        self.assertIn("lot B", both["flaws"])

    def test_refusals(self):
        self.lab("a.csv", STRENGTHS)
        self.lab("b.csv", STRENGTHS * 1.3)
        self.refused(
            "a.csv@3pb-16 and b.csv@4pb-3010 cannot share",
            "calibrate",
            "--data",
            "a.csv@3pb-16",
            "--data",
            "b.csv@4pb-3010",
        )
        self.refused("twice", "calibrate", "--data", "a.csv@3pb-16", "--data", "a.csv@3pb-16")
        self.lab("proof.csv", [600] * 30, "strength,failed", "0")
        self.refused("cannot share", "calibrate", "--data", "a.csv@3pb-16", "--data", "proof.csv@3pb-16")
        self.refused(
            "psi",
            "calibrate",
            "--data",
            self.lab("c.csv", STRENGTHS, "All in psi\nstrength,lab", "7") + "@3pb-16",
        )
        self.refused(
            "outer is 20",
            "calibrate",
            "--data",
            self.lab("c.csv", STRENGTHS, "load,L (mm)", [20]) + "@3pb-16",
        )
        self.refused(
            "'4pb' is not",
            "calibrate",
            "--data",
            self.lab("c.csv", STRENGTHS, "MOR,Test", ["4pb"]) + "@3pb-16",
        )
        self.refused("names no test", "calibrate", "--data", "a.csv")
        self.refused("too few", "calibrate", "--data", self.lab("c.csv", [400, 401]) + "@3pb-16")
        self.refused("no scatter", "calibrate", "--data", self.lab("c.csv", [410] * 9) + "@3pb-16")

    def test_a_saved_calibration_predicts_the_same(self):
        self.answer("fit", self.lab("a.csv", STRENGTHS), "--test", "3pb-30", "--out", "saved")
        self.refused("calibrate --calibration saved", "predict", "saved", "--test", "3pb-16")
        self.assert_close(
            self.first("--calibration", "saved")["design_mpa"],
            self.first("--data", "a.csv@3pb-30")["design_mpa"],
            1e-6,
        )

    def test_a_study_reads_a_lab_file_and_notices_its_change(self):
        study = [
            "invert",
            ALUMINA,
            "--out",
            "out",
            "--inverse.on=physics",
            "--ceramic.stress=beam",
            "--measured.fit=a.csv@3pb-16",
        ]
        for factor in 1, 1.1:
            self.lab("a.csv", STRENGTHS * factor)
            alone = self.answer("calibrate", "--data", "a.csv@3pb-16")["predictions"]
            self.assertEqual(self.answer(*study)["calibration"]["predictions"][:3], alone)
        self.assertNotIn("Warning: these flaws lie", self.sherd(*study).stdout)
        self.assertIn("Warning: these flaws lie", self.sherd(*study, "--measured.flaws=surface").stdout)

    def test_mixed_rates_and_temperatures_are_named(self):
        for heading, levels, mixed in [
            ("Stress rate (MPa/s)", [0.1, 10], True),
            ("Crosshead speed (mm/min)", [0.005, 0.5], True),
            ("T (°C)", [20, 1200], True),
            ("Temperature", [21.5, 23, ""], False),
            ("feed_rate", [-1, 1], False),
        ]:
            self.lab("a.csv", STRENGTHS, f"strength,{heading}", levels)
            cause = f"mixes test conditions, as '{heading}'"
            self.assertEqual(cause in " ".join(self.sherd("fit", "a.csv@3pb-16").stdout.split()), mixed)
            if mixed:
                self.refused(cause, "calibrate", "--data", "a.csv@3pb-16")
            chosen = ["--where", f"2={levels[0]}"] if mixed else []
            self.sherd("calibrate", "--data", "a.csv@3pb-16", *chosen)

    def test_unknown_origins_are_no_population(self):
        def design(unknown):
            self.lab("o.csv", STRENGTHS, "strength,origin,location", ["pore,volume", unknown])
            return self.first("--data", f"o.csv@{ROD}")

        blank = design(",")
        for unknown in "?,?", "unknown,unknown", "Not identified,", "n.d.,-":
            self.assertEqual(design(unknown), blank)


if __name__ == "__main__":
    unittest.main()
