"""Scenery that stands on the ground, and that the hero walks past."""

import math
from collections.abc import Sequence

from canvas import Canvas, noise, oval, shade, typed, wave
from palette import EARTH, FIRE, LEAF, STONE, WATER


def foliage(canvas: Canvas, crown: tuple[float, float, float, float], ramp: Sequence[int], seed: int) -> None:
    """Fills an ellipse with tufts of leaves, from the bottom up, each lit on its own."""
    cx, cy, rx, ry = crown
    canvas.ellipse(cx, cy + 1, rx, ry, ramp[0])
    spots = [(x, y) for x, y in oval(cx, cy, rx, ry) if noise(x, y, seed) < 0.075]
    for x, y in reversed(spots):
        light = 1.75 + 0.7 * (x - cx) / rx - 1.55 * (y - cy) / ry + 0.5 * noise(x, y)
        radius = 2.6 + 1.6 * noise(y, x)
        for px, py in oval(x, y, radius + 0.6, radius):
            under = py - y > radius * 0.35
            if not under or (px + py // 2) % 3:
                canvas.put(px, py, shade(ramp, light - 0.6 * under, px, py, 0))


def tree(ramp: Sequence[int], seed: int) -> Canvas:
    canvas = Canvas(88, 96)
    for end in ((22, 46), (66, 42), (46, 26)):
        canvas.stroke((44, 68), end, 1.8, EARTH[2])
    for y in range(44, 96):
        centre, half = 44 + 2.5 * wave(y, 96, 4, seed), 3.4 + 6 * max(0, (y - 78) / 18) ** 3
        for x in range(round(centre - half), round(centre + half)):
            bark = 2.3 + 1.2 * (x - centre) / half - (noise(x, y // 5) < 0.22) - (y < 60)
            canvas.put(x, y, shade(EARTH, bark, x, y, 0))
    for number, crown in enumerate(((44, 20, 21, 14), (25, 34, 16, 11), (63, 33, 17, 12), (43, 40, 14, 9),
                                    (18, 50, 11, 6), (68, 51, 12, 6))):
        foliage(canvas, crown, ramp, seed + number)
    return canvas.outlined(ramp[0])


def bush(width: int, seed: int) -> Canvas:
    canvas = Canvas(width, 20)
    foliage(canvas, (width * 0.42, 14, width * 0.26, 8), LEAF[:4], seed)
    foliage(canvas, (width * 0.62, 18, width * 0.22, 6), LEAF[:4], seed + 1)
    return canvas.outlined(LEAF[0])


def grass(seed: int, blossom: str = "") -> Canvas:
    canvas = Canvas(16, 12)
    for blade in range(6):
        x, height = 2.5 + blade * 2, 1 + 5 * noise(seed, blade) * math.sin((blade + 0.7) / 2.1)
        canvas.stroke((x, 11.5), (x + (blade - 2.5) * 0.5, 11.5 - height), 0.3, LEAF[3 + blade % 2])
    for x, top in ((3, 3), (10, 1)) if blossom else ():
        canvas.box(x + 1, top + 3, 1, 9, LEAF[2])
        canvas.stamp(x, top, blossom)
    return canvas


def rock() -> Canvas:
    canvas = Canvas(26, 14)
    for cx, rx, ry in ((10, 8.5, 12), (19, 5.5, 6)):
        for x, y in oval(cx, 14, rx, ry):
            facet = (x - cx) / rx + (14 - y) / ry * 1.5 + 0.3 * wave(x + y, 26, 8, 1)
            canvas.put(x, y, shade(STONE, 1.1 + facet, x, y, 0))
    return canvas.outlined(STONE[0])


def column(height: int) -> Canvas:
    canvas = Canvas(18, height)
    for x in range(3, 15):
        for y in range(round(4 + 3 * wave(x, 18, 5, height)), height):
            tone = (1, 1, 2, 1, 2, 2, 3, 2, 3, 3, 4, 3)[x - 3]
            canvas.put(x, y, STONE[tone - ((height - y) % 14 == 0)])
    canvas.stamp(1, height - 4, ".SSSssssssccccc. tttSSSSSSSsssssc tttSSSSSSSsssssc TTttttttSSSSSSSs")
    for y in range(9, height - 2, 2):
        canvas.stamp(round(7 + 5 * math.sin(y / 5)), y, "gG. fgg" if y % 4 == 1 else ".gG ff.")
    return canvas.outlined(STONE[0])


def fence() -> Canvas:
    canvas = Canvas(36, 15)
    for y in (5, 10):
        canvas.stamp(1, y, "B" * 34 + " " + "D" * 34)
    for x in (4, 16, 28):
        canvas.stamp(x, 1, ".n. bBn " + "bBB " * 12)
    return canvas.outlined(EARTH[1])


def window(canvas: Canvas, cx: int, cy: int, radius: float) -> None:
    canvas.ellipse(cx + 0.5, cy + 0.5, radius + 1.6, radius + 1.6, EARTH[2])
    for x, y in oval(cx + 0.5, cy + 0.5, radius, radius):
        canvas.put(x, y, EARTH[2] if x == cx or y == cy else FIRE[4 if y - cy < (x - cx) / 2 + 2 else 3])


def cottage() -> Canvas:
    """The fox's home, with its chimney at (73, 6)."""
    canvas = Canvas(104, 84)
    for x, y in canvas.cells():
        joint = y % 5 == 0 or (x + 4 * (y // 5)) % 8 == 0
        if (68 <= x < 78 and 9 <= y < 40) or (67 <= x < 79 and 6 <= y < 9) or (13 <= x < 91 and y >= 75):
            canvas.put(x, y, STONE[1 if joint else 2 + (noise(x // 4, y // 5) < 0.35)])
        elif 14 <= x < 90 and y >= 40:
            beam = x in (14, 15, 16, 39, 40, 63, 64, 87, 88, 89)
            plaster = shade(STONE, min(4.2, 2 + (y - 48) / 4 + (x - 14) / 90), x, y)
            canvas.put(x, y, EARTH[2 + (y > 54 and x % 2 == 1)] if beam else plaster)
    for x, y in canvas.cells():
        across = x + 0.5 - 52
        eave = 50 - 7 * math.exp(-((across / 12) ** 2))
        if 14 <= y < eave and abs(across) < 20 + 0.25 * (y - 14) + 0.016 * (y - 14) ** 2:
            row, down = divmod(y - 14 + (x % 6 in (0, 5)), 5)
            tone = 2.2 + across / 70 - (y - 14) / 60 + 0.7 * noise((x + 3 * row) // 6, row) - 1.1 * (down == 4)
            canvas.put(x, y, WATER[0] if y > eave - 2 else shade(WATER, tone - 0.9, x, y, 0))
    canvas.ellipse(52, 62, 10, 10, EARTH[1])
    canvas.box(42, 62, 20, 22, EARTH[1])
    for x, y in [*oval(52, 62, 8, 8), *((x, y) for x in range(44, 60) for y in range(62, 82))]:
        canvas.put(x, y, FIRE[0 if x % 4 == 3 else 1 + (x > 52)])
    canvas.stamp(56, 69, "yy Oy")
    canvas.stamp(40, 82, "s" * 18 + "c" * 6 + " " + "S" * 24)
    for x, y, radius in ((27, 62, 5.5), (76, 62, 5.5), (52, 30, 4.5)):
        window(canvas, x, y, radius)
    for x in (20, 69):
        canvas.stamp(x, 68, ".p..w...p..w.p. gGpgGgwGgpGgGgG BBBBBBBBBBBBBBn .bbbbbbbbbbbbb.")
    return canvas.outlined()


def draw() -> dict[str, Canvas]:
    return {
        "oak": tree(LEAF, 3), "maple": tree(FIRE, 11), "bush": bush(44, 2), "shrub": bush(30, 6),
        "grass": grass(1), "weeds": grass(4), "daisies": grass(2, ".w. wyw .w."), "poppies": grass(3, "p.p UpU .U."),
        "toadstools": typed("..aAA..... .aAAwA.... aaaAAAA... ...c...AA. ...c..aaAA ..sc...c..").outlined(),
        "rock": rock(), "column": column(54), "stump": column(26), "fence": fence(),
    }
