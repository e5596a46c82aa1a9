#!/usr/bin/env python3
"""Draws the files of the aseprite, ldtk and loading examples, beside this script."""

import json
import math
import random
from pathlib import Path

import aseprite as ase
from aseprite import CLEAR, Color

HERE = Path(__file__).resolve().parent
INK: Color = (34, 32, 52, 255)
Json = dict[str, object]


def rgb(value: int, alpha: int = 255) -> Color:
    return (value >> 16, value >> 8 & 255, value & 255, alpha)


def radius(x: int, y: int, cx: float, cy: float, rx: float, ry: float) -> float:
    """Below 1 inside an ellipse."""
    return math.hypot((x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry)


def ball(x: int, y: int, cx: float, cy: float, rx: float, ry: float, light: int, dark: int) -> Color:
    if radius(x, y, cx, cy, rx, ry) > 1:
        return CLEAR
    if radius(x, y, cx, cy, rx - 1, ry - 1) > 1:
        return INK
    return rgb(light if radius(x, y, cx - 1.5, cy - 2, rx - 1.5, ry - 1.5) < 1 else dark)


def slime_cels(squash: float, lift: int) -> list[bytes]:
    rx, ry = 9 + squash, 7 - squash
    cy = 30 - ry - lift
    eyes = {(x, round(cy) + dy) for x in (13, 19) for dy in (-1, 0)}
    body = ase.paint(32, 32, lambda x, y: INK if (x, y) in eyes else ball(x, y, 16, cy, rx, ry, 0x7BD35F, 0x3F9A55))
    shine = ase.paint(32, 32, lambda x, y: rgb(0xB0B0A0) if radius(x, y, 12, cy - ry / 2, 2.5, 1.3) < 1 else CLEAR)
    crown = ase.paint(7, 4, lambda x, y: rgb(0xFFD541 if y < 3 else 0xDF8B26) if y > 1 or x % 3 == 0 else CLEAR)
    return [ase.cel(1, 32, 32, body), ase.cel(2, 32, 32, shine), ase.cel(3, 7, 4, crown, 13, round(cy - ry) - 3)]


def slime() -> bytes:
    poses = [(0, 0, 300), (0.7, 0, 300), (2, 0, 140), (-2, 4, 80), (-0.5, 10, 140), (-1.5, 5, 80), (1.5, 0, 200)]
    shadow = ase.paint(22, 4, lambda x, y: INK if radius(x, y, 11, 2, 11, 2) < 1 else CLEAR)
    first = [ase.layer("shadow", opacity=90), ase.layer("body"), ase.layer("shine", blend=2),
             ase.layer("crown", visible=False), ase.tags(("idle", 0, 1, 0), ("hop", 2, 6, 0)),
             ase.pivot_slice("body", (7, 16, 18, 14), (9, 14)), ase.cel(0, 22, 4, shadow, 5, 28)]
    return ase.document(32, 32, [(time, (first if i == 0 else [ase.linked_cel(0, 0, 5, 28)]) + slime_cels(squash, lift))
                                 for i, (squash, lift, time) in enumerate(poses)])


WATER, SAND, GRASS, FLOWERS, ROCK, TREE, CHEST = range(7)


def tile_pixel(tile: int, x: int, y: int) -> Color:
    speck = (x * 7 + y * 13 + x * y) % 23 == 0
    if tile == WATER:
        return rgb(0x6FB7E0 if (y, x // 4) in ((3, 0), (11, 2)) else 0x3E8AC8)
    if tile in (SAND, GRASS):
        return rgb((0xD4B678 if speck else 0xECD49A) if tile == SAND else (0x4E9F4A if speck else 0x68B854))
    if tile == FLOWERS:
        nearest = min(abs(x - cx) + abs(y - cy) for cx, cy in ((4, 5), (11, 10)))
        return rgb(0xFFD541) if nearest == 0 else rgb(0xFFFFFF) if nearest == 1 else CLEAR
    if tile == ROCK:
        return ball(x, y, 8, 10, 6, 4.5, 0xB4B7C4, 0x7D7F96)
    if tile == TREE:
        crown = ball(x, y, 8, 6.5, 7, 6.5, 0x3F9A55, 0x276648)
        return crown if crown != CLEAR or not 6 < x < 10 or y < 8 else rgb(0x6B4226)
    if not (2 <= x < 14 and 5 <= y < 15):
        return CLEAR
    return rgb(0xFFD541) if x in (7, 8) and 8 <= y < 11 else INK if x in (2, 13) or y in (5, 9, 14) else rgb(0xA9652E)


def tiles() -> bytes:
    pixels = ase.paint(7 * 16, 16, lambda x, y: tile_pixel(x // 16, x % 16, y))
    return ase.document(7 * 16, 16, [(100, [ase.layer("tiles"), ase.cel(0, 7 * 16, 16, pixels)])])


COLUMNS, ROWS = 12, 8


def height_at(column: int, row: int) -> float:
    return 1 - math.hypot((column - 17.5) / 16, (row - 7.5) / 6.5) + 0.11 * math.sin(column * 0.8) * math.cos(row * 0.7)


def layer_instance(name: str, kind: str, uid: int, level: str, **content: object) -> Json:
    return {"__identifier": name, "__type": kind, "__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": 16, "__opacity": 1,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": None if kind == "Entities" else 1,
            "iid": f"{level}-{name}", "layerDefUid": uid, "visible": True, **content}


def entity(name: str, iid: str, x: int, y: int, fields: list[Json]) -> Json:
    tile = {"tilesetUid": 1, "x": 16 * (CHEST if name == "Chest" else TREE), "y": 0, "w": 16, "h": 16}
    return {"__identifier": name, "__pivot": [0.5, 1], "__tile": None if name == "Start" else tile, "iid": iid,
            "width": 16, "height": 16, "defUid": 5 + ["Start", "Chest", "Tree"].index(name), "px": [x + 8, y + 16],
            "fieldInstances": fields}


def level(across: int, down: int) -> Json:
    name, dice = f"{'NS'[down]}{'WME'[across]}", random.Random(across * 2 + down)
    values, pictures, things = [], [], []
    for row, column in ((row, column) for row in range(ROWS) for column in range(COLUMNS)):
        x, y, roll = column * 16, row * 16, dice.random()
        place = (across * COLUMNS + column, down * ROWS + row)
        height = height_at(*place)
        ground = WATER if height < 0.05 else SAND if height < 0.27 else GRASS
        values.append(int(ground == WATER))
        pictures.append({"px": [x, y], "src": [16 * ground, 0], "f": int(dice.random() * 4), "t": ground, "a": 1})
        if place in ((17, 8), (12, 6), (24, 9)):
            gold: Json = {"__identifier": "gold", "__type": "Int", "__value": 5 * place[0]}
            things.append(entity(*(("Start", "start", x, y, []) if place == (17, 8) else ("Chest", name, x, y, [gold]))))
        elif ground == GRASS and roll < 0.13:
            things.append(entity("Tree", f"{name}-{column}-{row}", x, y, []))
        elif ground != WATER and roll > (0.75 if ground == GRASS else 0.93):
            litter = FLOWERS if ground == GRASS else ROCK
            pictures.append({"px": [x - int(roll * 99) % 4, y - 2], "src": [16 * litter, 0], "f": 0, "t": litter, "a": 1})
    return {"identifier": f"Shore_{name}", "iid": f"level-{name}", "uid": 10 + across * 2 + down, "worldDepth": 0,
            "worldX": across * COLUMNS * 16, "worldY": down * ROWS * 16, "pxWid": COLUMNS * 16, "pxHei": ROWS * 16,
            "__bgColor": "#3E8AC8", "fieldInstances": [],
            "layerInstances": [layer_instance("Things", "Entities", 3, name, entityInstances=things),
                               layer_instance("Ground", "IntGrid", 2, name, intGridCsv=values, autoLayerTiles=pictures)]}


def island() -> Json:
    """What a game needs of an LDtk project. It has none of the editor's own settings, such as its rules."""
    water = {"value": 1, "identifier": "water", "color": "#3E8AC8"}
    return {"jsonVersion": "1.5.3", "worldLayout": "GridVania", "bgColor": "#3E8AC8",
            "defs": {"layers": [{"identifier": "Things", "uid": 3}, {"identifier": "Ground", "uid": 2, "intGridValues": [water]}],
                     "entities": [{"identifier": name, "uid": 5 + i} for i, name in enumerate(("Start", "Chest", "Tree"))],
                     "tilesets": [{"identifier": "Island", "uid": 1, "relPath": "tiles.aseprite", "pxWid": 112,
                                   "pxHei": 16, "tileGridSize": 16}]},
            "levels": [level(across, down) for down in range(2) for across in range(3)]}


if __name__ == "__main__":
    (HERE / "slime.aseprite").write_bytes(slime())
    (HERE / "tiles.aseprite").write_bytes(tiles())
    (HERE / "island.ldtk").write_text(json.dumps(island(), separators=(",", ":")) + "\n")
