#!/usr/bin/env python3
"""Draws the workloads that the peers played as an SVG chart, from the first table that tests/bench/run prints.

Usage: tests/bench/chart.py < results.md > docs/images/performance.svg
"""
import itertools
import sys
from dataclasses import dataclass
from xml.sax.saxutils import escape

COLORS = {"scene2d": "#1b6fd1", "scene2d bulk": "#0c3f7d", "bare GL": "#d5d9de"}
PEER_COLOR = "#8b949e"
COLUMNS, PANEL_WIDTH, NAME_WIDTH, BAR_WIDTH, LINE, MARGIN, HEADER = 3, 340, 92, 120, 18, 16, 64


@dataclass(frozen=True)
class Result:
    contestant: str
    milliseconds: float
    times_sdl: float


def split_row(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def read_table(lines: list[str]) -> tuple[str, dict[str, list[Result]]]:
    """The heading, and the results of each workload that has a ratio to SDL."""
    heading = next((line for line in lines if line.startswith(("Submit mode:", "Full mode:"))), None)
    if heading is None:
        raise ValueError("the input is not the benchmark's output")
    rest = itertools.dropwhile(lambda line: not line.startswith("|"), lines[lines.index(heading):])
    rows = [split_row(line) for line in itertools.takewhile(str.strip, rest) if line.startswith("|")]
    workloads: dict[str, list[Result]] = {}
    name = ""
    for cells in rows[2:]:
        if len(cells) != len(rows[0]):
            raise ValueError(f"a row has {len(cells)} cells, not {len(rows[0])}")
        row = dict(zip(rows[0], cells))
        name = cells[0] or name
        if row.get("x SDL"):
            workloads.setdefault(name, []).append(Result(row["contestant"], float(row["ms"]), float(row["x SDL"])))
    if not workloads:
        raise ValueError("the first table has no workload in which SDL was timed")
    return heading, workloads


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{style}>{escape(words)}</text>'


def draw_panel(x: int, y: int, name: str, results: list[Result]) -> list[str]:
    slowest = max(result.milliseconds for result in results) or 1
    parts = [text(x, y, name, ' font-weight="bold" font-size="14"')]
    for result in results:
        y += LINE
        length = max(round(BAR_WIDTH * result.milliseconds / slowest, 1), 1)
        ratio = f"{result.times_sdl:.{0 if result.times_sdl >= 10 else 1}f}"
        parts += [
            text(x, y, result.contestant),
            f'<rect x="{x + NAME_WIDTH}" y="{y - 11}" width="{length:g}" height="13"'
            f' fill="{COLORS.get(result.contestant, PEER_COLOR)}"/>',
            text(x + NAME_WIDTH + length + 5, y, f"{result.milliseconds:.3g} ms ({ratio}\N{MULTIPLICATION SIGN})"),
        ]
    return parts


def draw_chart(heading: str, workloads: dict[str, list[Result]]) -> str:
    panel_height = LINE * (2 + max(map(len, workloads.values())))
    width = 2 * MARGIN + COLUMNS * PANEL_WIDTH
    height = HEADER + panel_height * -(-len(workloads) // COLUMNS)
    title = "Time for a frame, and how many times as fast as SDL. Shorter is faster. Each workload has its own scale."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="12" fill="#1f2328" stroke="none">',
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        text(MARGIN, 24, title, ' font-size="14"'),
        text(MARGIN, 24 + LINE, heading, ' fill="#59636e"'),
    ]
    for index, (name, results) in enumerate(workloads.items()):
        row, column = divmod(index, COLUMNS)
        parts += draw_panel(MARGIN + column * PANEL_WIDTH, HEADER + 12 + row * panel_height, name, results)
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    if len(sys.argv) > 1 or sys.stdin.isatty():
        sys.exit(__doc__)
    try:
        chart = draw_chart(*read_table(sys.stdin.read().splitlines()))
    except ValueError as error:
        sys.exit(f"chart.py: {error}")
    sys.stdout.buffer.write(chart.encode())


if __name__ == "__main__":
    main()
