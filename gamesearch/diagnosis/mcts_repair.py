"""Finds the line at fault in a whole Monte Carlo search.

A test takes a hundred searches, and there are a thousand edits. So the usual slips come first, and
most edits are ruled out by a search of a few iterations.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gamesearch.diagnosis.mcts_behaviour import (
    EVEN,
    LONG,
    SHORT,
    Trial,
    WholeSearch,
    is_right,
    is_spread,
)
from gamesearch.diagnosis.mcts_calling import Run
from gamesearch.diagnosis.mcts_mistakes import mcts_edits
from gamesearch.diagnosis.mending import mending_edits
from gamesearch.diagnosis.passages import Edit, indent_of, on_one_line
from gamesearch.diagnosis.phrases import Option, states
from gamesearch.diagnosis.scopes import Scope
from gamesearch.position import Position
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.vocabulary import meaning
from gamesearch.trees.tree import Tree

_FEW, _LINES_AN_ITERATION = 24, 300
_PLAIN = Trial("plain", Tree([-1, 1, -1]))
_OF_MINIMAX = {"start", "no-cut", "keep-best", "none-yet", "stop", "swapped", "key", "not-passed"}


def mending(test: WholeSearch, seconds: float) -> Iterator[Edit]:
    caller, shape = test.caller, test.caller.shape
    failed = test.failed[0] if test.failed else test.trials[0]
    lines = _LINES_AN_ITERATION * (_FEW + 10)
    if not caller.is_steered:
        lines = _LINES_AN_ITERATION * 500  # Only a longer loop is cut short.
    before = caller.run(failed.position, _FEW, 0, lines)
    later = caller.run(failed.position, SHORT, 1) if failed.fewest >= 1_000 else None
    # The trial that it failed comes first, unless it takes a long search.
    trials = list(dict.fromkeys([_PLAIN, failed, *test.trials]))
    trials.insert(3 if failed.fewest >= 1_000 else 0, trials.pop(trials.index(failed)))

    def passes(program: Program) -> bool:
        edited = replace(caller, shape=replace(shape, program=program))

        def run(position: Position, iterations: int, seed: int = 1) -> Run:
            return edited.run(position, iterations, seed, seconds=0.1 + iterations / 4_000)

        def is_right_on(trial: Trial) -> bool:
            budgets = [_FEW, 4 * SHORT] if trial.fewest < 1_000 else [4 * SHORT, LONG]
            if trial is failed:
                budgets = [2 * _FEW, SHORT] if trial.fewest < 1_000 else [LONG]
            runs = (is_right(run(trial.position, n, n), trial.position) for n in budgets)
            return all(runs) if trial is failed else any(runs)

        first = edited.run(failed.position, _FEW, 0, lines)
        if first.watched.error:
            return False
        is_idle = _course(first) == _course(before)  # On a hard tree it may tell only later.
        if is_idle and (not later or _course(run(failed.position, SHORT)) == _course(later)):
            return False
        # An edit can get the moves right by luck, with a selection that makes no sense.
        if not is_spread(run(EVEN, 2 * _FEW)):
            return False
        if wrong := next(
            (t for t in trials if t.fewest < LONG or t is failed if not is_right_on(t)), None
        ):
            trials.sort(
                key=lambda each: each is not wrong or each.fewest >= 1_000
            )  # It may rule out the next too.
            return False
        return not any(WholeSearch(edited).failures())

    def exercise() -> None:
        if not caller.run(failed.position, _FEW // 2, 0).watched.error:
            caller.run(EVEN, _FEW // 2, 0, seconds=0.2)

    def more(scope: Scope) -> Iterator[Edit]:
        yield from mcts_edits(scope)
        yield from _usual_slips(scope)

    def cost(edit: Edit) -> float:
        # Another start for a tally can make up for a slip elsewhere.
        is_start = edit.kind == "constant" and edit.passage.function.__name__ == "__init__"
        return edit.cost + 1.5 * (
            is_start or (edit.kind in _OF_MINIMAX and not before.watched.error)
        )

    return mending_edits(shape, exercise, passes, seconds, more, cost)


def _course(run: Run) -> object:
    return run.move, run.watched.work, [node.path for node in run.watched.every_read]


def _usual_slips(scope: Scope) -> Iterator[Edit]:
    passage = scope.passage
    for node in scope.walk():
        if isinstance(node, ast.expr | ast.stmt) and on_one_line(node):
            for family in (_selection, _sides, _tallies, _wrong_state):
                for cost, kind, text in family(node, scope):
                    yield Edit(cost, kind, passage, (passage.patch(node, text),))
        line = passage.lines[node.lineno] if isinstance(node, ast.stmt) else ""
        if line and node is not scope.node and node.col_offset == len(indent := indent_of(line)):  # type: ignore[attr-defined]
            last = node.end_lineno  # type: ignore[attr-defined]
            for text in _root_counts(node):
                before = passage.before(node.lineno, f"{indent}{text}\n")  # type: ignore[attr-defined]
                yield Edit(0.5, "no-update", passage, (before,))
            for cost, text in _forgotten(node, scope):
                added = "".join(f"\n{indent}{each}" for each in text.split("\n"))
                yield Edit(cost, "no-update", passage, (passage.after(last, added),))


def _found(pattern: str, scope: Scope) -> list[str]:
    return list(dict.fromkeys(re.findall(pattern, scope.shape.program.source)))


def _owners(scope: Scope) -> list[str]:
    """The variables that may hold a node."""
    own = _found(r"\.(\w+)(?: \+?= |, self\.|\.append\()", scope)
    used = (n for n in scope.walk() if isinstance(n, ast.Attribute) and n.attr in own)
    return list(dict.fromkeys(n.value.id for n in used if isinstance(n.value, ast.Name)))


def _states(scope: Scope) -> list[str]:
    """The variables that hold a state, and the attributes of its nodes that do."""
    kept = [
        name
        for name, value in re.findall(r"self\.(\w+) = (\w+)$", scope.shape.program.source, re.M)
        if "state" in scope.seen.sorts[value]
    ]
    kept += _found(r"\w\.(\w+)\.(?:turn|play|moves|is_terminal|legal_moves)\b", scope)
    held = [f"{owner}.{name}" for owner in _owners(scope) for name in dict.fromkeys(kept)]
    held += re.findall(r"(\w+\['\w+'\])\.(?:turn|play|moves|is_terminal)\b", scope.source)
    return states(scope) + list(dict.fromkeys(held))


def _is_max(scope: Scope) -> list[str]:
    """The ways in which it could ask whether MAX is to move."""
    shape = scope.shape
    known = scope.passage.function.__globals__
    first = shape.players[0]
    name = next((n for n, value in known.items() if value is first and n.isupper()), None)
    name = name or (f"Turn.{first}" if "Turn" in known else repr(first))
    ways = [f"{n}({{}})" for n, kind in shape.replaced.items() if kind == "turn"]
    ways += [f"game.{n}({{}})" for n in _found(r"game\.(\w+)\(", scope) if meaning(n) == "turn"]
    turns = [(ways or ["{}.turn"])[0].format(state) for state in _states(scope)]
    turns += [n for n in scope.variables if scope.seen.sorts[n] & {"Turn", "str"}]
    return [turn if first is True else f"{turn} == {name}" for turn in turns]


def _selection(node: Any, scope: Scope) -> Iterator[Option]:
    """The bonus, the mean, where the descent stops, and the choice at the end."""
    text, parent = scope.text(node), scope.parents.get(node)
    line = scope.passage.lines[node.lineno]
    has_bonus = re.search(r"sqrt|\*\*|bonus|explor|\bc\w* \*", line)
    match node:
        case ast.Constant(value=0) | ast.UnaryOp(op=ast.USub()) if isinstance(parent, ast.Return):
            yield 0.3, "constant", scope.infinity
        case ast.Subscript(slice=ast.Constant(value=0)) if isinstance(parent, ast.Assign):
            yield 0.8, "no-update", f"{scope.text(node.value)}.pop(0)"
        case ast.Attribute(value=ast.Name(id=owner)) if f"log({text})" in line:
            yield 0.5, "name", f"{owner}.parent.{node.attr}"
            yield from ((0.5, "name", f"{other}.{node.attr}") for other in _owners(scope))
        case ast.Constant(value=0) if (
            has_bonus or isinstance(parent, ast.arguments | None) or scope.callee(parent)
        ):
            yield 0.5, "constant", "1.4"
        case ast.BinOp(op=ast.Add() | ast.Sub() as sign, left=left, right=right):
            one, other = scope.text(left), scope.text(right)
            if isinstance(right, ast.Constant):
                return
            yield 0.7, "operator", f"{one} {'-' if isinstance(sign, ast.Add) else '+'} {other}"
            for count in re.findall(r"/ ([\w.\[\]\"']+(?:\(\))?)", other)[:1]:
                yield 0.6 + ("/" in one), "factor", f"{one} / {count} + {other}"
        case ast.BinOp(op=ast.FloorDiv()):
            yield 0.3, "operator", text.replace("//", "/")
        case ast.BinOp(op=ast.Mult(), right=ast.BinOp(op=ast.Add()) as right):
            yield 0.6, "operator", f"{scope.text(node.left)} * {scope.text(right)}"
        case ast.Call(func=ast.Name(id="sorted")):
            yield 0.6, "opposite", f"{text}[::-1]"
        case ast.Call(func=ast.Name(id="max" | "min" as best)):
            yield 0.6, "opposite", scope.mirrored(best) + text[3:]
        case ast.Attribute(value=ast.Name(id=owner)) if isinstance(parent, ast.Lambda):
            yield from ((1, "name", f"{owner}.{n}") for n in _found(r"\.(\w+) \+= 1\b", scope))
        case ast.Attribute(value=ast.Name(id=owner)) if isinstance(parent, ast.Return):
            yield from (
                (1, "returned", f"{owner}.{n}")
                for n in _found(r"self\.(\w*(?:move|action))\b", scope)
            )
    if isinstance(parent, ast.While) and parent.test is node:
        for owner in _owners(scope):
            for name in _found(r"\.(\w+)(?: = list\(|\.pop\(|\.remove\()", scope):
                yield 0.8, "condition", f"{text} and not {owner}.{name}"
        for state in _states(scope) if text.endswith(".children") else ():
            asks = _found(r"((?:game\.)?actions)\(", scope)
            moves = f"{asks[0]}({state})" if asks else f"{state}.moves()"
            yield 0.8, "condition", f"{text} and len({text}) == len({moves})"


def _sides(node: Any, scope: Scope) -> Iterator[Option]:
    """A payoff or a mean that is for the wrong player, or for the same one at every node."""
    text, parent = scope.text(node), scope.parents.get(node)
    if getattr(parent, "value", None) is node and not isinstance(node, ast.Constant):
        is_tally = isinstance(parent, ast.AugAssign)
        is_mean = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        is_payoff = isinstance(node, ast.Call) and bool(re.search("util|eval|reward|payoff", text))
        is_payoff = is_payoff or (isinstance(parent, ast.Assign) and text in scope.scores)
        if isinstance(parent, ast.stmt) and (is_tally or is_mean or is_payoff):
            tight = text if isinstance(node, ast.Name | ast.Call) else f"({text})"
            for test in _is_max(scope):
                for cost, turned in (0.9, f"-{tight}"), (0.95, f"1 - {tight}"):
                    yield cost, "turn", f"{text} if {test} else {turned}"
                    yield cost, "turn", f"{turned} if {test} else {text}"
    if scope.callee(node) is scope and not isinstance(parent, ast.Expr):
        yield from ((0.7, "sign", f"{sign}{text}") for sign in ("-", "1 - "))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not) and "turn" in text:
        yield 0.7, "logic", scope.text(node.operand)
    if isinstance(parent, ast.Assign) and text.endswith(".turn") and scope.shape.players[0] is True:
        yield 0.55, "logic", f"not {text}"  # The name may say who has just moved.
    if isinstance(parent, ast.Assign) and parent.value is node and ".push(" in scope.source:
        yield from [(0.6, "shared", f"{text}.copy()")] * (text in _states(scope))
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
        owner = scope.text(node.value)
        if f"{owner}.parent" in scope.shape.program.source and text in _states(scope):
            yield 0.55, "name", f"{owner}.parent.{node.attr}"
    if scope.meaning_of(node) == "turn":
        for name in _found(r"(?i)self\.(\w*(?:mover|player|moved)\w*) =", scope):
            yield from ((0.7, "name", f"{owner}.{name}") for owner in _owners(scope))
    if text in ("MAX", "MIN") and not isinstance(parent, ast.Compare):
        yield from ((0.8, "turn", f"{state}.turn") for state in _states(scope))
    elif text in ("MAX", "MIN"):
        yield 0.6, "player", scope.mirrored(text)
    if isinstance(parent, ast.Call) and node in parent.args:  # A variable that is never read.
        read = {each.id for each in ast.walk(scope.node) if isinstance(each, ast.Name)}
        idle = [name for name in scope.parameters if name not in {*read, "self"}]
        yield from ((0.8, "passed", name) for name in (*idle, *scope.unused))


def _tallies(node: Any, scope: Scope) -> Iterator[Option]:
    """A draw that is not worth half, and a result that is not added to the total."""
    parent = scope.parents.get(node)
    if isinstance(parent, ast.AugAssign) and parent.value is node:
        for test in (node, getattr(scope.parents.get(parent), "test", None)):
            if isinstance(test, ast.Compare) and scope.text(test.comparators[0]) == "0":
                yield 0.8, "constant", f"({scope.text(test.left)} + 1) / 2"
    match node:
        case ast.AugAssign(op=ast.Sub(), target=tally):
            yield 0.5, "operator", f"{scope.text(tally)} += {scope.text(node.value)}"
        case ast.AugAssign(op=ast.Add(), value=ast.Name()) if scope.is_negamax:
            yield 0.6, "sign", scope.text(node).replace("+=", "-=", 1)
        case ast.BinOp(op=ast.Add(), left=won, right=drawn):
            if re.search(r"(?i)draw|tie|\[0\]", scope.text(drawn)):
                yield 0.6, "constant", f"{scope.text(won)} + {scope.text(drawn)} / 2"
        case ast.Return() if isinstance(parent, ast.If) and "choice(" in scope.text(node):
            yield 0.9, "extra", "pass"
        case ast.Assign(targets=[ast.Subscript() | ast.Attribute()]) if scope.name != "__init__":
            yield 0.5, "operator", scope.text(node).replace("=", "+=", 1)
    if isinstance(node, ast.Return) and node.value and parent is not scope.node:
        last = scope.node.body[-1]
        if isinstance(last, ast.Return) and isinstance(last.value, ast.Name):
            yield 0.8, "exit", f"{last.value.id} = {scope.text(node.value)}"


def _wrong_state(node: Any, scope: Scope) -> Iterator[Option]:
    """The root's state in the place of a node's, or the like."""
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        text, known = scope.text(node), _states(scope)
        yield from ((0.85, "name", other) for other in known if text in known and other != text)


def _root_counts(node: ast.AST) -> list[str]:
    """For a loop that counts visits in a table, and may stop short of the root."""
    body = "\n".join(map(ast.unparse, node.body)) if isinstance(node, ast.While | ast.For) else ""
    tables = re.findall(r"(?m)^(\w+)\[.*\] \+= 1$", body)
    return [f"{table}[{root}] += 1" for table in tables for root in ("0", "()")]


def _forgotten(node: Any, scope: Scope) -> Iterator[tuple[float, str]]:
    """What could be missing after a statement: a count, an entry, a step or a best so far."""
    source, parent = scope.shape.program.source, scope.parents.get(node)
    for owner in dict.fromkeys(re.findall(r"(\w+)\.\w+ \+= ", ast.unparse(node))):
        for name in _found(r"/ \w+\.(\w+)", scope):
            yield from [(0.5, f"{owner}.{name} += 1")] * (f".{name} +=" not in source)
    if isinstance(node, ast.Expr) and ".push(" in scope.text(node):  # as after another push
        yield from ((0.5, each) for each in _found(r"\.push\(.*\n +(\w+ \+= 1)", scope))
    if isinstance(node, ast.Assign) and isinstance(parent, ast.While):  # The board is left behind.
        for board in re.findall(r"(\w+)\.push\(", scope.source)[:1]:
            owner = scope.text(node.targets[0])
            for name in _found(r"self\.(\w*(?:move|action)) =", scope):
                yield from [(0.6, f"{board}.push({owner}.{name})")] * (owner in _owners(scope))
    if isinstance(parent, ast.While) and node is parent.body[-1]:
        for owner in _owners(scope):
            step = f"{owner} = {owner}.parent"
            yield from [(0.5, step)] * (step not in ast.unparse(scope.node))
    if isinstance(node, ast.Assign | ast.While | ast.Expr):
        fresh = [
            n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
        ]
        held = [(n, sort) for n in scope.variables for sort in scope.seen.sorts[n]]
        held += [
            (f"{o}.{n}", "list") for o in _owners(scope) for n in _found(r"\.(\w+) = \[\]", scope)
        ]
        for name, sort in held:
            verb, last = {"set": "add", "list": "append"}.get(sort), name.rpartition(".")[2]
            if verb and not re.search(rf"\b{last}(\.{verb}\(| \+= |\.pop\()", source):
                yield from ((0.9, f"{name}.{verb}({each})") for each in fresh)
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        for name in _found(r"choice\(([\w.]+)\)", scope):
            if name in scope.text(node) and f"{name}.remove(" not in source:
                yield 0.7, f"{name}.remove({node.targets[0].id})"
    if isinstance(parent, ast.If) and node is parent.body[-1]:
        match parent.test:
            case ast.Compare(left=new, comparators=[ast.Name(id=best)]):
                yield 0.6, f"{best} = {scope.text(new)}"
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append", value=children))):
            for owner in _owners(scope):
                yield 0.8, f"{owner} = {scope.text(children)}[-1]"
        case ast.If(test=ast.Compare(left=left), body=[ast.AugAssign(target=tally)], orelse=[]):
            for drawn in ("== 0", "is None"):
                yield 0.8, f"elif {scope.text(left)} {drawn}:\n    {scope.text(tally)} += 0.5"
