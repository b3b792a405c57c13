"""Changes to an expression that only a game's search needs: turns, chances, rounds and moves."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from gamesearch.diagnosis.phrases import (
    Option,
    expectations,
    is_in_reach,
    loose,
    states,
    tight,
    turn_tests,
)
from gamesearch.diagnosis.scopes import Scope


def search_options(node: Any, scope: Scope) -> Iterator[Option]:
    for family in (_fixed_turns, _weights, _rounds, _choices, _searches, _turn_asked):
        yield from family(node, scope)


def factors(node: Any, scope: Scope) -> Iterator[Option]:
    """A sign for the player to move, a probability, or the count that makes a sum an average."""
    text, parent = tight(node, scope), scope.parents.get(node)
    is_returned = isinstance(scope.parents.get(parent), ast.Return)  # type: ignore[arg-type]
    is_copied = isinstance(node, ast.Name) and isinstance(parent, ast.Assign | ast.Tuple)
    if is_returned or not is_copied:
        for name in scope.variables:
            if re.fullmatch(
                r"colou?r|sign|side|player|turn|who|[pw]|prob.*|weight|chance|.*mult.*", name
            ):
                yield 1.7, "factor", f"{name} * {text}"
    if isinstance(parent, ast.Return | ast.Tuple) and isinstance(node, ast.Call | ast.Attribute):
        for test in turn_tests(scope):
            yield (
                2,
                "factor",
                f"({text} if {test} else -{text})"
                if isinstance(parent, ast.Tuple)
                else f"{text} if {test} else -{text}",
            )
    is_summed = isinstance(parent, ast.AugAssign) and scope.is_search(node)
    if is_summed or "CHANCE" in scope.shape.program.names:
        for name in scope.of_sort({"list", "tuple"}):
            yield 2.4, "factor", f"{text} / len({name})"
        for state in states(scope)[:1]:
            for move in scope.looped:
                yield 1.7, "factor", f"{state}.probability({move}) * {text}"


def _fixed_turns(node: Any, scope: Scope) -> Iterator[Option]:
    """What is right for one player, where it should depend on who is to move."""
    parent, text = scope.parents.get(node), scope.text(node)
    if text in ("MAX", "MIN") and not isinstance(parent, ast.Compare):
        yield from ((1.7, "turn", f"{state}.turn") for state in states(scope)[:2])
    if text in ("0", "0.0") and isinstance(parent, ast.Assign):
        inf = scope.infinity
        yield from ((1, "start", f"-{inf} if {test} else {inf}") for test in turn_tests(scope))
    other = None
    if isinstance(parent, ast.Assign | ast.Tuple):
        other = {"max": "min", "1": "-1", f"-{scope.infinity}": scope.infinity}.get(text)
    if isinstance(node, ast.Call) and scope.text(node.func) == "max":
        other = f"min{text[3:]}"
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Gt):
        other = text.replace(">", "<", 1)
    cost = 1.7 if isinstance(parent, ast.Assign) and not isinstance(node, ast.Call) else 2.3
    if scope.is_search(node) and scope.name not in scope.shape.program.recursive:
        name = scope.text(node.func)  # The root starts in MAX's half, whoever is to move.
        for twin in sorted(scope.shape.program.recursive - {name.removeprefix("self.")})[:1]:
            cost, other = 1.3, re.sub(r"\w+$", twin, name) + text.removeprefix(name)
    for test in turn_tests(scope):
        either = f"{text} if {test} else {other}"
        is_whole = isinstance(parent, ast.Assign | ast.Return)
        yield from [(cost, "turn", either if is_whole else f"({either})")] * bool(other)
        yield from [(1.7, "turn", test)] * (text == "True" and isinstance(parent, ast.Assign))


def _turn_asked(node: Any, scope: Scope) -> Iterator[Option]:
    """A turn that is asked of the child, and a count of levels that is not taken by its parity."""
    asker = scope.parents.get(node)
    is_asked = getattr(asker, "attr", "") == "turn" or scope.meaning_of(asker) == "turn"
    if is_asked and isinstance(node, ast.Call):
        yield from ((0.6, "after-move", state) for state in states(scope)[:1])
    is_compared = isinstance(asker, ast.Compare) and scope.text(asker.comparators[0]) in ("0", "1")
    if is_compared and isinstance(node, ast.Name) and f"{node.id} + 1" in scope.source:
        yield 1.4, "turn", f"{node.id} % 2"


def _weights(node: Any, scope: Scope) -> Iterator[Option]:
    """Outcomes that are taken to be equally likely, and a sum that is not made an average."""
    parent, text = scope.parents.get(node), scope.text(node)
    is_divisor = isinstance(getattr(parent, "op", None), ast.Div) and parent.right is node  # type: ignore[union-attr]
    is_total = text in scope.scores or text.startswith("sum(")
    if is_divisor or (is_total and scope.shape.averages and not isinstance(parent, ast.Compare)):
        counts = [f"len({name})" for name in scope.of_sort({"list", "tuple"})]
        counts += [n for n in scope.assigned if re.search("(?i)^n$|num|count|len", n)]
        for count in counts:
            mean = loose(f"{text} / {count}", node, scope)
            yield (1.5, "factor", count) if is_divisor else (1.8, "factor", mean)
    if text == "min" and scope.shape.averages and getattr(parent, "func", None) is not node:
        yield 1.5, "function", "(lambda values: sum(values) / len(values))"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        if pairs := re.fullmatch(r"sum\(\w+ (for (\w+), (\w+) in .*)", scope.text(node.left)):
            yield 1, "factor", f"sum({pairs[2]} * {pairs[3]} {pairs[1]}"
        for state in states(scope)[:1]:
            if scope.text(node.left) in ("1", "1.0"):
                yield from ((1.2, "factor", f"{state}.probability({m})") for m in scope.assigned)
            else:
                yield from ((1.5, "factor", mean) for mean in expectations(scope))


def _rounds(node: Any, scope: Scope) -> Iterator[Option]:
    """Single moves that are counted, where a depth is in rounds."""
    text, parent = scope.text(node), scope.parents.get(node)
    for state in states(scope)[: scope.shape.convention.in_rounds]:
        count = f"{state}.getNumAgents()"
        if text == "self.depth":
            yield 1.4, "rounds", loose(f"{text} * {count}", node, scope)
        if re.fullmatch(r"(?i)\w*(dep|round|left)\w* [-+] 1", text):
            yield 1.35, "rounds", scope.text(node.left)
        counted = getattr(parent, "left", None) or getattr(parent, "target", None)
        if text == "1" and counted and re.search("(?i)^d$|dep|round|left", scope.text(counted)):
            for agent in scope.of_sort({"number"}):
                is_agent = re.search("(?i)agent|next|nxt|ind|idx|ghost|who|^i$", agent)
                for last in ("0", f"{count} - 1") if is_agent else ():
                    yield 1.4, "rounds", f"({agent} == {last})"


def _searches(node: Any, scope: Scope) -> Iterator[Option]:
    """A child that is evaluated at once, and not searched."""
    if isinstance(scope.parents.get(node), ast.Assign) and scope.meaning_of(node) == "estimate":
        for each in scope.program:
            calls = (c for c in each.calls if each.is_search(c) and is_in_reach(c, scope))
            yield from ((2, "function", each.text(call)) for call in calls)


def _choices(node: Any, scope: Scope) -> Iterator[Option]:
    """The best score where its move is wanted, and the first few children where all are."""
    match node:
        case ast.Call(func=ast.Name(id="max" | "min"), args=[ast.Name(id=scores)], keywords=[]):
            is_returned = isinstance(scope.parents.get(node), ast.Return)
            for moves in scope.of_sort({"list", "tuple"}) if is_returned else ():
                yield 2, "part", f"{moves}[{scores}.index({scope.text(node)})]"
        case ast.Call(func=ast.Name(id="sum"), args=[ast.Name(id=scores)]):
            for test in turn_tests(scope):
                yield 2, "keep-best", f"(max if {test} else min)({scores})"
        case ast.Name(id=name) if (
            re.search("(?i)idx|index|^[ik]$", name) or f"[{name}]" in scope.source
        ):
            if isinstance(scope.parents.get(node), ast.Return | ast.Tuple):
                yield from ((1.8, "part", f"{each}[{name}]") for each in scope.of_sort({"list"}))
        case ast.Call(func=ast.Name(id="range"), args=[*_, ast.Constant()]):
            indexed = (n.value for n in scope.walk() if isinstance(n, ast.Subscript))
            yield from ((0.8, "loop", f"range(len({scope.text(each)}))") for each in indexed)
