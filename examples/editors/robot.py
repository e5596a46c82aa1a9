#!/usr/bin/env python3
"""Draws the robot of the skeleton example, beside this script: DragonBones 5.5 JSON and its atlas. y runs down."""

import json
import math
import struct
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
Json = dict[str, object]
# A rounded box: its centre, its half sizes, its corner radius, its colour, and whether it is outlined.
Box = tuple[float, float, float, float, float, int, bool]

SCALE, PAGE = 2, 256  # pixels to a unit, and the side of the atlas
INK, STEEL, IRON, GOLD, VISOR, EYE, RED = 0x222034, 0xC8D4E4, 0x7D8CA8, 0xF2C14E, 0x2B3C66, 0x7DF2E0, 0xE8503A


def head(metal: int) -> list[Box]:
    return [(-6, -17, 1.5, 6, 1, IRON, True), (-6, -21, 3.5, 3.5, 3.5, RED, True), (0, 4, 22, 17, 11, metal, True),
            (6, 3, 13, 9, 7, VISOR, False), (-14, 4, 3.5, 5, 3, IRON, True)]


def body(metal: int) -> list[Box]:
    return [(0, 16, 12, 7, 5, IRON, True), (0, -4, 17, 19, 9, metal, True), (7, 0, 5, 5, 5, EYE, True)]


# Each picture's size, and its boxes about its centre.
PICTURES: dict[str, tuple[int, int, list[Box]]] = {
    "head": (48, 52, head(STEEL)), "gold/head": (48, 52, head(GOLD)),
    "hand": (14, 14, [(0, 0, 6, 6, 5, STEEL, True)]),
    "body": (38, 50, body(STEEL)), "gold/body": (38, 50, body(GOLD)),
    "eyes": (18, 12, [(x, 0, 2.2, 4.5, 2.2, EYE, False) for x in (-5, 5)]),
    "shut": (18, 4, [(x, 0, 3, 1, 1, EYE, False) for x in (-5, 5)]),
    "scarf": (64, 12, [(0, 0, 31, 5, 4, RED, True)] + [(x, 0, 1.5, 3.4, 0, 0xFFF4D8, False) for x in (17, 23)]),
    "limb": (38, 12, [(0, 0, 18, 5, 5, IRON, True), (-13, 0, 2, 2, 2, INK, False)]),
    "foot": (26, 12, [(0, 0, 12, 5, 4, STEEL, True)]),
}


def pixel(boxes: list[Box], x: float, y: float) -> bytes:
    color, alpha = [float(channel) for channel in INK.to_bytes(3, "big")], 0.0
    for cx, cy, across, down, radius, fill, outlined in boxes:
        dx, dy = abs(x - cx) - across + radius, abs(y - cy) - down + radius
        distance = math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
        shade = 0.85 if outlined and y - cy > down * 0.45 else 1
        for paint, inset, light in [(INK, 0, 1), (fill, 1.5, shade)] if outlined else [(fill, 0, 1)]:
            cover = min(max(0.5 - (distance + inset) * SCALE, 0), 1)
            alpha += cover * (1 - alpha)
            share = cover / alpha if alpha else 0
            color = [old + (new * light - old) * share for old, new in zip(color, paint.to_bytes(3, "big"))]
    return bytes([*map(round, color), round(alpha * 255)])


def atlas() -> tuple[Json, bytes]:
    rows = [bytearray(4 * PAGE) for _ in range(PAGE)]
    frames, left, top, tallest = [], 0, 0, 0
    for name, (across, down, boxes) in PICTURES.items():
        width, height = across * SCALE, down * SCALE
        if left + width > PAGE:
            left, top, tallest = 0, top + tallest, 0
        for y in range(height):
            rows[top + y][4 * left : 4 * (left + width)] = b"".join(
                pixel(boxes, (x + 0.5) / SCALE - across / 2, (y + 0.5) / SCALE - down / 2) for x in range(width))
        frames.append({"name": name, "x": left, "y": top, "width": width, "height": height})
        left, tallest = left + width, max(tallest, height)
    chunks = [b"IHDR" + struct.pack(">2I5B", PAGE, PAGE, 8, 6, 0, 0, 0),
              b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9), b"IEND"]
    png = b"".join(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return {"name": "robot", "imagePath": "robot_tex.png", "scale": SCALE, "SubTexture": frames}, b"\x89PNG\r\n\x1a\n" + png


def bone(name: str, parent: str, x: float, y: float, degrees: float = 0, length: float = 0) -> Json:
    return {"name": name, "parent": parent, "length": length, "transform": {"x": x, "y": y, "skX": degrees, "skY": degrees}}


def picture(name: str, x: float, y: float, stretch: float = 1) -> Json:
    return {"name": name, "transform": {"x": x, "y": y, "scX": stretch}}


BONES = [{"name": "root"}, bone("hip", "root", 0, -54), bone("body", "hip", 0, 0), bone("head", "body", 2, -44),
         bone("scarf0", "body", -6, -42, 180, 20), bone("scarf1", "scarf0", 20, 0, 0, 20), bone("scarf2", "scarf1", 20, 0, 0, 20)]
for side, x in (("far", 5), ("near", -4)):
    BONES += [bone(f"{side} thigh", "hip", x, 0, 80, 26), bone(f"{side} shin", f"{side} thigh", 26, 0, 20, 26),
              bone(f"{side} foot", "root", 2 * x, -7), bone(f"{side} arm", "body", x, -30, 100, 18),
              bone(f"{side} forearm", f"{side} arm", 18, 0, -30, 18), bone(f"{side} hand", f"{side} forearm", 20, 0)]


def scarf() -> Json:
    """A strip of 7 rungs, which the three bones of the scarf bend."""
    rungs, first = range(7), [each["name"] for each in BONES].index("scarf0")
    shares = [min(max(rung / 2 - 0.5, 0), 2) for rung in rungs]
    weights = [[2, first + min(int(at), 1), min(int(at), 1) + 1 - at, first + min(int(at), 1) + 1, at - min(int(at), 1)] for at in shares]
    return {"type": "mesh", "name": "scarf", "slotPose": [1, 0, 0, 1, 0, 0],
            "vertices": [n for rung in rungs for y in (-102, -90) for n in (-2 - 10 * rung, y)],
            "uvs": [n for rung in rungs for v in (0, 1) for n in (round(rung / 6, 4), v)],
            "triangles": [2 * rung + corner for rung in range(6) for corner in (0, 1, 2, 1, 3, 2)],
            "weights": [n for rung in weights for n in rung * 2],
            "bonePose": [n for i in range(3) for n in (first + i, -1, 0, 0, -1, -6 - 20 * i, -96)]}


def limbs(side: str, names: str) -> list[tuple[str, str, list[Json]]]:
    parts = {"thigh": picture("limb", 13, 0), "shin": picture("limb", 13, 0), "foot": picture("foot", 5, 1),
             "arm": picture("limb", 9, 0, 0.75), "forearm": picture("limb", 9, 0, 0.75), "hand": picture("hand", 0, 0)}
    return [(f"{side} {name}", f"{side} {name}", [parts[name]]) for name in names.split()]


# From back to front: each slot, its bone and its displays.
SLOTS = [*limbs("far", "arm forearm hand thigh shin foot"), ("scarf", "body", [scarf()]), *limbs("near", "thigh shin foot"),
         ("body", "body", [picture("body", 0, -19)]), ("head", "head", [picture("head", 0, -19)]),
         ("eyes", "head", [picture("eyes", 7, -16), picture("shut", 7, -15)]), *limbs("near", "arm forearm hand")]


def turn(name: str, frames: int, middle: float, swing: float, phase: float = 0) -> Json:
    angles = [middle + swing * math.sin(2 * math.pi * (i / 8 + phase)) for i in range(8)]
    return {"name": name, "rotateFrame": [{"duration": frames // 8, "tweenEasing": 0, "rotate": round(a, 1)} for a in angles]}


def move(name: str, frames: int, points: list[tuple[float, float]]) -> Json:
    return {"name": name, "translateFrame": [{"duration": frames // len(points), "tweenEasing": 0, "x": x, "y": y} for x, y in points]}


def animations() -> list[Json]:
    stride: list[tuple[float, float]] = [(24, 0), (8, 0), (-10, 0), (-28, -3), (-30, -18), (-10, -24), (14, -20), (28, -9)]
    blink = {"name": "eyes", "displayFrame": [{"duration": 50}, {"duration": 4, "value": 1}, {"duration": 10}]}
    steps = [{"duration": 8, "events": [{"name": "step", "bone": f"{side} foot"}]} for side in ("near", "far")]
    return [{"name": "idle", "duration": 64, "playTimes": 0, "slot": [blink],
             "bone": [move("hip", 64, [(0, 0), (0, 3)]), turn("head", 64, 0, 3), turn("near arm", 64, 0, 4),
                      *(turn(f"scarf{i}", 64, -30, 6, -i / 6) for i in range(3))]},
            {"name": "run", "duration": 16, "playTimes": 0, "frame": steps,
             "bone": [move("hip", 16, [(0, 4), (0, 7), (0, 3), (0, -1)] * 2), turn("body", 16, 10, 2), turn("head", 16, -6, 3),
                      move("near foot", 16, stride), move("far foot", 16, [(x - 14, y) for x, y in stride[4:] + stride[:4]]),
                      turn("near arm", 16, 0, 55, 0.25), turn("far arm", 16, 0, 55, 0.75), turn("near forearm", 16, -50, 10),
                      turn("far forearm", 16, -50, 10), *(turn(f"scarf{i}", 16, -3, 16, -i / 4) for i in range(3))]},
            {"name": "hold", "duration": 32, "playTimes": 0, "bone": [turn("near arm", 32, -95, 3), turn("near forearm", 32, 5, 3)]}]


def skeleton() -> Json:
    shade = {"rM": 70, "gM": 70, "bM": 78}
    gold = [{"name": name, "display": [{**displays[0], "path": f"gold/{name}"}]} for name, _, displays in SLOTS if name in ("head", "body")]
    armature = {"name": "robot", "bone": BONES, "animation": animations(),
                "slot": [{"name": name, "parent": parent, **({"color": shade} if "far" in name else {})} for name, parent, _ in SLOTS],
                "ik": [{"name": f"{side} leg", "bone": f"{side} shin", "target": f"{side} foot", "chain": 1} for side in ("far", "near")],
                "skin": [{"slot": [{"name": name, "display": displays} for name, _, displays in SLOTS]}, {"name": "gold", "slot": gold}]}
    return {"name": "robot", "version": "5.5", "frameRate": 24, "armature": [armature]}


if __name__ == "__main__":
    frames, page = atlas()
    (HERE / "robot_tex.png").write_bytes(page)
    for file, content in (("robot_tex.json", frames), ("robot_ske.json", skeleton())):
        (HERE / file).write_text(json.dumps(content, separators=(",", ":")) + "\n")
