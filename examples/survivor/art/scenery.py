"""The ground's tiles, and what stands on them."""

import math
import random

from canvas import Canvas, noise, oval, shade
from characters import pumpkin
from palette import CRYSTAL, EARTH, FIRE, INK, ROCK, STONE, WATER

TILE = 32
MOSS = (0x24484A, 0x2C5850, 0x356656, 0x44795C, 0x629664)
COBBLE = (0x3A3A50, 0x565468, 0x6A667C, 0x7E788C, 0x9890A0)
POND = (0x16284C, 0x1B3660, 0x24507C, 0x4A8CA8)
PINE = (0x122632, 0x1A3A42, 0x245450, 0x387460)
TURF_TILES = 16


def blotches(x: float, y: float, cells: int, seed: int) -> float:
    """Smooth noise from 0 to 1, which repeats with the tiles."""
    (column, u), (row, v) = divmod(x * cells / TILE, 1), divmod(y * cells / TILE, 1)
    return mix([noise(seed, (int(column) + i % 2) % cells, (int(row) + i // 2) % cells) for i in range(4)], u, v)


def mix(corners: list[float], u: float, v: float) -> float:
    return (corners[0] * (1 - u) + corners[1] * u) * (1 - v) + (corners[2] * (1 - u) + corners[3] * u) * v


def turf(seed: int) -> Canvas:
    canvas, dice = Canvas(TILE, TILE), random.Random(seed)
    for x, y in canvas.cells():
        canvas.put(x, y, MOSS[1 if noise(x, y // 2, seed) < 0.3 * blotches(x, y, 3, seed) ** 2 else 2])
    for _ in range(4 + seed % 7):
        x, y, tone = dice.randrange(2, 30), dice.randrange(3, 31), dice.choice((1, 1, 3, 3, 4))
        for dx, dy in dice.choice((((0, 0), (0, -1)), ((0, 0), (-1, -1), (2, 0), (2, -1), (2, -2)), ((-1, 0), (1, -1)))):
            canvas.put(x + dx, y + dy, MOSS[tone])
    litter = (".i. iWi .i. .f.", "U...... f...U.. ....f..", "s...s .sss. s...s", ".SS. tSSs TttT", "b..B. .o... ...bo")
    if seed < len(litter):
        canvas.stamp(dice.randrange(4, 22), dice.randrange(4, 24), litter[seed])
    return canvas


def cover(corners: int, x: float, y: float) -> float:
    """Above 0.5 inside the shape that a tile's corners make. Their bits run in reading order."""
    u, v = (min(1, max(0, (at + 0.5) / TILE)) for at in (x, y))
    return mix([corners >> i & 1 for i in range(4)], u, v) + 0.3 * (blotches(x % TILE, y % TILE, 4, 5) - 0.5)


def paving(corners: int, seed: int = 0) -> Canvas:
    canvas = Canvas(TILE, TILE)
    stones = [(8 * column + 4 * (row % 2) + 3 * noise(column % 4, row % 5), 6.4 * row + 2 * noise(row % 5, column % 4, 1),
               noise(column % 4, row % 5, seed if 0 < column < 3 and 1 < row < 4 else 0))
              for column in range(-1, 6) for row in range(-1, 7)]
    for x, y in canvas.cells():
        (near, cx, cy, tone), (second, *_) = sorted((math.hypot(x - sx, 1.25 * (y - sy)), sx, sy, tone)
                                                    for sx, sy, tone in stones)[:2]
        if cover(corners, cx, cy) > 0.35 + 0.3 * tone and cover(corners, x, y) > 0.2:
            edge = second - near
            canvas.put(x, y, COBBLE[0] if edge < 0.9 else COBBLE[1 + int(tone * 2.4) + (edge < 2.4 and y < cy - 1)])
        elif cover(corners, x, y) > 0.3 + 0.15 * noise(x, y // 2):
            canvas.put(x, y, MOSS[0])
    return canvas


def pond(corners: int, seed: int = 0) -> Canvas:
    canvas = Canvas(TILE, TILE)
    for x, y in canvas.cells():
        depth = cover(corners, x, y)
        if depth < 0.5:
            canvas.put(x, y, MOSS[3] if depth > 0.45 else None)
        elif cover(corners, x, y - 4) < 0.5:
            canvas.put(x, y, EARTH[1 + (cover(corners, x, y - 2) < 0.5)])
        elif min(depth, cover(corners, x, y - 5)) < 0.53:
            canvas.put(x, y, POND[3])
        else:
            ripple = noise((x + y * 3) // 5, y, seed) < 0.035
            canvas.put(x, y, POND[2] if ripple else shade(POND[:3], max(1, 4.4 - 4.2 * depth), x, y))
    if seed == 1:
        canvas.stamp(9, 12, "...P... .gPXPg. ggGgG.. .fggff.")
    return canvas


def tiles() -> dict[str, Canvas]:
    """Three rows of 16. In those of paving and water, a tile's place is its corners, and the first is a second full one."""
    return {**{f"turf {seed}": turf(seed) for seed in range(TURF_TILES)},
            **{f"{draw.__name__} {corners}": draw(corners or 15, corners == 0)
               for draw in (paving, pond) for corners in range(16)}}


def carve(width: int, height: int, cells: set[tuple[int, int]], seed: int) -> Canvas:
    """Mossy stone, with its top edges lit."""
    canvas = Canvas(width, height)
    for x, y in cells:
        lit = (x, y - 1) not in cells or (x, y - 2) not in cells and x > width / 2
        tone = 3 if lit else 1 if (x - 2, y) not in cells or noise(x, y, seed) < 0.06 else 2
        mossy = y > height - 4 - 5 * noise(x // 2, seed)
        canvas.put(x, y, MOSS[2 + (noise(x, y) < 0.4)] if mossy else STONE[tone])
    return canvas


def box(left: int, top: int, width: int, height: int) -> set[tuple[int, int]]:
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


def headstone() -> Canvas:
    canvas = carve(16, 32, {*oval(8, 18, 6, 5), *box(2, 18, 12, 11), *box(1, 28, 14, 3)}, 1)
    canvas.stamp(6, 17, "..T.. .TTT. ..T.. ..T.. ..... tt.tt")
    return canvas.outlined()


def cross() -> Canvas:
    ring = set(oval(8, 14, 5, 5)) - set(oval(8, 14, 3.4, 3.4))
    return carve(16, 32, ring | box(6, 6, 4, 22) | box(1, 12, 14, 4) | box(3, 26, 10, 5), 2).outlined()


def obelisk() -> Canvas:
    shaft = {(x, y) for x, y in box(3, 5, 10, 36) if abs(x - 7.5) < min((y - 4) * 0.8, 2.6 + y / 18)}
    canvas = carve(16, 48, shaft | box(1, 39, 14, 8), 3)
    canvas.stamp(7, 15, "AA. A.a .Aa ... aAa .A. ... A.a AAa A..")
    return canvas.outlined()


def crypt() -> Canvas:
    canvas = Canvas(80, 96)
    for x, y in canvas.cells():
        gable = 30 + abs(x - 39.5) * 0.5
        if 3 <= x < 77 and gable - 24 <= y < gable:
            canvas.put(x, y, ROCK[2 + (x > 39) + ((int(y - gable) + 3 * (x // 5 % 2)) % 6 > 0) + (x in (39, 40))])
        elif 3 <= x < 77 and gable <= y < gable + 4:
            canvas.put(x, y, STONE[3 if y < gable + 2 else 1])
        elif 8 <= x < 72 and gable <= y < 90:
            joint = y % 6 == 0 or (x + 6 * (y // 6)) % 12 == 0 or y < gable + 7
            canvas.put(x, y, STONE[0 if joint else 1 + (noise((x + 6 * (y // 6)) // 12, y // 6) < 0.4)])
    for left in (9, 21, 53, 65):
        canvas.stamp(left - 1, 55, "ssssscss tSSSSSSt " + ".tSsSct. " * 30 + "ssssscss tSSSSSSt")
    canvas.ellipse(40, 66, 11, 11, STONE[3])
    canvas.box(29, 66, 22, 23, STONE[3])
    for x, y in {*oval(40, 66, 9, 9), *box(31, 66, 18, 23)}:
        canvas.put(x, y, INK if x % 4 == 1 or y in (66, 80) else shade(CRYSTAL, (y - 58) / 11, x, y, 1))
    canvas.stamp(37, 42, ".cwww. cwwwww cTwwTw cTwwTw .cwww. .c.w.w")
    for step in range(2):
        canvas.stamp(6 - 3 * step, 89 + 3 * step, " ".join(tone * (68 + 6 * step) for tone in "sSt"))
    for x, y in list(canvas.pixels):
        if blotches(x * 0.45, y * 0.3, 4, 8) + 0.25 * noise(x // 2, y // 2) - 0.5 * (26 < x < 54) > 0.82:
            canvas.put(x, y, MOSS[1 + int(3 * noise(x // 2, y // 2, 3))])
    return canvas.outlined()


def dead_tree(seed: int) -> Canvas:
    canvas, dice = Canvas(64, 80), random.Random(seed)
    branches = [(32.0, 77.0, 0.0, 4.2)]
    for side in (-1, 1):
        canvas.stroke((32, 72), (32 + 8 * side, 77), 1.6, EARTH[2])
    while branches:
        x, y, angle, radius = branches.pop()
        for _ in range(3):
            angle = 0.8 * angle + dice.uniform(-0.35, 0.35)
            start, length = (x, y), 2.2 + radius * 1.05
            x, y, radius = x + length * math.sin(angle), y - length * math.cos(angle), radius * 0.93
            canvas.stroke(start, (x, y), radius, EARTH[2])
        if radius > 0.55:
            branches += [(x, y, angle + side * dice.uniform(0.5, 0.9), radius * dice.uniform(0.6, 0.8)) for side in (-1, 1)]
    for x, y in list(canvas.pixels):
        tone = 3 if canvas.get(x + 1, y - 1) is None else 1 if canvas.get(x - 2, y) is None or noise(x, y // 4) < 0.2 else 2
        canvas.put(x, y, EARTH[tone])
    return canvas.outlined()


def pine() -> Canvas:
    canvas = Canvas(48, 80)
    canvas.stamp(21, 66, "ddDDbD " * 13)
    for tier in range(5):
        bottom, half = 69 - 12 * tier, 22 - 3.7 * tier
        for x, y in box(1, bottom - 20, 46, 24):
            across = (x - 23.5) / half
            hem = bottom - 4 * across**2 - abs((x + tier * 2) % 6 - 3) + 2
            if abs(across) < ((y - bottom + 20) / 17) ** 1.25 and abs(across) < 1 and y < hem:
                light = 1.1 + 0.8 * across + (y - bottom + 12) / 9 - 0.8 * (noise(x, y // 3) < 0.2)
                canvas.put(x, y, shade(PINE, light if y < hem - 1 else 0, x, y, 0))
    return canvas.outlined()


def jack() -> Canvas:
    canvas = Canvas(16, 16)
    pumpkin(canvas, 8, 10, 7, 5)
    canvas.stamp(4, 8, ".w...w. ww...ww ....... y.yyy.y .yy.yy.")
    return canvas.outlined()


def typed_prop(picture: str) -> Canvas:
    canvas, rows = Canvas(16, 16), picture.split()
    canvas.stamp(8 - len(rows[0]) // 2, 15 - len(rows), picture)
    return canvas.outlined()


def brazier() -> Canvas:
    canvas = carve(32, 32, box(12, 14, 8, 12) | box(9, 24, 14, 3) | box(6, 27, 20, 4), 6)
    for x, y in oval(16, 9, 11, 8):
        canvas.put(x, y, shade(EARTH, 3.6 + (x - 16) / 9 - (y - 9) / 5, x, y, 0) if y > 8 else None)
    canvas.ellipse(16, 9, 11, 3.5, EARTH[5])
    for x, y in oval(16, 9, 9, 2.4):
        canvas.put(x, y, FIRE[1] if noise(x, y) < 0.25 else EARTH[0])
    return canvas.outlined()


def props() -> dict[str, Canvas]:
    return {"Crypt": crypt(), "Oak": dead_tree(4), "Elm": dead_tree(11), "Pine": pine(), "Obelisk": obelisk(),
            "Brazier": brazier(), "Headstone": headstone(), "Cross": cross(), "Pumpkin": jack(),
            "Glowcaps": typed_prop("...aAA...... .aaAAWA..... aaaAAAAA.... ....I....AW. .A..I...aAAA aAW.I....I.. .I.iI....I.."),
            "Candles": typed_prop("....y..... ....w..... .y..c..... .w..w...y. .c..w...w. .w.cw...c. cw.cww.cww")}
