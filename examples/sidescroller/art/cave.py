"""The second act's parallax layers and scenery. The light comes from the far end, so the nearest rock is darkest."""

import math
from collections.abc import Sequence

from canvas import Canvas, noise, oval, shade, wave
from palette import CRYSTAL, DEEP, EARTH, HAZE, ROCK, WATER

HEIGHT = 300  # The view's 216, and what comes into it from above as the fox climbs.


def gloom() -> Canvas:
    canvas = Canvas(64, 216, wraps=True)
    for x, y in canvas.cells():
        canvas.put(x, y, shade(DEEP, 5.6 - abs(y - 124) / 34, x, y, 0.6))
    return canvas


def cavern(width: int, roof: int, floor: int, pillars: Sequence[tuple[int, int]], tone: int) -> Canvas:
    """A roof and a floor, with teeth of rock on both, and pillars between them at (x, half of the waist)."""
    canvas = Canvas(width, HEIGHT, wraps=True)
    for x in range(width):
        canvas.box(x, 0, 1, round(roof + 9 * wave(x, width, 9, tone) + 2 * wave(x, width, 70, tone)), DEEP[tone])
        canvas.box(x, round(floor + 7 * wave(x, width, 11, tone + 9) + wave(x, width, 90, 1)), 1, HEIGHT, DEEP[tone])
    for tooth in range(width // 7):
        x, length = int(noise(tooth, tone) * width), 16 + 44 * noise(tooth, tone, 1) ** 2.5
        root, way = (roof - 10, 1) if tooth % 3 else (floor + 8, -1)
        for step in range(int(length)):
            half = (2 + length / 8) * (1 - step / length) ** 1.3 + 0.6 * noise(tooth, step // 3)
            canvas.box(round(x - half), root + way * step, max(1, round(2 * half)), 1, DEEP[tone])
    for x, waist in pillars:
        for y in range(roof - 12, floor + 12):
            flare = abs(2 * (y - roof) / (floor - roof) - 1.1) ** 3
            half = waist * (1 + 2.2 * flare) + 1.6 * wave(y, HEIGHT, 44, x)
            canvas.box(round(x - half + 3 * wave(y, HEIGHT, 7, x)), y, round(2 * half), 1, DEEP[tone])
    body = set(canvas.pixels)
    for x, y in body:
        reach = 3 + round(2.5 * wave(y + 3 * x, HEIGHT, 40, tone))
        lit = ((x + reach) % width, y - 1) not in body and y > 0
        streak = roof < y < floor and wave(x, width, width // 2, tone) + wave(y, HEIGHT, 14, x // 2) > 1.15
        canvas.put(x, y, shade(DEEP, tone + (lit or streak) + min(1, max(0, y - floor - 6) / 22), x, y, 0.7))
    return canvas


def shard(canvas: Canvas, x: float, foot: int, length: float, lean: float, ramp: Sequence[int]) -> None:
    half = 1.4 + length / 9
    for step in range(int(length)):
        centre, reach = x + lean * step, half * min(1, (length - step) / (half * 1.6), 0.7 + step / length)
        for column in range(round(centre - reach), round(centre + reach) + 1):
            across = (column - centre) / half
            tone = 0 if across < -0.6 else 1 if across < 0 else 3 if across < 0.35 or step > length - half * 1.6 else 2
            canvas.put(column, foot - step, ramp[tone])


def cluster(canvas: Canvas, x: int, foot: int, size: float, ramp: Sequence[int]) -> None:
    for offset, length, lean in ((-0.14, 0.66, -0.42), (0.16, 0.74, 0.38), (0, 1, -0.06), (0.26, 0.36, 0.8),
                                 (-0.2, 0.34, -0.7)):
        shard(canvas, x + offset * size, foot, length * size, lean, ramp)


def toadstool(canvas: Canvas, x: int, foot: int, height: int, ramp: Sequence[int]) -> None:
    half, bend = height * 0.42, height * (noise(x, height) - 0.5) * 0.5
    for step in range(height):
        centre, radius = x + bend * (step / height) ** 2, 1 + height / 22 * (1.5 - step / height)
        canvas.box(round(centre - radius), foot - step, round(2 * radius), 1, ramp[0])
        canvas.put(round(centre + radius) - 1, foot - step, ramp[1])
    cx, cy = x + bend, foot - height
    canvas.ellipse(cx, cy + 1, half * 0.92, 1 + half * 0.14, ramp[3])
    for px, py in oval(cx, cy + 1, half, half * 0.62):
        if py <= cy:
            canvas.put(px, py, shade(ramp[:3], 0.3 + (cy - py) / half * 2 + (px - cx) / half * 0.6, px, py))
    for across, up in ((-0.55, 0.15), (-0.1, 0.38), (0.3, 0.14), (0.55, 0.3)):
        canvas.ellipse(cx + across * half, cy - up * half, 0.6 + half / 12, 0.5 + half / 18, ramp[3])


def far() -> Canvas:
    canvas = Canvas(560, HEIGHT, wraps=True)
    for x, width in ((120, 9), (136, 3), (395, 13)):
        for y in range(110, 250):
            for column in range(x, x + width):
                canvas.put(column, y, DEEP[7 if wave(y, HEIGHT, 26, column) > 1.5 - y / 130 else 6])
    canvas.paste(0, 0, cavern(560, 134, 240, ((40, 5), (215, 8), (290, 3), (480, 6)), 3))
    return canvas


def middle() -> Canvas:
    canvas = Canvas(672, HEIGHT, wraps=True)
    for x, size in ((150, 46), (185, 24), (420, 34), (610, 40)):
        cluster(canvas, x, 258, size, (DEEP[2], HAZE[2], HAZE[3], HAZE[4]))
    canvas.paste(0, 0, cavern(672, 110, 252, ((60, 9), (330, 12), (520, 7)), 2))
    return canvas


def near() -> Canvas:
    canvas = Canvas(800, HEIGHT, wraps=True)
    for x, height in ((250, 62), (280, 38), (470, 44), (715, 70), (690, 34)):
        toadstool(canvas, x, 276, height, (DEEP[1], DEEP[2], DEEP[3], DEEP[6]))
    canvas.paste(0, 0, cavern(800, 88, 268, ((110, 13), (570, 16)), 1))
    return canvas


def backdrop() -> dict[str, Canvas]:
    return {"gloom": gloom(), "far_cavern": far(), "cavern": middle(), "near_cavern": near()}


def crystals(size: int, ramp: Sequence[int]) -> Canvas:
    canvas = Canvas(size + size // 2, size + 1)
    cluster(canvas, canvas.width // 2, size, size, ramp)
    return canvas.outlined(ROCK[1])


def glowcaps() -> Canvas:
    canvas = Canvas(30, 26)
    for x, height in ((12, 18), (21, 9)):
        toadstool(canvas, x, 25, height, (*WATER[1:], DEEP[7]))
    return canvas.outlined(ROCK[1])


def pit_props() -> Canvas:
    """The timbers that hold up a tunnel five tiles high."""
    canvas = Canvas(48, 82)
    for start, end in (((6, 20), (19, 6)), ((41, 20), (28, 6))):
        canvas.stroke(start, end, 1.4, EARTH[2])
    for x in (3, 40):
        for y in range(4, 82):
            canvas.stamp(x, y, "tSSss" if y % 28 in (22, 23) else "DDbbB" if noise(x, y // 3) < 0.3 else "DbbbB")
    canvas.stamp(1, 2, " ".join(letter * 46 for letter in "BbbbD"))
    return canvas.outlined()


def props() -> dict[str, Canvas]:
    gravel = Canvas(18, 8)
    for x, size in ((5, 7), (12, 4)):
        shard(gravel, x, 7, size, math.copysign(0.2, x - 8), ROCK[2:])
    return {"crystal": crystals(26, CRYSTAL), "shards": crystals(11, CRYSTAL), "glowcaps": glowcaps(),
            "gravel": gravel.outlined(ROCK[1]), "timbers": pit_props()}
