import csv
import unittest

import numpy as np
from scipy import optimize, stats

from program import SHARED, ProgramTest, needs_shared

STRENGTHS = np.round(400 * np.random.default_rng(3).weibull(12, 30), 1)


def column(header, values):
    return header + "\n" + "".join(f"{value}\n" for value in values)


class Fit(ProgramTest):
    def fit(self, text, *options):
        return self.answer("fit", self.write("lab.csv", text), *options)

    def assert_fit(self, result, modulus, scale, tolerance=1e-4):
        self.assert_close(result["weibull_modulus"], modulus, tolerance)
        self.assert_close(result["weibull_scale_mpa"], scale, tolerance)

    @needs_shared
    def test_public_data(self):
        strength = SHARED / "strength"
        for arguments, modulus, scale in [
            ([strength / "si3n4_nist_jahanmir.csv"], 10.06765, 682.651),
            ([strength / "si3n4_nist_jahanmir.csv", "--where", "batch=1"], 14.03968, 715.767),
            ([f"{strength}/si3n4_nist_jahanmir.csv:batch=2"], 9.78843, 639.125),
            ([strength / "carbon_m55_50mm.csv"], 7.73298, 2932.85),
            ([strength / "zirconia_3ytzp_p3b.csv"], 10.36687, 1061.63),
            ([strength / "glass_fibre_smith_naylor.csv", "--where", "gauge_mm=15"], 5.78070, 1.62811),
            ([strength / "glass_fibre_smith_naylor.csv", "--where", "gauge_mm=150"], 5.14748, 1.22965),
            ([strength / "censored_automotive.csv"], 1.15443, 134651),
            ([SHARED / "exports/nist_JAHANMI2.DAT", "--column", 5], 10.06765, 682.651),
        ]:
            self.assert_fit(self.answer("fit", *arguments), modulus, scale, 1e-5)
        self.assert_fit(
            self.answer("fit", SHARED / "exports/nist_JAHANMI2.DAT", "--column", "Y"), 10.06765, 682.651
        )
        batches = self.answer("fit", strength / "si3n4_nist_jahanmir.csv")
        self.assertFalse(batches["pooling"]["may_pool"])
        self.assert_fit(batches["groups"][1], 9.78843, 639.125)

        sea = self.answer("fit", SHARED / "flaws/portpirie.csv", "--distribution", "gev")
        for name, value, error in (
            ("mu", 3.87475, 0.0279),
            ("sigma", 0.198041, 0.0202),
            ("xi", -0.050088, 0.0983),
        ):
            self.assertAlmostEqual(sea[name], value, delta=5e-5)
            self.assertAlmostEqual(sea["standard_errors"][name], error, delta=1e-4)

    def test_edge_cases(self):
        self.assert_fit(
            self.fit(column("s,failed", [f"{i},1" for i in range(1, 6)] + ["6,0"] * 100)), 1.21554, 71.832
        )
        self.refused("no scatter", "fit", self.write("a.csv", column("strength", [410] * 3)))
        self.refused(
            "no finite estimate", "fit", self.write("a.csv", "strength,failed\n500,1\n400,0\n300,0\n")
        )
        self.refused("one failure", "fit", self.write("a.csv", "strength,failed\n500,0\n400,0\n"))
        self.refused("line 3", "fit", self.write("a.csv", "strength\n500\n-400\n450\n"))
        low, high = self.fit("strength\n400\n401\n")["modulus_bounds"]
        self.assertGreater(high / low, 5)

    def test_survivors_under_any_name(self):
        failed = (STRENGTHS < 420) & (STRENGTHS > STRENGTHS.min())

        def cost(x):
            law = stats.weibull_min(x[0], scale=x[1])
            return -law.logpdf(STRENGTHS[failed]).sum() - law.logsf(STRENGTHS[~failed]).sum()

        best = optimize.minimize(
            cost, [12, 400], method="Nelder-Mead", options={"xatol": 1e-7, "fatol": 1e-12}
        ).x
        for name, words in (
            ("Failed", "01"),
            ("censored", "10"),
            ("broken", ["No", "YES"]),
            ("Result", ["runout", "Failed"]),
            ("Result", ["NF", "F"]),
            ("Failed?", "01"),
            ("Specimen failed", ["no", "yes"]),
            ("Not censored", "01"),
            ("Not broken", "10"),
            ("Intact", "10"),
            ("Note", ["suspended", "cast from suspension"]),
        ):
            self.assert_fit(
                self.fit(
                    column(f"strength,{name}", [f"{s},{words[int(f)]}" for s, f in zip(STRENGTHS, failed)])
                ),
                *best,
            )
        self.refused(
            "whether the specimen broke", "fit", self.write("a.csv", "strength,status\n400,1\n410,0\n430,1\n")
        )

    def test_every_form_gives_one_result(self):
        modulus, _, scale = stats.weibull_min.fit(STRENGTHS, floc=0)
        german = "Biegeversuch\r\n\r\nProbe;Festigkeit;Breite\r\n;N/mm²;mm\r\n"
        german += "".join(f"P{i};{s};4.01\r\n".replace(".", ",") for i, s in enumerate(STRENGTHS))
        widths = 4 + np.linspace(-0.05, 0.05, 30)
        loads = [
            f"{i}\t{w}\t2.98\t{s * 2 * w * 2.98**2 / 60 / 1000}"
            for i, (s, w) in enumerate(zip(STRENGTHS, widths))
        ]
        for text in [
            column("strength (Pa)", STRENGTHS * 1e6),
            column("Strength_GPa", STRENGTHS / 1e3),
            column("MOR [ksi]", STRENGTHS / 6.894757293168),
            column("STRESS (psi)", [f'"{s / 0.006894757293168:,.2f}"' for s in STRENGTHS]),
            column("id  strength", [f"{i}  {s}" for i, s in enumerate(STRENGTHS)])
            + "\nMean  381.2\nStd. Dev.  40\n",
            (german + "Mittelwert;381,2;4,01\r\n").encode("cp1252"),
            german.encode("utf-16"),
            column("Bar\tWidth (mm)\tThickness (mm)\tBreaking load (kN)", loads),
        ]:
            self.assert_fit(self.fit(text, "--test", "4pb-3010"), modulus, scale)
        self.refused("--test", "fit", "lab.csv")
        self.refused("width", "fit", "lab.csv", "--test", "astm-a-4pb")
        self.refused("--unit", "fit", self.write("a.csv", column("strength", STRENGTHS * 1e6)))
        self.refused("--column", "fit", self.write("a.csv", "A,B\n400,300\n410,320\n390,310\n"))

    def test_loads_are_not_converted_past_an_unread_unit_or_dimension(self):
        loads = STRENGTHS * 2 * 3.8 * 3**2 / 60 / 1000
        rows = [f"{load},3.8" for load in loads]
        expected = self.fit(column("strength", STRENGTHS))["weibull_scale_mpa"]
        for header, options in [
            ("Load (kN),Breadth (mm)", []),
            ("LoadkN,Width", []),
            ("Load kilonewton,Width", []),
            ("Load kN max,Width", ["--unit", "kN"]),
        ]:
            result = self.fit(column(header, rows), "--test", "4pb-3010", *options)
            self.assert_close(result["weibull_scale_mpa"], expected, 1e-6)
        self.refused("its name mentions kN", "fit", "lab.csv@4pb-3010")
        self.write("lab.csv", column("Load (kN),Width (measured)", rows))
        self.refused("'measured' is not a unit of length", "fit", "lab.csv@4pb-3010")
        with_temperature = column("Load (kN),T (K)", [f"{load},293" for load in loads])
        self.assertEqual(self.fit(with_temperature, "--test", "4pb-3010")["count"], 30)

    def test_an_option_does_not_overrule_a_column_of_units(self):
        self.write("lab.csv", column("strength,unit", [f"{s},ksi" for s in STRENGTHS]))
        self.refused("the file says 'ksi'", "fit", "lab.csv", "--unit", "MPa")
        self.assertEqual(self.answer("fit", "lab.csv", "--unit", "KSI")["count"], 30)

    def test_rows_are_chosen_by_a_column_with_the_name_of_an_option(self):
        rows = [f"{s},{1 + i % 3},{'3pb' if i < 12 else '4pb'}" for i, s in enumerate(STRENGTHS)]
        self.write("lab.csv", column("strength,block,test", rows))
        self.assertEqual(self.answer("fit", "lab.csv:test=4pb@4pb-3010")["count"], 18)
        self.assertEqual(self.answer("fit", "lab.csv:block=2", "--where", "test=4pb")["count"], 6)
        notes = self.answer("calibrate", "--data", "lab.csv:test=3pb@3pb-30")["notes"]
        self.assertIn("12 specimens", notes[0])

    def test_statistics_beside_the_fit(self):
        result = self.fit(column("strength", STRENGTHS), "--test", "4pb-3010")
        m, scale = result["weibull_modulus"], result["weibull_scale_mpa"]
        self.assert_close(result["unbiased_modulus"] / m, 0.9535, 0.004)
        self.assert_close(
            result["goodness_of_fit"]["anderson_darling"],
            stats.anderson(np.log(STRENGTHS), "gumbel_l").statistic,
            1e-5,
        )
        self.assert_close(
            result["weibull_unit_scale"], scale * (12 * (30 + 10 * m) / (2 * (m + 1) ** 2)) ** (1 / m), 1e-6
        )
        top = stats.weibull_min.logpdf(STRENGTHS, m, scale=scale).sum()
        for bound in result["modulus_bounds"]:
            profile = stats.weibull_min.logpdf(
                STRENGTHS, bound, scale=np.mean(STRENGTHS**bound) ** (1 / bound)
            ).sum()
            self.assert_close(2 * (top - profile), stats.chi2.ppf(0.9, 1), 1e-4)
        self.assertEqual(result["outliers"], [])
        self.assertEqual(
            [each["line"] for each in self.fit(column("strength", [*STRENGTHS, 120]))["outliers"]], [32]
        )

    def test_origins_compete_and_geometries_pool(self):
        origins = ["Pore" if i % 3 else "surface" for i in range(30)]
        both = self.fit(column("strength,origin", [f"{s},{o}" for s, o in zip(STRENGTHS, origins)]))
        alone = self.fit(
            column("strength,failed", [f"{s},{int(o == 'Pore')}" for s, o in zip(STRENGTHS, origins)])
        )
        self.assert_fit(both["origins"][1], alone["weibull_modulus"], alone["weibull_scale_mpa"])

        one = self.fit(column("strength", STRENGTHS))
        self.write("long.csv", column("strength", STRENGTHS * 8 ** (-1 / one["weibull_modulus"])))
        pooled = self.answer(
            "fit", "lab.csv@tension:length=10,diameter=2", "long.csv@tension:length=20,diameter=4"
        )
        self.assert_fit(pooled, one["weibull_modulus"], one["weibull_scale_mpa"])
        self.assertGreater(pooled["pooling"]["p_value"], 0.99)

    def test_heavy_tailed_sizes_never_run_away(self):
        for seed in range(20):
            sizes = stats.genextreme.rvs(-0.6, 20, 5, size=40, random_state=seed)
            fit = self.fit(column("size (mm)", sizes / 1000), "--distribution", "gev")
            self.assertLess(abs(fit["xi"] - 0.6), 3.5 * fit["standard_errors"]["xi"])
            reference = stats.genextreme.fit(sizes, -0.6, loc=20, scale=5)
            self.assertLessEqual(
                stats.genextreme.nnlf((-fit["xi"], fit["mu"], fit["sigma"]), sizes),
                stats.genextreme.nnlf(reference, sizes) + 1e-7,
            )

    def test_names_stay_text_and_nothing_is_overwritten(self):
        names = ["<b>", "=1+1"] + [f"bar {i}" for i in range(28)]
        self.fit(column("Specimen,Strength", [f"{n},{s}" for n, s in zip(names, STRENGTHS)]), "--out", "out")
        page = (self.folder / "out/report.html").read_text()
        self.assertIn("&lt;b&gt;", page)
        self.assertNotIn("<b>", page)
        with open(self.folder / "out/specimens.csv") as file:
            self.assertEqual([row["specimen"] for row in csv.DictReader(file)][:2], ["<b>", "'=1+1"])
        self.write("specimens.csv", "mine")
        self.refused("specimens.csv", "fit", "lab.csv", "--out", ".")

    def test_files_that_are_no_tables(self):
        self.refused("empty", "fit", self.write("empty.csv", ""))
        self.refused("binary", "fit", self.write("image.csv", bytes(range(256)) * 20))
        with open(self.folder / "huge.csv", "wb") as file:
            file.truncate(2_000_000_001)
        self.refused("limit", "fit", "huge.csv")

    def test_b_needs_a_possible_inert_strength_and_known_rates(self):
        rows = [f"{s * rate ** (1 / 21)},{rate}" for s in STRENGTHS for rate in (0.01, 1)]
        self.write("lab.csv", column("Strength (MPa),Stress rate", rows))
        self.assertIn("b_mpa2_s", self.answer("fit", "lab.csv", "--inert-strength", 600)["slow_growth"])
        self.refused("growth only weakens", "fit", "lab.csv", "--inert-strength", 87)
        self.write("lab.csv", column("Strength (ksi),Stress rate", rows))
        self.refused("rates state no unit", "fit", "lab.csv", "--inert-strength", 4000)

    def test_set_stresses_of_a_lifetime_test_are_no_strengths(self):
        header = "Stress (MPa),Time to failure (s)"
        self.write("life.csv", column(header, [f"{300 + 30 * (i % 3)},{s}" for i, s in enumerate(STRENGTHS)]))
        self.refused("lifetimes at set stresses", "fit", "life.csv")
        self.assertEqual(self.answer("fit", "life.csv", "--column", "Stress")["count"], 30)
        self.assertEqual(self.fit(column(header, [f"{s},{s / 30}" for s in STRENGTHS]))["count"], 30)

    def test_a_histogram_is_not_fitted_as_its_bins(self):
        bins = [f"{10 + 5 * i},{n}" for i, n in enumerate([2, 14, 40, 33, 20, 11, 6, 3, 2, 1])]
        self.write("a.csv", column("Size (um),Count", bins))
        self.refused("count once", "fit", "a.csv", "--distribution", "gev")
        self.refused("count once", "fit", self.write("a.csv", column("Strength,Frequency", bins)))
        numbered = column("Count,Strength", [f"{i},{s}" for i, s in enumerate(STRENGTHS)])
        self.assertEqual(self.fit(numbered)["count"], 30)

    def test_sizes_are_not_micrometres_if_the_file_mentions_another_unit(self):
        rows = [f"{i},{s}" for i, s in enumerate(STRENGTHS)]
        gev = ["--distribution", "gev"]
        for header in "All sizes in mm\nid,size", "id,size mm max":
            self.refused("mentions mm", "fit", self.write("a.csv", column(header, rows)), *gev)
        self.assertEqual(self.fit(column("Sizes in microns, at 60 ksi\nid,size", rows), *gev)["count"], 30)
        self.refused("--block is for strengths", "fit", "lab.csv", *gev, "--block", 1)

    def test_options_that_no_data_use_are_refused(self):
        self.refused("scale is in MPa", "fit", "m=10,scale=60,n=30", "--unit", "ksi")
        self.write("lab.csv", column("strength", STRENGTHS))
        self.refused("was measured in 3pb-16", "fit", "lab.csv@3pb-16", "--test", "4pb-3010")
        two = self.answer("fit", "lab.csv", "m=12,scale=450,n=30@3pb-16", "--test", "3pb-30", "--unit", "MPa")
        self.assertEqual(two["count"], 60)


if __name__ == "__main__":
    unittest.main()
