"""The first act's parallax layers. Each is paler than the one in front of it, and sinks into mist at its foot."""

import math

from canvas import Canvas, noise, oval, shade, wave
from palette import CREAM, HAZE, INK, SKY

HEIGHT = 216


def sky() -> Canvas:
    canvas = Canvas(384, HEIGHT, wraps=True)
    for x, y in canvas.cells():
        canvas.put(x, y, shade(SKY, y / 17 - 0.2, x, y, 0.55))
    for star in range(46):
        x, y = int(noise(star, 1) * 384), int(noise(star, 2) ** 1.6 * 50)
        if star % 9 == 0:
            canvas.stamp(x - 1, y - 1, ".u. uwu .u.")
        else:
            canvas.put(x, y, SKY[4 + star % 3])
    return canvas


def sun() -> Canvas:
    canvas = Canvas(64, 64)
    for x, y in oval(32, 32, 31, 31):
        distance = math.hypot(x - 31.5, y - 31.5)
        if distance < 21:
            canvas.put(x, y, CREAM)
        elif distance < 24 or (distance < 27 and (x + y) % 2 == 0) or (x % 2 == 0 and y % 2 == 0):
            canvas.put(x, y, SKY[7])
    return canvas


def clouds() -> Canvas:
    canvas = Canvas(640, HEIGHT, wraps=True)
    banks = ((70, 50, 120, 15), (250, 36, 76, 9), (345, 74, 130, 13), (520, 54, 110, 16), (180, 84, 70, 6),
             (590, 92, 90, 7), (440, 26, 44, 5))
    for seed, (centre, base, length, height) in enumerate(banks):
        body = set(oval(centre, base - 1, length * 0.62, 2)) | set(oval(centre + 18, base + 3, length * 0.3, 1.2))
        for puff in range(length // 7):
            along = puff / (length // 7 - 1) - 0.5
            radius = 2 + height * math.cos(along * 3) * (0.35 + 0.65 * noise(seed, puff))
            body |= {(x, y) for x, y in oval(centre + along * length * 0.9, base - 1, radius * 1.3, radius) if y < base}
        level = 2.7 + base / 26
        for x, y in sorted(body):
            lit = sum((x + dx, y + dy) not in body for dx, dy in ((0, 1), (2, 4 + round(2 * wave(x, 640, 70, 3)))))
            canvas.put(x, y, SKY[min(7, int(level) + lit + ((x + 1, y - 1) not in body and not lit))])
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(640, HEIGHT, wraps=True)
    peaks = ((95, 62), (415, 70), (560, 84), (170, 88), (20, 92), (345, 100), (480, 98), (262, 112), (120, 112))
    for seed, (summit, top) in enumerate(peaks):
        for x in range(summit - 150, summit + 150):
            away = abs(x - summit)
            rough = (4 * wave(x, 640, 44, seed) + 1.5 * wave(x, 640, 150, seed)) * min(1, away / 12)
            for y in range(round(top + 1.5 * away**0.86 + rough), HEIGHT):
                down = y - top
                ridge = summit + (9 * wave(y, 216, 20, seed) + 3 * wave(y, 216, 60, seed)) * min(1, down / 22)
                gully = wave(x + (down if x < ridge else -down) * 0.75, 640, 90, seed) + 0.5 * wave(y, 216, 40, x // 9)
                lit = (x > ridge) != (gully > 0.72 and down > 9)
                if y < 97 + 9 * gully - (top - 62) * 0.12:
                    colour = SKY[7] if lit else HAZE[6]
                else:
                    colour = shade(HAZE, min(7, 5 + lit + max(0, y - 122) / 15), x, y, 0.7)
                canvas.put(x, y, colour)
    return canvas


def tower(canvas: Canvas, x: int, top: int, half: int) -> None:
    canvas.box(x - half, top, 2 * half + 1, 60, HAZE[4])
    canvas.box(x + half - 1, top, 2, 60, HAZE[5])
    for row in range(3 * half + 4):
        reach = round(row / 3)
        canvas.box(x - reach, top - 3 * half - 4 + row, 2 * reach + 1, 1, HAZE[3])
        canvas.put(x + reach, top - 3 * half - 4 + row, HAZE[5])
    canvas.box(x, top + 4, 1, 3, SKY[7])


def hills() -> Canvas:
    canvas = Canvas(768, HEIGHT, wraps=True)
    canvas.box(400, 128, 190, 60, HAZE[4])
    canvas.box(400, 128, 190, 1, HAZE[6])
    for arch in range(410, 590, 17):
        canvas.ellipse(arch, 139, 6, 6, None)
        canvas.box(arch - 6, 139, 12, 50, None)
    canvas.box(366, 108, 42, 40, HAZE[4])
    for merlon in range(366, 408, 4):
        canvas.box(merlon, 106, 2, 2, HAZE[4])
    for x, top, half in ((365, 102, 3), (380, 88, 4), (391, 98, 2), (407, 104, 3)):
        tower(canvas, x, top, half)
    for x in range(768):
        crag = sum(rise * math.exp(-(((x - at) / reach) ** 2)) for at, rise, reach in
                   ((384, 34, 52), (610, 30, 46), (130, 20, 70), (495, -10, 50)))
        top = round(152 - crag + 4 * wave(x, 768, 14, 1) + 1.5 * wave(x, 768, 190, 2))
        for y in range(top, HEIGHT):
            canvas.put(x, y, HAZE[5] if y == top else shade(HAZE, min(6, 4 + max(0, y - 146) / 14), x, y, 0.7))
    return canvas


def pine(canvas: Canvas, x: int, foot: int, height: int, tone: int) -> None:
    tier = 4 + height // 22
    canvas.box(x - height // 60, foot - height // 2, 1 + height // 36, height, HAZE[tone])
    for row in range(int(height * 0.86)):
        reach = row * 0.15 + (row % tier) * (0.25 + 0.5 * row / height)
        left, right = (round(reach + noise(x, row, side) * min(1.6, row / 9) - 0.4) for side in (0, 1))
        canvas.box(x - left, foot - height + row, left + right + 1, 1, HAZE[tone])
        if 0 < row % tier < tier - 1:
            glint = 1 + int(noise(x, row) * right * 0.6)
            canvas.box(x + right + 1 - glint, foot - height + row, glint, 1, HAZE[tone + 1])


def forest(width: int, ground: int, count: int, tallest: int, tone: int) -> Canvas:
    canvas = Canvas(width, HEIGHT, wraps=True)
    tops = [round(ground + 7 * wave(x, width, 6, tone) + 2 * wave(x, width, 80, tone)) for x in range(width)]
    for tree in range(count):
        x = int((tree + noise(tree, tone)) * width / count)
        grove = 0.62 + 0.38 * wave(x, width, 7, tone + 5)
        pine(canvas, x, tops[x] + 12, int(tallest * grove * (0.6 + 0.4 * noise(tree, 9))) + 14, tone)
    for x, y in canvas.cells():
        mist = shade(HAZE, tone + min(1.2, max(0, y - ground) / 16), x, y, 0.7)
        if y >= tops[x] or (canvas.get(x, y) is not None and mist != HAZE[tone]):
            canvas.put(x, y, mist)
    return canvas


def reeds() -> Canvas:
    """Dark leaves that pass in front of the level."""
    canvas = Canvas(704, HEIGHT, wraps=True)
    for clump in (40, 95, 330, 520, 560):
        for blade in range(13):
            lean, length = (blade - 6) / 7, 12 + 15 * noise(clump, blade)
            for step in range(40):
                along = step / 40
                x = clump + blade * 2 + lean * length * along * along
                radius = 0.5 + 1.4 * (1 - along)
                canvas.ellipse(x, HEIGHT + 2 - length * along * (1 - abs(lean) * along * 0.4), radius, radius, INK)
    return canvas


def backdrop() -> dict[str, Canvas]:
    return {"sky": sky(), "sun": sun(), "clouds": clouds(), "mountains": mountains(), "hills": hills(),
            "far_forest": forest(512, 170, 110, 36, 3), "near_forest": forest(608, 192, 44, 88, 1), "reeds": reeds()}
