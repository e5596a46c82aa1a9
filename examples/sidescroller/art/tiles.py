"""The tileset: each tile's name, picture and collision outline."""

import math
from dataclasses import dataclass

import rock
from canvas import Canvas, noise, oval, shade, wave
from palette import CREAM, EARTH, FIRE, INK, LEAF, STONE, WATER

SIZE = 16
COLUMNS = 16
WATER_FRAMES = 4
SQUARE = ((0, 0), (16, 0), (16, 16), (0, 16))
# How far the surface lies under the top of the uppermost tile, at its left and right edges.
SLOPES = {"up_a": (16, 8), "up_b": (8, 0), "down_a": (0, 8), "down_b": (8, 16)}


@dataclass(frozen=True)
class Tile:
    name: str
    picture: Canvas
    surface: str = ""  # What it is to the game: solid, ledge or hazard.
    outline: tuple[tuple[int, int], ...] = ()
    frames: int = 0  # Of an animation that starts with it, and goes on through the next tiles.


def pebbles(seed: int) -> dict[tuple[int, int], float]:
    """How much lighter or darker the stones in one tile make its soil."""
    relief: dict[tuple[int, int], float] = {}
    for stone in range(3):
        rx = (3.8, 2.6, 1.5)[stone] + noise(seed, stone) * 1.2
        cx, cy = rx + noise(seed, stone, 1) * (16 - 2 * rx), 3 + noise(seed, stone, 2) * 9
        body = set(oval(cx, cy, rx, rx * 0.68))
        if body & relief.keys() or noise(seed, stone, 3) < 0.25:
            continue
        relief |= {(x, y + 1): -1 for x, y in body}
        relief |= {(x, y): 1 if (x + 1, y - 2) not in body or rx < 3 else 0.5 for x, y in body}
    return relief


def soil(row: int, edges: str, seed: int, slope: tuple[int, int] = (0, 0)) -> Canvas:
    """The tile `row` rows under the grass. `edges` has l, r or b for each of its sides that is in the open."""
    canvas, relief = Canvas(SIZE, SIZE), pebbles(seed + 7 * row)
    for x, y in canvas.cells():
        depth = y + SIZE * row - math.floor(slope[0] + (slope[1] - slope[0]) * (x + 0.5) / SIZE + 0.5)
        inside = {"l": x, "r": 15 - x, "b": 15 - y - 2 - 2 * wave(x, 16, 4, 5)}
        side = min((inside[edge] for edge in edges), default=99)
        if "b" in edges and len(edges) > 1:
            side = min(side, (min(inside[edge] for edge in edges if edge != "b") + inside["b"] - 7) * 0.7)
        turf = (5, 6, 7, 6, 4, 5, 5, 4, 6, 8, 7, 5, 4, 6, 6, 4)[x] + max(0, 3 - side)
        if depth < 0 or side + depth < 2:
            continue
        if depth < turf:
            tone = 4 if depth < 1 + (noise(x, seed) < 0.4) else 3 if depth < turf - 3 else 2 if depth < turf - 1 else 1
            canvas.put(x, y, LEAF[tone])
            continue
        side -= 1 + (wave(y, 16, 5, 2) > 0.1) if edges != "b" else 0
        # It stops darkening within a tile of the grass, so that columns of any height meet without a seam.
        level = max(2.0, 3.9 - (depth + 2.5 * wave(x, 16, 3, 1)) / 9)
        if side < 5:
            level = max(level, (3.4 if "r" in edges and x > 7 else 2.5) - side * 0.3)
        level = round(level) + relief[x, y] * 1.01 if (x, y) in relief else level
        if side >= 0:
            colour = EARTH[1] if depth < turf + 2 else shade(EARTH, level, x, y, 0.5)
            canvas.put(x, y, INK if side < 1 else colour)
    return canvas


def brick(seed: int, mossy: bool) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, y in canvas.cells():
        across, down = (x + 8 * (y // 8)) % 16, y % 8
        tone = 0 if across == 0 or down == 7 else 3 if down == 0 or across == 15 else 1 if down == 6 else 2
        canvas.put(x, y, STONE[tone - (tone > 1 and wave(x + 5 * y, 80, 30, seed + y // 2) > 0.62)])
        moss = 2.6 + 2.4 * wave(x, 16, 5, seed)
        if mossy and y < moss + 1:
            canvas.put(x, y, LEAF[4 if y == 0 else 3 if y < moss - 1 else 2 if y < moss else 0])
    return canvas


def plank(end: str) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    canvas.stamp(0, 0, "nnnnnnnBnnnnnnnB BBBBBBnDBBBBBBnD BbbBBBBDBBBbbBBD bbbbbbbDbbbbbbbD DDDDDDDdDDDDDDDd "
                 + "k" * 16)
    if end:
        canvas.stamp(3 if end == "l" else 9, 0, ".cc. .sc. .cs. .sc. kssk kbBk kbBk kDbk .kk.")
        canvas.box(0 if end == "l" else 15, 0, 1, 6, INK)
    return canvas


def spikes() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for left, top in ((1, 7), (6, 5), (11, 8)):
        canvas.stamp(left, top, "..w. ..w. .sw. .sw. .sc. Sscc Sscc Sssc tSsc tSSs tSSs")
    return canvas.outlined()


def thorns(seed: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE, wraps=True)
    for vine, colour in enumerate((FIRE[0], FIRE[1])):
        for x in range(SIZE):
            y = round(10 + 3.5 * math.sin(x / SIZE * math.tau + vine * 2.6))
            canvas.box(x, y - 1, 1, 4, INK)
            canvas.box(x, y, 1, 2, colour)
    for x, top in ((1 + seed, 3), (6, 1 + 2 * seed), (11 - seed, 4 - 2 * seed)):
        canvas.stamp(x, top, "..k.. .kwk. .kpk. .kok. krork krork kmrrk .mrm. .mrk. .kmk. .kmk.")
    return canvas


def waterfall(frame: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, y in canvas.cells():
        along = (y - frame * SIZE // WATER_FRAMES + int(noise(x // 2, 4) * SIZE)) % SIZE
        tone = (1, 2, 2, 1, 2, 3, 2, 2)[x // 2]
        if x % 8 != 7 or along < 8:
            canvas.put(x, y, CREAM if along == 15 and x % 4 < 2 else WATER[min(3, tone + (along > 10))])
    return canvas


def water(frame: int | None) -> Canvas:
    """The surface at one moment, or with None the depths."""
    canvas = Canvas(SIZE, SIZE)
    for x, y in canvas.cells():
        if frame is None:
            canvas.put(x, y, WATER[0])
            continue
        depth = y - round(3 + 0.9 * math.sin((x / SIZE + frame / WATER_FRAMES) * math.tau))
        if depth >= 0:
            ripple = y in (8, 12) and (x + y * 2 + frame * (4 if y == 8 else -4)) % 16 < 4
            canvas.put(x, y, CREAM if depth == 0 else shade(WATER, 2.9 - depth / 4.2 + ripple, x, y))
    return canvas


def slope_outline(row: int, slope: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    return SQUARE if row else tuple(dict.fromkeys(((0, slope[0]), (16, slope[1]), (16, 16), (0, 16))))


def rock_tiles(material: str) -> list[Tile]:
    tiles = [Tile(f"{material}{phase}_{'_'.join(sides)}", rock.block(material, phase, sides), "solid", SQUARE)
             for sides in rock.SHAPES for phase in (0, 1)]
    return tiles + [Tile(f"{material}{phase}_{name}{row}", rock.ramp(material, phase, row, slope), "solid",
                         slope_outline(row, slope))
                    for row in (0, 1) for phase in (0, 1) for name, slope in SLOPES.items()]


def tileset() -> list[Tile]:
    tiles = []
    for row in range(3):
        tiles += [Tile(f"soil{row}_{seed}", soil(row, "", seed), "solid", SQUARE) for seed in range(6)]
        tiles += [Tile(f"soil{row}_{edges}", soil(row, edges, 9), "solid", SQUARE)
                  for edges in ("l", "r", "lr", "b", "lb", "rb")]
    for row in range(3):
        for seed, (name, slope) in enumerate(SLOPES.items()):
            tiles.append(Tile(f"soil_{name}{row}", soil(row, "", seed, slope), "solid", slope_outline(row, slope)))
    for mossy in (False, True):
        tiles += [Tile(f"{'moss' if mossy else 'brick'}{seed}", brick(seed, mossy), "solid", SQUARE) for seed in (0, 1)]
    tiles += [Tile(f"plank_{end}", plank(end), "ledge", ((0, 0), (16, 0), (16, 4), (0, 4))) for end in ("l", "", "r")]
    tiles.append(Tile("spikes", spikes(), "hazard", ((3, 10), (13, 10), (13, 16), (3, 16))))
    tiles += [Tile(f"thorns{seed}", thorns(seed), "hazard", ((2, 8), (14, 8), (14, 16), (2, 16))) for seed in (0, 1)]
    for name, picture in (("water", water), ("waterfall", waterfall)):
        tiles += [Tile(f"{name}{frame}", picture(frame), frames=0 if frame else WATER_FRAMES)
                  for frame in range(WATER_FRAMES)]
    tiles.append(Tile("depths", water(None)))
    tiles += [Tile(f"wall{phase}_{side}", rock.wall(phase, side)) for side in ("", "l", "r") for phase in (0, 1)]
    return tiles + rock_tiles("rock") + rock_tiles("snow")


def sheet(tiles: list[Tile]) -> Canvas:
    canvas = Canvas(COLUMNS * SIZE, math.ceil(len(tiles) / COLUMNS) * SIZE)
    for number, tile in enumerate(tiles):
        canvas.paste(number % COLUMNS * SIZE, number // COLUMNS * SIZE, tile.picture)
    return canvas
