"""The graveyard, as an LDtk project. Its ground is laid by rules, so it can be painted anew in the editor."""

import math
import random
import uuid
from collections.abc import Iterator

from canvas import noise
from scenery import TILE, TURF_TILES
from sheets import Sheet

Json = dict[str, object]
COLUMNS, ROWS = 72, 56
WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
MIDDLE = (WIDTH // 2, HEIGHT // 2)
BRAZIERS = [(MIDDLE[0] + x, MIDDLE[1] + y) for x, y in ((0, -288), (416, -96), (256, 288), (-256, 288), (-416, -96))]
PAVING, WATER = 1, 2
TILES, PROPS, THINGS, GROUND, TERRAIN, RADIUS, LIGHT, RULES, ENTITIES = 1, 2, 3, 4, 5, 100, 200, 300, 400  # uids
# How far each blocks the way, and the colour of its light.
FIELDS: dict[str, tuple[int, str | None]] = {
    "Crypt": (30, "#DC68C4"), "Oak": (6, None), "Elm": (6, None), "Pine": (6, None), "Obelisk": (6, "#4CD8CC"),
    "Brazier": (8, None), "Headstone": (5, None), "Cross": (5, None), "Pumpkin": (0, "#FF8A30"),
    "Glowcaps": (0, "#30B8C8"), "Candles": (0, "#FFC060"), "Start": (0, None)}


def iid(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def terrain_at(column: int, row: int) -> int:
    at = ((column + 0.5) * TILE, (row + 0.5) * TILE)
    x, y = at[0] - MIDDLE[0], at[1] - MIDDLE[1]
    shore = abs(2 * x / WIDTH) ** 4 + abs(2 * y / HEIGHT) ** 4 + 0.06 * math.sin(x / 90) * math.cos(y / 70)
    ponds = ((-215, -215, 70), (610, 250, 110), (-640, 330, 120), (330, -480, 100), (10, 480, 80))
    if shore > 0.72 or any(math.hypot(x - px, 1.4 * (y - py)) < size for px, py, size in ponds):
        return WATER
    for bx, by in BRAZIERS:
        way = [(MIDDLE[0] + (bx - MIDDLE[0]) * t / 20, MIDDLE[1] + (by - MIDDLE[1]) * t / 20) for t in range(21)]
        if math.dist(at, (bx, by)) < 60 or min(math.dist(at, point) for point in way) < 23:
            return PAVING
    return PAVING if math.hypot(x, 1.2 * y) < 90 else 0


def plant(terrain: list[int]) -> Iterator[tuple[str, int, int]]:
    """Each prop's name, and where its foot is."""
    dice, taken = random.Random(3), [(*MIDDLE, 60), *((x, y, 50) for x, y in BRAZIERS)]

    def is_free(x: int, y: int, room: int) -> bool:
        cells = [((x + dx) // TILE, (y + dy) // TILE) for dx in (-10, 10) for dy in (-10, 10)]
        return (all(0 <= column < COLUMNS and 0 <= row < ROWS and not terrain[row * COLUMNS + column] for column, row in cells)
                and all(math.hypot(x - tx, y - ty) > room + other for tx, ty, other in taken))

    yield from (("Start", *MIDDLE), *(("Brazier", x, y) for x, y in BRAZIERS))
    wishes = [("Crypt", MIDDLE[0] + x, MIDDLE[1] + y, 48) for x, y in ((140, -130), (-480, 150), (520, 110), (-150, -440))]
    for plot in range(46):
        x, y = dice.randrange(200, WIDTH - 200), dice.randrange(200, HEIGHT - 200)
        x, y = (MIDDLE[0] + (-230, -40, 150)[plot], MIDDLE[1] + (20, 130, 20)[plot]) if plot < 3 else (x, y)
        wishes += [(dice.choice(("Headstone", "Headstone", "Cross")), x + 36 * (i % 3) + dice.randrange(5), y + 44 * (i // 3), 12)
                   for i in range(6)]
    for _ in range(1500):
        x, y = dice.randrange(WIDTH), dice.randrange(HEIGHT)
        if math.hypot((x - MIDDLE[0]) / WIDTH, (y - MIDDLE[1]) / HEIGHT) > 0.41:
            wishes.append(("Pine", x, y, 18))
        elif dice.random() < 0.42:
            name = dice.choice(("Oak", "Elm", "Pine", "Obelisk", "Pumpkin", "Pumpkin", "Glowcaps", "Glowcaps", "Candles"))
            wishes.append((name, x, y, 24 if FIELDS[name][0] else 12))
    for name, x, y, room in wishes:
        if name == "Crypt" or is_free(x, y, room):
            taken.append((x, y, room))
            yield name, x, y


def rule(uid: int, pattern: list[int], tiles: list[int]) -> Json:
    return {"uid": uid, "active": True, "size": math.isqrt(len(pattern)), "tileRectsIds": [[tile] for tile in tiles],
            "alpha": 1, "chance": 1, "breakOnMatch": False, "pattern": pattern, "flipX": False, "flipY": False,
            "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0,
            "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None", "tileMode": "Single",
            "pivotX": 0, "pivotY": 0, "outOfBoundsValue": WATER, "invalidated": False, "perlinActive": False,
            "perlinSeed": 1, "perlinScale": 0.2, "perlinOctaves": 2}


def lay_ground(terrain: list[int]) -> tuple[list[Json], list[Json]]:
    """The rules from the top down, and their tiles. The layer is half a cell off, so a tile's corners are four cells."""
    choices = {(value, corners): [16 * value + corners] * 7 + [16 * value] * (corners == 15)
               for value in (WATER, PAVING) for corners in range(15, 0, -1)}
    rules = []
    for (value, corners), tiles in choices.items():
        a, b, c, d = (value if corners >> i & 1 else -value for i in range(4))
        rules.append(rule(RULES + 16 * value + corners, [0, 0, 0, 0, a, b, 0, c, d], tiles if corners == 15 else tiles[:1]))
        rules[-1]["breakOnMatch"] = corners == 15
    rules.append(rule(RULES + 1, [0], list(range(TURF_TILES))))
    laid: list[Json] = []
    for cell in range(COLUMNS * ROWS):
        row, column = divmod(cell, COLUMNS)
        four = [terrain[cell + dx + dy * COLUMNS] if column + dx < COLUMNS and row + dy < ROWS else WATER
                for dy in (0, 1) for dx in (0, 1)]
        found = [(value, sum(1 << i for i in range(4) if four[i] == value)) for value in (PAVING, WATER) if value in four]
        stack = [] if found and found[0][1] == 15 else [(1, list(range(TURF_TILES)))]
        for number, tiles in stack + [(16 * value + corners, choices[value, corners]) for value, corners in found]:
            tile = tiles[int(noise(column, row) * len(tiles))]
            laid.append({"px": [column * TILE, row * TILE], "src": [tile % 16 * TILE, tile // 16 * TILE], "f": 0, "t": tile,
                         "d": [RULES + number, cell], "a": 1})
    return rules, laid


def layer(name: str, kind: str, uid: int, definition: Json, content: Json) -> tuple[Json, Json]:
    """Its definition, and its instance."""
    offset, tileset = (TILE // 2, TILES) if kind == "AutoLayer" else (0, None)
    grid = 8 if kind == "Entities" else TILE
    return ({"__type": kind, "identifier": name, "type": kind, "uid": uid, "doc": None, "uiColor": None, "gridSize": grid,
             "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": False,
             "hideFieldsWhenInactive": True, "canSelectWhenInactive": True, "renderInWorldView": True, "pxOffsetX": offset,
             "pxOffsetY": offset, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": True, "requiredTags": [],
             "excludedTags": [], "autoTilesKilledByOtherLayerUid": None, "uiFilterTags": [], "useAsyncRender": False,
             "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [], "autoSourceLayerDefUid": None,
             "tilesetDefUid": tileset, "tilePivotX": 0, "tilePivotY": 0, "biomeFieldUid": None, **definition},
            {"__identifier": name, "__type": kind, "__cWid": WIDTH // grid, "__cHei": HEIGHT // grid,
             "__gridSize": grid, "__opacity": 1, "__pxTotalOffsetX": offset, "__pxTotalOffsetY": offset,
             "__tilesetDefUid": tileset, "__tilesetRelPath": tileset and "tiles.aseprite", "iid": iid(name), "levelId": 0,
             "layerDefUid": uid, "pxOffsetX": 0, "pxOffsetY": 0, "visible": True, "optionalRules": [], "intGridCsv": [],
             "autoLayerTiles": [], "seed": 1, "overrideTilesetUid": None, "gridTiles": [], "entityInstances": [], **content})


def field(name: str, kind: str, uid: int, default: int) -> Json:
    return {"identifier": name, "doc": None, "__type": kind, "uid": uid, "type": f"F_{kind}", "isArray": False,
            "canBeNull": False, "arrayMinLength": None, "arrayMaxLength": None, "editorDisplayMode": "Hidden",
            "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorDisplayColor": None,
            "editorAlwaysShow": False, "editorShowInWorld": True, "editorCutLongValues": True, "editorTextSuffix": None,
            "editorTextPrefix": None, "useForSmartColor": False, "exportToToc": False, "searchable": False, "min": None,
            "max": None, "regex": None, "acceptFileTypes": None, "defaultOverride": {"id": "V_Int", "params": [default]},
            "textLanguageMode": None, "symmetricalRef": False, "autoChainRef": True, "allowOutOfLevelRef": True,
            "allowedRefs": "OnlySame", "allowedRefsEntityUid": None, "allowedRefTags": [], "tilesetUid": None}


def entity(name: str, props: Sheet) -> tuple[Json, Json]:
    """Its definition, and what its instances share."""
    number, (radius, light) = list(FIELDS).index(name), FIELDS[name]
    x, y, width, height = props.rects.get(name, (0, 0, 16, 16))
    tile = {"tilesetUid": PROPS, "x": x, "y": y, "w": width, "h": height} if name in props.rects else None
    fields = [("radius", "Int", RADIUS + number, radius, radius)] if radius else []
    values = [*fields, *([("light", "Color", LIGHT + number, int(light[1:], 16), light)] if light else [])]
    return ({"identifier": name, "uid": ENTITIES + number, "tags": [], "exportToToc": False, "allowOutOfBounds": False,
             "doc": None, "width": width, "height": height, "resizableX": False, "resizableY": False, "minWidth": None,
             "maxWidth": None, "minHeight": None, "maxHeight": None, "keepAspectRatio": False, "tileOpacity": 1,
             "fillOpacity": 0 if tile else 1, "lineOpacity": 0 if tile else 1, "hollow": False, "color": "#FFD45A",
             "renderMode": "Tile" if tile else "Ellipse", "showName": not tile, "tilesetId": tile and PROPS,
             "tileRenderMode": "FitInside", "tileRect": tile, "uiTileRect": None, "nineSliceBorders": [], "maxCount": 0,
             "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 1,
             "fieldDefs": [field(*value[:4]) for value in values]},
            {"__identifier": name, "__pivot": [0.5, 1], "__tags": [], "__tile": tile, "__smartColor": "#FFD45A", "width": width,
             "height": height, "defUid": ENTITIES + number,
             "fieldInstances": [{"__identifier": key, "__type": kind, "__value": value, "__tile": None, "defUid": uid,
                                 "realEditorValues": []} for key, kind, uid, _, value in values]})


def tileset(name: str, uid: int, sheet: Sheet, grid: int) -> Json:
    width, height = sheet.canvas.width, sheet.canvas.height
    return {"__cWid": width // grid, "__cHei": height // grid, "identifier": name.title(), "uid": uid,
            "relPath": f"{name}.aseprite", "embedAtlas": None, "pxWid": width, "pxHei": height, "tileGridSize": grid, "spacing": 0,
            "padding": 0, "tags": [], "tagsSourceEnumUid": None, "enumTags": [], "customData": [], "savedSelections": [],
            "cachedPixelData": None}


def project(tiles: Sheet, props: Sheet) -> Json:
    terrain = [terrain_at(column, row) for row in range(ROWS) for column in range(COLUMNS)]
    rules, laid = lay_ground(terrain)
    entities = {name: entity(name, props) for name in FIELDS}
    things = [{**entities[name][1], "__grid": [x // 8, y // 8], "iid": iid(f"{name} {x} {y}"), "px": [x, y], "__worldX": x,
               "__worldY": y} for name, x, y in sorted(plant(terrain), key=lambda thing: thing[2])]
    group = {"uid": RULES, "name": "Ground", "color": None, "icon": None, "active": True, "isOptional": False, "rules": rules,
             "usesWizard": False, "requiredBiomeValues": [], "biomeRequirementMode": 0}
    values = [{"value": value, "identifier": name, "color": color, "tile": None, "groupUid": 0}
              for value, name, color in ((PAVING, "paving", "#7E788C"), (WATER, "water", "#24507C"))]
    layers = [layer("Things", "Entities", THINGS, {}, {"entityInstances": things}),
              layer("Ground", "AutoLayer", GROUND, {"autoRuleGroups": [group], "autoSourceLayerDefUid": TERRAIN},
                    {"autoLayerTiles": laid}),
              layer("Terrain", "IntGrid", TERRAIN, {"intGridValues": values}, {"intGridCsv": terrain})]
    level = {"identifier": "Graveyard", "iid": iid("level"), "uid": 0, "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": WIDTH,
             "pxHei": HEIGHT, "__bgColor": "#1B3660", "bgColor": None, "useAutoIdentifier": False, "bgRelPath": None, "bgPos": None,
             "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#8290A8", "__bgPos": None, "externalRelPath": None,
             "fieldInstances": [], "layerInstances": [instance for _, instance in layers], "__neighbours": []}
    return {"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"}, "iid": iid("project"),
            "jsonVersion": "1.5.3", "appBuildId": 473703, "nextUid": 500, "identifierStyle": "Capitalize", "toc": [],
            "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 256,
            "defaultLevelHeight": 256, "defaultPivotX": 0.5, "defaultPivotY": 1, "defaultGridSize": TILE, "defaultEntityWidth": 16,
            "defaultEntityHeight": 16, "bgColor": "#171428", "defaultLevelBgColor": "#1B3660", "minifyJson": True,
            "externalLevels": False, "exportTiled": False, "simplifiedExport": False, "imageExportMode": "None",
            "exportLevelBg": True, "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10, "backupRelPath": None,
            "levelNamePattern": "Level_%idx", "tutorialDesc": None, "customCommands": [], "flags": [],
            "defs": {"layers": [definition for definition, _ in layers],
                     "entities": [definition for definition, _ in entities.values()],
                     "tilesets": [tileset("tiles", TILES, tiles, TILE), tileset("props", PROPS, props, 16)], "enums": [],
                     "externalEnums": [], "levelFields": []},
            "levels": [level], "worlds": [], "dummyWorldIid": iid("world")}
