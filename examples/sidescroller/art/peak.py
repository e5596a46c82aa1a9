"""The third act's parallax layers and scenery: night, above the clouds."""

import math

import meadow
import props as meadow_props
from canvas import Canvas, noise, oval, shade, typed, wave
from palette import AURORA, CREAM, EARTH, HAZE, INK, LEAF, NIGHT, SKY, SNOW

HEIGHT = 216
CUB = """
    ..d....d..... ..op..Op..... ..oooOOO..... .ooOOOOOO.... .okOOkOOO.... kwwwOOOOw..ww .wwwwwww..Oww ..aAAAAa.oOO.
    ...wwooOoooO. ...cwooOrrr.. ....D..D.....
"""


def night() -> Canvas:
    canvas = Canvas(384, HEIGHT, wraps=True)
    for x, y in canvas.cells():
        canvas.put(x, y, shade(NIGHT, min(5, y / 36), x, y, 0.6))
    for star in range(150):
        x, y = int(noise(star, 5) * 384), int(noise(star, 6) ** 1.3 * 150)
        if star % 19 == 0:
            canvas.stamp(x - 1, y - 1, ".i. iWi .i.")
        else:
            canvas.put(x, y, NIGHT[5 + star % 3])
    return canvas


def aurora() -> Canvas:
    canvas = Canvas(640, HEIGHT, wraps=True)
    for seed, (hem, strength) in enumerate(((48, 0.7), (76, 1.0))):
        for x in range(640):
            turn = x / 640 * math.tau
            foot = round(hem + 15 * math.sin(3 * turn + seed * 2) + 6 * math.sin(8 * turn + seed))
            bright = strength * (3.7 + 1.6 * math.sin(2 * turn + 4 * seed - 1) + 0.6 * wave(x, 640, 110, seed))
            for up in range(-2, 52):
                level = bright * (1 - up / 52) ** 1.7 if up >= 0 else bright * (1 + up * 0.35)
                colour = shade((0, *AURORA), level * min(1, (foot - up) / 24), x, foot - up, 0.9)
                if colour:
                    canvas.put(x, foot - up, colour)
    return canvas


def moon() -> Canvas:
    canvas = Canvas(48, 48)
    for x, y in oval(24, 24, 23, 23):
        distance = math.hypot(x - 23.5, y - 23.5)
        if distance < 15:
            canvas.put(x, y, CREAM if math.hypot(x - 27, y - 21) < 15.5 else SNOW[2])
        elif distance < 17 or (distance < 20 and (x + y) % 2 == 0) or (x % 2 == 0 and y % 2 == 0):
            canvas.put(x, y, NIGHT[4])
    for crater in ((19, 20, 3.4, 3), (28, 29, 2.6, 2.2), (29, 17, 1.6, 1.5), (20, 30, 1.5, 1.4)):
        canvas.ellipse(*crater, SNOW[2])
    return canvas


def cloud_sea(width: int, top: int, size: int, tone: int) -> Canvas:
    canvas = Canvas(width, HEIGHT, wraps=True)
    canvas.box(0, top + size, width, HEIGHT, NIGHT[tone])
    for row in range(3):
        for puff in range(count := width // size):
            x = (puff + noise(puff, row, tone)) * width / count
            radius = size * (0.5 + 0.7 * noise(puff, row, 2))
            y = top + size * (0.7 + row * 1.1) + 0.6 * size * wave(x, width, 7, row + tone)
            canvas.ellipse(x, y, radius * 1.5, radius * 0.8, NIGHT[tone + 1])
            canvas.ellipse(x - 2, y + 2.5, radius * 1.6, radius * 0.8, NIGHT[tone])
        canvas.box(0, top + round(size * (1.4 + row * 1.1)), width, HEIGHT, NIGHT[tone])
    return canvas


def flakes() -> Canvas:
    canvas = Canvas(256, 256, wraps=True)
    for flake in range(70):
        x, y = int(noise(flake, 11) * 256), int(noise(flake, 12) * 254)
        canvas.stamp(x, y, "IW iI" if flake % 5 == 0 else "I")
    canvas.stamp(90, 0, "I")  # With these two nothing is trimmed, so it repeats downwards without a seam.
    canvas.stamp(200, 255, "I")
    return canvas


def backdrop() -> dict[str, Canvas]:
    """The meadow's mountains and pines come back, by moonlight."""
    slopes = {SKY[7]: SNOW[2], HAZE[7]: NIGHT[5], HAZE[6]: NIGHT[5], HAZE[5]: NIGHT[3]}
    woods = dict(zip(HAZE[1:], (NIGHT[2], NIGHT[4], NIGHT[4])))
    return {"night": night(), "aurora": aurora(), "moon": moon(), "summits": meadow.mountains().recoloured(slopes),
            "far_clouds": cloud_sea(512, 122, 9, 5), "near_clouds": cloud_sea(600, 140, 15, 4),
            "pines": meadow.forest(544, 180, 40, 80, 1).recoloured(woods), "flakes": flakes()}


def snowed(picture: Canvas, depth: int) -> Canvas:
    """With snow on whatever is open to the sky."""
    canvas = picture.recoloured({})
    for x in range(picture.width):
        top = min((y for y in range(picture.height) if picture.get(x, y) is not None), default=picture.height)
        thickness = round(depth * (1 + 0.3 * wave(x, picture.width, picture.width // 5, 1)))
        for down in range(1, thickness + 1):
            if picture.get(x, top + down) not in (None, INK):
                canvas.put(x, top + down, SNOW[1 if down == thickness else 2 if down > thickness * 0.6 else 3])
    return canvas


def fir(height: int) -> Canvas:
    canvas = Canvas(height * 2 // 3 + 4, height)
    middle, tiers = canvas.width // 2, height // 13
    canvas.box(middle - 2, height - 12, 4, 12, EARTH[2])
    for tier in reversed(range(tiers)):
        top, half = 2 + tier * (height - 26) // (tiers - 1), height / 3.2 * (tier + 1.4) / (tiers + 0.4)
        for x in range(round(-half), round(half) + 1):
            start, hem = round(abs(x) / half * 13), 17 + round(1.5 * math.sin(x * 1.3 + tier))
            line = 10 + 2.2 * wave(x + 40, 80, 22, tier) + x / half * 1.5 + abs(x) / half * 4
            for y in range(start, hem):
                white = SNOW[3 if x > half * 0.15 else 2 if x > -half * 0.5 else 1]
                canvas.put(middle + x, top + y, white if y < line and (y > 6 or not tier) else LEAF[x > 0 and y > 6])
    return canvas.outlined(NIGHT[1])


def props() -> dict[str, Canvas]:
    twigs = typed("..I...... ..b..I... I.b..b..I .bb.b..b. ..b.b.b.. ..bbb.b..")
    return {"fir": fir(78), "sapling": fir(42), "boulder": snowed(meadow_props.rock(), 4), "twigs": twigs,
            "fence_in_snow": snowed(meadow_props.fence(), 2), "cottage": snowed(meadow_props.cottage(), 9),
            "cub": typed(CUB).outlined()}
