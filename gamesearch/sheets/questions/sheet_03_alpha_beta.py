"""The visible checks of sheet 3."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from gamesearch import MAX, MIN, Tree, alphabeta, minimax
from gamesearch.checks import (
    SEARCHES,
    Wrong,
    expect,
    expect_annotation,
    expect_each,
    expect_equal,
    fingerprint,
)
from gamesearch.diagnosis.standard import Terms
from gamesearch.drawing import show_source
from gamesearch.games import TicTacToe
from gamesearch.position import Position
from gamesearch.sheets import Question
from gamesearch.sheets.questions.common import Answer
from gamesearch.sheets.questions.searches import Handed, expect_movers_values, negamax_of
from gamesearch.tracing.records import unwatched
from gamesearch.widgets import Practice

hand_tree = Tree([[[6, 2], [8, 5]], [[4, 6], [5, 1]], [[7, 3], [1, 2]]])
BY_HAND = Question("by_hand", 4, show=lambda: Practice(hand_tree, hints=False))


@BY_HAND.check(4, "values, α and β, cuts and move")
def _(by_hand: Any) -> None:
    expect_annotation(by_hand, hand_tree)


REACH = Question("reach", 2)


@REACH.check(1, "minimax")
def _(minimax_plies: Any) -> None:
    hint = "Find the largest d for which all the leaves of depth d number at most a billion."
    expect(fingerprint("minimax", minimax_plies) == "32c3a8ea", f"Not {minimax_plies!r}. {hint}")


@REACH.check(1, "alpha-beta")
def _(alphabeta_plies: Any) -> None:
    hint = "Use the lecture's formula for the best order. For an odd depth, one half rounds up."
    right = fingerprint("alphabeta", alphabeta_plies) == "c7b078df"
    expect(right, f"Not {alphabeta_plies!r}. {hint}")


def broken(position: Position, alpha: float = -inf, beta: float = inf) -> float:
    if position.is_terminal():
        return position.utility()
    values = []
    for child in position.children():
        values.append(broken(child, alpha, beta))
        if position.turn is MAX:
            alpha = min(alpha, values[-1])
        else:
            beta = max(beta, values[-1])
        if alpha >= beta:
            break
    return max(values) if position.turn is MAX else min(values)


REPAIR = Question("repair", 3, forbid=SEARCHES, show=lambda: show_source(broken))


ALPHA_BETA = Terms(alphabeta, same_ties=True, with_move=False, returns="a value")


@REPAIR.check(2, "values and cuts on many trees", seconds=10)
def _(repaired: Answer) -> None:
    search = Handed(repaired, ALPHA_BETA)
    calls_broken = any(each is broken for each in search.shape.program.globals.values())
    expect(not calls_broken, "It still calls broken, which never cuts. Make it call itself.")
    search.expect_right()


def nodes_visited(order: Iterable[int]) -> int:
    """How many nodes of tic-tac-toe alpha-beta visits, if it tries the squares in this order."""
    ranked, moves_played = list(order), []

    class Reordered(TicTacToe):
        def children(self) -> Iterator[TicTacToe]:
            for move in sorted(self.moves(), key=ranked.index):
                moves_played.append(move)
                yield Reordered(self.play(move).squares)

    alphabeta(Reordered())
    return 1 + len(moves_played)  # the root, and a node for each move


ORDERING = Question("ordering", 3)


@ORDERING.check(3, "nodes visited", seconds=30)
def _(order: Any) -> None:
    is_order = hasattr(order, "__getitem__") and len(order) == 9 and set(order) == set(range(1, 10))
    expect(is_order, "Give a list that holds each of the numbers 1 to 9 once.")
    nodes = nodes_visited(order)
    expect_each(
        (nodes < limit, f"This order visits {nodes:,} nodes, which is not under {limit:,}.")
        for limit in (12_000, 7_500, 7_000)
    )


WITH_MOVE = Question("with_move", 4, forbid=SEARCHES)


def pair_of(value_and_move: Answer, terms: Terms) -> Handed:
    search = Handed(value_and_move, terms)
    if None in (search.shape.form.value_at, search.shape.form.move_at):
        result = unwatched(search.run(Tree([3, 5])).result)
        is_pair = isinstance(result, tuple) and len(result) == 2
        message = f"It returns {result!r}, not a pair (value, move)."
        raise Wrong(message + " Is it in that order at every node?" * is_pair, finding="not-a-pair")
    return search


def mover_of(value_and_move: Answer) -> Handed:
    """For the checks of the move alone. A hint must not mend the move by giving up the cuts."""
    return pair_of(value_and_move, replace(ALPHA_BETA, with_move=True))


def expect_best(search: Handed, position: Position, hint: str = "") -> None:
    move = search(position).move
    with search.explained():
        illegal = f"It returns the move {move!r}, which is not legal."
        lost = " Every move loses here, and one must still be chosen."
        expect(move in position.moves(), illegal + lost * (abs(minimax(position)) == inf), position)
        worth, best = minimax(position.play(move)), minimax(position)
        which = ("first", "second", "third")[position.moves().index(move)]
        message = f"It plays {move!r}, the {which} move, worth {worth}, and could have {best}."
        message += f"\n{hint}"
        expect(worth == best, message.strip(), position)


@WITH_MOVE.check(2, "values and cuts on many trees", seconds=10)
def _(value_and_move: Answer) -> None:
    pair_of(value_and_move, ALPHA_BETA).expect_right()


@WITH_MOVE.check(1, "the move", seconds=10)
def _(value_and_move: Answer) -> None:
    search = mover_of(value_and_move)
    expect_best(search, Tree([[2, 9], [5, 3], [1, 8]]))
    expect_best(search, Tree.parse("min(a: 4, b: max(1, 2), c: 7)"))
    for tie in (Tree([3, [3, 0]]), Tree([3, [3, 9]], root=MIN)):
        expect_best(search, tie, "What does a bound that ties really promise?")
    expect_best(search, Tree([-inf, -inf]))
    expect_equal(tuple(search(Tree(7))), (7, None), "At a leaf worth 7, the pair")


NEGAMAX = Question("negamax", 4, forbid=SEARCHES)


@NEGAMAX.check(1, "the value is the mover's, also after an extra turn", seconds=10)
def _(negamax: Answer) -> None:
    expect_movers_values(negamax_of(negamax, alphabeta, extra_turns=True))


@NEGAMAX.check(2, "values and cuts on many trees", seconds=10)
def _(negamax: Answer) -> None:
    negamax_of(negamax, alphabeta, extra_turns=False).expect_right()
