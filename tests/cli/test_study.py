import csv
import json
import unittest

import h5py
import numpy as np

from program import ALUMINA, PAPER, SMALL, ProgramTest, digest

TABLE_5 = {"3pb-16": (14.0, 413.0), "3pb-30": (14.3, 396.6), "4pb-3010": (14.9, 351.7)}


class Dataset(ProgramTest):
    def digests(self, study, *keys, ranks):
        found = set()
        for count in ranks:
            self.sherd("dataset", study, "--out", count, *keys, ranks=count)
            found.add(digest(self.folder / str(count) / "dataset.h5"))
        return found

    def test_solved_stresses_give_the_same_bits_on_any_ranks(self):
        self.assertEqual(len(self.digests(ALUMINA, "--dataset.samples=50", ranks=(1, 2, 3))), 1)

    def test_drawn_specimens_give_the_same_bits_on_any_ranks(self):
        self.assertEqual(len(self.digests(PAPER, "--dataset.samples=50", ranks=(1, 2, 3, 7))), 1)

    def test_more_ranks_than_samples(self):
        self.assertEqual(
            len(self.digests(PAPER, "--dataset.samples=2", "--ceramic.tests=3pb-16", ranks=(1, 3, 7))), 1
        )

    def test_rows_are_a_latin_hypercube_of_what_strength_computes(self):
        self.sherd("dataset", ALUMINA, "--out", "out", *SMALL, "--dataset.writer=single", ranks=2)
        with h5py.File(self.folder / "out/dataset.h5") as file:
            inputs, outputs = file["inputs"][()], file["outputs"][()]
            self.assertEqual(list(file["inputs"].attrs["columns"][:3]), [b"mu", b"sigma", b"xi"])
        self.assertEqual(sorted(np.floor(inputs[:60, 1] / 10 * 60)), list(range(60)))
        mu, sigma, xi = inputs[70, :3]
        direct = self.answer("strength", "--test", "3pb-30", "--mu", mu, "--sigma", sigma, "--xi", xi)
        self.assertEqual(list(outputs[70]), [direct["weibull_modulus"], direct["weibull_scale_mpa"]])


class Inverse(ProgramTest):
    def test_the_swarm_gives_one_answer_on_any_ranks(self):
        answers = []
        for ranks in (1, 2, 3):
            inverse = self.answer(
                "invert", ALUMINA, "--out", ranks, *SMALL, "--inverse.on=physics", ranks=ranks
            )["inverse"]
            evaluations = inverse.pop("last_run")["evaluations_by_rank"]
            self.assertEqual((len(evaluations), sum(evaluations)), (ranks, 220))
            self.assertLessEqual(max(evaluations) - min(evaluations), 11)
            answers.append(inverse)
        self.assertEqual(answers[0], answers[1])
        self.assertEqual(answers[0], answers[2])

    def test_a_few_bars_do_not_outweigh_many(self):
        inverse = self.answer(
            "invert",
            ALUMINA,
            "--out",
            "out",
            "--ceramic.stress=beam",
            "--inverse.on=physics",
            "--measured.fit=m=14.1,scale=412.6,n=300@3pb-16",
            "--measured.fit=m=22,scale=360,n=5@4pb-3010",
        )["inverse"]
        self.assertTrue(inverse["within_scatter"])
        self.assertGreater(max(other["parameters"]["xi"] for other in inverse["alternatives"]), 0.1)

    def assert_table_5(self, summary):
        for test, (modulus, scale) in TABLE_5.items():
            predicted = summary["inverse"]["predictions"][test]
            self.assert_close(predicted["weibull_modulus"], modulus, 0.03)
            self.assert_close(predicted["weibull_scale_mpa"], scale, 0.01)

    def test_the_papers_recipe_gives_its_table_5(self):
        self.assert_table_5(self.answer("invert", PAPER, "--out", "out", "--inverse.on=physics"))

    def test_the_whole_alumina_study(self):
        summary = self.answer("run", ALUMINA, "--out", "out", "--train.folds=0")
        self.assertEqual(
            summary["inverse"], json.loads((self.folder / "out/summary.json").read_text())["inverse"]
        )
        self.assert_table_5(summary)
        self.assertLess(summary["surrogate"]["test"]["weibull_modulus"]["mae"], 0.025)
        self.assertLess(summary["surrogate"]["test"]["weibull_scale_mpa"]["mae"], 0.1)
        self.assertGreaterEqual(len(summary["inverse"]["alternatives"]), 3)

        query = ["--test", "3pb-30", "--mu", 17, "--sigma", 3.4, "--xi", 0.1, "--toughness", 6]
        learned, solved = self.answer("predict", "out", *query), self.answer(
            "strength", *query, "--stress", "fe"
        )
        self.assert_close(learned["weibull_scale_mpa"], solved["weibull_scale_mpa"], 0.002)
        self.write("queries.csv", "Test;mu;Sigma;xi;toughness\n3pb-30;17;3,4;0,1;6\n3pb-16;20;2;0;4\n")
        rows = list(
            csv.DictReader(self.sherd("predict", "out", "--table", "queries.csv").stdout.splitlines())
        )
        self.assertEqual(float(rows[0]["weibull_modulus"]), learned["weibull_modulus"])
        for heading in "K1c", "Toughness MPa m^0.5", "toughness_MPa_sqrt_m", "K (MPa√m)":
            self.write("queries.csv", f"test,mu,sigma,xi,{heading}\n3pb-30,17,3.4,0.1,6\n")
            answers = self.answer("predict", "out", "--table", "queries.csv")
            self.assertEqual(answers["predictions"], [learned])
        self.write("queries.csv", "test,mu,sigma,xi,KIc ksi sqrt(in)\n3pb-30,17,3.4,0.1,6\n")
        self.refused("must be in MPa m^0.5", "predict", "out", "--table", "queries.csv")
        self.refused("extrapolate", "predict", "out", "--test", "3pb-30", "--mu", 50, "--sigma", 3, "--xi", 0)
        self.refused("knows", "predict", "out", "--test", "3pb:outer=35", "--mu", 17, "--sigma", 3, "--xi", 0)


class Folder(ProgramTest):
    def test_a_changed_key_redoes_only_what_depends_on_it_and_deletes_nothing(self):
        self.sherd("run", ALUMINA, "--out", "out", *SMALL, ranks=3)
        page = (self.folder / "out/report.html").read_text()
        self.assertGreaterEqual(page.count("<svg"), 10)
        log = self.sherd("invert", ALUMINA, "--out", "out", *SMALL, "--inverse.social=0.7").stderr
        self.assertIn("invert: done", log)
        self.assertIn("dataset: up to date", self.sherd("dataset", ALUMINA, "--out", "out", *SMALL).stderr)
        self.assertEqual(next(self.folder.glob("out/superseded/*/report.html")).read_text(), page)

    def test_bad_input_changes_nothing(self):
        self.sherd("dataset", ALUMINA, "--out", "out", *SMALL)
        dataset = self.folder / "out/dataset.h5"
        dataset.write_bytes(dataset.read_bytes()[:5000])
        self.write("typo.ini", "\ufeff; a comment\r\n[dataset]\r\nsampels = 10\r\n")
        self.write("alumina.ini", "[ceramic]\ntoughness = 5\n")
        before = self.contents("out")
        self.refused("holds the results of study", "dataset", "alumina.ini", "--out", "out")
        self.refused(
            "ceramic.toughness",
            "invert",
            ALUMINA,
            "--out",
            "out",
            *SMALL,
            "--inverse.on=physics",
            "--ceramic.toughness=5",
        )
        for ranks in (1, 3):
            self.refused("dataset.h5", "train", ALUMINA, "--out", "out", *SMALL, ranks=ranks)
            self.refused("holds the results of study", "run", PAPER, "--out", "out", ranks=ranks)
            self.refused(
                "line 3: unknown key 'dataset.sampels'; did you mean dataset.samples",
                "run",
                "typo.ini",
                "--out",
                "out",
                ranks=ranks,
            )
            self.refused(
                "dataset.samples", "run", ALUMINA, "--out", "out", "--dataset.samples=-1", ranks=ranks
            )
            self.refused("typo.ini/out", "run", ALUMINA, "--out", "typo.ini/out", ranks=ranks)
        self.assertEqual(self.contents("out"), before)

    def test_check_writes_nothing(self):
        self.assertEqual(self.answer("run", ALUMINA, "--check", "--dataset.samples=1e6")["rows"], 5_000_000)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
