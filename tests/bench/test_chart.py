"""Usage: test_chart.py SCENE2D_BENCH"""
import subprocess
import sys
import unittest
from xml.etree import ElementTree

import chart

TABLE = """Submit mode: A & B

| workload | contestant |    ms | x SDL |
| -------- | ---------- | ----: | ----: |
| alone    | scene2d    | 9.000 |       |
| swarm    | scene2d    | 1.000 |  4.00 |
|          | SDL        | 4.000 |  1.00 |

| workload | measure |
""".splitlines()


class Chart(unittest.TestCase):
    def test_bars_are_in_proportion(self) -> None:
        svg = ElementTree.fromstring(chart.draw_chart(*chart.read_table(TABLE)))
        bars = [float(bar.attrib["width"]) for bar in svg.findall("{*}rect")[1:]]
        self.assertEqual(bars, [chart.BAR_WIDTH / 4, chart.BAR_WIDTH])

    def test_other_input_is_refused(self) -> None:
        for lines in ([], TABLE[:1], TABLE[:5], [*TABLE[:6], "| | SDL"]):
            self.assertRaises(ValueError, chart.read_table, lines)

    def test_the_benchmark_prints_what_the_chart_reads(self) -> None:
        output = subprocess.check_output([sys.argv[1], "--full", "--rounds", "1", "scroll-10k"], text=True)
        _, workloads = chart.read_table(output.splitlines())
        ratios = {result.contestant: result.times_sdl for result in workloads["scroll-10k"]}
        self.assertEqual(ratios["SDL"], 1)
        self.assertIn("scene2d", ratios)

    def test_a_counted_workload_shows_its_counts(self) -> None:
        output = subprocess.check_output([sys.argv[1], "--full", "--rounds", "1", "icons"], text=True)
        self.assertRegex(chart.draw_chart(*chart.read_table(output.splitlines())),
                         r">draw calls: [1-9]\d*, passes: [1-9]\d*, quads: [1-9]\d*<")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
