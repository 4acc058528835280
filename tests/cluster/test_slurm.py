"""Submits the scripts of jobs/ to the SLURM that with-slurm starts."""

import json
import os
import re
import subprocess
import time
import unittest

from program import SMALL, ProgramTest, digest

STUDY = "input/alumina-paper.ini"
QUICK = [*SMALL, "--dataset.specimens=2000"]
SLOW = [*SMALL, "--dataset.specimens=4e6"]
FINAL_STATES = {"COMPLETED", "FAILED", "CANCELLED", "TIMEOUT"}


@unittest.skipUnless("sherd-slurm" in os.environ.get("SLURM_CONF", ""), "run this through with-slurm")
class Slurm(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sherd("init", "--example", "alumina-paper")

    def output(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def site(self, *lines):
        with open(self.folder / "jobs/site.sh", "a") as file:
            print(*lines, sep="\n", file=file)

    def stand_in(self, script):
        """Replaces the program, where only the job script's answer to its status matters."""
        (self.folder / self.write("stand-in", f"#!/bin/bash\n{script}\n")).chmod(0o755)
        self.site("sherd=./stand-in", "launcher=env")

    def submit(self, *arguments):
        return self.output("jobs/submit", *arguments).split()

    def sbatch(self, *arguments):
        return self.output("sbatch", "--parsable", *arguments).strip()

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("*.log")))

    def wait_until(self, condition):
        deadline = time.monotonic() + 200
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.logs())
            time.sleep(0.2)

    def field(self, job, name):
        return re.findall(rf"\b{name}=(\S+)", self.output("scontrol", "show", "job", job))

    def finish(self, job, state="COMPLETED"):
        """Returns how often each task of the job was requeued."""
        self.wait_until(lambda: set(self.field(job, "JobState")) <= FINAL_STATES)
        self.assertEqual(set(self.field(job, "JobState")), {state}, self.logs())
        return [int(count) for count in self.field(job, "Restarts")]

    def assert_same_as_direct(self, options):
        self.sherd("dataset", STUDY, "--out", "direct", *options, ranks=2 if options is SLOW else 1)
        self.assertEqual(digest(self.folder / "out/dataset.h5"), digest(self.folder / "direct/dataset.h5"))
        self.assertTrue((self.folder / "out/report.html").exists())

    def test_a_study_through_plain_sbatch(self):
        self.finish(self.sbatch("--ntasks=2", "jobs/study.sbatch", STUDY, "out", *QUICK))
        self.assert_same_as_direct(QUICK)
        summary = json.loads((self.folder / "out/summary.json").read_text())
        self.assertEqual(summary["dataset"]["last_run"]["ranks"], 2)

    def test_an_array_and_its_merge_under_mpirun(self):
        self.site('launcher="mpirun --bind-to none -n {ranks}"')
        array, merge = self.submit("array", "3", STUDY, "out", *QUICK)
        self.assertEqual(self.finish(array), [0, 0, 0])
        self.finish(merge)
        self.assertEqual(len(re.findall("part . of 3 is stored", self.logs())), 3)
        self.assert_same_as_direct(QUICK)

    def test_a_job_near_its_limit_requeues_itself(self):
        # The first run has 3 s of its minute. Later ones have it all, to keep the test short.
        self.site("stop_margin_seconds=$((${SLURM_RESTART_COUNT:-0} ? 1 : 57))")
        (job,) = self.submit("--time=1", "-n", "2", "study", STUDY, "out", *SLOW)
        self.assertGreaterEqual(self.finish(job)[0], 1, self.logs())
        self.assertIn("stopped on request", self.logs())
        self.assert_same_as_direct(SLOW)

    def test_a_signal_requeues_one_task_and_the_merge_waits_for_it(self):
        # The last task has the array's own number. It dies of the signal, as a rank does at start-up.
        self.stand_in(
            'case "$1 $SLURM_ARRAY_TASK_ID $SLURM_RESTART_COUNT" in\n'
            '"dataset 2 ") touch started; exec sleep 100 ;;\n'
            '"dataset 2 1") touch resumed ;;\n'
            "run*) [[ $* == *--check || -e resumed ]] ;;\n"
            "esac"
        )
        array, merge = self.submit("array", "2", STUDY, "out")
        self.wait_until((self.folder / "started").exists)
        self.output("scancel", "--batch", "--signal=USR1", f"{array}_2")
        self.finish(merge)
        self.assertEqual(sorted(self.finish(array)), [0, 1])

    def test_requeueing_ends_without_progress_and_at_the_cap(self):
        self.stand_in("mkdir -p out/stages; date +%N | tee out/summary.json >out/stages/a.json; exit 75")
        self.assertEqual(self.finish(self.sbatch("jobs/study.sbatch", STUDY, "out"), "FAILED"), [0])
        self.assertIn("stored nothing", self.logs())
        self.stand_in("echo block >>out/journal; exit 75")
        self.site("most_requeues=0")
        self.assertEqual(self.finish(self.sbatch("jobs/study.sbatch", STUDY, "out"), "FAILED"), [0])
        self.assertIn("most_requeues", self.logs())

    def test_a_failed_part_cancels_the_merge(self):
        self.stand_in("[[ $1 == run ]]")
        array, merge = self.submit("array", "1", STUDY, "out")
        self.assertEqual(self.finish(array, "FAILED"), [0])
        self.finish(merge, "CANCELLED")

    def test_a_bad_study_is_not_submitted(self):
        printed = self.output("jobs/submit", "study", STUDY, "out", "--dataset.sample=1", status=2)
        self.assertEqual(printed, "")

    def refusal(self, words):
        return self.output("sh", "-c", f"jobs/submit {words} 2>&1", status=2)

    def test_misplaced_words_are_named(self):
        self.assertIn("usage:", self.output("jobs/submit", "--help"))
        for words, remedy in [
            ("stdy a b", 'not "stdy"'),
            ("array a b", "number of parts"),
            ("study a --out b", "with no --out"),
            ("study a b --time=5", "put it before study"),
            ("--dataset.samples=5 study a b", "put it after OUT"),
        ]:
            self.assertIn(remedy, self.refusal(words))

    def test_mistakes_in_the_site_file_show_before_queueing(self):
        good = (self.folder / "jobs/site.sh").read_bytes()
        for line, remedy in [
            ("most_requeues=3\r", "Windows line ends"),
            ("sbatch_options = (--time=5)", "no space around"),
            ("stop_margin_seconds=2m", "whole number"),
            ("sherd=./absent", "no program"),
        ]:
            (self.folder / "jobs/site.sh").write_bytes(good)
            self.site(line)
            self.assertIn(remedy, self.refusal(f"study {STUDY} out"))

    def test_options_are_spelled_as_for_sbatch(self):
        self.stand_in("true")
        self.site('sbatch_options="--partition=test --time=7"')
        (job,) = self.submit("--ntasks", "2", "-J", "scaling", "--no-requeue", "study", STUDY, "out")
        self.finish(job)
        for name, value in ("NumTasks", "2"), ("JobName", "scaling"), ("TimeLimit", "00:07:00"):
            self.assertEqual(self.field(job, name), [value])

    def test_a_job_sized_by_nodes_gets_all_its_tasks(self):
        self.stand_in("true")
        (job,) = self.submit("--hold", "--nodes=2", "--ntasks-per-node=32", "study", STUDY, "out")
        self.assertEqual(self.field(job, "NumTasks"), ["64"])
        self.output("scancel", job)
        self.finish(self.submit("--nodes=1", "--ntasks-per-node=2", "array", "1", STUDY, "out")[1])
        self.assertEqual(self.logs().count("on 2 rank(s)"), 2, self.logs())
        script = 'SLURM_JOB_ID=1 SLURM_TASKS_PER_NODE="32(x3),16" jobs=jobs; source jobs/common.sh a b'
        self.assertEqual(self.output("bash", "-c", script + '; echo "$ranks"'), "112\n")

    def test_a_search_for_a_network(self):
        small = ["--dataset.samples=80", "--tune.trials=2", "--identify.epochs=2", "--tune.space=mlp"]
        self.sherd("init", "--example", "abs")
        self.finish(*self.submit("-n2", "tune", "input/abs.ini", "out", *small))
        self.assertIn("tune", json.loads((self.folder / "out/summary.json").read_text()))

    def test_a_scaling_study(self):
        small = ["--scaling.stages=dataset", "--scaling.repeats=1", "--dataset.samples=200"]
        self.sherd("init", "--example", "scaling")
        self.finish(*self.submit("scaling", "input/scaling.ini", "out", *small))
        self.assertTrue((self.folder / "out/scaling/report.html").exists())
        self.assertIn("dataset on 2 rank(s)", self.logs())


if __name__ == "__main__":
    unittest.main()
