"""With no repair to go by: follows a node's wrong result back to the line that made it."""

from __future__ import annotations

import ast
from typing import Any

from gamesearch._common.arguments import is_number
from gamesearch.diagnosis.passages import Passage
from gamesearch.tracing.records import Node, Step

Line = tuple[Passage, int]


def origin(steps: list[Step], node: Node, passages: list[Passage]) -> Line | None:
    """Back through returns and plain copies, but not into a child, whose result was right."""
    statements = {
        (passage.file, each.lineno): (passage, each)
        for passage in passages
        for each in passage.statements
        if isinstance(each, ast.Return | ast.Assign | ast.AugAssign)
    }
    own = {step.code.co_name for step in steps if step.code}
    here = [(step, step.code) for step in reversed(steps) if step.node is node and step.code]

    def within(function: str, callers: set[str]) -> Line | None:
        found, name = None, ""
        for step, code in here:
            passage, statement = statements.get((code.co_filename, step.line), (None, None))
            is_next = _sets(statement, name) if name and statement else step.kind == "return"
            if not (passage and is_next and code.co_name == function):
                continue
            value = _payload(statement, step)
            called = ast.unparse(value.func).split(".")[-1] if isinstance(value, ast.Call) else ""
            if called in own:
                inner = None if called in callers else within(called, callers | {called})
                return inner or found
            found, name = (passage, _deciding(statement, passage)), getattr(value, "id", "")
            if not name:
                break
        return found

    returns = [(step, code.co_name) for step, code in here if step.kind == "return"]
    outermost = next((name for step, name in returns if step.value is not None), None)
    outermost = outermost or next((name for _, name in returns), "")
    return within(outermost, {outermost})


def _deciding(statement: Any, passage: Passage) -> int:
    """A loop's move is kept because of the test above it."""
    loops = [each for each in passage.statements if isinstance(each, ast.For)]
    is_move = any(
        ast.unparse(each.target) == passage.text(statement.value or each) for each in loops
    )
    tests = (n for n in passage.statements if isinstance(n, ast.If) and statement in n.body)
    return int(next(tests, statement).lineno if is_move else statement.lineno)


def _payload(statement: Any, step: Step) -> ast.AST | None:
    """What a statement gives, without the packing and unpacking of a value and a move."""
    value = None if isinstance(statement, ast.AugAssign) else statement.value
    while isinstance(value, ast.Subscript | ast.Attribute) and (
        isinstance(value.value, ast.Call) or isinstance(getattr(value, "slice", 0), ast.Constant)
    ):
        value = value.value
    if isinstance(value, ast.Tuple | ast.List):
        names = [part for part in value.elts if isinstance(part, ast.Name)]
        numbers = [part for part in names if is_number(step.variables.get(part.id))]
        return numbers[0] if len(numbers) == 1 else None
    return value


def _sets(statement: Any, name: str) -> bool:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return any(each.id == name and isinstance(each.ctx, ast.Store) for each in names)
