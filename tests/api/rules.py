"""Which differences between two sets of declarations would break a program."""

from collections.abc import Iterator

from baseline import to_line
from headers import LIMIT_PREFIX, Declaration


def keeps_definition(old: Declaration, new: Declaration) -> bool:
    if old.kind == "macro" and old.name.startswith(LIMIT_PREFIX):
        return int(new.definition) >= int(old.definition)
    if old.kind == "value" and old.name.endswith("_ALL"):
        return int(old.definition) & ~int(new.definition) == 0
    return new.definition == old.definition


def keeps_parameter_order(old: Declaration, new: Declaration) -> bool:
    """A parameter may get a new name. One that moves has swapped places with another of its type."""
    return all(before == after or after not in old.parameters for before, after in zip(old.parameters, new.parameters))


def reachable_headers(header: str, declarations: list[Declaration]) -> set[str]:
    reached = {header}
    while more := {item.name for item in declarations if item.kind == "include" and item.header in reached} - reached:
        reached |= more
    return reached


def fields_by_struct(declarations: list[Declaration]) -> dict[str, list[str]]:
    structs: dict[str, list[str]] = {}
    for item in declarations:
        if item.kind == "field":
            struct, field = item.name.split(".")
            structs.setdefault(struct, []).append(field)
    return structs


def find_breaks(released: list[Declaration], current: list[Declaration]) -> Iterator[str]:
    by_key = {item.key: item for item in current}
    for old in released:
        new = by_key.get(old.key)
        if new is None:
            if old.kind != "include" or old.name not in reachable_headers(old.header, current):
                yield f"{old.header}: removed: {to_line(old)}"
        elif not keeps_definition(old, new) or not keeps_parameter_order(old, new):
            yield f"{old.header}: changed: {to_line(old)}\n    it is now: {to_line(new)}"
        elif new.header != old.header and new.header not in reachable_headers(old.header, current):
            yield f"{old.header}: moved to {new.header}, which it does not include: {to_line(old)}"

    current_fields = fields_by_struct(current)
    for struct, old_fields in fields_by_struct(released).items():
        fields = current_fields.get(struct, [])
        if set(old_fields) <= set(fields) and fields[: len(old_fields)] != old_fields:
            yield f"{struct}: its fields must begin with {', '.join(old_fields)}\n    they are now: {', '.join(fields)}"
