#!/usr/bin/python3
"""Makes random maps, and compares `scene2d render` with Tiled's own export of each.

Usage: compare_with_tiled.py SCENE2D FOLDER [COUNT [FIRST_SEED]]

It needs tmxrasterizer and tiled 1.8 (Debian's package tiled), Pillow and NumPy. Each map is rendered from its TMX, and
from the JSON that Tiled converts it to. Maps and pictures that differ stay in FOLDER, and make it exit with 1.

It steers clear of two faults in Tiled 1.8, whose tiles drift off its own grid where shifted columns of hexagons have an
odd side, and which misplaces the canvas of an infinite isometric map unless the chunks are centred on the map's rows.
"""
import base64
import gzip
import os
import random
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

FLIP_X, FLIP_Y, DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright".split()
MILLISECONDS = 777


def tag(element: str, content: str = "", **attributes: object) -> str:
    written = "".join(f' {key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<{element}{written}>{content}</{element}>\n"


class MapMaker:
    """Pictures stay on whole pixels and are never shrunk, so that the two renderers have one right answer."""

    def __init__(self, seed: int, folder: Path) -> None:
        self.random = random.Random(seed)
        self.folder = folder
        self.orientation = self.random.choice(["orthogonal", "isometric", "staggered", "hexagonal"])
        self.infinite = self.chance(0.3)
        self.columns, self.rows = self.random.randint(2, 9), self.random.randint(2, 9)
        odd = self.orientation != "isometric" and self.chance(0.3)
        self.cell = [self.random.randrange(8, 25, 4) + odd * self.random.randint(0, 1) for _ in range(2)]
        self.sizes: dict[int, tuple[int, int]] = {}  # by gid
        self.images = 0

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def maybe(self, share: float, value: object) -> object:
        return value if self.chance(share) else None

    def image(self, width: int, height: int, keyed: bool = False) -> str:
        noise = np.random.default_rng(self.random.getrandbits(32))
        pixels = noise.integers(0, 256, (height // 2 + 1, width // 2 + 1, 4), np.uint8)
        pixels[..., 3] = 255
        pixels[noise.random(pixels.shape[:2]) < 0.2] = (255, 0, 255, 255) if keyed else 0
        self.images += 1
        name = f"image{self.images}.png"
        Image.fromarray(pixels.repeat(2, 0).repeat(2, 1)[:height, :width]).save(self.folder / name)
        return tag("image", source=name, trans="ff00ff" if keyed else None, width=width, height=height)

    def tile_size(self) -> tuple[int, int]:
        return self.random.randrange(6, 33, 2), self.random.randrange(6, 33, 2)

    def tileset(self) -> str:
        first = max(self.sizes, default=0) + self.random.randint(1, 3)
        width, height = self.tile_size()
        margin, spacing = self.random.randint(0, 3), self.random.randint(0, 3)
        content = tag("tileoffset", x=self.random.randint(-6, 6), y=self.random.randint(-6, 6)) * self.chance(0.5)
        if self.chance(0.6):
            content += self.image(margin + 3 * (width + spacing) + 2, margin + 2 * (height + spacing), self.chance(0.3))
            steps = "".join(tag("frame", tileid=i, duration=self.random.randrange(50, 400, 10)) for i in (3, 0, 5))
            content += tag("tile", tag("animation", steps), id=1)
            self.sizes |= {first + i: (width, height) for i in range(6)}
        else:
            for tile in (0, 2, 3, 7):
                self.sizes[first + tile] = self.tile_size()
                content += tag("tile", self.image(*self.sizes[first + tile]), id=tile)
        text = tag("tileset", content, name=f"set{first}", tilewidth=width, tileheight=height, margin=margin,
                   spacing=spacing, objectalignment=self.random.choice(ALIGNMENTS))
        (self.folder / f"set{first}.tsx").write_text(text)
        return tag("tileset", firstgid=first, source=f"set{first}.tsx")

    def gid(self) -> int:
        # Of a hexagon's turns, only the half turn keeps pixels whole.
        turn = DIAGONAL | TURN_120 if self.orientation == "hexagonal" else DIAGONAL
        flags = sum(flag for flag in (FLIP_X, FLIP_Y, turn) if self.chance(0.25))
        return self.random.choice(list(self.sizes)) | flags

    def cells(self, count: int, encoding: str | None, compression: str | None) -> str:
        gids = [self.gid() if self.chance(0.6) else 0 for _ in range(count)]
        if encoding is None:
            return "".join(tag("tile", gid=gid or None) for gid in gids)
        if encoding == "csv":
            return ",".join(map(str, gids))
        packed = struct.pack(f"<{count}I", *gids)
        packed = zlib.compress(packed) if compression == "zlib" else gzip.compress(packed) if compression else packed
        return base64.b64encode(packed).decode()

    def tile_data(self) -> str:
        encoding = self.random.choice([None, "csv", "base64", "base64"])
        compression = self.random.choice([None, "zlib", "gzip"]) if encoding == "base64" else None
        content = self.cells(self.columns * self.rows, encoding, compression)
        if self.infinite:
            places = self.random.sample([(x, y) for x in range(-24, 24, 8) for y in range(-16, 32, 8)], 2)
            content = "".join(
                tag("chunk", self.cells(64, encoding, compression), x=x, y=y, width=8, height=8) for x, y in places)
        return tag("data", content, encoding=encoding, compression=compression)

    def tile_object(self) -> str:
        gid = self.gid()
        width, height = self.sizes[gid & (TURN_120 - 1)]
        step = self.cell[1] if self.orientation == "isometric" else 1
        x, y = (self.random.randrange(0, 6 * self.cell[1], step) for _ in range(2))
        scale = self.random.choice([0, 1, 2])
        return tag("object", gid=gid, x=x, y=y, width=width * scale or None, height=height * scale or None,
                   rotation=self.random.choice([None, None, 90, 180, -90]), visible=self.maybe(0.1, 0))

    def layer(self, depth: int) -> str:
        kind = self.random.choice(["layer", "layer", "objectgroup", "imagelayer"] + ["group"] * (depth < 2))
        moved = self.chance(0.5)
        fields = {"offsetx": moved * self.random.randint(-20, 20), "offsety": moved * self.random.randint(-20, 20),
                  "opacity": self.maybe(0.2, 0.6), "visible": self.maybe(0.1, 0), "parallaxx": self.maybe(0.2, 0.5),
                  "tintcolor": self.maybe(0.2, self.random.choice(["#ff8040", "#c040ffa0"]))}
        if kind == "layer":
            return tag(kind, self.tile_data(), width=self.columns, height=self.rows, **fields)
        if kind == "objectgroup":
            objects = "".join(self.tile_object() for _ in range(8))
            return tag(kind, objects, draworder=self.maybe(0.4, "index"), **fields)
        if kind == "imagelayer":
            image = self.image(*self.tile_size(), self.chance(0.3))
            return tag(kind, image, repeatx=self.maybe(0.3, 1), repeaty=self.maybe(0.3, 1), **fields)
        return tag(kind, self.layer(depth + 1) + self.layer(depth + 1), **fields)

    def write(self) -> Path:
        content = "".join(self.tileset() for _ in range(self.random.randint(1, 3)))
        content += "".join(self.layer(0) for _ in range(self.random.randint(1, 4)))
        if self.infinite:
            content += tag("layer", self.tile_data(), width=self.columns, height=self.rows)
        axis = self.random.choice("xy")
        side = self.random.randrange(2, 8, 2 if axis == "x" else 1)
        if self.infinite and self.orientation == "isometric":
            self.rows = 16
            ends = "".join(tag("chunk", str(self.gid()), x=0, y=y, width=1, height=1) for y in (-16, 31))
            content += tag("layer", tag("data", ends, encoding="csv"), width=1, height=1)
        path = self.folder / "map.tmx"
        path.write_text(tag(
            "map", content, version="1.8", orientation=self.orientation, width=self.columns, height=self.rows,
            tilewidth=self.cell[0], tileheight=self.cell[1], infinite=int(self.infinite), staggeraxis=axis,
            staggerindex=self.random.choice(["odd", "even"]), hexsidelength=side,
            renderorder=self.random.choice(["right-down", "right-up", "left-down", "left-up"])))
        return path


def run(*command: object) -> None:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([str(word) for word in command], check=True, env=environment, capture_output=True)


def premultiplied(path: Path) -> np.ndarray:
    pixels = np.array(Image.open(path).convert("RGBA")).astype(int)
    pixels[..., :3] = pixels[..., :3] * pixels[..., 3:] // 255
    return pixels


def find_difference(scene2d: str, tmx: Path) -> str | None:
    run("tmxrasterizer", "--no-smoothing", "--advance-animations", MILLISECONDS, tmx, tmx.with_name("tiled.png"))
    run("tiled", "--export-map", "json", tmx, tmx.with_suffix(".json"))
    expected = premultiplied(tmx.with_name("tiled.png"))
    for path in (tmx, tmx.with_suffix(".json")):
        run(scene2d, "render", path, "--time", MILLISECONDS / 1000, "-o", f"{path}.png")
        actual = premultiplied(Path(f"{path}.png"))
        if actual.shape != expected.shape:
            return f"{path}: the size is {actual.shape[1::-1]}, not {expected.shape[1::-1]}"
        if wrong := int((np.abs(actual - expected) > 8).any(-1).sum()):
            return f"{path}: {wrong} pixels differ"
    return None


def main(scene2d: str, folder: str, count: str = "100", first_seed: str = "0") -> int:
    failures = 0
    for seed in range(int(first_seed), int(first_seed) + int(count)):
        own_folder = Path(folder, str(seed))
        own_folder.mkdir(parents=True, exist_ok=True)
        maker = MapMaker(seed, own_folder)
        if difference := find_difference(scene2d, maker.write()):
            failures += 1
            print(f"{difference} ({maker.orientation})", flush=True)
        else:
            shutil.rmtree(own_folder)
    print(f"{int(count) - failures} of {count} maps agree")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 3 <= len(sys.argv) <= 5 else __doc__)
