"""Slips in a cache: in its key, and in the flag that says what kind of bound a value is."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from gamesearch.diagnosis.passages import Edit, Passage, on_one_line
from gamesearch.diagnosis.phrases import states
from gamesearch.diagnosis.scopes import Scope

_FLAG = "(?i)lower|upper"
_PART_OF_A_STATE = r"moves|actions|turn|to_move|player|depth|value|len\("


def table_edits(scope: Scope) -> Iterator[Edit]:
    if tables := _tables(scope):
        yield from (*_key_edits(scope, tables), *_flag_edits(scope))


def _flag_edits(scope: Scope) -> Iterator[Edit]:
    """The two flags have changed places, or one is chosen by a bound that has moved since."""
    passage = scope.passage
    stored = [
        part
        for node in scope.walk()
        if isinstance(node, ast.Assign)
        for part in ast.walk(node.value)
        if isinstance(part, ast.Name | ast.Constant) and re.search(_FLAG, scope.text(part))
    ]
    if len(stored) == 2:
        swapped = map(passage.patch, stored, map(scope.text, stored[::-1]))
        yield Edit(0.7, "flag", passage, tuple(swapped))
    loops = [n for n in getattr(scope.node, "body", ()) if isinstance(n, ast.For | ast.While)]
    for loop, bound in product(loops[-1:], scope.window or ()):
        names = (n for n in scope.walk() if isinstance(n, ast.Name) and n.id == bound)
        later = [n for n in names if n.lineno > (loop.end_lineno or 0)]
        if later and f"{bound} =" in ast.unparse(loop):
            for copy in scope.unused:  # It may have been kept, and then forgotten.
                yield Edit(0.5, "flag", passage, tuple(passage.patch(n, copy) for n in later))
            kept = passage.before(loop.lineno, f"{' ' * loop.col_offset}given_{bound} = {bound}\n")
            patches = (passage.patch(name, f"given_{bound}") for name in later)
            yield Edit(0.6, "flag", passage, (*patches, kept), "given")


def _key_edits(scope: Scope, tables: list[str]) -> Iterator[Edit]:
    passage = scope.passage
    for table in tables:
        uses = [key for key in _keys(table, scope) if on_one_line(key)]
        asked = [key for key in uses if not isinstance(scope.parents[key], ast.Subscript)]
        for looked_up in map(scope.text, asked[:1]):
            if strays := [key for key in uses if scope.text(key) != looked_up]:
                yield Edit(0.3, "key", passage, tuple(passage.patch(k, looked_up) for k in strays))
            made = [
                node.value
                for node in scope.walk()
                if isinstance(node, ast.Assign) and scope.text(node.targets[0]) == looked_up
            ]
            keys = list(filter(on_one_line, made or uses))
            for state in states(scope)[:1] if "push" not in scope.shape.program.names else ():
                text = scope.text(keys[0]) if keys else ""
                is_whole = re.search(rf"(^\(?|, |(str|repr|id|hash)\(){state}(,|\)|$)", text)
                if re.search(_PART_OF_A_STATE, text) and not is_whole:
                    patches = (passage.patch(key, f"({state}, {text})") for key in keys)
                    yield Edit(0.4, "key", passage, tuple(patches))


def table_lines(scopes: list[Scope]) -> set[tuple[Passage, int]]:
    """Those that read a table or fill it, or that choose what is put there."""
    words = _tables(scopes[0]) if scopes else []  # They are the whole program's.
    if not words:
        return set()
    pattern = re.compile("|".join([*map(re.escape, words), "(?i:key|flag|lower|upper|exact)"]))
    lines = {
        (s.passage, n) for s in scopes for n, t in s.passage.lines.items() if pattern.search(t)
    }
    for scope in scopes:
        for test in (n for n in scope.walk() if isinstance(n, ast.If)):
            if any((scope.passage, n) in lines for n in (test.lineno, test.body[0].lineno)):
                inside = range(test.lineno, (test.body[-1].end_lineno or 0) + 1)
                lines |= {(scope.passage, n) for n in inside}
    return lines


def _tables(scope: Scope) -> list[str]:
    """What the program both fills and asks for a key."""
    source = scope.shape.program.source
    filled = dict.fromkeys(re.findall(r"(?m)^ *([\w.]+)\[.*\] *=[^=]", source))
    return [
        name for name in filled if re.search(rf"(if|and) .*\bin {name}\b|{name}\.get\(", source)
    ]


def _keys(table: str, scope: Scope) -> Iterator[Any]:
    for node in sorted(scope.walk(), key=lambda each: getattr(each, "lineno", 0)):
        match node:
            case ast.Subscript(value=owner, slice=key) if scope.text(owner) == table:
                yield key
            case ast.Compare(left=key, comparators=[owner]) if scope.text(owner) == table:
                yield key
            case ast.Call(args=[key, *_]) if scope.text(node.func) == f"{table}.get":
                yield key
