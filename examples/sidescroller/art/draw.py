"""Draws the side-scroller's pictures and lays out its level. The same files come out every time."""

import argparse
import subprocess
from pathlib import Path

import cave
import font
import fox
import meadow
import peak
import props
import sprites
import tiled
import tiles
from level import Level

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "assets", help="where the files go")
    parser.add_argument("--tool", default="scene2d", help="the scene2d command, which packs the sprites")
    arguments = parser.parse_args()
    folder: Path = arguments.folder

    layers = meadow.backdrop() | cave.backdrop() | peak.backdrop()
    scenery, tileset = props.draw() | cave.props() | peak.props(), tiles.tileset()
    sheet = tiles.sheet(tileset)
    sheet.save(folder / "tiles.png")
    for name, picture in layers.items():
        picture.trimmed().save(folder / "backdrop" / f"{name}.png")
    for name, picture in scenery.items():
        picture.save(folder / "props" / f"{name}.png")
    animations = fox.draw() | sprites.draw()
    for name, frames in animations.items():
        for number, picture in enumerate(frames):
            picture.save(folder / "sprites" / f"{name}_{number}.png")
    for name, picture in sprites.stills().items():
        picture.save(folder / "sprites" / f"{name}.png")
    font.save(HERE / "glyphs.txt", folder)
    tiled.save_level(folder, Level(HERE / "plan.txt"), tiled.Pictures(tileset, sheet, scenery, animations, layers))
    subprocess.run([arguments.tool, "pack", folder / "sprites", "-o", folder / "sprites.json"], check=True)


if __name__ == "__main__":
    main()
