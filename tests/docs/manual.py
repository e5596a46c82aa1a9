"""Reads the manual's pages, for the tests beside this."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    code: str


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def c_blocks(page: Path) -> list[Block]:
    text = read(page)
    blocks = (block for block in FENCE.finditer(text) if block[1] == "c")
    return [Block(page, text.count("\n", 0, block.start(2)) + 1, block[2]) for block in blocks]


def prose(page: Path) -> str:
    return FENCE.sub("", read(page))


def links(page: Path) -> list[str]:
    """Its links and pictures, except those on the web."""
    return [target for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in target]


def run(*command: str | Path, cwd: Path | None = None, **environment: str) -> str:
    """A command's standard output. If it fails, the message has its errors too."""
    variables = os.environ | environment
    result = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, errors="replace", timeout=120)
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout
