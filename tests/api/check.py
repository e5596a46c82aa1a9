#!/usr/bin/env python3
"""Fails if the headers remove or change a declaration of the baseline, or have one that it lacks."""

import argparse
import sys
from pathlib import Path

from baseline import read_baseline, to_line, write_baseline
from headers import ApiError, read_headers
from rules import find_breaks

HERE = Path(__file__).resolve().parent


def check(include: Path, baseline: Path, update: bool) -> str | None:
    """What is wrong, if anything."""
    current = read_headers(include)
    released = read_baseline(baseline) if baseline.exists() else []
    if breaks := list(find_breaks(released, current)):
        return "\n".join([*breaks, "This would break released programs. Keep the old, and add the new beside it."])
    if update:
        write_baseline(baseline, current)
        return None
    known = set(released)
    if additions := [f"{item.header}: new: {to_line(item)}" for item in current if item not in known]:
        return "\n".join([*additions, "The baseline lacks these. To release them, run: tests/api/check.py --update"])
    print(f"The headers keep all {len(released)} declarations of the baseline.")
    return None


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="add to the baseline, unless something would break")
    parser.add_argument("--include", type=Path, default=HERE.parent.parent / "include", help="the headers' folder")
    parser.add_argument("--baseline", type=Path, default=HERE / "baseline.txt", help="the baseline's file")
    options = parser.parse_args()
    try:
        return check(options.include, options.baseline, options.update)
    except (ApiError, OSError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main())
