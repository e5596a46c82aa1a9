"""Reads plan.txt, whose head explains it. Positions are in pixels, with y running down as in Tiled."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tiles import SIZE

ROWS = 60


@dataclass
class Act:
    name: str
    left: int
    altitude: int  # Of the bottom of its lowest view.
    right: int = 0


class Plan:
    def __init__(self, path: Path) -> None:
        self.rows = [""] * ROWS
        self.acts: list[Act] = []
        self.route: list[tuple[int, int]] = []
        self.texts: list[str] = []
        for stretch in path.read_text(encoding="utf-8").split("\n\n"):
            self.add_stretch([line for line in stretch.splitlines() if not line.startswith(";")])
        for act, right in zip(self.acts, [act.left for act in self.acts[1:]] + [self.columns * SIZE]):
            act.right = right

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    def add_stretch(self, lines: list[str]) -> None:
        picture = [line for line in lines if " " not in line]
        for word, rest in (line.split(" ", 1) for line in lines if " " in line):
            if word == "act":
                name, column, altitude = rest.split()
                self.acts.append(Act(name, (self.columns + int(column)) * SIZE, int(altitude) * SIZE))
            elif word == "route":
                for x, y in (map(int, point.split(",")) for point in rest.split()):
                    self.route.append(((self.columns + x) * SIZE + SIZE // 2, (ROWS - y) * SIZE))
            elif word == "raise":
                picture += picture[-1:] * int(rest)
            elif word == "text":
                self.texts.append(rest.replace("|", "\n"))
            else:
                raise ValueError(f"plan.txt: a line starts with the unknown word {word!r}")
        if len(picture) > ROWS or len(set(map(len, picture))) > 1:
            raise ValueError(f"plan.txt: the stretch at column {self.columns} is ragged, or over {ROWS} rows high")
        for y, line in enumerate(picture[:1] * (ROWS - len(picture)) + picture):
            self.rows[y] += line

    def at(self, x: int, y: int) -> str:
        """The letter in a cell. Those at the edges go on for ever."""
        return self.rows[max(0, min(ROWS - 1, y))][max(0, min(self.columns - 1, x))]

    def run(self, x: int, y: int, dx: int, dy: int, letters: str) -> int:
        """How many cells in a row hold one of the letters, starting beside this one."""
        count = 0
        while count < ROWS and self.at(x + dx * (count + 1), y + dy * (count + 1)) in letters:
            count += 1
        return count

    def cells(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for x in range(self.columns) for y in range(ROWS))
