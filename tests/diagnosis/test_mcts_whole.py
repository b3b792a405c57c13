"""A whole Monte Carlo search is judged by its moves. The false alarm rate is a benchmark's."""

import random
import re

import pytest

from gamesearch import mcts
from gamesearch.checks import diagnose
from tests.diagnosis.monte_carlo import ONE_PLAYER, WRONG, loaded, right_searches, source_of

SLOTS = "class Node:\n    __slots__ = 'position parent move children untried visits wins'.split()"


@pytest.mark.slow
@pytest.mark.parametrize("number", range(10))
def test_a_right_search_passes(number):
    found = diagnose(loaded(right_searches(10, seed=1)[number]), like=mcts)
    assert found.ok, found


@pytest.mark.slow
@pytest.mark.parametrize(("design", "old", "new", "mistake"), WRONG)
def test_a_wrong_search_is_caught(design, old, new, mistake):
    found = diagnose(loaded(source_of(design, (old, new))), like=mcts)
    assert not found.ok and found.mistake == mistake, found
    if mistake == ONE_PLAYER:
        assert str(found.tree) == "[[1, -1], 0]" and "chooses the first move" in found.message
        assert "backpropagation" in found.message


@pytest.mark.parametrize("constant", [5, 10])
def test_a_search_that_explores_a_great_deal_is_given_time(constant):
    assert diagnose(loaded(source_of("textbook", ("1.4 *", f"{constant} *"))), like=mcts).ok


@pytest.mark.slow
def test_the_line_is_found():
    source = source_of("nodes", ("while node is not", "while node.parent is not"))
    found = diagnose(loaded(source), like=mcts)
    assert "while node.parent" in source.splitlines()[found.line - 1]
    assert found.repair.strip() == "while node is not None:"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("design", "old", "new"),
    [
        ("nodes", "not node.untried and node.children", "node.children"),
        ("nodes", "result if node.parent.position.turn is MAX else -result", "result"),
        ("nodes", "(mine + 1) / 2", "mine > 0"),
        ("nodes", "child.wins / child.visits +", "child.wins +"),
        ("nodes", "1.4 *", "0 *"),
        ("nodes", "log(child.parent.visits)", "log(child.visits)"),
        ("nodes", "end = node.position", "end = position"),
        ("nodes", "untried.pop()", "untried[0]"),
        ("nodes", "best.move", "best.visits"),
        ("nodes", "\n        node = node.parent", ""),
        ("nodes", "\n            node = node.children[-1]", ""),
        ("signed", "return inf", "return 0"),
        ("signed", "parent.position.turn is MAX", "parent.position.turn is MIN"),
        ("tables", "value = -visit(", "value = visit("),
        ("tables", "w[move] += value", "w[move] = value"),
        ("textbook", "utility(state, player)", "utility(state, game.to_move(state))"),
    ],
)
def test_the_line_of_a_usual_slip_is_found(design, old, new):
    right = source_of(design)
    found = diagnose(loaded(source_of(design, (old, new))), like=mcts)
    assert found.repair and found.line == right[: right.index(old)].count("\n") + 1, found.repairs


@pytest.mark.slow
def test_a_fault_that_only_some_seeds_show_is_mostly_caught():
    """A running mean that leaves out the old mean. Idle draws give it other luck."""
    edits = [
        ("child.wins / child.visits + 1.4", "child.wins + 2"),
        ("+= (mine + 1) / 2", "+= mine / node.visits"),
        ("untried.pop()", "untried.pop(random.randrange(len(node.untried)))"),
    ]
    start = "root = Node(position)"
    draws = [(start, f"{start}; random.choices([0], k={n})") for n in range(10)]
    found = [diagnose(loaded(source_of("nodes", *edits, each)), like=mcts) for each in draws]
    assert sum(not each.ok for each in found) >= 7


@pytest.mark.parametrize("pick", ["random.choice(", "Node.pick("])
def test_the_global_generator_is_left_as_it_was(pick):
    """A class with slots is not copied, so its method draws from the real generator."""
    method = "\n    def pick(moves): return random.choice(moves)"
    source = source_of("nodes", ("random.choice(", pick), ("class Node:", SLOTS + method))
    before = random.getstate()
    assert diagnose(loaded(source), like=mcts).ok and random.getstate() == before


def test_another_kind_of_argument_gets_an_adapter_and_then_passes():
    search = loaded(source_of("nodes", ("root = Node(position)", "root = Node(position[0])")))
    assert diagnose(search, like=mcts).finding == "cannot-call"
    assert diagnose(search, like=mcts, call=lambda function, tree: function([tree], 100)).ok


def test_free_functions_are_stood_in_for():
    source = source_of("textbook", ("state, game, ", "state, "))
    for old, new in ("is_terminal", "terminal"), ("to_move", "to_move"), ("", ""):
        source = source.replace(f"game.{old}", new)
    assert diagnose(loaded(source), like=mcts).ok
    assert not diagnose(loaded(source.replace("reward = 1 - reward", "pass")), like=mcts).ok


def test_a_board_that_is_pushed_on():
    source = source_of(
        "nodes",
        ("list(position.moves())", "list(position.legal_moves)"),
        (".turn is MAX", ".turn"),
        ("node.position.play(move)", "after(node.position, move)"),
        ("end.is_terminal()", "end.is_game_over()"),
        (
            "end.play(random.choice(end.moves()))",
            "after(end, random.choice(list(end.legal_moves)))",
        ),
    )
    source += "def after(board, move):\n    (board := board.copy()).push(move)\n    return board"
    assert diagnose(loaded(source), like=mcts).ok
    assert (
        diagnose(loaded(source.replace("else -result", "else result")), like=mcts).mistake
        == ONE_PLAYER
    )


@pytest.mark.slow
def test_totals_that_are_overwritten_are_not_named_as_random_replies():
    found = diagnose(loaded(source_of("tables", ("w[move] += value", "w[move] = value"))), mcts)
    assert not found.ok and found.mistake != "replies-at-random"


@pytest.mark.slow
def test_a_total_in_the_place_of_a_mean_is_caught_where_losses_count_against_it():
    edits = ("child.wins / child.visits +", "child.wins +"), ("(mine + 1) / 2", "mine")
    assert diagnose(loaded(source_of("nodes", edits[1])), like=mcts).ok
    assert not diagnose(loaded(source_of("nodes", *edits)), like=mcts).ok


@pytest.mark.slow
def test_with_no_repair_the_line_is_that_of_the_step_which_the_mistake_is_about():
    source = source_of("nodes")
    bonus = re.search(r" \+ 1\.4 \*.*", source)[0]
    found = diagnose(loaded(source.replace(bonus, "")), like=mcts)
    assert found.mistake == "no-exploration" and not found.repair
    assert "child.wins / child.visits" in source.splitlines()[found.line - 1]
