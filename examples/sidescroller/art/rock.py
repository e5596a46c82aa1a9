"""Tiles of bare and of snowy rock. Their stones run on from tile to tile, in two phases laid like a chessboard."""

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations

from canvas import Canvas, noise, shade, wave
from palette import INK, ROCK, SNOW, WATER

SIDES = {"t": (0, -1), "l": (-1, 0), "r": (1, 0), "b": (0, 1),
         "tl": (-1, -1), "tr": (1, -1), "bl": (-1, 1), "br": (1, 1)}
STONES = ((3, 3), (14, 2), (24, 5), (8, 10), (19, 11), (29, 13))


def simplest(sides: tuple[str, ...]) -> tuple[str, ...]:
    """Without the corners that lie beside an open side."""
    return tuple(side for side in sides if len(side) == 1 or not set(side) & set(sides))


# The 47 ways for a tile to meet the open air.
SHAPES = [sides for count in range(5) for sides in combinations(SIDES, count) if sides == simplest(sides)]


@cache
def stone(x: int, y: int) -> tuple[int, int, int]:
    """Which stone a pixel is part of."""
    return min((math.hypot(x - sx - 32 * i - 16 * j, (y - sy - 16 * j) * 1.3), (number, i, j))
               for number, (sx, sy) in enumerate(STONES) for i in (-1, 0, 1) for j in (-1, 0, 1))[1]


def face(x: int, y: int, light: float) -> int:
    own = stone(x, y)
    if own != stone(x, y + 1) or own != stone(x - 1, y):
        return shade(ROCK, light - 1.6, x, y, 0)
    lit = light > 1.3 and (own != stone(x, y - 1) or own != stone(x + 1, y - 1))
    return shade(ROCK, max(1, light + lit + noise(own[0]) * 0.6 - 0.4), x, y, 0.3)


def carve(material: str, phase: int, depths: Callable[[int, int], tuple[float, float]]) -> Canvas:
    """`depths` gives a pixel's distance from the surface above it, and from any other."""
    canvas = Canvas(16, 16)
    for x, y in canvas.cells():
        under, inside = depths(x, y)
        if under < 0 or inside < 0 or under + inside < 1:
            continue
        cover = (SNOW[3], SNOW[3], SNOW[2], SNOW[1], SNOW[0]) if material == "snow" else WATER[:0:-1]
        thickness = (6.5 if material == "snow" else 3.2) + 2 * wave(x + 16 * phase, 32, 9, 3)
        if under < thickness:
            canvas.put(x, y, cover[int(under / thickness * len(cover))])
        elif inside < 1 or under < thickness + 1:
            canvas.put(x, y, INK)
        else:
            canvas.put(x, y, face(x + 16 * phase, y, max(1, 4.3 - min(under * 0.95, inside + 2) / 4.6)))
    return canvas


def block(material: str, phase: int, sides: tuple[str, ...]) -> Canvas:
    def depths(x: int, y: int) -> tuple[float, float]:
        rough = 0.8 + wave(y, 16, 4, 2)
        gaps = {"t": y, "l": x - rough, "r": 15 - x - rough, "b": 13.5 - y - 2 * wave(x + 16 * phase, 32, 7, 5)}
        inside = [gaps[side] for side in sides if side in ("l", "r", "b")]
        inside += [math.hypot(gaps[side[0]] + 1, gaps[side[1]] + 1) + 1 for side in sides if len(side) == 2]
        inside += [(gaps["b"] + gaps[side] - 5) * 0.7 for side in "lr" if side in sides and "b" in sides]
        return y if "t" in sides else 99, min(inside, default=99) + 2 * ("t" in sides and y < 5)

    return carve(material, phase, depths)


def ramp(material: str, phase: int, row: int, slope: tuple[int, int]) -> Canvas:
    """The tile `row` rows under a slope's surface."""
    left, right = slope
    return carve(material, phase, lambda x, y: (y + 16 * row - round(left + (right - left) * (x + 0.5) / 16), 99))


def wall(phase: int, side: str) -> Canvas:
    """The back of a tunnel, which may end on its left or right."""
    canvas = Canvas(16, 16)
    for x, y in canvas.cells():
        inside = {"l": x, "r": 15 - x, "": 99}[side] - 3 - 3 * wave(y + 16 * phase, 32, 5, 8)
        if inside >= 0:
            canvas.put(x, y, face(x + 16 * phase, y, 2 if inside < 4 else 1.25))
    return canvas
