"""Checks that a schema of scene files still has every key, name and range of an earlier one.

Usage: check_schema.py EARLIER CURRENT
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path


def losses(old: object, new: object, place: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from losses(value, new[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        for item in old:
            yield from min((list(losses(item, other, place)) for other in new), key=len, default=[f"{place} is empty"])
    elif isinstance(old, (int, float)) and isinstance(new, (int, float)) and place.endswith(("/minimum", "/maximum")):
        if new > old if place.endswith("/minimum") else new < old:
            yield f"{place} was {old}, and is {new}"
    elif old != new:
        yield f"{place} has lost {json.dumps(old)}"


def main() -> int:
    earlier, current = (json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:3])
    found = list(losses(earlier, current, "#"))
    for loss in found:
        print(loss)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
