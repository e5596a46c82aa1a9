#!/usr/bin/env python3
"""Redraws the manual's pictures, docs/images/NAME.png, by running the programs of a finished build. Needs Pillow."""

import argparse
import math
import os
import re
import subprocess
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
IMAGES = EXAMPLES.parent / "docs/images"
TOPICS = sorted(source.stem for source in EXAMPLES.glob("topics/*.c"))
# The frame at which a topic shows its point, where that is not the second.
FRAMES = {"actions": 36, "aseprite": 18, "follow": 147, "hello": 20, "keyframes": 110, "loading": 30, "materials": 14, "nine_slice": 60,
          "prefabs": 18, "rich_text": 130, "scroller": 230, "skeleton": 42, "split_screen": 120, "sprite_effects": 36, "text": 120, "trails": 120, "transforms": 60,
          "transitions": 32}
# The tutorial's game as far as add_STEP().
TUTORIAL_STEPS = ["hero", "ground", "hills", "coins"]
SIDESCROLLER_FRAMES = {"sidescroller": [640], "sidescroller-acts": [3420, 7010]}
SURVIVOR_FRAME = 8548
NAMES = [*TOPICS, *(f"tutorial-{step}" for step in TUTORIAL_STEPS), "tutorial", *SIDESCROLLER_FRAMES, "survivor", "tool"]


def run(*command: str | Path, **environment: str) -> None:
    variables = os.environ | {"SDL_VIDEODRIVER": "offscreen"} | environment
    subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)


def screenshot(frame: int, *command: str | Path) -> Path:
    file = Path(f"{frame}.png")
    run(*command, "--frames", str(frame), "--screenshot", file)
    return file


def build_tutorial_step(build: Path, step: str) -> Path:
    tutorial, harness = EXAMPLES / "tutorial", EXAMPLES / "harness"
    game = (tutorial / "game.c").read_text()
    Path("game.c").write_text(re.sub(rf"(add_{step}\(g\);\n)[^}}]*", r"\1", game))
    run("cmake", "--install", build, "--prefix", Path.cwd())
    run("sh", "-c", 'flags=$(pkg-config --cflags --libs scene2d) && cc -c "$2/harness.c" $flags && '
        'cc -I"$1" -DART="\\"$1/art/\\"" -include "$2/harness.h" "$1/main.c" game.c harness.o $flags -lm',
        "sh", tutorial, harness, PKG_CONFIG_PATH=str(next(Path.cwd().rglob("scene2d.pc")).parent))
    return Path("a.out").resolve()


def draw(build: Path, name: str) -> list[Path]:
    """The parts of a picture, from left to right."""
    programs = build / "bin"
    if name in TOPICS:
        return [screenshot(FRAMES.get(name, 2), programs / f"example-{name}")]
    if name in SIDESCROLLER_FRAMES:
        return [screenshot(frame, programs / "scene2d-sidescroller", "--demo") for frame in SIDESCROLLER_FRAMES[name]]
    if name == "survivor":
        return [screenshot(SURVIVOR_FRAME, programs / "scene2d-survivor")]
    if name == "tool":
        run(programs / "scene2d", "render", EXAMPLES / "sidescroller/assets/sprites.json", "-o", "sheet.png")
        return [Path("sheet.png")]
    if name == "tutorial":
        return [EXAMPLES / "tutorial/art/expected.png"]
    return [screenshot(1 if name == "tutorial-hero" else 30, build_tutorial_step(build, name.split("-")[1]))]


def save(files: list[Path], target: Path) -> None:
    from PIL import Image  # Here, so that the manual's tests can read NAMES without Pillow.

    parts = [Image.open(file) for file in files]
    picture = Image.new("RGBA", (sum(part.width for part in parts), parts[0].height))
    for place, part in enumerate(parts):
        picture.paste(part, (place * part.width, 0))
    if picture.width > 1200 and target.stem != "survivor":
        picture = picture.reduce(math.ceil(picture.width / 800))
    if target.stem in ("lights", "survivor"):  # libimagequant speckles their dark gradients with bright colours.
        picture.convert("RGB").quantize(kmeans=1000).save(target, optimize=True)
    else:
        picture.quantize(method=Image.Quantize.LIBIMAGEQUANT).save(target, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build's folder")
    parser.add_argument("names", nargs="*", metavar="NAME", help="the pictures to draw (default: all)")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no picture called {', '.join(unknown)}. These are the pictures: {', '.join(NAMES)}")
    build = options.build.resolve()
    for name in options.names or NAMES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            save(draw(build, name), IMAGES / f"{name}.png")
            os.chdir(EXAMPLES)


if __name__ == "__main__":
    main()
