"""The external model, with a mock solver that misbehaves on request, and with CalculiX."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

import h5py
import numpy as np
from program import SOURCE, ProgramTest, command_line, digest

STUDY = """[study]
model = external
[external]
template = deck.txt
file = solver
command = ./solver {{mode}} "RECORD"
time_limit = 1.5
retries = 0
[parameters]
mode = 0
stiffness = 100 to 200
[results]
pull = force.csv:end=2
[dataset]
samples = 10
[curves]
points = 10
"""
# The whole part of the mode chooses its behaviour. It notes each run, and each process that lingers.
SOLVER = r"""#!/bin/sh
mode=${1%.*}
stiffness=$(cut -c 1-10 deck.txt)
echo "$1" >>"$2/runs"
echo "mock solver in mode $mode"
table() {
  awk -v k="$stiffness" -v n="$1" 'BEGIN { print "Displacement (mm),Force (kN)"
    for (i = 0; i <= n; ++i) printf "%g,%.10g\n", i / 10, k * i / 1e4 }' >force.csv
}
linger() {
  sleep 60 &
  echo $! >>"$1/processes"
  setsid sh -c 'echo $$ >>"$0/processes"; exec sleep 60' "$1" &
  echo $$ >>"$1/processes"
}
case $mode in
  0) table 20 ;;
  1) table 20; linger "$2"; sleep 0.05; ulimit -c 0; kill -SEGV $$ ;;
  2) linger "$2"; trap '' TERM; wait ;;
  3) ;;
  4) table 10 ;;
  5) table 10; printf '1.1,0' >>force.csv ;;
  6) table 19; echo '2,NaN' >>force.csv ;;
  7) table 20; echo 'no licence'; exit 3 ;;
  8) table 10; echo '1.001,0' >>force.csv ;;
  9) table 20; linger "$2"; sleep 0.05 ;;
  10) [ -e "$2/tried-$stiffness" ] && [ ! -e stale ] && table 20; touch stale "$2/tried-$stiffness" ;;
  11) [ -e "$2/licence" ] && table 20 ;;
  12) [ "$(flock "$2/seats" sh -c 'echo >>"$0"; wc -l <"$0"' "$2/seats")" -le "$(cat "$2/licence")" ] &&
    table 20 ;;
  13) [ "${stiffness%.*}" -ge 190 ] || [ "$(wc -l <"$2/runs")" -eq 1 ] || grep -qx "$stiffness" "$2/first" &&
    table 20 && echo "$stiffness" >>"$2/first" ;;
esac
"""
CRASHED = "the solver crashed or reported an error"
INCOMPLETE = "a result is incomplete"


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(") ")[1][0] != "Z"
    except OSError:
        return False


class External(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("study.ini", STUDY.replace("RECORD", str(self.folder)))
        self.write("deck.txt", "{{stiffness:10}}9999\n")
        (self.folder / self.write("solver", SOLVER)).chmod(0o755)
        self.scratch = {**os.environ, "TMPDIR": str(self.folder)}

    def noted(self, name):
        return (self.folder / name).read_text().split() if (self.folder / name).exists() else []

    def dataset(self, *options, out="out", **more):
        return self.sherd("dataset", "study.ini", "--out", out, *options, **more)

    def summary(self):
        return json.loads((self.folder / "out" / "summary.json").read_text())["dataset"]

    def kept(self):
        return sorted(self.folder.glob("out/samples/*/*"))

    def wait_until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_each_fault_marks_its_sample_and_leaves_no_process(self):
        # A hypercube of ten has each mode once.
        self.dataset("--parameters.mode=0 to 10", "--external.give_up_after=10", ranks=3)
        with h5py.File(self.folder / "out" / "dataset.h5") as file:
            order = np.argsort(file["inputs"][:, 0])
            status, outputs, inputs = (file[name][()][order] for name in ("status", "outputs", "inputs"))
        self.assertEqual(status.tolist(), [0, 2, 3, 4, 6, 6, 5, 2, 0, 0])
        self.assertTrue(np.isnan(outputs[status != 0]).all())
        np.testing.assert_allclose(outputs[0], inputs[0, 1] * np.linspace(0.2, 2, 10), rtol=1e-7)
        self.assertEqual(outputs[8, 6:].tolist(), [0] * 4)
        self.assertEqual([self.summary()["failed"][reason] for reason in (CRASHED, INCOMPLETE)], [2, 2])
        self.assertGreaterEqual(len(self.noted("processes")), 6)
        self.assertEqual(list(filter(is_alive, self.noted("processes"))), [])
        reasons = "".join((folder / "sherd-sample.txt").read_text() for folder in self.kept())
        self.assertEqual(len(self.kept()), 7)
        for words in ("signal 11", "time_limit", "missing", "stops at 1,", "cut off", "NaN", "status 3"):
            self.assertIn(words, reasons)

    def test_no_process_outlives_a_killed_sherd(self):
        for ranks, how in (1, signal.SIGKILL), (2, signal.SIGTERM), (2, signal.SIGKILL):
            self.write("processes", "")
            options = ["dataset", "study.ini", "--out", f"out-{ranks}-{how}", "--parameters.mode=2"]
            line = command_line([*options, "--external.time_limit=50"], ranks)
            with subprocess.Popen(line, cwd=self.folder, stderr=subprocess.DEVNULL, env=self.scratch) as job:
                try:
                    self.wait_until(lambda: len(self.noted("processes")) == 3 * ranks)
                finally:
                    job.send_signal(how)
            self.wait_until(lambda: not any(map(is_alive, self.noted("processes"))))

    def test_it_stops_and_shows_the_output_if_the_first_few_fail(self):
        options = ["--parameters.mode=7", "--dataset.samples=100", "--external.keep_failed=2"]
        done = self.dataset(*options, ranks=2, status=2)
        self.assertEqual(done.stderr.count("  | no licence"), 1, done.stderr)
        self.assertEqual(len(self.noted("runs")), 6)
        self.assertEqual(len(self.kept()), 2)

    def test_those_first_samples_are_tried_again(self):
        self.dataset("--parameters.mode=11", status=2)
        self.write("licence", "")
        self.dataset("--parameters.mode=11")
        self.assertEqual(self.summary()["complete"], 10)

    def test_a_licence_lost_half_way_marks_no_sample(self):
        # The last loses it so late that no one rank sees five failures.
        for ranks, runs in (1, 8), (2, 1), (3, 24):
            options = ["--parameters.mode=12", "--dataset.samples=30", f"--study.seed={ranks}"]
            self.write("runs", "")
            self.write("seats", "")
            self.write("licence", str(runs))
            self.assertIn("succeeded before", self.dataset(*options, ranks=ranks, status=2).stderr)
            self.write("licence", "1000")
            self.dataset(*options)
            self.assertEqual(self.summary()["complete"], 30)
            self.assertLessEqual(len(self.noted("runs")), 30 + 7 * ranks)

    def test_a_run_of_true_failures_does_not_stop_the_job(self):
        self.dataset("--parameters.mode=13", "--dataset.samples=30", "--external.give_up_after=3")
        self.assertIn(self.summary()["complete"], (3, 4))

    def test_a_small_part_leaves_unexplained_failures_to_the_merge(self):
        self.dataset("--parameters.mode=11", "--part=1/5")
        self.write("licence", "")
        self.dataset("--parameters.mode=11")
        self.assertEqual(self.summary()["complete"], 10)

    def test_a_retry_starts_afresh(self):
        self.dataset("--parameters.mode=10", "--external.retries=1")
        self.assertEqual((self.summary()["complete"], len(self.noted("runs")), self.kept()), (10, 20, []))

    def test_any_number_of_ranks_runs_each_sample_once(self):
        for ranks in 1, 3:
            self.dataset("--dataset.samples=4", out=f"out{ranks}", ranks=ranks)
        self.assertEqual(len(self.noted("runs")), 8)
        self.assertEqual(*(digest(self.folder / out / "dataset.h5") for out in ("out1", "out3")))

    def test_a_changed_file_outdates_the_dataset_but_a_time_limit_does_not(self):
        self.dataset()
        self.assertIn("up to date", self.dataset("--external.time_limit=9").stderr)
        self.write("deck.txt", "{{stiffness:10}}8888\n")
        self.assertIn("different content of external.template", self.dataset().stderr)
        self.write("solver", SOLVER + "\n")
        self.assertIn("different content of external.file", self.dataset().stderr)
        self.assertEqual(len(self.noted("runs")), 30)

    def test_no_shell_sees_the_command(self):
        command = "--external.command=printf [%s] '$(touch x); *' a={{mode}} ''"
        done = self.sherd("simulate", "study.ini", command, status=2, env=self.scratch)
        self.assertIn("| [$(touch x); *][a=0][]", done.stderr)
        done = self.sherd(
            "simulate", "study.ini", "--external.command=absent {{mode}}", status=2, env=self.scratch
        )
        self.assertIn("could not be started", done.stderr)

    def test_bad_studies_are_refused_before_any_run(self):
        self.write("typo.txt", "\n{{stifness}}\n")
        for cause, option in (
            ("line 2 asks for 'stifness'", "--external.template=typo.txt"),
            ("absent.txt", "--external.template=absent.txt"),
            ("never reaches the solver", "--parameters.unused=1 to 2"),
            ("no shell", "--external.command=./solver {{mode}} > force.csv"),
            ("not closed", "--external.command=./solver '{{mode}}"),
            ("two files", "--external.file=deck.txt"),
            ("where its curve ends", "--results.pull=force.csv"),
            ("inside the sample's folder", "--results.pull=../force.csv:end=2"),
            ("input files", "--results.pull=deck.txt:end=2"),
        ):
            self.refused(cause, "dataset", "study.ini", "--out=out", option)
        self.assertEqual(self.noted("runs"), [])

    def test_both_inverse_routes_recover_a_stiffness(self):
        rows = "".join(f"{i / 10},{13.7 * i}\n" for i in range(21))
        self.write("lab.csv", "Displacement (mm),Force (N)\n" + rows)
        options = ["--measured.pull=lab.csv", "--dataset.samples=200", "--external.card=deck.txt"]
        options += ["--train.folds=0", "--train.epochs=200", "--identify.epochs=20"]
        self.dataset(*options)
        self.sherd("train", "study.ini", "--out=out", *options)
        for command, section in ("invert", "inverse"), ("identify", "identify"):
            self.sherd(command, "study.ini", "--out=out", *options)
            found = json.loads((self.folder / "out/summary.json").read_text())[section]["parameters"]
            self.assert_close(found["stiffness"], 137, 0.01)
        self.assert_close(float((self.folder / "out/cards/deck.txt").read_text()[:10]), 137, 0.01)

    @unittest.skipUnless(shutil.which("ccx"), "CalculiX is absent")
    def test_the_calculix_example(self):
        self.sherd("init", "--example=external-calculix")
        study = Path("input") / "external-calculix.ini"
        self.assertEqual((self.folder / study).read_text(), (SOURCE / study).read_text())
        self.sherd("simulate", study, "--out=one", env=self.scratch)
        travel, force = np.loadtxt(self.folder / "one/curves/tension.csv", delimiter=",", skiprows=1).T
        # The bar's section grows from 20 to 22 mm^2 with the square of the distance from its middle.
        self.assert_close(force[1] / travel[1], 200000 * 20 / 40 * 0.1**0.5 / np.arctan(0.1**0.5), 0.01)
        self.assertIn("280, 0\n", (self.folder / "one/cards/material.inp").read_text())
        self.sherd("dataset", study, "--out=out", "--dataset.samples=4", ranks=2)
        self.assertEqual((self.summary()["complete"], self.kept()), (4, []))


if __name__ == "__main__":
    unittest.main()
