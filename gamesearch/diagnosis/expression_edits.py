"""Small changes to one expression: an operator, a name, a constant, a sign or an argument."""

from __future__ import annotations

import ast
import difflib
import math
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from gamesearch._common.arguments import is_number
from gamesearch.diagnosis.passages import Edit, on_one_line
from gamesearch.diagnosis.phrases import (
    TIGHT,
    Option,
    endings,
    is_in_reach,
    loose,
    negated,
    states,
    tight,
    turn_tests,
)
from gamesearch.diagnosis.scopes import Scope, sorts_of
from gamesearch.diagnosis.search_edits import factors, search_options

_SIGNS: dict[type, str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
}
_ARITHMETIC = {"+": "-*", "-": "+", "*": "/+", "/": "*", "//": "/", "%": ""}
_OPPOSITE = {"==": "!=", "!=": "==", "is": "is not", "is not": "is", "in": "not in", "not in": "in"}


def expression_edits(scope: Scope) -> Iterator[Edit]:
    for node in scope.walk():
        if isinstance(node, ast.expr) and not _is_prose(node, scope):
            passage = scope.passage
            for cost, kind, text in _options(node, scope):
                if text == scope.text(node):
                    continue
                if scope.callee(node) and not scope.is_search(node) and scope.text(node) in text:
                    cost += 1  # What makes up for a helper's fault here is better mended there.
                if on_one_line(node):
                    yield Edit(cost, kind, passage, (passage.patch(node, text),))
                elif isinstance(node, ast.Call | ast.IfExp | ast.BoolOp | ast.ListComp):
                    yield Edit(cost + 0.2, kind, passage, _over_lines(node, text, scope))


def _over_lines(node: Any, text: str, scope: Scope) -> tuple[Any, ...]:
    """The new text goes on the first line, with whatever followed the old on the last."""
    passage = scope.passage
    rest = passage.lines[node.end_lineno].encode()[node.end_col_offset :].decode()
    first = passage.whole_line(node.lineno, text + rest)._replace(start=node.col_offset)
    return first, *(passage.whole_line(n, "") for n in range(node.lineno + 1, node.end_lineno + 1))


def _is_prose(node: ast.AST, scope: Scope) -> bool:
    while node in scope.parents:
        if isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert):
            return True
        if isinstance(node, ast.Call) and scope.text(node.func) == "print":
            return True
        node = scope.parents[node]
    return False


def _options(node: Any, scope: Scope) -> Iterator[Option]:
    parent = scope.parents.get(node)
    if isinstance(node, ast.Name | ast.Attribute):
        yield from _names(node, scope)
    if isinstance(node, ast.Tuple) and len(node.elts) == 2:
        swapped = ", ".join(map(scope.text, node.elts[::-1]))
        yield 1.5, "swapped", f"({swapped})" if scope.text(node).endswith(")") else swapped
    if isinstance(node, ast.Tuple) and len({scope.text(each) for each in node.elts}) == 1:
        others = [n for n in scope.walk() if isinstance(n, ast.Tuple) and on_one_line(n)]
        yield from ((1, "name", scope.text(other)) for other in others)
    if isinstance(parent, ast.Tuple) and isinstance(getattr(node, "ctx", None), ast.Store):
        yield 1.9, "shared", "_"  # Unpacking may overwrite what is still needed.
    is_called = isinstance(parent, ast.Call) and parent.func is node
    if is_called or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if isinstance(parent, ast.Expr) and isinstance(node, ast.Constant):
        return
    for family in (_constants, _comparisons, _logic, _arithmetic, _calls, _parts, _replacements):
        yield from family(node, scope)
    for family in (_idioms, _loops, _borrowed, search_options):
        yield from family(node, scope)


def _names(node: Any, scope: Scope) -> Iterator[Option]:
    text, parent = scope.text(node), scope.parents.get(node)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    places: dict[type, str] = {ast.Compare: "compared", ast.Return: "returned"}
    naming = "passed" if parent and scope.callee(parent) else places.get(type(parent), "name")
    if (mirror := scope.mirrored(text)) != text:
        is_variable = text in scope.variables
        kind = naming if is_variable else "player" if text.isupper() else "opposite"
        if mirror in scope.variables or not is_variable:
            yield 1 - 0.7 * _is_odd_update(node, scope), kind, mirror
    if isinstance(node, ast.Attribute):
        owner = scope.text(node.value)
        used = [n for each in scope.program for n in each.walk() if isinstance(n, ast.Attribute)]
        others = {n.attr for n in used if ast.unparse(n.value) == owner}
        others |= {each.name for each in scope.program if owner == "self"}
        if owner == "self" and is_called and scope.is_search(parent):  # type: ignore[arg-type]
            yield from ((1.2, "function", f"self.{other}") for other in scope.never_called)
        usual = ["utility", "is_terminal", "children", "moves", "probability", "turn"]
        others |= set(difflib.get_close_matches(node.attr, usual, 1))
        yield from ((2.4, "name", f"{owner}.{other}") for other in sorted(others) if other)
        if not is_called and not isinstance(parent, ast.Attribute):
            yield 0.2 if isinstance(parent, ast.Expr) else 2, "call", f"{text}()"
        return
    namespace = scope.passage.function.__globals__
    if is_called:
        others = {each.name for each in scope.program} if scope.callee(parent) else set()  # type: ignore[arg-type]
        others |= {"max", "min", "sum"} if text in ("max", "min", "sum") else set()
        others |= {scope.name} if text in namespace else set()
        if scope.is_search(parent):  # type: ignore[arg-type]
            yield from ((1.2, "function", other) for other in scope.never_called)
        # To start again from the root gets round a fault, and a cache, and mends neither.
        for other in filter(None, sorted(others)):
            is_restart = bool(scope.outer and other == scope.outer.name)
            is_twin = {text, other} <= scope.shape.program.recursive
            yield (1.2 if is_twin else 1.8) + 1.5 * is_restart, "function", other
    elif text in scope.variables or text not in namespace:
        for other in scope.of_sort(scope.sorts(node)):
            is_alike = (other in scope.scores) == (text in scope.scores)
            # The root's state is in reach of an inner function, and is seldom meant there.
            is_outer = (
                text not in (*scope.parameters, *scope.assigned) and other in scope.parameters
            )
            cost = 1.1 if is_outer and "state" in scope.sorts(node) else 2 + 1.5 * (not is_alike)
            # The best so far is kept, and then something else is handed back.
            is_kept = re.search(rf"\b{other} = (max|min)\({other},", scope.source)
            is_dropped = is_kept and other not in (scope.window or ()) and naming == "returned"
            cost = 0.8 if is_dropped else cost
            yield cost + 0.3 * isinstance(node.ctx, ast.Store), naming, other
        if scope.outer and text not in (*scope.parameters, *scope.assigned):
            # It was worked out once, for the root, and is meant for each node.
            for each in (n for n in scope.outer.node.body if isinstance(n, ast.Assign)):
                if scope.text(each.targets[0]) == text and ".turn" in scope.text(each.value):
                    yield 1.5, "turn", tight(each.value, scope)
        if isinstance(node.ctx, ast.Load):  # What is worked out and never used was meant for here.
            yield from ((1.3, naming, other) for other in scope.unused[:2])
    elif not scope.is_infinite(node):
        known = {
            n: v for n, v in namespace.items() if n.isupper() and type(v) is type(namespace[text])
        }
        yield from ((1.6, "player", other) for other in list(known)[:6])
    if isinstance(parent, ast.Compare) and text in scope.shape.replaced:  # named, and not called
        yield from ((0.5, "call", f"{text}({state})") for state in states(scope)[:1])


def _is_odd_update(node: ast.AST, scope: Scope) -> bool:
    """Whether it is part of `alpha = min(...)` or of `beta = max(...)`."""
    low, high = scope.window or ("alpha", "beta")
    line = scope.passage.lines[node.lineno]  # type: ignore[attr-defined]
    return bool(re.search(rf"\b({low} *= *min|{high} *= *max)\(", line))


def _constants(node: Any, scope: Scope) -> Iterator[Option]:
    parent, inf = scope.parents.get(node), scope.infinity
    is_negative = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
    inner = node.operand if is_negative else node
    if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.USub):
        return
    is_start = isinstance(
        parent,
        ast.Assign | ast.arguments | ast.IfExp | ast.Tuple | ast.Call | ast.keyword | ast.AnnAssign,
    )
    classes = scope.shape.program.classes if isinstance(inner, ast.Attribute) else []
    for held in (vars(each).get(inner.attr) for each in classes):  # a class's own constant
        if is_number(held) and 0 < abs(held) < math.inf and not 1 <= abs(held) <= 9:
            yield 0.3, "start", "-" * (is_negative != (held < 1)) + inf
    if scope.is_infinite(inner):
        yield (
            1.2,
            "sign",
            inf if "-" in scope.text(node) or "neg" in scope.text(node).lower() else f"-{inf}",
        )
        yield 3, "constant", "0"
    elif isinstance(inner, ast.BinOp) and isinstance(inner.op, ast.Pow | ast.LShift):
        yield 0.3, "start", "-" * is_negative + inf
    elif isinstance(inner, ast.Constant) and isinstance(inner.value, bool):
        yield 1, "logic", str(not inner.value)
    elif isinstance(inner, ast.Constant) and isinstance(inner.value, int | float):
        value = -inner.value if is_negative else inner.value
        if is_start or abs(value) > 2:
            yield 0.3 if value < -2 else 0.9 if value <= 0 else 1.5, "start", f"-{inf}"
            yield 0.3 if value > 2 else 0.9 if value >= 0 else 1.5, "start", inf
            yield 3, "constant", "None"
        for state in states(scope)[: "generateSuccessor" in scope.shape.program.names]:
            count = f"{state}.getNumAgents()"
            yield 1.5, "constant", count if value == 2 else loose(f"{count} - 1", node, scope)
        for other in dict.fromkeys((0, 1, -1, value + 1, value - 1, -value)):
            yield 1.6 + 0.5 * (other not in (0, 1)) + (abs(value) > 2), "constant", str(other)
    elif isinstance(inner, ast.Constant) and isinstance(inner.value, str):
        found = [n for each in scope.program for n in each.walk() if isinstance(n, ast.Constant)]
        texts = [n.value for n in found if isinstance(n.value, str) and len(n.value) < 12]
        for text in dict.fromkeys([scope.mirrored(inner.value), *texts]):
            yield 1.6, "player", repr(text)
        if inner.value.upper() in scope.passage.function.__globals__:
            yield 1.6, "player", inner.value.upper()
    elif isinstance(inner, ast.Constant) and is_start:
        yield from ((3, "start", text) for text in (inf, f"-{inf}"))


def _comparisons(node: Any, scope: Scope) -> Iterator[Option]:
    if not isinstance(node, ast.Compare) or len(node.ops) > 1:
        return
    left, right = (
        scope.text(n)
        if not isinstance(n, ast.IfExp | ast.NamedExpr | ast.BoolOp)
        else tight(n, scope)
        for n in (node.left, *node.comparators)
    )
    sign = _SIGNS[type(node.ops[0])]
    if sign in _OPPOSITE:
        yield 1.3, "equality", f"{left} {_OPPOSITE[sign]} {right}"
        if (mirror := scope.mirrored(right)) != right:  # Chance is not MAX, either.
            yield 1.7, "player", f"{left} {_OPPOSITE[sign]} {mirror}"
    if sign == "==" and right == "0":
        yield 2, "none-yet", f"{left} is None"
    sides = node.left, *node.comparators
    is_ordered = not any(scope.sorts(side) == {"str"} or scope.is_infinite(side) for side in sides)
    for other in ("<", "<=", ">", ">=", "==") if sign[0] in "<>=!" and is_ordered else ():
        is_turned = other[0] != sign[0]
        bounds = len({left, right} & {*(scope.window or ())}) * (not is_turned)
        cost = 1.9 if other == "==" else 1 + 0.2 * (is_turned and len(other) != len(sign))
        yield (
            cost + 0.5 * (sign == "==") + 0.25 * bounds,
            "comparison" if is_turned else "tie",
            f"{left} {other} {right}",
        )
    if scope.window and sign[0] in "<>=" and {left, right} & {*scope.window}:
        yield 2.9, "comparison", "{} >= {}".format(*scope.window)
    if (mirror := scope.mirrored(scope.text(node))) != scope.text(node):
        yield 2.2, "mirror", mirror


def _logic(node: Any, scope: Scope) -> Iterator[Option]:
    parent, text = scope.parents.get(node), scope.text(node)
    is_not = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_test = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_not:
        yield 1.2, "logic", scope.text(node.operand)
        yield 0.8, "none-yet", f"{tight(node.operand, scope)} is None"
    elif not isinstance(parent, ast.UnaryOp) and (is_test or "bool" in scope.sorts(node)):
        yield (
            1.2 + 1.5 * isinstance(node, ast.Compare | ast.BoolOp),
            "logic",
            f"not {tight(node, scope)}",
        )
    elif isinstance(parent, ast.Return) and scope.name in scope.shape.program.helpers:
        yield 1.7, "logic", f"not {tight(node, scope)}"
    if is_test and isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute):
        yield 1.4 + ("bool" in scope.sorts(node)), "none-yet", f"{text} is not None"
    if isinstance(node, ast.BoolOp):
        word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
        terms = [
            tight(v, scope) if isinstance(v, ast.BoolOp) else scope.text(v) for v in node.values
        ]
        yield 1.3, "condition", other.join(terms)
        for place in range(len(terms)):
            yield 2.1, "condition", word.join(terms[:place] + terms[place + 1 :])
        if len(terms) == 2 and word == " or " and not is_test:
            yield 1.5, "none-yet", f"({terms[1]} if {terms[0]} is None else {terms[0]})"
    if isinstance(node, ast.IfExp):
        test, body, other = map(scope.text, (node.test, node.body, node.orelse))
        yield 1.1, "logic", f"{other} if {test} else {body}"
        yield from ((2.6, "condition", each) for each in (body, other))
    stops = isinstance(parent, ast.If) and isinstance(parent.body[-1], ast.Return) and is_test
    if stops or (isinstance(parent, ast.Return) and isinstance(node, ast.BoolOp)):
        for ending in endings(scope):
            if ending not in text:
                yield 2.2, "stop", f"{text} or {ending}"
                yield 3.2, "stop", ending
    if isinstance(parent, ast.If) and parent.test is node and isinstance(node, ast.Compare):
        for name in sorted(
            {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} & {*scope.assigned}
        ):
            yield 3.2, "none-yet", f"{name} is None or {text}"
    if isinstance(parent, ast.If | ast.IfExp | ast.While) and parent.test is node:
        for flag in (name for name in scope.unread if "bool" in scope.seen.sorts[name]):
            yield 1, "condition", f"{tight(node, scope)} and {flag}"
        yield from ((3.3, "turn", test) for test in turn_tests(scope))


def _arithmetic(node: Any, scope: Scope) -> Iterator[Option]:
    parent, text, sorts = scope.parents.get(node), scope.text(node), scope.sorts(node)
    if isinstance(node, ast.BinOp) and (sign := _SIGNS.get(type(node.op))):
        left, right = tight(node.left, scope), tight(node.right, scope)
        for other in _ARITHMETIC[sign][: 1 if right == "1" else 2]:
            yield 1.5, "operator", loose(f"{left} {other} {right}", node, scope)
        is_averaged = sign == "/" and not isinstance(node.left, ast.Constant)
        yield 1.3 if is_averaged else 2.2, "step" if right == "1" else "surplus", left
        yield 2.3, "surplus", right
    is_value = isinstance(
        parent,
        ast.Return
        | ast.Assign
        | ast.Call
        | ast.IfExp
        | ast.keyword
        | ast.AugAssign
        | ast.Tuple
        | ast.GeneratorExp
        | ast.ListComp
        | ast.Lambda
        | ast.NamedExpr,
    )
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        if not isinstance(node.operand, ast.Constant):
            yield 1.05, "sign", scope.text(node.operand)
        if scope.is_search(node.operand) and scope.window:  # negamax, where there is none
            flipped = "-{1}, -{0}".format(*scope.window)
            yield 1.3, "sign", scope.text(node.operand).replace(flipped, ", ".join(scope.window))
        if isinstance(call := node.operand, ast.Call) and len(call.args) == 2:
            kept, new = scope.text(call.args[0]), negated(call.args[1], scope)
            yield 1.5, "sign", f"{scope.text(call.func)}({kept}, {new})"
        return
    could_be_number = "number" in sorts or (not sorts and isinstance(node, TIGHT))
    if not could_be_number or isinstance(node, ast.Constant | ast.List) or scope.is_infinite(node):
        return
    is_passed = scope.is_search(parent) or isinstance(parent, ast.keyword)  # type: ignore[arg-type]
    if is_value and not isinstance(parent, ast.UnaryOp):
        is_usual = (is_passed or scope.is_search(node)) and not isinstance(node, ast.BinOp)
        cost = 1.2 if is_usual else 1.9
        if scope.is_search(node):
            cost = 0.8 if scope.is_negamax else 2.1
        yield cost, "sign", f"-{tight(node, scope)}"
    if (
        isinstance(node, ast.Name | ast.Attribute | ast.Call)
        and text not in scope.scores
        and not scope.is_search(node)
    ):
        cost = 1.2 if is_passed else 2.6 if isinstance(node, ast.Name | ast.Attribute) else 3.4
        yield cost, "step", loose(f"{text} - 1", node, scope)
        yield cost + 0.2, "step", loose(f"{text} + 1", node, scope)
        if is_passed and isinstance(node, ast.Name):
            yield 2.5, "step", f"1 - {text}"
    if isinstance(
        parent,
        ast.Return | ast.AugAssign | ast.Assign | ast.GeneratorExp | ast.ListComp | ast.Tuple,
    ) or (isinstance(parent, ast.BinOp) and scope.is_search(node)):
        yield from factors(node, scope)
    elif isinstance(parent, ast.Compare) and not isinstance(node, ast.BinOp):
        yield from ((cost + 0.5, kind, new) for cost, kind, new in factors(node, scope))


def _calls(node: Any, scope: Scope) -> Iterator[Option]:
    if not isinstance(node, ast.Call):
        return
    name, args = scope.text(node.func), [scope.text(each) for each in node.args]
    named = [f"{k.arg}={scope.text(k.value)}" if k.arg else ast.unparse(k) for k in node.keywords]
    callee = scope.callee(node)

    def call(new: list[str], keywords: list[str] = named) -> str:
        return f"{name}({', '.join(new + keywords)})"

    if not callee and not name.endswith("append"):
        for place, each in enumerate(node.args[:2]):
            cost = 0.9 if name in ("int", "round", "abs") else 2.4
            yield (
                cost,
                "keep-best" if name in ("max", "min") else "surplus",
                loose(args[place], node, scope) if not isinstance(each, TIGHT) else args[place],
            )
    for one, other in combinations(range(len(args)), 2) if name not in ("max", "min") else ():
        new = args.copy()
        new[one], new[other] = args[other], args[one]
        yield 1 + 0.4 * (other - one - 1), "swapped", call(new)
        if callee and other == one + 1:
            flipped = [negated(node.args[one], scope), negated(node.args[other], scope)]
            for pair in (flipped[::-1], flipped):
                yield 1.4, "sign", call([*args[:one], *pair, *args[other + 1 :]])
    for one, other in combinations(range(len(named)), 2) if callee else ():
        (first, a), (second, b) = (
            (node.keywords[n].arg, node.keywords[n].value) for n in (one, other)
        )
        for x, y in (scope.text(b), scope.text(a)), (negated(b, scope), negated(a, scope)):
            new = named.copy()
            new[one], new[other] = f"{first}={x}", f"{second}={y}"
            yield 1.4 + 0.4 * (other - one - 1), "swapped", call(args, new)
    if re.search(r"^sorted$|\.sort$", name) and "reverse" not in "".join(named):
        for test in ("True", *turn_tests(scope)):
            yield 1.25, "opposite", call(args, [*named, f"reverse={test}"])
    for place in range(len(named)):
        yield 2.6, "surplus", call(args, named[:place] + named[place + 1 :])
    if callee:
        yield from (
            (cost, "not-passed", call(*new)) for cost, new in _fuller(node, scope, args, named)
        )
        if len(args) > 1:
            yield 3, "surplus", call(args[:-1])
    elif not args or name.endswith("getLegalActions"):
        yield from (
            (2.8, "not-passed", call([each]))
            for each in scope.variables
            if re.search("(?i)agent|index|player|ghost|^i$", each)
        )
    if name.endswith(".utility") and "evaluate" in scope.variables:
        state = name.removesuffix(".utility")
        yield 1.5, "function", f"evaluate({state})"
        yield 1.6, "function", f"(evaluate({state}) if evaluate else {name}())"
    if name == "sum" and len(args) == 1:
        yield 1.5, "factor", loose(f"sum({args[0]}) / len({args[0]})", node, scope)
    if name.endswith(".getScore"):
        yield 1.5, "function", f"self.evaluationFunction({name.removesuffix('.getScore')})"
    if name in ("max", "min") and len(args) == 1 and not named:
        yield 2.6, "function", f"sum({args[0]}) / len({args[0]})"
    if name in ("max", "min") and len(args) == 1 and not named:
        yield 2.8, "part", call(args, ["key=lambda pair: pair[0]"])
        yield 2.9, "part", call(args, ["key=lambda pair: pair[1]"])


def _fuller(
    node: Any, scope: Scope, args: list[str], named: list[str]
) -> Iterator[tuple[float, Any]]:
    """The arguments, with those that the callee takes and is not given, or is given afresh."""
    callee = scope.callee(node)
    assert callee
    parameters = [name for name in callee.parameters if name != "self"]
    missing = [n for n in parameters[len(args) :] if n not in {k.arg for k in node.keywords}]
    windows: list[dict[str, str]] = [{}]
    if callee.window and scope.window:
        low, high = callee.window
        windows = [
            window
            for a, b in scope.windows
            for window in ({low: a, high: b}, {low: f"-{b}", high: f"-{a}"})
        ]
    for window in windows:
        given = {
            name: window.get(name, name)
            for name in missing
            if name in window or name in scope.variables
        }
        for some in dict.fromkeys([(*given,), (*(n for n in given if n in window),), *zip(given)]):
            in_place = not named and list(some) == parameters[len(args) : len(args) + len(some)]
            if some and in_place:
                yield 0.6, (args + [given[name] for name in some], named)
            elif some:
                yield 0.6, (args, named + [f"{name}={given[name]}" for name in some])
        if window:
            yield (
                1.9,
                (
                    [window.get(name, old) for name, old in zip(parameters, args, strict=False)],
                    named,
                ),
            )
    if len(missing) == 2 and not named:
        yield 1.2, (args + missing[::-1], named)
    for name in (name for name in missing if name in scope.variables):
        for text in (f"not {name}", f"-{name}", f"{name} - 1", f"{name} + 1", "True", "False"):
            yield 1.5, (args, [*named, f"{name}={text}"])
    is_short = len(args) < len(parameters) - len(callee.node.args.defaults)
    for place, name in enumerate(parameters[: len(args) + 1]) if missing else ():
        if is_short or (place < len(args) and name not in args[place]):
            for text in (name, f"{name} - 1", f"not {name}", f"-{name}", "True", "False"):
                yield 0.8 if is_short else 1.3, ([*args[:place], text, *args[place:]], named)


def _parts(node: Any, scope: Scope) -> Iterator[Option]:
    parent = scope.parents.get(node)
    if isinstance(node, ast.Subscript):
        whole = scope.text(node.value)
        yield 0.4 if isinstance(node.slice, ast.Slice) else 2.2, "part", whole
        if scope.text(node.slice) in ("0", "-1"):
            yield from ((2.4, "keep-best", f"{best}({whole})") for best in ("max", "min"))
    elif (scope.is_search(node) or "tuple" in scope.sorts(node)) and not isinstance(
        parent, ast.Subscript
    ):
        yield from ((1.8, "part", f"{scope.text(node)}[{place}]") for place in (0, 1))
    if isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript | ast.Assign):
        names = {n.id for n in node.elts if isinstance(n, ast.Name)}
        if isinstance(parent, ast.Subscript) or "key" in scope.text(parent.targets[0]):
            for name in (n for n in scope.parameters if n not in names):
                yield 2.8, "key", f"({', '.join(map(scope.text, node.elts))}, {name})"
    elif isinstance(parent, ast.Assign) and "key" in scope.text(parent.targets[0]):
        for name in [*scope.parameters, ", ".join(scope.window or ())]:
            yield 2.8, "key", f"({scope.text(node)}, {name})"


def _idioms(node: Any, scope: Scope) -> Iterator[Option]:
    """Python that does not do what it seems to."""
    text = scope.text(node)
    match node:
        case ast.UnaryOp(op=ast.Invert(), operand=operand):
            yield 0.3, "logic", f"not {tight(operand, scope)}"
        case ast.Attribute() if re.fullmatch(r"sys\.(float_info\.m(in|ax)|maxsize)", text):
            yield from ((0.4, "start", sign + scope.infinity) for sign in ("-", ""))
        case ast.Name() as name if getattr(scope.parents.get(name), "test", None) is name:
            for test in ("== 1", "== 0", "> 0") if "number" in scope.sorts(name) else ():
                yield 1.3, "condition", f"{text} {test}"
        case ast.Call(func=ast.Name(id="isinstance"), args=[what, ast.Name(id=kind)]):
            wider = "(int, float)" if kind in ("int", "float") else "(list, tuple)"
            yield 1.2, "condition", f"isinstance({scope.text(what)}, {wider})"
        case ast.Call(func=ast.Attribute(attr="sort", value=owner)):
            if not isinstance(scope.parents.get(node), ast.Expr):
                given = [scope.text(owner), *map(ast.unparse, node.keywords)]
                yield 0.3, "function", f"sorted({', '.join(given)})"
        case ast.Call(args=[among], keywords=[]) if "dict" in scope.sorts(among):
            function, table = scope.text(node.func), scope.text(among)
            yield 0.8, "part", f"{function}({table}.values())"
            yield 0.8, "part", f"{function}({table}, key={table}.get)"
        case ast.Call(args=[among], keywords=[ast.keyword(arg="key", value=ast.Lambda() as key)]):
            each = f"{scope.text(key.body)} for {ast.unparse(key.args)} in {scope.text(among)}"
            yield 1.5, "part", f"{scope.text(node.func)}({each})"
        case ast.ListComp() if scope.window and any(map(scope.is_search, ast.walk(node))):
            yield 0.9, "eager", f"({text[1:-1]})"
        case ast.Call(args=[ast.GeneratorExp(elt=worth, generators=[loop])], keywords=[]):
            chooser = f"key=lambda {scope.text(loop.target)}: {scope.text(worth)}"
            yield 2.5, "part", f"{scope.text(node.func)}({scope.text(loop.iter)}, {chooser})"


def _loops(node: Any, scope: Scope) -> Iterator[Option]:
    parent, text = scope.parents.get(node), scope.text(node)
    if isinstance(parent, ast.While) and parent.test is node:
        yield from ((1.1, "loop", f"{text} and {low} < {high}") for low, high in scope.windows)
    if getattr(parent, "iter", None) is not node:
        return
    if f"{text}[0]" in scope.source:
        yield 1.2, "loop", f"{text}[1:]"
    for part in getattr(node, "elts", ())[:1]:
        yield from [(0.5, "loop", scope.text(part.value))] if type(part) is ast.Subscript else []
    if isinstance(node, ast.Call) and scope.text(node.func) == "range":
        yield from [(1.2, "loop", f"range({scope.text(node.args[-1])})")] if node.args else []


def _replacements(node: Any, scope: Scope) -> Iterator[Option]:
    """A variable, where something else has been written in its place."""
    parent, text = scope.parents.get(node), scope.text(node)
    is_passed = parent is not None and (scope.callee(parent) or isinstance(parent, ast.keyword))
    is_given = isinstance(parent, ast.Return | ast.Assign | ast.Tuple | ast.Compare)
    if is_passed and "tuple" in scope.sorts(node):  # the window as it came, and not as narrowed
        for unpacked in re.findall(rf"(\w+, \w+)\)? = {re.escape(text)}\n", scope.source):
            yield 1.1, "not-passed", f"({unpacked})"
    if isinstance(node, ast.BinOp) and getattr(parent, "slice", None) is node:
        yield from ((2.3, "name", name) for name in scope.of_sort({"number"}))
    if isinstance(parent, ast.Call) and isinstance(node, ast.Call) and "to_move(" in text:
        yield from ((1.5, "passed", name) for name in scope.of_sort({"Turn", "str"}))
    used = (n for n in ast.walk(node) if isinstance(n, ast.Name) and not scope.is_infinite(n))
    is_fixed = not any(name.id in scope.variables for name in used)
    if not isinstance(node, ast.Name | ast.Tuple) or is_fixed:
        sorts = scope.sorts(node)
        for name in scope.of_sort(sorts) if is_passed or is_given else ():
            is_bound = bool(is_passed and is_fixed and name in (scope.window or ()))
            cost = 1.1 if is_bound else 2.3 if is_fixed or scope.is_search(node) else 3.4
            yield cost, "not-passed" if is_bound else "name", name
            if is_passed and is_fixed and sorts:
                yield (
                    cost + 0.3,
                    "not-passed" if is_bound else "name",
                    f"not {name}" if "bool" in sorts else f"-{name}",
                )
    if is_passed and "bool" in scope.sorts(node):
        cost = 1.3 if getattr(parent, "arg", "") == "reverse" else 2.5
        yield from ((cost, "turn", test) for test in (*turn_tests(scope), "True", "False"))
    if is_passed and scope.window and "number" in scope.sorts(node):
        low, high = scope.window
        inner = text.removeprefix("-")
        if inner in scope.scores:
            for best, bound in (("max", low), ("min", high)):
                for other in [inner] if inner not in scope.window else scope.scores:
                    if other not in scope.window and inner in (other, bound):
                        yield 2.7, "keep-best", f"{'-' * (inner != text)}{best}({bound}, {other})"
    if isinstance(node, ast.Name) and is_passed and "state" in scope.sorts(node):
        for move in (name for name in scope.assigned if re.fullmatch("m|a|move|action", name)):
            for play in ("{0}.play({1})", "result({0}, {1})", "game.result({0}, {1})"):
                yield 2.5, "name", play.format(text, move)
    if isinstance(node, ast.Name) and text not in scope.variables:
        known = sorts_of(scope.passage.function.__globals__.get(text))
        if "number" in known and is_given and not scope.is_infinite(node):
            yield from ((2, "start", sign + scope.infinity) for sign in ("", "-"))


def _borrowed(node: Any, scope: Scope) -> Iterator[Option]:
    """The argument that another call of the same function has in this place."""
    call = scope.parents.get(node)
    if not isinstance(call, ast.Call) or node not in call.args or not scope.callee(call):
        return
    name, place, own = scope.text(call.func), call.args.index(node), re.escape(scope.text(node))
    for each in scope.program:
        for other in each.calls:
            for given in other.args[place : place + (each.text(other.func) == name)]:
                if is_in_reach(given, scope):
                    # The others hand down the same, but turned over or counted on.
                    is_changed = re.fullmatch(rf"(not |-){own}|{own} [-+] 1", each.text(given))
                    yield 0.95 if is_changed else 2.1, "passed", each.text(given)
