"""MAX's half of a search beside MIN's. Where one is not the other's mirror image, look first."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations
from keyword import iskeyword
from typing import Any, NamedTuple

from gamesearch.diagnosis.passages import Edit, Passage, Patch, indent_of
from gamesearch.diagnosis.scopes import Scope

UNLIKE = "unlike"
"""The kind of an edit that makes one half the mirror image of the other."""
_INFINITE = r"""-?(?:float\(['"][-+]?inf\w*['"]\)|(?:\w+\.)?(?:inf|INF|infinity|INFINITY)\b)"""
_WORD = r"[^\W\d]\w*"


class Half(NamedTuple):
    """Each line of code, by its number, without its comment or the block's own indentation."""

    scope: Scope
    indent: str
    rows: dict[int, str]


class Halves:
    """All the pairs of blocks in a program that do the same for the two players."""

    def __init__(self, scopes: list[Scope]) -> None:
        self.edits: list[Edit] = []
        self.mirrored: set[tuple[Passage, int]] = set()
        """Lines that the other half has too, so that a single slip is unlikely to be there."""
        self.unlike: set[tuple[Passage, int]] = set()
        self.sideless = {name: "alpha" for scope in scopes for name in scope.window or ()}
        """One name for each pair that mean the same to the two players."""
        for one, other in _candidates(scopes):
            ours, theirs = ([*map(_skeleton, half.rows.values())] for half in (one, other))
            matcher = SequenceMatcher(None, ours, theirs)
            if matcher.ratio() >= 0.5:
                names = _counterparts(one, other, matcher)
                self.sideless = {a: min(a, b) for a, b in names.items()} | self.sideless
                self._compare(one, other, names)
                self._compare(other, one, names)
        self.mirrored -= self.unlike

    def _compare(self, half: Half, model: Half, names: dict[str, str]) -> None:
        passage, lines = half.scope.passage, [*half.rows]
        wanted = [_mirror(row, names, model.scope) for row in model.rows.values()]
        ours, theirs = ([*map(_squeezed, rows)] for rows in (half.rows.values(), wanted))
        is_telling = min(len(ours), len(theirs)) > 1
        for change, start, end, low, high in SequenceMatcher(None, ours, theirs).get_opcodes():
            if change == "equal":
                self.mirrored |= {(passage, line) for line in lines[start:end] if is_telling}
                continue
            near = lines[start:end] or lines[max(0, start - 1) : start + 1]
            self.unlike |= {(passage, line) for line in near}
            new = [half.indent + row for row in wanted[low:high]]
            pieces = [_replacing(passage, lines, start, end, new)]
            if end - start == len(new) > 1:
                each = zip(lines[start:end], new, strict=True)
                pieces += [(passage.whole_line(line, text),) for line, text in each]
            self.edits += [Edit(1.85, UNLIKE, passage, patches, lines[0]) for patches in pieces]


def _replacing(
    passage: Passage, lines: list[int], start: int, end: int, new: list[str]
) -> tuple[Patch, ...]:
    text = "\n".join(new)
    if start < end:
        first, *rest = lines[start:end]
        return passage.whole_line(first, text), *(passage.whole_line(line, "") for line in rest)
    following = [passage.lines[line] for line in lines[start : start + 1]]
    if start and [*map(indent_of, following)] != [indent_of(text)]:  # It ends a block.
        return (passage.after(lines[start - 1], f"\n{text}"),)
    return (passage.before(lines[start], f"{text}\n"),)


def _candidates(scopes: list[Scope]) -> Iterator[tuple[Half, Half]]:
    """Two functions that search, or the two ways that a test can go."""
    searching = [scope for scope in scopes if scope.name and any(map(scope.callee, scope.calls))]
    pairs = [((a, a.node.body), (b, b.node.body)) for a, b in combinations(searching, 2)]
    for scope in scopes:
        for node in (n for n in scope.walk() if isinstance(n, ast.If)):
            block = getattr(scope.parents[node], "body", [])
            rest = block[block.index(node) + 1 :] if node in block else []
            others = node.orelse or (rest if isinstance(node.body[-1], ast.Return) else rest[:1])
            if len(others) == 1 and isinstance(others[0], ast.If):
                is_inner = node.orelse and others[0].col_offset > node.col_offset
                others = others if is_inner else others[0].body
            pairs += [((scope, node.body), (scope, others))] * bool(others)
    for pair in pairs:
        one, other = (_half(*each) for each in pair)
        if one.rows and other.rows:
            yield one, other


def _half(scope: Scope, block: list[Any]) -> Half:
    block = block[1:] if ast.get_docstring(scope.node) and block == scope.node.body else block
    lines = scope.passage.lines
    indent = indent_of(lines[block[0].lineno]) if block else ""
    is_whole = block and len(indent) == block[0].col_offset
    numbers = range(block[0].lineno, block[-1].end_lineno + 1) if is_whole else ()
    rows = {n: lines[n].partition("#")[0].rstrip().removeprefix(indent) for n in numbers}
    return Half(scope, indent, {n: r for n, r in rows.items() if r.strip() and "print(" not in r})


def _squeezed(row: str) -> str:
    row = re.sub(_INFINITE, lambda found: "-" * ("-" in found[0]) + "inf", row)
    return indent_of(row) + row.replace(" ", "")


def _skeleton(row: str) -> str:
    return re.sub(r"-?[\w.]+|[<>]=?", "_", _squeezed(row.strip()))


def _counterparts(one: Half, other: Half, matcher: SequenceMatcher[str]) -> dict[str, str]:
    """Names that stand in the same places, each in one half alone, as `highest` and `lowest` do."""
    ours, theirs = ([re.findall(_WORD, row) for row in half.rows.values()] for half in (one, other))
    shared = {word for row in ours for word in row} & {word for row in theirs for word in row}
    votes = Counter(
        pair
        for start, low, size in matcher.get_matching_blocks()
        for rows in zip(ours[start : start + size], theirs[low : low + size], strict=True)
        for pair in zip(*rows, strict=False)
        if not shared & {*pair} and not any(map(iskeyword, pair))
        if all(one.scope.mirrored(word) == word for word in pair)
    )
    names: dict[str, str] = {}
    for a, b in [(one.scope.name, other.scope.name), *dict(votes.most_common())]:
        names |= {} if a == b or names.keys() & {a, b} else {a: b, b: a}
    return names


def _mirror(row: str, names: dict[str, str], scope: Scope) -> str:
    """The same for the other player. α and β together mean the same to both."""
    bound = "(?:{}|{})".format(*scope.window) if scope.window else "(?!)"
    both = rf"\b{bound} *(?:,|[<>]=?) *{bound}\b"

    def turned(found: re.Match[str]) -> str:
        text = found[0]
        if found["infinite"]:
            return text.replace("-", "") if "-" in text else f"-{text}"
        return text if found["both"] else names.get(text) or scope.mirrored(text)

    return re.sub(rf"(?P<both>{both})|(?P<infinite>{_INFINITE})|{_WORD}|[<>]", turned, row)
