"""Chooses the tiles and objects for the plan's letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import rock
from canvas import noise
from plan import ROWS, Plan
from tiles import SIZE

SOLID = "#%*B<>"
MATERIALS = {"#": "soil", "%": "rock", "*": "snow"}
THINGS = {"H": "hero", "o": "coin", "G": "gem", "C": "crate", "M": "mushroom", "L": "lantern", "A": "lantern",
          "F": "flag", "?": "sign", "b": "beetle", "v": "bat", "R": "raft", "S": "slab", "V": "stalactite", "W": "vent"}
# Scenery, by its letter and then by the ground that it stands on.
PROPS = {"T": {"#": "oak", "%": "timbers", "*": "fir"}, "Y": {"#": "maple", "%": "crystal", "*": "sapling"},
         "u": {"#": "bush", "%": "glowcaps"}, "r": {"#": "rock", "*": "boulder"},
         "f": {"#": "fence", "*": "fence_in_snow"}, "I": {"#": "column", "B": "column"},
         "i": {"#": "stump", "B": "stump"}, "K": {"*": "cottage"}, "c": {"*": "cub"}}
PLANTS = {"#": ("grass", "weeds", "grass", "daisies", "weeds", "poppies", "shrub", "grass", "toadstools", *[""] * 6),
          "%": ("shards", "gravel", "gravel", "toadstools", *[""] * 9), "*": ("twigs", *[""] * 5)}


@dataclass(frozen=True)
class Spot:
    """Something that stands with the middle of its foot at (x, y)."""

    kind: str
    x: int
    y: int
    travel: tuple[int, int] = (0, 0)  # Right and up.
    text: str = ""


class Level(Plan):
    def terrain(self, x: int, y: int) -> str:
        material = MATERIALS[self.at(x, y + self.run(x, y - 1, 0, 1, "<>"))]
        depth, phase = self.run(x, y, 0, -1, SOLID), (x + y) % 2
        crest = self.at(x, y - depth)
        if crest in "<>" and depth < (3 if material == "soil" else 2):
            slope = f"{'up' if crest == '<' else 'down'}_{'ab'[self.run(x, y - depth, -1, 0, crest) % 2]}{depth}"
            return f"soil_{slope}" if material == "soil" else f"{material}{phase}_{slope}"
        sides = tuple(side for side, (dx, dy) in rock.SIDES.items() if self.at(x + dx, y + dy) not in SOLID)
        if material == "soil":
            edges = "".join(side for side in sides if side in ("l", "r", "b"))
            return f"soil{min(depth, 2)}_{edges or int(noise(x, y) * 6)}"
        return f"{material}{phase}_{'_'.join(rock.simplest(sides))}"

    def ground(self, x: int, y: int) -> str | None:
        letter = self.at(x, y)
        if letter == "B":
            return f"{'brick' if self.at(x, y - 1) in SOLID else 'moss'}{int(noise(x, y) * 2)}"
        if letter in SOLID:
            return self.terrain(x, y)
        if letter == "=":
            return "plank_" + ("l" if self.at(x - 1, y) != "=" else "r" if self.at(x + 1, y) != "=" else "")
        return {"^": "spikes", "x": f"thorns{int(noise(x, y) * 2)}"}.get(letter)

    def is_exposed(self, x: int, y: int) -> bool:
        """Whether anything behind this cell can be seen. The edges of the ground are ragged."""
        return any(self.at(x + dx, y + dy) not in SOLID for dx in (-1, 0, 1) for dy in (-1, 0, 1))

    @cached_property
    def tunnels(self) -> set[int]:
        return {x for x, y in self.cells() if self.at(x, y) == ":"}

    def wall(self, x: int, y: int) -> str | None:
        if x not in self.tunnels or not self.is_exposed(x, y):
            return None
        return f"wall{(x + y) % 2}_" + ("l" if x - 1 not in self.tunnels else "r" if x + 1 not in self.tunnels else "")

    def water(self, x: int, y: int) -> str | None:
        if y >= ROWS - 2 and any(self.at(x + dx, ROWS - 1) not in SOLID for dx in (-1, 0, 1)):
            return "depths" if y == ROWS - 1 else "water0"
        return "waterfall0" if "!" in (self.at(x, y), self.at(x, y + 1)) else None

    def things(self) -> Iterator[Spot]:
        texts = iter(self.texts)
        for x, y in self.cells():
            letter, left, foot = self.at(x, y), x * SIZE, (y + 1) * SIZE
            travel = (SIZE * self.run(x, y, 1, 0, "-"), SIZE * self.run(x, y, 0, -1, "|"))
            if letter == "R":  # Its deck is level with the top of its cell, and so is a slab's.
                yield Spot("raft", left + (SIZE // 2 if travel[1] else 2 * SIZE), foot - 3, travel)
            elif letter == "S":
                yield Spot("slab", left + SIZE // 2, foot - 3)
            elif letter == "V":
                yield Spot("stalactite", left + SIZE // 2, foot + 4)
            elif letter == "W":
                yield Spot("vent", left + SIZE // 2, foot, (0, SIZE * (1 + self.run(x, y, 0, -1, "|o"))))
            elif letter in THINGS:
                yield Spot(THINGS[letter], left + SIZE // 2, foot, travel, next(texts) if letter in "?A" else "")

    def props(self) -> Iterator[Spot]:
        for x, y in self.cells():
            letter, ground = self.at(x, y), self.at(x, y + 1)
            if letter in PROPS:
                if ground not in PROPS[letter]:
                    raise ValueError(f"plan.txt: the {letter} in column {x} cannot stand on {ground}")
                yield Spot(PROPS[letter][ground], x * SIZE + SIZE // 2, (y + 1) * SIZE)
        for x, y in self.cells():
            ground = self.at(x, y + 1)
            level = all(self.at(x + dx, y + 1) == ground and self.at(x + dx, y) not in SOLID for dx in (-1, 0, 1))
            if level and ground in PLANTS and self.at(x, y) in ".-o":
                if plant := PLANTS[ground][int(noise(x, y, 2) * len(PLANTS[ground]))]:
                    yield Spot(plant, x * SIZE + int(noise(x, y, 3) * SIZE), (y + 1) * SIZE)
