"""Reads the declarations of the public headers, with clang as the parser."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

# One target and none of the system's headers, so that every machine reads the same declarations.
CLANG_OPTIONS = ["-x", "c", "-std=c11", "--target=x86_64-unknown-linux-gnu", "-ffreestanding", "-nostdlibinc"]
LIMIT_PREFIX = "S2D_MAX_"


class ApiError(Exception):
    """The headers or the baseline cannot be read."""


class Declaration(NamedTuple):
    header: str
    kind: str  # header, include, macro, typedef, struct, union, enum, field, value, function or variable
    name: str  # of a field or an enum's value: OWNER.NAME
    definition: str = ""
    parameters: str = ""  # their names, with spaces between

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, f"{self.header}: {self.name}" if self.kind == "include" else self.name


def run_clang(include: Path, source: str, *options: str) -> str:
    command = [os.environ.get("CLANG", "clang"), *CLANG_OPTIONS, f"-I{include}", *options, "-"]
    environment = {name: value for name, value in os.environ.items() if name not in ("CPATH", "C_INCLUDE_PATH")}
    try:
        result = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", env=environment)
    except FileNotFoundError:
        raise ApiError(f"{command[0]} is not installed. Install clang, or name one in CLANG.") from None
    if result.returncode != 0:
        raise ApiError(f"The headers do not compile:\n{result.stderr}")
    return result.stdout


def header_name(include: Path, file: str) -> str | None:
    path = Path(file)
    return path.relative_to(include).as_posix() if path.is_relative_to(include) else None


def read_directives(include: Path, source: str) -> Iterator[Declaration]:
    """The preprocessor prints each directive on one line, with no comments, under a marker that names its file."""
    header = None
    macros: dict[str, Declaration] = {}
    for line in run_clang(include, source, "-E", "-dD", "-dI").splitlines():
        directive, _, rest = line.partition(" ")
        if directive == "#":
            header = header_name(include, rest.split('"')[1])
        elif header and directive == "#include":
            yield Declaration(header, "include", rest.split()[0][1:-1])
        elif header and directive == "#define" and not rest.startswith("SCENE2D_"):
            name = rest.split("(")[0].split()[0]
            macros[name] = Declaration(header, "macro", name, rest.removeprefix(name).strip())
        elif header and directive == "#undef":
            macros.pop(rest.strip(), None)
    yield from macros.values()


def locate(tree: Json) -> Iterator[tuple[str, Json]]:
    """Each top-level node with its file. The dump names a file only where it differs from the last location's."""
    file = ""

    def follow(value: Any) -> None:
        nonlocal file
        if isinstance(value, dict):
            file = value.get("file", file) if "offset" in value else file
            value = list(value.values())
        for child in value if isinstance(value, list) else ():
            follow(child)

    for node in tree["inner"]:
        follow(node["loc"])
        yield file, node
        follow(node)


def spell_type(node: Json) -> str:
    """Versions of clang differ over `bool`, and a typedef of ours is the same type as its tag."""
    text = re.sub(r"\b_Bool\b", "bool", node["type"]["qualType"])
    return re.sub(r"\b(struct|union|enum) (?=s2d_)", "", text)


def children(node: Json, kind: str) -> list[Json]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def constant_in(node: Json) -> int | None:
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    values = (constant_in(child) for child in node.get("inner", []))
    return next((value for value in values if value is not None), None)


def read_node(header: str, node: Json) -> Iterator[Declaration]:
    kind, name = node["kind"], node.get("name")
    # The fields of an anonymous union are the struct's own.
    inner = [record for record in children(node, "RecordDecl") if "completeDefinition" in record]
    unions = inner if len(inner) == sum("isImplicit" in field for field in children(node, "FieldDecl")) else []
    nests = children(node, "EnumDecl") or inner != unions
    if not name or nests:
        raise ApiError(f"{header}: give each struct, union and enum a tag, and define none inside another.")
    if kind == "FunctionDecl":
        parameters = " ".join(parameter.get("name", "_") for parameter in children(node, "ParmVarDecl"))
        yield Declaration(header, "function", name, spell_type(node), parameters)
    elif kind == "VarDecl":
        yield Declaration(header, "variable", name, spell_type(node))
    elif kind == "TypedefDecl":
        is_tag = spell_type(node) == name
        yield Declaration(header, "typedef", name, node["type"]["qualType"] if is_tag else spell_type(node))
    elif kind == "RecordDecl":
        if node.get("completeDefinition"):
            yield Declaration(header, node["tagUsed"], name)
        fields = [field for record in (node, *unions) for field in children(record, "FieldDecl")]
        for field in (field for field in fields if "isImplicit" not in field):
            width = f" : {constant_in(field)}" if field.get("isBitfield") else ""
            yield Declaration(header, "field", f"{name}.{field.get('name', '_')}", spell_type(field) + width)
    elif kind == "EnumDecl":
        yield Declaration(header, "enum", name)
        value = -1
        for constant in children(node, "EnumConstantDecl"):
            given = constant_in(constant)
            value = value + 1 if given is None else given
            yield Declaration(header, "value", f"{name}.{constant['name']}", str(value))
    else:
        raise ApiError(f"{header}: {name} is a {kind}, which the check does not know.")


def read_headers(include: Path) -> list[Declaration]:
    """All that the headers under a folder declare, header by header."""
    include = include.resolve()
    names = sorted(path.relative_to(include).as_posix() for path in include.rglob("*.h"))
    if not names:
        raise ApiError(f"There are no headers in {include}.")
    source = "".join(f"#include <{name}>\n" for name in names)
    found = [Declaration(name, "header", name) for name in names] + list(read_directives(include, source))

    # A limit is kept as its value, however it is written, so that two can be compared.
    limits = [item.name for item in found if item.kind == "macro" and item.name.startswith(LIMIT_PREFIX)]
    source += "".join(f"enum limit_{name} : long long {{ value_{name} = {name} }};\n" for name in limits)
    values = {}
    for file, node in locate(json.loads(run_clang(include, source, "-fsyntax-only", "-Xclang", "-ast-dump=json"))):
        if header := header_name(include, file):
            found.extend(read_node(header, node))
        elif node["kind"] == "EnumDecl" and file == "<stdin>":
            values["macro", node["name"].removeprefix("limit_")] = str(constant_in(node))

    unique: dict[tuple[str, str], Declaration] = {}
    for item in found:
        unique.setdefault(item.key, item._replace(definition=values.get(item.key, item.definition)))
    return sorted(unique.values(), key=lambda item: item.header)
