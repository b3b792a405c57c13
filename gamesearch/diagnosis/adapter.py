"""A `call` to fill in, for a function that fits no convention."""

import re

from gamesearch.tracing.shapes.parameters import Role
from gamesearch.tracing.shapes.shape import NO_LIMIT, Shape

_FOR_ANY = """\
def convert(position):
    # Make your own kind of state from the position.
    if position.is_terminal():
        return position.utility()
    return [convert(child) for child in position.children()]

def call(function, position):
    # For a tree that your function is not meant for, return NotImplemented.
"""
_FOR_AN_ARRAY = """\
def call(function, position):
    # The leaves go in one list, so only a full binary tree of this height will do.
    level = [position]
    for _ in range(3):
        if any(len(node.moves()) != 2 for node in level):
            return NotImplemented
        level = [child for node in level for child in node.children()]
    if not all(node.is_terminal() for node in level):
        return NotImplemented
"""


def adapter_for(shape: Shape, like: str) -> str:
    """`like` is the name of the library's search."""
    program = shape.program
    needed = [each.name for each in program.parameters if each.default is each.empty]
    guesses = {"state": "convert(position)", "depth": NO_LIMIT, "ply": 0}
    guesses |= {"alpha": '-float("inf")', "beta": 'float("inf")'}
    known = _array_arguments(program.source, needed)
    given = ""
    for name in needed:
        role = shape.roles.get(name, Role(""))
        is_flag = role.kind == "mover" and re.search("(?i)max|white|turn", name)
        guess = guesses.get(role.kind, 'position.turn.name == "MAX"' if is_flag else "...")
        given += f"        {name}={known.get(name, guess)},\n"
    method = f"{'()' * isinstance(program.subject, type)}.{program.method}" * bool(program.method)
    imports, terms = "", ""
    if like != "alphabeta":  # The student's own function may have taken the bare name.
        imports, terms = "import gamesearch\n", f"like=gamesearch.{like}, "
    return (
        f"{_FOR_AN_ARRAY if known else _FOR_ANY}    return function{method}(\n{given}    )\n\n"
        f"{imports}diagnose({program.name}, {terms}call=call)"
    )


def _array_arguments(source: str, names: list[str]) -> dict[str, object]:
    """For a search whose node is an index that doubles at each level, into a list of leaves."""
    for leaves, index in re.findall(r"(\w+)\[(\w+)\]", source):
        if {leaves, index} <= {*names} and re.search(rf"\b{index} *\* *2|2 *\* *{index}\b", source):
            found: dict[str, object] = {leaves: "[node.utility() for node in level]", index: 0}
            for name in names:
                if re.search(rf"\b{name} *\+ *1\b", source):
                    found.setdefault(name, 0)
                elif re.search(rf"\b{name} *- *1\b|== *{name}\b", source):
                    found.setdefault(name, 3)
            return found
    return {}
