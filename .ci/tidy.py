#!/usr/bin/env python3
"""Runs clang-tidy on each line "BUILD FILE" of its input, but for what has passed with the very same inputs."""
import argparse
import functools
import hashlib
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Without carets, clang does not count aloud the warnings that it hides in system headers. Findings keep theirs.
# Most of the analyzer's time goes on the few functions whose paths it cannot exhaust. It gives those up after as many
# steps as in its shallow mode, but still follows calls as deep as it does by default.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-fno-caret-diagnostics", "--extra-arg=-Xclang",
        "--extra-arg=-analyzer-config", "--extra-arg=-Xclang", "--extra-arg=max-nodes=75000"]


@functools.cache
def commands_of(build: str) -> list[dict[str, str]]:
    return json.loads((ROOT / build / "compile_commands.json").read_text())


@functools.cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def describe_inputs(build: str, file: str) -> list[str]:
    """The settings, and for each way that it is compiled, the command and all that it includes."""
    source = ROOT / file
    inputs = [digest_of(path) for folder in source.parents if (path := folder / ".clang-tidy").exists()]
    commands = [entry for entry in commands_of(build) if entry["file"] == str(source)]
    for entry in commands:
        words = shlex.split(entry["command"])
        del words[words.index("-o"):words.index("-o") + 2]
        rule = subprocess.run([*words, "-M"], cwd=entry["directory"], capture_output=True, text=True, check=True).stdout
        headers = shlex.split(rule.replace("\\\n", " "))[1:]
        inputs += [entry["command"].replace(str(ROOT), ""), *(digest_of(Path(entry["directory"], h)) for h in headers)]
    return inputs if commands else []


def check(passes: Path, version: str, line: str) -> bool:
    build, file = line.split()
    inputs = describe_inputs(build, file)
    record = passes / hashlib.sha256(json.dumps([version, TIDY, inputs]).encode()).hexdigest()
    if inputs and record.exists():
        return True
    result = subprocess.run([*TIDY, "-p", build, file], cwd=ROOT, capture_output=True, text=True, check=False)
    print(result.stdout + result.stderr, end="", flush=True)
    if result.returncode == 0:
        record.touch()
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("passes", type=Path, help="the folder that remembers them")
    options = parser.parse_args()
    options.passes.mkdir(parents=True, exist_ok=True)
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, text=True, check=True).stdout
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(functools.partial(check, options.passes, version), sys.stdin.read().splitlines()))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
