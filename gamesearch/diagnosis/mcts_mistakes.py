"""The known mistakes of Monte Carlo tree search, and the edits that undo its usual slips."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from gamesearch.diagnosis.passages import Edit, Patch, indent_of, on_one_line
from gamesearch.diagnosis.scopes import Scope
from gamesearch.drawing.picture import Picture
from gamesearch.trees.tree import Tree

MCTS_MISTAKES = {
    "wins-for-one-player": (
        "counting every node's wins for one player, in backpropagation or in selection",
        "Then the opponent seems to help. Backpropagation must credit each node to the player who "
        "chose the move into it; or, if totals are one player's, selection must turn them round "
        "for the other.",
    ),
    "wins-for-the-wrong-player": (
        "a search that steers towards the moves that lose",
        "A node is picked by the player who moves at its parent. Whose wins does backpropagation "
        "store in it, and does selection take the largest?",
    ),
    "totals-change-sign": (
        "a backpropagation that takes sides",
        "In the library's Node, total is MAX's at every level. It is win_rate that turns it round "
        "for MIN.",
    ),
    "draw-as-loss": (
        "scoring a draw and a loss alike",
        "A draw is worth half a win, to both players.",
    ),
    "draw-as-win": (
        "scoring a draw and a win alike",
        "A draw is worth half a win, to both players.",
    ),
    "no-exploration": (
        "a selection that never explores",
        "One unlucky playout then condemns a move. For both players, the bonus must favour "
        "a child with few visits, and grow as its parent's visits do.",
    ),
    "replies-at-random": (
        "averaging over the opponent's replies",
        "An opponent picks the best reply. Below the root too, the tree must grow, and selection "
        "must come to prefer the reply that wins most.",
    ),
    "final-choice": (
        "a wrong choice at the end",
        "The search itself found the better move. Return the root's most visited child.",
    ),
    "root-not-counted": (
        "a backpropagation that stops short of the root",
        "The root's visits are the N in its children's bonus, so it counts every playout too.",
    ),
    "payoff-for-the-mover": (
        "a playout that is scored for the player to move",
        "simulate returns MAX's payoff, whoever starts the playout and whoever ends it.",
    ),
}
"""By name, a title and a lesson."""


class Fault(NamedTuple):
    """Something that a program did, and that no right one does."""

    finding: str
    verdict: str
    hint: str = ""
    mistake: str | None = None
    tree: Tree | None = None
    picture: Picture | None = None
    error: BaseException | None = None


def mcts_edits(scope: Scope) -> Iterator[Edit]:
    """A payoff turned round, a step to or from the parent, and a tally that is not kept."""
    passage = scope.passage
    for node in scope.walk():
        if not isinstance(node, ast.expr | ast.stmt) or not on_one_line(node):
            continue
        text, parent = scope.text(node), scope.parents.get(node)
        options: list[tuple[float, str, str]] = []
        if isinstance(node, ast.Attribute):
            owner = scope.text(node.value)
            if re.search("(?i)turn|player|move[rd]|to_move|visits|^n$", node.attr):
                if owner.endswith(".parent"):
                    options += [(1.2, "name", f"{owner.removesuffix('.parent')}.{node.attr}")]
                elif isinstance(node.ctx, ast.Load):
                    options += [(1.7, "name", f"{owner}.parent.{node.attr}")]
            if node.attr == "parent" and isinstance(parent, ast.While | ast.Compare | ast.If):
                options += [(0.8, "condition", owner)]
            if node.attr == "turn" and isinstance(node.ctx, ast.Load):
                options += [(1.7, "player", f"{text}.opponent")]
            if node.attr == "opponent":
                options += [(1.2, "player", owner)]
        if isinstance(parent, ast.If) and parent.test is node and not parent.orelse:
            start = len(indent_of(passage.lines[parent.lineno]))
            loop = Patch(parent.lineno, start, start + 2, "while")
            yield from [Edit(1.5, "exit", passage, (loop,))] * (parent.col_offset == start)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute):
            options += [(1, "operator", text.replace("=", "+=", 1))] * (scope.name != "__init__")
        if isinstance(node, ast.AugAssign) and (names := _payoffs(node, scope)):
            indent = indent_of(passage.lines[node.lineno])
            end = len(passage.lines[node.lineno].encode())
            for turned in (f"{name} = {sign}{name}" for name in names for sign in ("-", "1 - ")):
                after = Patch(node.lineno, end, end, f"\n{indent}{turned}")
                before = Patch(node.lineno, 0, 0, f"{indent}{turned}\n")
                yield from (Edit(1.05, "sign", passage, (each,)) for each in (after, before))
            options += [(1.1, "sign", f"{scope.text(node.target)} += 1 - {names[0]}")]
        if isinstance(node, ast.Name) and isinstance(parent, ast.Call) and scope.callee(parent):
            options += [(1.2, "sign", f"1 - {text}")] * (node.id in scope.scores)
        if isinstance(node, ast.Subscript) and scope.text(node.slice) in ("0", "-1"):
            dice = "search.random" if "search" in scope.variables else "random"
            options += [(1.5, "part", f"{dice}.choice({scope.text(node.value)})")]
        for cost, kind, new in options:
            yield Edit(cost, kind, passage, (passage.patch(node, new),))


def _payoffs(node: ast.AugAssign, scope: Scope) -> list[str]:
    names = [each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)]
    return [name for name in dict.fromkeys(names) if name in scope.scores]
