"""Finds an attribute or a global that deeper calls overwrite, by putting it back after each."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from gamesearch.diagnosis.passages import Edit, Patch, indent_of, on_one_line
from gamesearch.diagnosis.scopes import Scope

OVERWRITTEN = "overwritten"
"""The kind of these edits. They show where the fault is, but are no way to mend it."""


def shared_edits(scope: Scope) -> Iterator[Edit]:
    yield from (*_made_local(scope), *_own_parameter(scope), *_restored(scope))


def _made_local(scope: Scope) -> Iterator[Edit]:
    """A declaration, less the names that each call sets afresh. A counter stays."""
    for node in scope.walk() if scope.name in scope.shape.program.recursive else ():
        if isinstance(node, ast.Global | ast.Nonlocal) and on_one_line(node):
            shared = [name for name in node.names if name not in scope.assigned]
            word = type(node).__name__.lower()
            text = f"{word} {', '.join(shared)}" if shared else "pass"
            if shared != node.names:
                patches = (scope.passage.patch(node, text),)
                yield Edit(0.6, "global", scope.passage, patches, "global")


def _own_parameter(scope: Scope) -> Iterator[Edit]:
    """`self.beta`, in a function that is handed a `beta`."""
    for name in scope.window if scope.window and "self" in scope.parameters else ():
        uses = [n for n in scope.walk() if isinstance(n, ast.Attribute) and n.attr == name]
        if uses and name in scope.parameters:
            patches = tuple(scope.passage.patch(use, name) for use in uses)
            yield Edit(0.6, "global", scope.passage, patches, "global")


def _restored(scope: Scope) -> Iterator[Edit]:
    """One for each recursive function. It may take all of them together."""
    recursive = [each for each in scope.program if each.name in scope.shape.program.recursive]
    shared = {name: word for each in recursive for name, word, _ in _assigned(each)}
    if not shared or scope not in recursive:
        return
    passage = scope.passage
    # The line is where it last sets the one that it uses most.
    places = sorted(_assigned(scope), key=lambda each: scope.source.count(each[0] + " "))
    patches = [passage.patch(target, name) for name, _, target in places[-1:]]
    own = {name for name, _, _ in places}
    declared = [f"{word} {name}" for name, word in shared.items() if word and name not in own]
    first = scope.node.body[0].lineno
    indent = indent_of(passage.lines[first])
    opening = [Patch(first, 0, 0, "".join(f"{indent}{each}\n" for each in declared))]
    for node in scope.walk():
        if isinstance(node, ast.Assign | ast.AugAssign) and any(
            map(scope.is_search, ast.walk(node))
        ):
            sets = {name for name, _, target in places if target.lineno == node.lineno}
            kept = {
                name: _value_of(name, word) for name, word in shared.items() if name not in sets
            }
            start, line, end = node.col_offset, node.end_lineno or 0, node.end_col_offset or 0
            patches.append(
                Patch(node.lineno, start, start, f"_kept = [{', '.join(kept.values())}]; ")
            )
            patches.append(Patch(line, end, end, f"; [{', '.join(kept)}] = _kept"))
    yield Edit(1.7, OVERWRITTEN, passage, (*patches, *opening * bool(declared)), OVERWRITTEN)


def _assigned(scope: Scope) -> Iterator[tuple[str, str, Any]]:
    """Each thing that it sets outside itself, the word that declares it, and the place."""
    declarations = [n for n in scope.walk() if isinstance(n, ast.Global | ast.Nonlocal)]
    words = {name: type(n).__name__.lower() for n in declarations for name in n.names}
    for node in scope.walk():
        for target in (
            n for each in getattr(node, "targets", ()) for n in getattr(each, "elts", [each])
        ):
            name = scope.text(target)
            is_attribute = isinstance(target, ast.Attribute) and name.startswith("self.")
            if (is_attribute or name in words) and on_one_line(target):
                yield name, words.get(name, ""), target


def _value_of(name: str, word: str) -> str:
    """It may have none yet."""
    if word == "global":
        return f"globals().get({name!r})"
    return name if word else f"getattr(self, {name.removeprefix('self.')!r}, None)"
