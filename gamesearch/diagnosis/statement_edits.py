"""Small changes to statements: one that is missing, surplus, out of place or of the wrong kind."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from gamesearch.diagnosis.passages import Edit, Patch, indent_of, on_one_line
from gamesearch.diagnosis.phrases import (
    Option,
    endings,
    expectations,
    is_in_reach,
    states,
    turn_tests,
)
from gamesearch.diagnosis.scopes import Scope

_EXITS = ast.Return | ast.Break | ast.Continue | ast.Raise


def statement_edits(scope: Scope) -> Iterator[Edit]:
    passage = scope.passage
    families = _shared_defaults, _removals, _moves, _insertions, _renamings, _restorings, _guards
    for owner in scope.walk() if scope.name else ():
        is_ours = owner is scope.node or not isinstance(owner, ast.FunctionDef | ast.ClassDef)
        for field in ("body", "orelse", "finalbody") if is_ours else ():
            block = getattr(owner, field, None)
            if not isinstance(block, list) or not block:
                continue
            block = block[1:] if ast.get_docstring(scope.node) and owner is scope.node else block
            for statement in filter(on_one_line, block):
                for cost, kind, text in _rewrites(statement, scope):
                    if text != scope.text(statement):
                        yield Edit(cost, kind, passage, (passage.patch(statement, text),))
            if block and all(_starts_its_line(statement, scope) for statement in block):
                for family in families:
                    for cost, kind, patches in family(block, owner, scope):
                        yield Edit(cost, kind, passage, tuple(patches))


Change = tuple[float, str, list[Patch]]


def _starts_its_line(node: Any, scope: Scope) -> bool:
    line = scope.passage.lines[node.lineno]
    return bool(node.col_offset == len(indent_of(line))) and not line.lstrip().startswith("elif")


def _lines(node: Any) -> range:
    return range(node.lineno, node.end_lineno + 1)


def _loop_around(node: ast.AST | None, scope: Scope) -> ast.AST | None:
    while node is not None and not isinstance(node, ast.For | ast.While):
        node = scope.parents.get(node)
    return node


def _returns(scope: Scope) -> list[str]:
    """What this function could return."""
    found = [n.value for each in scope.program for n in each.walk() if isinstance(n, ast.Return)]
    copied = [n for n in found if isinstance(n, ast.Name | ast.Tuple | ast.IfExp)]
    texts = [
        ast.unparse(n).removeprefix("(").removesuffix(")")
        if isinstance(n, ast.Tuple)
        else ast.unparse(n)
        for n in copied
        if is_in_reach(n, scope)
    ]
    moves = [
        n
        for n in scope.assigned
        if re.search("(?i)move|action|cho|best|arg", n) and n not in scope.scores
    ]
    if any(isinstance(n, ast.Tuple) for n in found):
        own = [name for name in scope.scores if name in scope.assigned]
        texts += [f"{a}, {b}" for v in own for m in moves for a, b in ((v, m), (m, v))]
    texts += [f"{a} if {test} else {b}" for a, b in scope.windows for test in turn_tests(scope)[:1]]
    return list(dict.fromkeys([*texts, *scope.scores, *moves]))


def _rewrites(node: Any, scope: Scope) -> Iterator[Option]:
    text, in_loop = scope.text(node), _loop_around(node, scope)
    if (mirror := scope.mirrored(text)) != text:
        yield 1.4, "mirror", mirror
    names = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in scope.scores]
    for name in dict.fromkeys(name for name in names if names.count(name) > 1):
        for other in scope.scores:
            is_odd = re.match(r"(alpha *= *min|beta *= *max)\(", text)
            yield 0.6 if is_odd else 1.9, "name", re.sub(rf"\b{name}\b", other, text)
    match node:
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from ((0.7, "exit", word) for word in ("break", "continue") if in_loop)
            yield from ((2, "exit", f"return {value}") for value in _returns(scope))
        case ast.Return(value=value):
            is_empty = value is None or scope.text(value) == "None"
            for other in _returns(scope):
                yield (
                    0.7 if is_empty else 2.6,
                    "no-return" if is_empty else "returned",
                    f"return {other}",
                )
            yield from [(2.5, "exit", "break")] * bool(in_loop)
            if re.fullmatch(r"(?i)return \w*(move|action)", text):  # Only the root wants the move.
                for level in (n for n in scope.parameters if re.search("(?i)dep|lev|ply", n)):
                    for score in scope.scores:
                        yield 1.8, "returned", f"{text} if {level} == 0 else {score}"
            if value and not isinstance(value, ast.Tuple):
                given = scope.text(value)
                yield from (
                    (2.4, "part", f"return {pair}") for pair in (f"{given}, None", f"None, {given}")
                )
            elif isinstance(value, ast.Tuple):
                yield from ((2.6, "part", f"return {scope.text(each)}") for each in value.elts)
        case ast.Expr(value=value) if not isinstance(value, ast.Constant):
            if printed := re.fullmatch(r"print\((?:.*, )?(\w+)\)", text):
                yield from [(0.8, "no-return", f"return {printed[1]}")] * (not in_loop)
            if added := re.fullmatch(r"(\w+)\.append\((\w+)\)", text):
                yield from [(1.5, "keep-best", f"{added[1]} = [{added[2]}]")] * bool(in_loop)
            if ordered := re.match(r"sorted\((\w+)", text):
                yield 0.3, "no-update", f"{ordered[1]} = {text}"
            is_pure = not re.search(r"\.(push|pop|append|add|sort)\(|print", text)
            yield from [(0.5, "no-return", f"return {text}")] * is_pure
            first = [n.id for n in getattr(value, "args", ()) if isinstance(n, ast.Name)][:1]
            for name in [*scope.scores, *map(", ".join, scope.windows), *first] * is_pure:
                yield 1, "no-update", f"{name} = {text}"
            yield from [(0.3, "no-update", text.replace("==", "=", 1))] * isinstance(
                value, ast.Compare
            )
        case ast.Assign(value=ast.Name() as shared) if scope.sorts(shared) & {"list", "dict"}:
            yield 0.9, "shared", f"{text}.copy()"
        case ast.Assign(targets=[_, _] as targets, value=value):
            yield from ((1, "extra", f"{scope.text(n)} = {scope.text(value)}") for n in targets)
        case ast.AugAssign(target=target, value=value):
            for sign in ("=", "+=", "-=", "*="):
                yield 1.8, "operator", f"{scope.text(target)} {sign} {scope.text(value)}"
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.List(elts=[only])) if in_loop:
            yield 0.5, "keep-best", f"{name}.append({scope.text(only)})"
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if (
            name in scope.scores and in_loop
        ):
            given = scope.text(value)
            if not given.startswith(("max(", "min(")):
                for best in ("max", "min"):
                    yield 1.2, "keep-best", f"{name} = {best}({name}, {given})"
                yield 1.8, "operator", f"{name} += {given}"
                for test in filter(None, [next(iter(turn_tests(scope)), "")]):
                    yield 2.8, "keep-best", f"{name} = (max if {test} else min)({name}, {given})"
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if scope.is_search(value):
            yield from (
                (2, "part", f"{pair} = {scope.text(value)}")
                for pair in (f"{name}, _", f"_, {name}")
            )


def _removals(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    passage = scope.passage
    for node in block:
        indent, lines = indent_of(passage.lines[node.lineno]), _lines(node)
        if len(lines) <= 4 and not isinstance(node, ast.FunctionDef | ast.For):
            first = passage.whole_line(node.lineno, f"{indent}pass" * (len(block) == 1))
            yield 2.3, "extra", [first, *(passage.whole_line(line, "") for line in lines[1:])]
        if not isinstance(node, ast.If):
            continue
        if len(node.orelse) == 1 and passage.lines[node.orelse[0].lineno].lstrip().startswith(
            "elif"
        ):
            line = node.orelse[0].lineno
            yield 2.3, "condition", [Patch(line, len(indent), len(indent) + 2, "")]
        yield 3.4, "condition", [passage.patch(node.test, "True")] if on_one_line(node.test) else []
        # The same search in the test and in the body: do it once, and keep the result.
        tested = {ast.dump(n): n for n in ast.walk(node.test) if scope.is_search(n)}
        again = [n for each in node.body for n in ast.walk(each) if ast.dump(n) in tested]
        if (
            again
            and on_one_line(again[0])
            and on_one_line(first_call := tested[ast.dump(again[0])])
        ):
            kept = passage.patch(first_call, f"(found := {scope.text(first_call)})")
            yield 0.3, "repeat", [passage.patch(again[0], "found"), kept]


def _shifted(node: Any, scope: Scope, indent: str) -> list[str]:
    lines = [scope.passage.lines[line] for line in _lines(node)]
    return [indent + line.removeprefix(indent_of(lines[0])) for line in lines]


def _moves(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    passage = scope.passage
    here = indent_of(passage.lines[block[0].lineno])

    def reindented(nodes: list[Any], indent: str) -> list[Patch]:
        lines = [
            (n, text)
            for node in nodes
            for n, text in zip(_lines(node), _shifted(node, scope, indent), strict=True)
        ]
        return [Patch(n, 0, len(here), indent) for n, text in lines if text.strip()]

    def moved(node: Any, place: Patch, indent: str) -> list[Patch]:
        text = "\n".join(_shifted(node, scope, indent))
        gone = [passage.whole_line(line, "") for line in _lines(node)]
        come = place._replace(text=f"\n{text}" if place.start else f"{text}\n")
        if not text.endswith(".pop()") or place.start:
            return [*gone, come]
        # A move that is taken back too late is missed on the way out, or by what asks the turn.
        between = (n for n in passage.statements if place.line <= n.lineno < node.lineno)
        exits = [passage.patch(n, scope.text(n)) for n in between if isinstance(n, _EXITS)]
        return [*exits[:1], come, *gone]

    above = owner
    while above is not scope.node and isinstance(above, ast.stmt):  # out of a block, or of two
        outside = indent_of(passage.lines[above.lineno])
        for count in (
            (1, 2, 3)[: len(block) - 1] if block[-1].end_lineno == above.end_lineno else ()
        ):
            is_early = isinstance(block[-1], ast.Return) and isinstance(owner, ast.For)
            yield (
                0.3 if is_early and count == 1 else 1.6 + count / 5,
                "indent",
                reindented(block[-count:], outside),
            )
        for node in filter(on_one_line, block if above is owner and len(block) > 1 else ()):
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and _starts_its_line(
                owner, scope
            ):
                yield 2.2, "order", moved(node, passage.before(owner.lineno), outside)
                yield 2.4, "order", moved(node, passage.after(owner.end_lineno), outside)
        above = scope.parents[above]
    for place, node in enumerate(block):
        inner = block[place - 1] if place else None
        while isinstance(inner, ast.If | ast.For | ast.While):  # into the block before it
            last = (inner.orelse or inner.body)[-1]
            if _starts_its_line(last, scope):
                for count in (1, 2)[: len(block) - place]:
                    yield (
                        1.7 + count / 5,
                        "indent",
                        reindented(
                            block[place : place + count], indent_of(passage.lines[last.lineno])
                        ),
                    )
            inner = last
        if len(_lines(node)) <= 4:
            bulk = 0.3 * (not on_one_line(node))  # Of two that change places, the simpler strayed.
            # A move is taken back at once, or the turn is asked once the move is made.
            follows_push = place and ".push(" in passage.lines[block[place - 1].lineno]
            if follows_push and isinstance(node, ast.Assign) and ".turn" in scope.text(node):
                if not any(map(scope.is_search, ast.walk(node))):
                    yield (
                        0.7,
                        "after-move",
                        moved(node, passage.before(block[place - 1].lineno), here),
                    )
            elif follows_push and scope.text(node).endswith(".pop()"):
                for other in block[place + 1 : place + 3]:
                    yield 0.2, "order", moved(node, passage.after(other.end_lineno), here)
            for other in block[max(0, place - 3) : place]:
                yield (
                    1.7 + bulk + (node.lineno - other.lineno) / 10,
                    "order",
                    moved(node, passage.before(other.lineno), here),
                )
            for other in (n for n in block[place + 1 : place + 4] if not isinstance(n, _EXITS)):
                yield (
                    1.6 + bulk + (other.lineno - node.lineno) / 10,
                    "order",
                    moved(node, passage.after(other.end_lineno), here),
                )


def _renamings(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    """A loop overwrites a parameter, which the next child then gets. It needs a name of its own."""
    for place, node in enumerate(block) if _loop_around(owner, scope) else ():
        target = node.targets[0] if isinstance(node, ast.Assign) else None
        name = getattr(target, "id", None)
        if target and name in scope.parameters and name not in (scope.window or ()):
            later = [n for each in block[place + 1 :] for n in ast.walk(each)]
            uses = [n for n in later if isinstance(n, ast.Name) and n.id == name]
            for some in (uses, [n for n in uses if scope.is_search(scope.parents[n])]):
                yield (
                    0.8,
                    "shared",
                    [scope.passage.patch(n, f"next_{name}") for n in (target, *some)],
                )


def _restorings(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    """A loop counts a parameter down, once for each child."""
    loop: Any = _loop_around(owner, scope)
    for node in (n for n in block if loop and isinstance(n, ast.AugAssign)):
        if (name := scope.text(node.target)) in scope.parameters:
            first, passage = loop.body[0].lineno, scope.passage
            outer, inner = (indent_of(passage.lines[line]) for line in (loop.lineno, first))
            kept = passage.before(loop.lineno, f"{outer}given_{name} = {name}\n")
            again = passage.before(first, f"{inner}{name} = given_{name}\n")
            yield 0.8, "shared", [passage.patch(node.target, name), kept, again]


def _guards(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    """Two statements in a row, of which one is for MAX and the other for MIN."""
    for one, other in pairwise(filter(on_one_line, block)):
        ours, theirs = scope.text(one), scope.text(other)
        if isinstance(one, ast.Assign) and scope.mirrored(ours) == theirs != ours:
            indent = " " * one.col_offset
            for test in turn_tests(scope):
                test = test if "max" in ours.lower() else f"not {test}"
                patches = (
                    (one, f"if {test}:\n{indent}    {ours}"),
                    (other, f"else:\n{indent}    {theirs}"),
                )
                yield 0.9, "turn", [scope.passage.patch(*each) for each in patches]


def _shared_defaults(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    """All calls share a list that is a default."""
    defaults = scope.node.args.defaults[::-1] if owner is scope.node else []
    for name, default in zip(scope.parameters[::-1], defaults, strict=False):
        if ast.unparse(default) == "[]":
            first = block[0].lineno
            own = f"{indent_of(scope.passage.lines[first])}{name} = []\n"
            yield (
                0.5,
                "shared",
                [scope.passage.patch(default, "None"), scope.passage.before(first, own)],
            )


def _insertions(block: list[Any], owner: Any, scope: Scope) -> Iterator[Change]:
    indent = indent_of(scope.passage.lines[block[0].lineno])
    for place in range(len(block) + 1):
        before = block[place - 1] if place else None
        after = block[place] if place < len(block) else None
        if isinstance(before, _EXITS):
            continue
        for cost, kind, text in _missing(before, after, owner, scope):
            lines = "\n".join(indent + line for line in text.split("\n"))
            if after:
                yield cost, kind, [scope.passage.before(after.lineno, f"{lines}\n")]
            else:
                yield cost, kind, [scope.passage.after(block[-1].end_lineno, f"\n{lines}")]


def _missing(before: Any, after: Any, owner: Any, scope: Scope) -> Iterator[Option]:
    """What could be missing between two statements."""
    loop, body = _loop_around(owner, scope), scope.source
    if not after and not loop:
        follows_loop = isinstance(before, ast.For | ast.While)
        yield from (
            (0.8 if follows_loop else 1.8, "no-return", f"return {v}") for v in _returns(scope)
        )
    if "push" in scope.shape.program.names or scope.shape.program.names & {"undo", "undo_move"}:
        calls = [
            ast.unparse(n) for each in scope.program for n in each.walk() if isinstance(n, ast.Expr)
        ]
        undoing = [c for c in calls if re.search(r"\.(pop|un\w+)\(", c)]
        for text in dict.fromkeys([*undoing, *(f"{state}.pop()" for state in states(scope))]):
            yield 0.9 if isinstance(after, _EXITS) else 1.3, "no-undo", text
    if not loop and after and (owner is scope.node) and not isinstance(before, ast.For):
        for test in endings(scope):
            for value in _leaf_values(scope):
                yield 2.6, "stop", f"if {test}:\n    return {value}"
        for name in (name for name in scope.parameters if "depth" in name):
            yield 3, "step", f"{name} -= 1"
        for name in (name for name in scope.parameters if re.search(rf"\b{name}\[.*\] = ", body)):
            yield 1.5 + (not before), "shared", f"{name} = {name}.copy()"
    if not loop and after and not isinstance(before, ast.For):
        yield from _chance_branches(after, owner, scope)
    if isinstance(before, ast.Assign) and scope.is_search(before.value):
        for target in ast.walk(before.targets[0]):
            if isinstance(target, ast.Name) and target.id in scope.scores:
                yield 1.6, "sign", f"{target.id} = -{target.id}"
        for key in re.findall(r"{?('\w*(?:move|action)'):", body)[:1]:  # a result that is a dict
            for move in scope.looped:
                yield 0.9, "no-update", f"{scope.text(before.targets[0])}[{key}] = {move}"
    if not loop:
        return
    searches = [n.lineno for n in scope.walk(loop) if scope.is_search(n)]  # type: ignore[attr-defined]
    if not before and owner is loop:
        return
    line = before.end_lineno if before else owner.lineno
    early = 1.5 * (line < min(searches, default=0))
    in_loop = ast.unparse(loop)
    values = [name for name in scope.scores if name not in (scope.window or ())]
    # A bound is updated beside the cut: before it, unless the other half has it after.
    follows = re.search(r"(break|return .*)\n +\w+ = m(ax|in)\(", scope.shape.program.source)
    beside = before if follows else after
    is_cut = isinstance(beside, ast.If) and isinstance(beside.body[-1], _EXITS)
    if scope.window:
        low, high = scope.window
        for best, bound in (("max", low), ("min", high)):
            cost = (
                early
                + (2.8 if f"{bound} =" in in_loop else 1.0)
                + 0.2 * (not is_cut)
                + 0.1 * bool(after and not is_cut)
            )
            yield from ((cost, "no-update", f"{bound} = {best}({bound}, {v})") for v in values)
        cost = (
            early + (2.9 if re.search(r"\b(break|return)\b", in_loop) else 1.0) + 0.2 * bool(after)
        )
        yield cost, "no-cut", f"if {low} >= {high}:\n    break"
        for value in values:
            yield cost + 0.3, "no-cut", f"if {value} >= {high}:\n    break"
            yield cost + 0.3, "no-cut", f"if {value} <= {low}:\n    break"
        if isinstance(owner, ast.If) and not after:
            yield 1.5, "no-cut", "break"
    kept = [
        name for name in scope.assigned if not re.search(rf"\b{name}\b[\w, ]* (=|in) ", in_loop)
    ]
    fresh = [name for name in scope.assigned if name not in kept]
    for name in scope.assigned if isinstance(owner, ast.If) and not after else kept:
        for other in (n for n in fresh if n != name):
            cost = early + (1.1 if name in kept and re.search(rf"\b{name}\b", body) else 3.2)
            cost += 0.4 * ((other in scope.scores) != (name in scope.scores))
            yield cost + 0.3 * (owner is loop), "no-update", f"{name} = {other}"
            for best in ("max", "min") if name in values and name in kept else ():
                yield cost + 0.1, "no-update", f"{name} = {best}({name}, {other})"


def _chance_branches(after: Any, owner: Any, scope: Scope) -> Iterator[Option]:
    """Best put where the turn is asked, or where chance falls through to."""
    if any(re.search(r"CHANCE|probability|/ len", each.source) for each in scope.program):
        return
    is_named = "CHANCE" in scope.passage.function.__globals__
    is_last = after.end_lineno == scope.node.end_lineno
    if (is_named or scope.never_called) and (owner is scope.node or is_last):
        cost = 1.3 if is_last and isinstance(after, ast.Return) else 1.5
        cost += 0.1 * (".turn" not in ast.unparse(after)) + (after is scope.node.body[0])
        for mean in expectations(scope):
            test = " is CHANCE" if is_named else '.name == "CHANCE"'
            yield cost, "turn", f"if {states(scope)[0]}.turn{test}:\n    return {mean}"


def _leaf_values(scope: Scope) -> list[str]:
    """What the program's other functions return at a leaf, and what this one could."""
    tests = [
        n for each in scope.program if each.name for n in each.node.body if isinstance(n, ast.If)
    ]
    copied = [
        n.body[0].value for n in tests if isinstance(n.body[0], ast.Return) and n.body[0].value
    ]
    found = [ast.unparse(value) for value in copied if value and is_in_reach(value, scope)]
    for state in states(scope)[:1]:
        found += [
            each.format(state)
            for each in ("{}.utility()", "{}.value", "evaluate({})", "utility({})")
        ]
    return list(dict.fromkeys(found))
