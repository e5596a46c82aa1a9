"""The baseline: the released declarations as text, a line to each."""

from pathlib import Path

from headers import ApiError, Declaration

PREAMBLE = "# The public API. `tests/api/check.py --update` adds to it. Do not edit it: see docs/compatibility.md.\n"
BEFORE_DEFINITION = " = "
BEFORE_PARAMETERS = "  // "


def to_line(item: Declaration) -> str:
    line = f"{item.kind} {item.name}"
    if item.definition:
        line += BEFORE_DEFINITION + item.definition
    if item.parameters:
        line += BEFORE_PARAMETERS + ", ".join(item.parameters)
    return line


def write_baseline(path: Path, declarations: list[Declaration]) -> None:
    indents = {"header": "\n", "field": "        ", "value": "        "}
    lines = (f"{indents.get(item.kind, '    ')}{to_line(item)}\n" for item in declarations)
    path.write_bytes((PREAMBLE + "".join(lines)).encode())


def read_baseline(path: Path) -> list[Declaration]:
    declarations = []
    header = ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        title, _, definition = line.strip().partition(BEFORE_DEFINITION)
        kind, _, name = title.partition(" ")
        header = name if kind == "header" else header
        if not header or not name or " " in name:
            raise ApiError(f"{path}:{number}: this is no declaration of a header: {line.strip()}")
        parameters = ""
        if kind == "function":
            definition, _, parameters = definition.partition(BEFORE_PARAMETERS)
        declarations.append(Declaration(header, kind, name, definition, tuple(parameters.replace(",", " ").split())))
    return declarations
