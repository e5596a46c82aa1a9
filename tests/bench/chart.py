#!/usr/bin/env python3
"""Draws an SVG chart from the first table that tests/bench/run prints: the workloads that the peers played, and those
that break batches.

Usage: tests/bench/chart.py < results.md > docs/images/performance.svg
"""
import itertools
import sys
from dataclasses import dataclass
from typing import Optional
from xml.sax.saxutils import escape

COLORS = {"scene2d": "#1b6fd1", "scene2d bulk": "#0c3f7d", "bare GL": "#d5d9de"}
PEER_COLOR = "#8b949e"
# No peer plays these. What they cost is in their counts more than in their time.
COUNTED_WORKLOADS, COUNTS = ("icons", "shadows", "groups", "rounds"), ("draw calls", "passes", "quads")
COLUMNS, PANEL_WIDTH, NAME_WIDTH, BAR_WIDTH, LINE, MARGIN, HEADER = 3, 340, 92, 120, 18, 16, 64


@dataclass(frozen=True)
class Result:
    contestant: str
    milliseconds: float
    times_sdl: Optional[float]
    counts: str = ""


def split_row(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


def read_table(lines: list[str]) -> tuple[str, dict[str, list[Result]]]:
    """The heading, and the results of each workload that has a ratio to SDL or is counted."""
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
        elif name in COUNTED_WORKLOADS and all(row.get(count) for count in COUNTS):
            counts = ", ".join(f"{count}: {int(row[count]):,}" for count in COUNTS)
            workloads.setdefault(name, []).append(Result(row["contestant"], float(row["ms"]), None, counts))
    if not workloads:
        raise ValueError("the first table has no workload in which SDL was timed, and none that is counted")
    return heading, workloads


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{style}>{escape(words)}</text>'


def format_ratio(ratio: float) -> str:
    return f"{ratio:.2g}" if ratio < 0.1 else f"{ratio:.{0 if ratio >= 10 else 1}f}"


def draw_panel(x: int, y: int, name: str, results: list[Result]) -> list[str]:
    slowest = max(result.milliseconds for result in results) or 1
    parts = [text(x, y, name, ' font-weight="bold" font-size="14"')]
    for result in results:
        y += LINE
        length = max(round(BAR_WIDTH * result.milliseconds / slowest, 1), 1)
        label = f"{result.milliseconds:.3g} ms"
        if result.times_sdl is not None:
            label += f" ({format_ratio(result.times_sdl)}\N{MULTIPLICATION SIGN})"
        parts += [
            text(x, y, result.contestant),
            f'<rect x="{x + NAME_WIDTH}" y="{y - 11}" width="{length:g}" height="13"'
            f' fill="{COLORS.get(result.contestant, PEER_COLOR)}"/>',
            text(x + NAME_WIDTH + length + 5, y, label),
        ]
        if result.counts:
            y += LINE
            parts.append(text(x, y, result.counts, ' fill="#59636e"'))
    return parts


def draw_chart(heading: str, workloads: dict[str, list[Result]]) -> str:
    lines = max(sum(2 if result.counts else 1 for result in results) for results in workloads.values())
    panel_height = LINE * (2 + lines)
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
