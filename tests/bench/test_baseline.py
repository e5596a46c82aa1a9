"""Usage: test_baseline.py SCENE2D_BENCH MARKED_LIBRARY OTHER_LIBRARY"""
import subprocess
import sys
import unittest

from chart import split_row


def run(baseline: str, *arguments: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([sys.argv[1], "--baseline", baseline, *arguments], text=True, capture_output=True)


class Baseline(unittest.TestCase):
    def test_each_contestant_calls_its_own_library(self) -> None:
        result = run(sys.argv[2], "--full", "--rounds", "1", "icons")
        self.assertEqual(result.returncode, 0, result.stderr)
        heading, _, *rows = (split_row(line) for line in result.stdout.splitlines() if line.startswith("|"))
        ours, baseline = (dict(zip(heading, cells)) for cells in rows[:2])
        self.assertEqual((ours["contestant"], baseline["contestant"]), ("scene2d", "baseline"))
        self.assertGreater(int(ours["quads"]), 0)
        self.assertEqual(int(baseline["quads"]), 0)
        ratio = float(baseline["ms"]) / float(ours["ms"])
        self.assertAlmostEqual(float(ours["x baseline"]), ratio, delta=0.01 + ratio / 20)

    def test_other_files_are_refused(self) -> None:
        for path, reason in ((sys.argv[3], "not a build of libscene2d"), (__file__, "ELF"),
                             (__file__ + ".missing", "cannot be found")):
            result = run(path, "--check", "icons")
            self.assertEqual(result.returncode, 1)
            self.assertIn(reason, result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
