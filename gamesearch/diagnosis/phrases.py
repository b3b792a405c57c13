"""Pieces of code that edits are made of, as this program would write them."""

from __future__ import annotations

import ast
import re

from gamesearch.diagnosis.scopes import Scope
from gamesearch.tracing.shapes.plain_position import POSITION

Option = tuple[float, str, str]
"""A cost, a kind, and the new text."""
TIGHT = ast.Name | ast.Constant | ast.Attribute | ast.Call | ast.Subscript | ast.List
_ASKS_TURN = r"[\w.]*(turn|player|to_move)(\(\w+\))? (==|is) [\w.\"']+"


def tight(node: ast.AST, scope: Scope) -> str:
    return scope.text(node) if isinstance(node, TIGHT) else f"({scope.text(node)})"


def loose(text: str, node: ast.AST, scope: Scope) -> str:
    """New text with a weak operator in it, bracketed if its place needs that."""
    is_bound = isinstance(scope.parents.get(node), ast.BinOp | ast.UnaryOp | ast.Attribute)
    return f"({text})" if is_bound else text


def negated(node: ast.AST, scope: Scope) -> str:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return scope.text(node.operand)
    return f"-{tight(node, scope)}"


def endings(scope: Scope) -> list[str]:
    """The tests on which a search stops going down, as this program would write them."""
    names = scope.shape.program.names | scope.shape.replaced.keys() | {*scope.variables}
    found = [f"{name} == 0" for name in scope.parameters if re.fullmatch(r"d|.*depth.*", name)]
    limits = [
        f"self.{name}"
        if "self" in scope.parameters + getattr(scope.outer, "parameters", [])
        else name
        for name in sorted(names)
        if re.fullmatch("(?i)max_?depth|limit", name)
    ]
    limits += ["self.depth"] * (scope.shape.replaced.get("depth") == "depth")
    found += [f"depth == {limit}" for limit in limits if "depth" in scope.variables]
    for state in states(scope)[:1]:
        tests = {
            "is_terminal": f"{state}.is_terminal()",
            "utility": f"{state}.is_terminal()",
            "moves": f"{state}.is_terminal()",
            "push": f"{state}.is_game_over()",
            "terminal": f"terminal({state})",
            "game": f"game.is_terminal({state})",
            "children": f"not {state}.children" if "value" in names else f"{state}.is_terminal()",
            "generateSuccessor": f"{state}.isWin() or {state}.isLose()",
            "isWin": f"{state}.isLose()",
            "isLose": f"{state}.isWin()",
        }
        found += [test for name, test in tests.items() if name in names]
    return list(dict.fromkeys(found))


def states(scope: Scope) -> list[str]:
    return [name for name in scope.variables if "state" in scope.seen.sorts[name]]


def turn_tests(scope: Scope) -> list[str]:
    """The ways in which this function could tell whether MAX is to move."""
    namespace = scope.passage.function.__globals__
    found = [name for name in scope.variables if "bool" in scope.seen.sorts[name]]
    for state in states(scope)[:2]:
        if has_max := scope.shape.convention is POSITION and "MAX" in namespace:
            found.append(f"{state}.turn is MAX")
        if "push" in scope.shape.program.names:
            found.append(f"{state}.turn")
        elif scope.shape.replaced.get("player") == "turn" and "X" in namespace:
            found.append(f"player({state}) == X")
        elif not has_max:  # as it asks elsewhere
            asked = [m[0] for m in re.finditer(_ASKS_TURN, scope.shape.program.source)][:1]
            found += [re.sub(r"\(\w+\)", f"({state})", test) for test in asked]
    return found


def expectations(scope: Scope) -> list[str]:
    """The worth of a chance node, by a call that the function makes already."""
    found = []
    for state in states(scope)[:1] if scope.shape.convention is POSITION else ():
        for name in scope.assigned:  # or by the values that it has already
            listed = {"list": f"zip({state}.moves(), {name})", "dict": f"{name}.items()"}
            for sort in sorted(listed.keys() & scope.seen.sorts[name]):
                found.append(f"sum({state}.probability(m) * v for m, v in {listed[sort]})")
        for name in scope.never_called:
            found.append(f"{'self.' * ('self' in scope.parameters)}{name}({state})")
        for call in (n for n in scope.walk() if isinstance(n, ast.Call) and scope.is_search(n)):
            given = [f"{state}.play(m)", *map(ast.unparse, [*call.args[1:], *call.keywords])]
            for name in (scope.text(call.func), re.sub(r"\w+$", scope.name, scope.text(call.func))):
                term = f"{state}.probability(m) * {name}({', '.join(given)})"
                found.append(f"sum({term} for m in {state}.moves())")
    return list(dict.fromkeys(found))


def is_in_reach(node: ast.AST, scope: Scope) -> bool:
    elsewhere = {name for each in scope.program for name in each.variables} - {*scope.variables}
    return not any(isinstance(n, ast.Name) and n.id in elsewhere for n in ast.walk(node))
