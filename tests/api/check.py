#!/usr/bin/env python3
"""Fails if the headers remove or change a declaration of the last release, and the changelog does not name it."""

import argparse
import re
import sys
from pathlib import Path

from headers import ApiError, Declaration, read_headers
from rules import find_breaks

ROOT = Path(__file__).resolve().parents[2]


def read_baseline(path: Path) -> list[Declaration]:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    for number, row in enumerate(rows, 1):
        if not 3 <= len(row) <= len(Declaration._fields):
            raise ApiError(f"{path}:{number}: this is no declaration.")
    return [Declaration(*row) for row in rows]


def version_of(text: str) -> list[int]:
    return [int(part) for part in text.split(".")]


def names_since(release: str, changelog: Path) -> set[str]:
    """The words of the sections for later versions. `s2d_desc.x` is one word, which does not name the struct."""
    sections = re.findall(r"^## (\d+\.\d+\.\d+)(.*?)(?=^## |\Z)", changelog.read_text(encoding="utf-8"), re.M | re.S)
    later = (text for version, text in sections if version_of(version) > version_of(release))
    return set(re.findall(r"\w+(?:\.\w+)*", " ".join(later)))


def check(root: Path, update: bool) -> str | None:
    """What is wrong, if anything."""
    baseline = root / "tests/api/baseline.txt"
    released, current = read_baseline(baseline), read_headers(root / "include")
    release = next((item.definition.strip('"') for item in released if item.name == "S2D_VERSION"), None)
    if not release:
        raise ApiError(f"{baseline} has no S2D_VERSION.")
    named = names_since(release, root / "docs/changelog.md")
    if breaks := [f"{name}: {what}" for name, what in find_breaks(released, current) if name not in named]:
        advice = "Undo that, or give each name with its upgrade step in docs/changelog.md, under a later version."
        return "\n".join([*breaks, f"This breaks programs written for {release}. {advice}"])
    if update:
        baseline.write_bytes("".join("\t".join(item).rstrip() + "\n" for item in current).encode())
    return None


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="for a release: make the headers the new baseline")
    try:
        return check(ROOT, parser.parse_args().update)
    except (ApiError, OSError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main())
