"""Turns plan.txt into tiles and objects. Positions are in pixels, with y running down as in Tiled."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from canvas import noise
from tiles import SIZE

ROWS = 20
THINGS = {"H": "hero", "o": "coin", "C": "crate", "M": "mushroom", "L": "lantern", "F": "flag", "b": "beetle",
          "v": "bat", "R": "raft"}
PROPS = {"T": "oak", "Y": "maple", "u": "bush", "r": "rock", "f": "fence", "I": "column", "i": "stump",
         "K": "cottage"}
PLANTS = ("grass", "weeds", "grass", "daisies", "weeds", "poppies", "shrub", "grass", "toadstools")
SIGNS = {
    "1": "Hello, مرحبا and שלום!\nRun with the arrow keys.",
    "2": "Space jumps.\nHold it to jump higher.",
    "3": "Beetles bite.\nLand on their backs.",
    "4": "Too high? Push the crate.",
    "5": "The lake (אגם) is cold.\nThe raft (רפסודה) is free.",
    "6": "זהירות! עוד 100 מטר עד Fox Hill.\nMind the spikes.",
    "7": "The only way is up.",
    "8": "سلام (peace) at last.\nWelcome home to Fox Hill.",
}


@dataclass(frozen=True)
class Spot:
    """Something that stands with the middle of its foot at (x, y)."""

    kind: str
    x: int
    y: int
    travel: tuple[int, int] = (0, 0)  # Right and up.
    text: str = ""


class Level:
    def __init__(self, plan: Path) -> None:
        self.rows = [""] * ROWS
        for stretch in plan.read_text(encoding="utf-8").split("\n\n"):
            lines = [line for line in stretch.splitlines() if not line.startswith(";")]
            width = max(map(len, lines), default=0)
            for y, line in enumerate([""] * (ROWS - len(lines)) + lines):
                self.rows[y] += line.ljust(width, ".")
        self.columns = len(self.rows[0])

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

    def soil(self, x: int, y: int) -> str:
        depth = self.run(x, y, 0, -1, "#<>B")
        crest = self.at(x, y - depth)
        if crest in "<>" and depth < 3:
            half = "ab"[self.run(x, y - depth, -1, 0, crest) % 2]
            return f"{'up' if crest == '<' else 'down'}_{half}{depth}"
        edges = "".join(edge for edge, dx, dy in (("l", -1, 0), ("r", 1, 0), ("b", 0, 1))
                        if self.at(x + dx, y + dy) not in "#<>B")
        return f"soil{min(depth, 2)}_{edges or int(noise(x, y) * 6)}"

    def ground(self, x: int, y: int) -> str | None:
        letter = self.at(x, y)
        if letter in "#<>":
            return self.soil(x, y)
        if letter == "B":
            return f"{'brick' if self.at(x, y - 1) == 'B' else 'moss'}{int(noise(x, y) * 2)}"
        if letter == "=":
            return "plank_" + ("l" if self.at(x - 1, y) != "=" else "r" if self.at(x + 1, y) != "=" else "")
        return "spikes" if letter == "^" else None

    def water(self, x: int, y: int) -> str | None:
        """It reaches behind the banks, whose edges are ragged."""
        wet = any(self.at(x + dx, ROWS - 1) == "." for dx in (-1, 0, 1))
        return {ROWS - 2: "water0", ROWS - 1: "depths"}.get(y) if wet else None

    def things(self) -> Iterator[Spot]:
        for x, y in self.cells():
            letter, left, foot = self.at(x, y), x * SIZE, (y + 1) * SIZE
            travel = (SIZE * self.run(x, y, 1, 0, "-"), SIZE * self.run(x, y, 0, -1, "|"))
            if letter == "R":  # Its deck is level with the top of its cell.
                yield Spot("raft", left + (SIZE if travel[1] else 2 * SIZE), foot - 3, travel)
            elif letter in THINGS:
                yield Spot(THINGS[letter], left + SIZE // 2, foot, travel)
            elif letter in SIGNS:
                yield Spot("sign", left + SIZE // 2, foot, text=SIGNS[letter])

    def props(self) -> Iterator[Spot]:
        for x, y in self.cells():
            if self.at(x, y) in PROPS:
                if self.at(x, y + 1) not in "#B":
                    raise ValueError(f"plan.txt: the {PROPS[self.at(x, y)]} in column {x} stands on nothing")
                yield Spot(PROPS[self.at(x, y)], x * SIZE + SIZE // 2, (y + 1) * SIZE)
        for x, y in self.cells():
            level = all(self.at(x + dx, y + 1) == "#" and self.at(x + dx, y) not in "#<>" for dx in (-1, 0, 1))
            if level and self.at(x, y) in ".-o" and noise(x, y, 1) < 0.6:
                plant = PLANTS[int(noise(x, y, 2) * len(PLANTS))]
                yield Spot(plant, x * SIZE + int(noise(x, y, 3) * SIZE), (y + 1) * SIZE)
