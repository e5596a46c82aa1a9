"""The Bone King, as DragonBones exports him: a skeleton, and an atlas of its parts. y runs down."""

import math

from canvas import Canvas, Point, noise, oval, shade
from level import Json
from palette import CREAM, CRYSTAL, EARTH, FIRE, INK, SNOW, STONE
from sheets import Sheet

BONE = (*STONE[2:], CREAM)


def rounded(canvas: Canvas) -> Canvas:
    """Shades a flat shape as bone."""
    for x, y in list(canvas.pixels):
        dark = (canvas.get(x - 1, y + 1) is None) + (canvas.get(x - 2, y + 2) is None)
        canvas.put(x, y, BONE[3 - dark - (noise(x, y) < 0.05)])
    return canvas


def limb(length: int, end: str = "") -> Canvas:
    canvas = Canvas(15, length + 16)
    canvas.stroke((7.5, 4), (7.5, length + 3), 1.9, CREAM)
    for x, y in ((6, 4), (9, 4), (6, length + 3), (9, length + 3)):
        canvas.ellipse(x, y, 2.4, 2.4, CREAM)
    for digit in (-4, 0, 4) if end else ():
        reach = 9 if end == "hand" else 6
        canvas.stroke((7.5, length + 3), (7.5 + digit, length + reach), 1.2, CREAM)
        canvas.stroke((7.5 + digit, length + reach), (7.5 + digit * 0.8, length + reach + 3), 1, CREAM)
    return rounded(canvas).outlined()


def skull() -> Canvas:
    canvas = Canvas(32, 42)
    canvas.ellipse(16, 25, 13, 12, CREAM)
    canvas.box(9, 30, 15, 10, CREAM)
    rounded(canvas)
    for cx, slant in ((11, 1), (22, -1)):
        for x, y in oval(cx, 27, 4, 4):
            canvas.put(x, y, INK if y - 24.5 > 0.45 * slant * (x - cx) else BONE[1])
    canvas.stamp(10, 31, "......k...... .....kkk..... .....k.k..... ............. ............. .S..S..S..S.. .k..k..k..k.. "
                         ".k..k..k..k.. .k..k..k..k..")
    for x in range(4, 29):
        for y in range(3 + 3 * abs((x - 1) % 6 - 3), 19):
            canvas.put(x, y, FIRE[2] if y in (14, 18) else shade(FIRE[2:], 0.9 + x / 18, x, y))
    for x in (9, 15, 21):
        canvas.stamp(x, 15, ".X. XPX .x.")
    return canvas.outlined()


def jaw() -> Canvas:
    canvas = Canvas(24, 12)
    canvas.stamp(1, 1, "sc..................cw scc.w..w..w..w..w..cww .sccw..w..w..w..w.cwww .Sscwwwwwwwwwwwwwwwwc. "
                       "..Sscwwwwwwwwwwwwwwc.. ...SSsccwwwwwwwwccs... .....SSssssssssSS.....")
    return canvas.outlined()


def ribs() -> Canvas:
    canvas = Canvas(48, 38)
    canvas.stroke((24, 2), (24, 35), 2, CREAM)
    for side in (-1, 1):
        canvas.stroke((24, 7), (24 + 17 * side, 6), 1.7, CREAM)
        for top, half in ((12, 14), (17, 14), (22, 12), (27, 8)):
            arc = [(24 + side * half * math.sin(t * 0.4), top + 1.5 * math.sin(t * 0.7) - 0.2 * t * t) for t in range(5)]
            for start, end in zip(arc, arc[1:]):
                canvas.stroke(start, end, 1.3, CREAM)
    whole = Canvas(48, 38)
    for x, y in oval(24, 17, 12, 11):
        whole.put(x, y, shade(CRYSTAL, 3.4 - math.hypot(x - 24, y - 17) / 3.5, x, y))
    whole.paste(0, 0, rounded(canvas).outlined())
    for cx in (7, 41):
        for x, y in oval(cx, 8, 6, 6):
            if y < 11:
                whole.put(x, y, FIRE[2] if y == 10 else shade(FIRE[2:], 1.3 + (x - cx - y + 6) / 7, x, y, 0))
    return whole.outlined()


def pelvis() -> Canvas:
    canvas = Canvas(28, 16)
    for cx, cy, rx, ry in ((8, 6, 6, 4.5), (20, 6, 6, 4.5), (14, 9, 5, 5)):
        canvas.ellipse(cx, cy, rx, ry, CREAM)
    rounded(canvas).stamp(8, 7, "kk........kk .kk......kk.")
    return canvas.outlined()


def cape() -> Canvas:
    canvas = Canvas(64, 66)
    for x, y in canvas.cells():
        across = (x - 31.5) / (17 + y / 5)
        if abs(across) < 1 and 0 < y < 64 - 9 * noise(x // 4) - abs(x % 4 - 1.5) * 2:
            canvas.put(x, y, shade((0x2A1030, *FIRE[:2]), 0.2 + 1.1 * abs(across) + 0.5 * math.sin(across * 13), x, y))
    return canvas.outlined()


def scythe() -> Canvas:
    canvas = Canvas(54, 86)
    canvas.stroke((5, 4), (5, 82), 1.6, EARTH[2])
    canvas.box(5, 4, 1, 79, EARTH[4])
    under = set(oval(15, 33, 38, 20))
    for x, y in set(oval(13, 27, 38, 25)) - under:
        if x > 2 and y < 33:
            canvas.put(x, y, SNOW[3] if (x, y + 2) in under else shade(SNOW, 0.1 + y / 9 - x / 40, x, y))
    canvas.stamp(2, 4, "OOyyyy " * 2 + "oOXPyO oOxXyO " + "ooOOOO " * 2)
    return canvas.outlined()


def parts() -> dict[str, Canvas]:
    eyes = Canvas(16, 4)
    eyes.stamp(1, 0, ".X..........X. XPX........XPX XWX........XWX .X..........X.")
    return {"scythe": scythe(), "cape": cape(), "ribs": ribs(), "skull": skull(), "arm": limb(18), "forearm": limb(14, "hand"),
            "thigh": limb(15), "shin": limb(11, "foot"), "pelvis": pelvis(), "jaw": jaw(), "eyes": eyes}


# Each bone's parent, place and angle, and then its part and where that part's centre is.
BONES: dict[str, tuple[str, Point, float, str, Point]] = {
    "hips": ("root", (0, -36), 0, "pelvis", (0, 0)), "chest": ("hips", (0, -4), 0, "ribs", (0, -16)),
    "cape": ("chest", (0, -29), 0, "cape", (0, 31)), "head": ("chest", (0, -35), 0, "skull", (0, -20)),
    "jaw": ("head", (0, -4), 0, "jaw", (0.5, 4)), "eyes": ("head", (0, -13), 0, "eyes", (0.5, 0)),
    **{f"{side} {name}": (parent if parent in ("hips", "chest") else f"{side} {parent}", (sign * x, y), sign * angle, name, (0, down))
       for side, sign in (("left", -1), ("right", 1))
       for name, parent, x, y, angle, down in (("thigh", "hips", 8, 3, -12, 11.5), ("shin", "thigh", 0, 15, 12, 9.5),
                                               ("arm", "chest", 18, -24, -22, 13), ("forearm", "arm", 0, 18, -18, 11))},
    "scythe": ("right forearm", (0, 20), 50, "scythe", (22, -14)),
}
BACK_TO_FRONT = ("cape", "left thigh", "left shin", "right thigh", "right shin", "hips", "left arm", "right arm", "chest", "jaw",
                 "head", "eyes", "left forearm", "scythe", "right forearm")


def animation(name: str, times: int, frames: list[int], turns: dict[str, list[float]], moves: dict[str, list[float]],
              events: dict[int, str] | None = None) -> Json:
    """Every track has a key at each of `frames`. A move is downwards."""
    lengths = [b - a for a, b in zip(frames, frames[1:])] + [0]
    ease = {"curve": [0.4, 0, 0.6, 1]}
    bones: dict[str, Json] = {bone: {"name": bone} for bone in (*turns, *moves)}
    for tracks, timeline, key in ((turns, "rotateFrame", "rotate"), (moves, "translateFrame", "y")):
        for bone, values in tracks.items():
            bones[bone][timeline] = [{"duration": length, **ease, key: value} for length, value in zip(lengths, values)]
    marks = [{"duration": length, **({"events": [{"name": events[frame]}]} if frame in events else {})}
             for frame, length in zip(frames, lengths)] if events else []
    return {"name": name, "duration": frames[-1], "playTimes": times, "bone": list(bones.values()), "frame": marks}


ANIMATIONS = [
    animation("walk", 0, [0, 8, 16, 24, 32],
              {"chest": [0, 4, 0, -4, 0], "head": [3, -5, -3, 5, 3], "cape": [6, 2, 9, 12, 6], "left arm": [0, 14, 0, -10, 0],
               "left thigh": [0, 22, 0, 0, 0], "left shin": [0, -30, 0, 0, 0], "right thigh": [0, 0, 0, -22, 0],
               "right shin": [0, 0, 0, 30, 0], "right arm": [0, 6, 0, -8, 0], "scythe": [0, -6, 0, 8, 0]},
              {"hips": [1, -1, 1, -1, 1], "left thigh": [0, -4, 0, 1, 0], "right thigh": [0, 1, 0, -4, 0], "jaw": [0, 2, 0, 2, 0]}),
    animation("slam", 1, [0, 18, 26, 30, 40, 50],
              {"chest": [0, -14, -18, 24, 20, 0], "head": [0, -8, -12, 6, 4, 0], "cape": [6, 12, 16, 0, -16, 6],
               "right arm": [0, -110, -125, -30, -26, 0], "right forearm": [0, -30, -35, 10, 10, 0],
               "scythe": [0, 95, 90, 85, 85, 0], "left arm": [0, 80, 95, 20, 10, 0], "left forearm": [0, 40, 50, 0, 0, 0],
               "left thigh": [0, 0, 0, 35, 35, 0], "left shin": [0, 0, 0, -40, -40, 0], "right thigh": [0, 0, 0, -35, -35, 0],
               "right shin": [0, 0, 0, 40, 40, 0]},
              {"hips": [0, -3, -10, 5, 5, 0], "jaw": [0, 5, 7, 0, 2, 0]}, {30: "slam"}),
    animation("fall", 1, [0, 12, 24, 36],
              {"chest": [0, -12, 10, 14], "head": [0, -20, 25, 50], "left arm": [0, 100, 120, 60], "right arm": [0, -90, -110, -55],
               "scythe": [0, 40, 120, 160], "left thigh": [0, 0, 10, 75], "right thigh": [0, 0, -10, -75]},
              {"hips": [0, -6, -8, 30], "chest": [0, -3, -6, 14], "head": [0, -8, -16, 26], "jaw": [0, 6, 8, 3]}),
]


def skeleton() -> Json:
    bones = [{"name": name, "parent": parent, "transform": {"x": x, "y": y, "skX": angle, "skY": angle}}
             for name, (parent, (x, y), angle, _, _) in BONES.items()]
    displays = [{"name": name, "display": [{"name": part, "transform": {"x": x, "y": y}}]}
                for name, (_, _, _, part, (x, y)) in BONES.items()]
    return {"frameRate": 30, "name": "king", "version": "5.5", "compatibleVersion": "5.5", "armature": [{
        "type": "Armature", "frameRate": 30, "name": "king", "bone": [{"name": "root"}, *bones],
        "slot": [{"name": name, "parent": name} for name in BACK_TO_FRONT], "skin": [{"slot": displays}], "animation": ANIMATIONS}]}


def atlas(sheet: Sheet) -> Json:
    return {"name": "king", "imagePath": "king_tex.png", "width": sheet.canvas.width, "height": sheet.canvas.height,
            "SubTexture": [{"name": name, **dict(zip(("x", "y", "width", "height"), rect))} for name, rect in sheet.rects.items()]}
