#!/usr/bin/env python3
"""Draws the pictures and the level in ../assets, over what is there. The scene files are not its work."""

import json
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2]
sys.path += [str(EXAMPLES / "sidescroller/art"), str(EXAMPLES / "editors")]  # for canvas, palette, font and aseprite

import characters
import font
import king
import level
import scenery
import things
from sheets import pack


def main() -> None:
    assets = EXAMPLES / "survivor/assets"
    tiles, props = pack(scenery.tiles(), 16 * scenery.TILE), pack(scenery.props(), 256)
    font.save(EXAMPLES / "sidescroller/art/glyphs.txt", assets)
    sheets = {**characters.draw(), "tiles": tiles.to_aseprite(), "props": props.to_aseprite(),
              "things": pack(things.draw(), 352, 1).to_aseprite({"panel": 4, "button": 4, "focus": 4})}
    for name, content in sheets.items():
        (assets / f"{name}.aseprite").write_bytes(content)
    parts = pack(king.parts(), 256, 2)
    parts.canvas.save(assets / "king_tex.png")
    for name, document in (("graveyard.ldtk", level.project(tiles, props)), ("king_ske.json", king.skeleton()),
                           ("king_tex.json", king.atlas(parts))):
        (assets / name).write_text(json.dumps(document, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
