"""Which differences between two sets of declarations would break a program."""

from collections.abc import Iterator

from headers import LIMIT_PREFIX, Declaration


def keeps_definition(old: Declaration, new: Declaration) -> bool:
    if old.kind == "macro" and old.name.startswith(LIMIT_PREFIX):
        return int(new.definition) >= int(old.definition)
    if old.kind == "value" and old.name.endswith("_ALL"):
        return int(old.definition) & ~int(new.definition) == 0
    return new.definition == old.definition or old.name.startswith("S2D_VERSION")


def keeps_parameter_order(old: Declaration, new: Declaration) -> bool:
    """A parameter may get a new name. One that moves has swapped places with another of its type."""
    names = old.parameters.split()
    return all(before == after or after not in names for before, after in zip(names, new.parameters.split()))


def reachable_headers(header: str, declarations: list[Declaration]) -> set[str]:
    reached = {header}
    while more := {item.name for item in declarations if item.kind == "include" and item.header in reached} - reached:
        reached |= more
    return reached


def fields_of(struct: str, declarations: list[Declaration]) -> list[str]:
    return [item.name for item in declarations if item.kind == "field" and item.name.startswith(f"{struct}.")]


def find_breaks(released: list[Declaration], current: list[Declaration]) -> Iterator[tuple[str, str]]:
    """Each break, as the name that the changelog must give and what became of it."""
    by_key = {item.key: item for item in current}
    names = {item.name for item in current if item.kind != "typedef"}
    for old in released:
        new = by_key.get(old.key)
        owner, _, member = old.name.partition(".")
        name = member if old.kind == "value" else old.name.split("/")[-1]
        if old.kind in ("field", "value") and owner not in names:
            continue  # The struct or enum is reported as a whole.
        if new is None and old.kind == "include":
            if old.header in names and old.name not in reachable_headers(old.header, current):
                yield name, f"{old.header} no longer includes it"
        elif new is None:
            yield name, f"the {old.kind} is gone"
        elif not keeps_definition(old, new) or not keeps_parameter_order(old, new):
            yield name, f"changed from {old.definition} {old.parameters}\n    to {new.definition} {new.parameters}"
        elif new.header not in reachable_headers(old.header, current) and old.kind not in ("field", "value"):
            yield name, f"moved to {new.header}, which {old.header} does not include"
        elif old.kind == "struct":
            kept = [field for field in fields_of(name, released) if field in names]
            if fields_of(name, current)[: len(kept)] != kept:
                yield name, f"its fields must begin with {', '.join(kept)}"
