"""Runs a corpus's compare.py on its maps, as the program that drew the answers read them.

Usage: compare_maps.py CORPUS

The answers come from tmxrasterizer 1.8, whose JSON reader drops an image layer's "repeatx" and "repeaty". The editor
shows such a layer repeated, and so do we. So JSON maps are compared without those two fields, in a copy of the folder.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPEAT = re.compile(rb'("repeat[xy]"\s*:\s*)true')


def copy_file(source: str, destination: str) -> None:
    contents = Path(source).read_bytes()
    is_json = Path(source).suffix in (".json", ".tmj")
    Path(destination).write_bytes(REPEAT.sub(rb"\1false", contents) if is_json else contents)


def main() -> int:
    corpus = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(corpus / "maps", Path(copy, "maps"), copy_function=copy_file)
        return subprocess.run([sys.executable, corpus / "compare.py", "maps", copy], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
