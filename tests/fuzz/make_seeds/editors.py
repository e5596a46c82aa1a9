"""Aseprite documents, LDtk projects and worlds."""
import json
import struct
import sys
import zlib
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[3] / "examples/editors"))
import aseprite as ase


def aseprite_files():
    pixels = bytes(range(0, 256, 4))
    layers = [ase.layer("group", kind=1, blend=12, opacity=200), ase.layer("a", level=1), ase.layer("b", blend=9)]
    animated = [(100, [*layers, ase.tags(("run", 0, 1, 2)), ase.pivot_slice("feet", (1, 1, 2, 2), (1, 2)),
                       ase.cel(1, 4, 4, pixels), ase.chunk(0x2005, ase.cel_head(2, 0, -1, 1, -1) + b"\4\0\4\0" + pixels)]),
                (0, [ase.linked_cel(1, 0, 2, 2)])]
    sheet = zlib.compress(bytes([0, 0, 0, 0, 1, 2, 3, 1]))
    tiled = [(50, [ase.chunk(0x0004, bytes([1, 0, 1, 1, 9, 8, 7])),
                   ase.chunk(0x2019, struct.pack("<3I8xH4B", 4, 2, 2, 1, 1, 2, 3, 255) + ase.text("ink")),
                   ase.chunk(0x2023, struct.pack("<3I2H18xI", 0, 6, 2, 2, 2, len(sheet)) + sheet), ase.layer("map", kind=2),
                   ase.chunk(0x2005, ase.cel_head(0, 3, 0, 0) + struct.pack("<3H4I10x", 2, 1, 8, 15, 128, 64, 32)
                             + zlib.compress(b"\x81\x21"))])]
    grey = [(10, [ase.layer("a"), ase.cel(0, 8, 4, pixels)])]
    return {"groups": ase.document(5, 5, animated, flags=3), "tiles": ase.document(4, 2, tiled, 8),
            "grey": ase.document(8, 4, grey, 16)}


def ldtk_project(external):
    def layer(kind, **more):
        return {"__identifier": kind, "__type": kind, "layerDefUid": 2, "__cWid": 2, "__cHei": 2, "__gridSize": 16,
                "__opacity": 0.5, "__pxTotalOffsetX": 3, "__tilesetDefUid": 1, **more}

    tiles = [{"px": [0, 0], "src": [1, 1], "f": 1, "a": 1}, {"px": [5, 0], "src": [18, 1], "f": 2, "a": 0.5}]
    tile = {"tilesetUid": 1, "x": 1, "y": 1, "w": 16, "h": 16}
    values = {"Int": 1, "Color": "#102030", "FilePath": "a", "Array<Point>": [{"cx": 1, "cy": 0}, None], "Tile": tile,
              "Array<Float>": [1, 2], "EntityRef": {"entityIid": "e"}, "LocalEnum.A": "B", "Bool": True}
    fields = [{"__identifier": kind, "__type": kind, "__value": value} for kind, value in values.items()]
    entity = {"__identifier": "A", "iid": "e", "defUid": 4, "px": [4, 4], "width": 9, "height": 20, "__pivot": [0.5, 1],
              "__tile": tile, "__tags": ["a"], "fieldInstances": fields}
    entry = {"identifier": "A", "iid": "a", "worldX": -9, "worldY": 4, "worldDepth": 0, "pxWid": 32, "pxHei": 30}
    level = {**entry, "__bgColor": "#405060", "bgRelPath": "sky.png", "bgPos": "Repeat" if external else "Cover",
             "__bgPos": {"topLeftPx": [0, 1], "scale": [2, 2], "cropRect": [1, 1, 9, 9]},
             "layerInstances": [layer("Entities", entityInstances=[entity]), layer("Tiles", gridTiles=tiles),
                                layer("IntGrid", autoLayerTiles=tiles, intGridCsv=[0, 1, 1, 0]),
                                layer("IntGrid", intGrid=[{"coordId": 1, "v": 0}])]}
    defs = {"layers": [{"uid": 2, "parallaxFactorX": 0.5, "tilePivotX": 0.5, "intGridValues": [{"identifier": "a", "color": "#FF0000"}]}],
            "entities": [{"uid": 4, "tileRenderMode": "NineSlice" if external else "Cover", "nineSliceBorders": [1, 2, 3, 4]}],
            "tilesets": [{"uid": 1, "relPath": "a.png", "pxWid": 64, "pxHei": 64, "tileGridSize": 16, "spacing": 1, "padding": 1,
                          "enumTags": [{"enumValueId": "A", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "a"}]}]}
    if not external:
        return json.dumps({"defs": defs, "levels": [level]}).encode()
    world = {"identifier": "W", "worldLayout": "LinearVertical", "levels": [{**entry, "externalRelPath": "a.ldtkl"}]}
    return (json.dumps({"defs": defs, "worlds": [world]}) + "\n==> a.ldtkl\n" + json.dumps(level)).encode()


def seeds():
    world = {"type": "world", "maps": [{"fileName": "a.tmx", "x": 1, "y": 2}, {"fileName": "a.tmx", "width": 9, "height": 9}]}
    tmx = "<map width='1' height='1' tilewidth='8' tileheight='8'><imagelayer><image source='a.png'/></imagelayer></map>"
    found = {f"aseprite/formats/{name}.aseprite": content for name, content in aseprite_files().items()}
    found |= {"ldtk/formats/inner.ldtk": ldtk_project(False), "ldtk/formats/external.ldtk": ldtk_project(True)}
    return found | {"world/formats/external.ldtk": ldtk_project(True),
                    "world/formats/maps.world": f"{json.dumps(world)}\n==> a.tmx\n{tmx}".encode()}
