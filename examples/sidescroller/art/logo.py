"""The game's name, for its title screen."""

import math

from canvas import Canvas, Point, shade
from palette import CREAM, FIRE, INK

RING = [(11 + 11 * math.cos(step * math.tau / 20), 19 + 11 * math.sin(step * math.tau / 20)) for step in range(21)]
# Each letter's left edge, and its strokes.
LETTERS: tuple[tuple[int, list[list[Point]]], ...] = (
    (0, [[(0, 30), (0, 0), (17, 0)], [(0, 14), (11, 14)]]),
    (22, [RING]),
    (54, [[(0, 9), (17, 30)], [(0, 30), (17, 9)]]),
    (94, [[(0, 0), (0, 30)], [(19, 0), (19, 30)], [(0, 15), (19, 15)]]),
    (126, [[(0, 13), (0, 30)], [(0, 1), (0, 1)]]),
    (139, [[(0, 0), (0, 27), (2, 30)]]),
    (153, [[(0, 0), (0, 27), (2, 30)]]),
)


def draw() -> Canvas:
    shape = Canvas(172, 50)
    for left, strokes in LETTERS:
        for points in strokes:
            placed = [(x + left + 7, y + 7) for x, y in points]
            for start, end in zip(placed, placed[1:]):
                shape.stroke(start, end, 4.2, CREAM)
    canvas = Canvas(shape.width, shape.height)
    for drop in (3, 2, 1):
        canvas.paste(0, drop, shape.recoloured({CREAM: FIRE[0]}))
    for x, y in shape.pixels:
        tip = y > 32 + abs(x % 6 - 3)  # White, like the end of a fox's tail.
        fur = shade(FIRE[2:], 2.3 - y / 13, x, y, 0.6)
        canvas.put(x, y, CREAM if tip or shape.get(x + 1, y - 1) is None and y < 20 else fur)
    return canvas.outlined(INK).outlined(INK)
