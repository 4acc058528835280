import json
import unittest

import numpy as np

from program import SHARED, SOURCE, ProgramTest, needs_shared

STEEL = """[study]
model = plasticity
[plasticity]
material = swift
tests = tension compression
steps = 0.5
[specimens]
tension = diameter=10, gauge=50, length=60, travel=4
compression = diameter=10, height=20, travel=3
[dataset]
samples = 1000
[curves]
spacing = fine-start
points = 60
[identify]
members = 2
epochs = 30
resimulated = 5
"""
TRUTH = {"emod": 195000, "yield": 330, "prestrain": 0.02, "exponent": 0.22}


class Identifying(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("steel.ini", STEEL)

    def measure(self, name, *changes, **values):
        """The options that give a simulated material's curves as measurements."""
        settings = [f"--values.{key}={value}" for key, value in {**TRUTH, **values}.items()]
        self.sherd("simulate", "steel.ini", *settings, *changes, "--out", name)
        return [f"--measured.{test}={name}/curves/{test}.csv" for test in ("tension", "compression")]

    def test_curves_in_card_out(self):
        study = ["steel.ini", "--out", "out"]
        both = self.measure("lab")
        found = self.answer("run", *study, *both, ranks=2)["identify"]
        for name, value in TRUTH.items():
            self.assert_close(found["parameters"][name], value, 0.03)
            self.assertTrue(found["interval_90"][name][0] <= value <= found["interval_90"][name][1], name)
            self.assertAlmostEqual(found["coverage_90"][name], 0.9, delta=0.08)
        self.assertLess(found["refined_experiment_dtw"], 0.1)
        self.assertIn("90 % band", (self.folder / "out/figures/figures.json").read_text())
        cards = self.contents("out/cards")
        self.assertTrue(any(b"90 % interval" in card for card in cards.values()))

        with self.subTest("one test, twice, on the trained network"):
            done = self.sherd("identify", *study, both[0], both[0], "--json", ranks=3)
            self.assertIn("network: up to date", done.stderr)
            fewer = json.loads(done.stdout)["identify"]
            self.assert_close(fewer["parameters"]["yield"], 330, 0.03)
            self.assertGreater(fewer["width_90"]["exponent"], found["width_90"]["exponent"])

        with self.subTest("the card covers only what was recorded"):
            short = self.measure("short", "--specimens.tension=diameter=10,gauge=50,length=60,travel=2")
            self.sherd("identify", *study, short[0])
            card = (self.folder / "out/cards/ls-dyna.k").read_text()
            self.assertRegex(card, r"- tension: engineering strain to 0\.0(39|4)")
            self.assertNotIn("- compression", card)
            self.assertIn("Not measured, or not used: compression", card)

        with self.subTest("curves unlike the simulated ones get no card"):
            self.refused("widen yield upwards", "identify", *study, *self.measure("strong", **{"yield": 560}))
            self.assertFalse((self.folder / "out/cards").exists())
            thin = self.measure("thin", "--specimens.compression=diameter=6.7,height=20,travel=3")
            self.refused("curve compression (compression.csv) lies below", "identify", *study, *thin)

    def test_an_undetermined_parameter_is_named_on_the_card(self):
        study = [
            SOURCE / "input/abs.ini",
            "--plasticity.tests=compression",
            "--dataset.samples=300",
            "--out",
            "out",
        ]
        self.sherd("dataset", *study)
        found = self.answer("identify", *study, "--identify.epochs=40", "--identify.members=1")["identify"]
        self.assertLessEqual({"c", "p", "epsf3"}, set(found["undetermined"]))
        self.assertNotIn("epsf0", found["undetermined"])
        self.assertTrue(any(b"NOT DETERMINED" in card for card in self.contents("out/cards").values()))

    def test_the_papers_networks_are_compared_and_resumed(self):
        presets = "mlp mlp-hpo zhao cnn-hpo fcn2 fcn3 fcn resnet encoder mcdcnn rautela yang azizjon".split()
        runs = [f"--runs.{name}=network={name},epochs=1" for name in presets] + [
            "--runs.bnn1=network=bnn1,points=5,epochs=2",
            "--runs.bnn3=network=bnn3,epochs=1",
            "--runs.emd=network=zhao,inputs=series,augmentation=emd,loss=card,epochs=1",
            "--runs.capped=network=mlp,epochs=1000000,patience=0,seconds=0.05",
            "--runs.long=network=mlp,epochs=60,loss=mse,augmentation=noise,samples=300",
        ]
        self.write("small.ini", STEEL.replace("members = 2", "").replace("samples = 1000", "samples = 60"))
        study = ["compare", "small.ini", "--compare.test_samples=20", "--out", "out"]
        first = self.answer(*study, *runs[:2])["comparison"]
        found = self.answer(*study, *runs, ranks=3)["comparison"]
        self.assertEqual(found["mlp"], first["mlp"])
        self.assertEqual([name for name, run in found.items() if run["capped"]], ["capped"])
        # A guess at the middle of each range scores 1/12.
        self.assertLess(found["long"]["validation_mse"], 0.03)
        self.assertTrue(all(run["validation_dtw"] > 0 for run in found.values()))

    def test_a_search_continues_a_shorter_one(self):
        for space in ("cnn", "mlp"):
            study = ["tune", "steel.ini", f"--tune.space={space}", "--dataset.samples=80", "--out", "out"]
            study += ["--curves.points=120", "--identify.members=1", "--identify.epochs=3"]
            first = self.answer(*study, "--tune.trials=3")["tune"]
            found = self.answer(*study, "--tune.trials=11", ranks=2)["tune"]
            self.assertEqual(found["trials"][:3], first["trials"])
            self.assertEqual(len({trial["changes"] for trial in found["trials"]}), 11)
            self.assertEqual(found["best"], min(found["trials"], key=lambda trial: trial["validation_loss"]))

    def test_the_swarm_also_finds_the_material(self):
        study = [
            "steel.ini",
            *self.measure("lab"),
            "--dataset.samples=200",
            "--train.epochs=30",
            "--out",
            "out",
        ]
        for stage in ("dataset", "train", "invert"):
            summary = self.answer(stage, *study, "--train.folds=0", "--inverse.iterations=5")
        self.assert_close(summary["inverse"]["parameters"]["yield"], 330, 0.01)

    def test_bad_requests_name_their_cause(self):
        self.refused("unknown network", "identify", "steel.ini", "--identify.network=vgg", "--check")
        self.refused("raise curves.points", "tune", "steel.ini", "--tune.space=cnn", "--check")
        self.refused("wider than", "compare", "steel.ini", "--runs.a=network=zhao,points=10", "--check")
        self.refused("names no curve", "identify", "steel.ini", "--identify.tests=,", "--check")
        self.refused("raise it", "run", "steel.ini", "--dataset.samples=20", "--check")
        self.refused("gauge", "init", "new", "--data", f"{SOURCE}/input/data/steel-1.csv@tension:diameter=10")

    def test_curves_that_no_one_material_explains(self):
        study = ["steel.ini", "--out", "out", "--dataset.samples=150", "--errors.scatter=0.3"]
        study += ["--identify.members=1", "--identify.epochs=5", "--identify.resimulated=0"]
        self.sherd("dataset", *study)
        thin = self.measure("thin", "--specimens.compression=diameter=9.5,height=20,travel=3")
        self.assertIn("POOR FIT", self.sherd("identify", *study, *thin).stdout)
        thinner = self.measure("thinner", "--specimens.compression=diameter=8.5,height=20,travel=3")
        self.refused("the best fit misses curve", "identify", *study, *thinner)

    def test_init_warns_of_what_looks_wrong(self):
        def warnings(folder, *data):
            options = [f"--data={SOURCE}/input/data/steel-{each}" for each in data]
            return self.sherd("init", folder, *options).stderr

        bar = "@tension:diameter=10,gauge=50"
        self.assertNotIn("Warning", warnings("right", f"1.csv{bar}", f"2.csv{bar}"))
        self.assertRegex(warnings("read", f"1.csv{bar}"), r"steel-1.csv: \d+ rows of")
        self.assertIn("no usual metal's", warnings("wide", "1.csv@tension:diameter=30,gauge=50"))
        self.assertIn("no rate effect", warnings("rates", f"1.csv{bar},speed=0.01", f"2.csv{bar},speed=10"))
        self.assertIn("slack=auto", warnings("slack", f"1.csv{bar}", f"2.csv:slack=-0.1{bar}"))

    @needs_shared
    def test_a_real_steel_and_its_repeats(self):
        files = [SHARED / f"curves/ss304l/cleaned_R{i}S1-Large.dat" for i in (1, 2, 3)]
        self.sherd("init", "--data", f"{files[0]}:y-unit=ksi@tension:diameter=6.35,gauge=19.05")
        study = ["material.ini", "--out", "out", "--identify.members=1", "--identify.epochs=60"]
        self.sherd("dataset", *study, ranks=2)
        found = self.answer("identify", *study)["identify"]["parameters"]
        values = [f"--values.{name}={value}" for name, value in found.items()]
        curve = self.answer("simulate", "material.ini", *values)["curves"]["tension"]
        for path, tolerance in zip(files, (0.02, 0.04, 0.04)):
            self.sherd("identify", *study, f"--measured.tension={path}:y-unit=ksi")
            rows = np.genfromtxt(path, delimiter=",", names=True)
            strain, stress = rows["engineering_strain"], 6.894757 * rows["engineering_stress"]
            # The first test paused several times, and its load relaxed.
            loading = stress > np.maximum.accumulate(stress) - 3
            used = loading & (strain >= 0.01) & (strain <= strain[stress.argmax()])
            ours = np.interp(19.05 * strain[used], curve["x"], curve["y"]) / (np.pi * 3.175**2)
            np.testing.assert_allclose(ours, stress[used], rtol=tolerance)


if __name__ == "__main__":
    unittest.main()
