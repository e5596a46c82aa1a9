"""Gathers the pages of a web build into a folder with an index, and keeps or serves that. examples/run --web runs this."""

import argparse
import contextlib
import functools
import html
import re
import shutil
import tempfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
PICTURES = EXAMPLES.parent / "docs/images"
USUAL_PORT = 8000
GAMES = {
    "sidescroller": "Fox Hill: run to the flag, with the keyboard, a gamepad or a touch screen.",
    "survivor": "Last Light: hold off 20,000 of the dead until dawn, with the keyboard, a gamepad or a touch screen.",
    "tutorial": "The game that the tutorial builds. The arrows run, and Space jumps.",
}
INDEX = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>libscene2d examples</title>
<link rel="icon" href="data:,">
<style>
  body { margin: 2em auto; padding: 0 1em; max-width: 76em; background: #12121c; color: #fff4d8; font: 16px/1.4 system-ui, sans-serif; }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(17em, 1fr)); gap: 1.5em; }
  a { color: inherit; text-decoration: none; background: #221a30; border-radius: 8px; overflow: hidden; }
  a:hover, a:focus { background: #2e2c62; }
  img { display: block; width: 100%%; aspect-ratio: 16 / 9; object-fit: contain; background: #000; }
  h2, p { margin: .6em .8em; font-size: 1em; }
  h2 { color: #ffd45a; }
</style>
<h1>libscene2d examples</h1>
<main>
%s
</main>
</html>
"""


def program_of(name: str) -> str:
    return f"scene2d-{name}" if name in ("sidescroller", "survivor") else f"example-{name}"


def describe(name: str) -> str:
    """A topic's source opens with a comment, whose first sentence says what it shows."""
    if name in GAMES:
        return GAMES[name]
    comment = (EXAMPLES / "topics" / f"{name}.c").read_text(encoding="utf-8").partition("*/")[0]
    return re.split(r"(?<=\.) ", " ".join(re.sub(r"^\s*/?\*", "", comment, flags=re.MULTILINE).split()))[0]


def add_example(name: str, build: Path, out: Path) -> str:
    """Copies its files, and returns its card for the index."""
    for file in build.glob(f"{program_of(name)}.*"):
        shutil.copy(file, out)
    picture = ""
    if (PICTURES / f"{name}.png").exists():
        shutil.copy(PICTURES / f"{name}.png", out)
        picture = f'<img src="{name}.png" alt="" loading="lazy">'
    title = name.replace("_", " ").capitalize()
    return f'<a href="{program_of(name)}.html">{picture}<h2>{title}</h2><p>{html.escape(describe(name))}</p></a>'


def publish(names: list[str], build: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    cards = [add_example(name, build, out) for name in names]
    (out / "index.html").write_text(INDEX % "\n".join(cards), encoding="utf-8")
    if (build / "dictionaries").exists():
        shutil.copytree(build / "dictionaries", out / "dictionaries", dirs_exist_ok=True)


def serve(folder: str, page: str) -> None:
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Open http://localhost:{server.server_port}/{page} in a browser. Ctrl+C stops the server.", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="+")
    options = parser.parse_args()
    if options.out:
        try:
            publish(options.names, options.build, options.out)
        except OSError as error:
            parser.exit(1, f"examples/run: {error}\n")
        print(f"Upload the folder {options.out.resolve()}. It starts at index.html.")
        return
    with tempfile.TemporaryDirectory() as folder:
        publish(options.names, options.build, Path(folder))
        serve(folder, f"{program_of(options.names[0])}.html" if len(options.names) == 1 else "")


if __name__ == "__main__":
    main()
