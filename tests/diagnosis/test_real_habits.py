"""What programs bring with them from their own games, and programs with more than one fault."""

import pytest

from gamesearch import Tree, alphabeta, expectiminimax, minimax, trace
from gamesearch.checks import diagnose
from gamesearch.tracing.story import Story
from gamesearch.widgets import Stepper
from tests.diagnosis.monte_carlo import loaded, source_of
from tests.diagnosis.test_misleading_slips import DEEPENING, GHOSTS, HALVES, ROUNDS, line_of
from tests.diagnosis.written import run_cell

pytestmark = pytest.mark.slow

BOARD = """\
from math import inf
def evaluate(board):
    return sum(piece.worth for piece in board.piece_map().values())
def search(board, depth, alpha, beta):
    if depth == 0 or board.is_game_over():
        return evaluate(board) * (1 if board.turn else -1)
    best = -inf
    for move in board.legal_moves:
        board.push(move)
        best = max(best, -search(board, depth - 1, -beta, -alpha))
        board.pop()
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
def choose_move(board, depth):
    top, choice = -inf, None
    for move in board.legal_moves:
        board.push(move)
        score = -search(board, depth - 1, -inf, -top)
        board.pop()
        if score > top:
            top, choice = score, move
    return choice
"""
COUNT = "sum(piece.worth for piece in board.piece_map().values())"
FREE = """\
X, O = "X", "O"
def player(board):
    return board.side
def value(board):
    if terminal(board):
        return utility(board)
    values = [value(result(board, action)) for action in actions(board)]
    return max(values) if player(board) == X else min(values)
def search(board):
    worth = {action: value(result(board, action)) for action in actions(board)}
    ranked = sorted(worth, key=worth.get, reverse=player(board) == X)
    return ranked[0]
"""
NODES = """\
def search(node, is_max):
    if not node.children:
        return node.value
    return (max if is_max else min)(search(child, not is_max) for child in node.children)
"""
TEXTBOOK = """\
def search(game, state):
    if game.is_terminal(state):
        return game.utility(state, "MAX")
    values = [search(game, game.result(state, a)) for a in game.actions(state)]
    return max(values) if game.to_move(state) == "MAX" else min(values)
"""
ENGINE = """\
from math import inf
class Engine:
    def choose_move(self, board, depth):
        self.look(board, depth, 0)
        return self.choice
    def look(self, board, depth, ply):
        if depth == 0 or board.is_game_over():
            return evaluate(board) * (1 if board.turn else -1)
        best = -inf
        for move in board.legal_moves:
            board.push(move)
            score = -self.look(board, depth - 1, ply + 1)
            board.pop()
            if score > best:
                best = score
                if ply == 0: self.choice = move
        return best
search = Engine()
"""
LIKE = {BOARD: alphabeta, DEEPENING: alphabeta, GHOSTS: expectiminimax}
ENTRY = {BOARD: "choose_move", GHOSTS: "ExpectimaxAgent", ROUNDS: "MinimaxAgent"}


def diagnosed(source, *edits, **terms):
    text = source
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return diagnose(run_cell(text)[ENTRY.get(source, "search")], LIKE.get(source, minimax), **terms)


HABITS = {
    "counts the letters of the board": (BOARD, COUNT, "str(board).count('Q')"),
    "asks who is mated": (
        BOARD,
        "    return sum(",
        "    if board.is_checkmate():\n        return -99 if board.turn else 99\n    return sum(",
    ),
    "keeps its evaluation in an object": (
        BOARD,
        *("def evaluate(board)", "class Judge:\n  def evaluate(self, board)"),
        *("def search", "judge = Judge()\ndef search"),
        *("return evaluate(", "return judge.evaluate("),
    ),
    "knows only the endings of chess": (
        BOARD,
        "    if depth == 0 or board.is_game_over():",
        "    if board.is_checkmate():\n        return -inf\n"
        "    if depth == 0 or board.is_stalemate():",
    ),
    "asks for the outcome": (BOARD, "board.is_game_over()", "board.outcome() is not None"),
    "asks for the result": (BOARD, "board.is_game_over()", "board.result() != '*'"),
    "makes each move anew from its text": (
        BOARD,
        *("from math", "import chess\nfrom math"),
        *("push(move)", "push(chess.Move.from_uci(str(move)))"),
    ),
    "has a depth with max in its name": (BOARD, "depth", "max_tiefe"),
    "has names of its own for the players": (FREE, "== X", "== 'north'"),
    "names only the second player": (FREE, "== X", "!= 'south'"),
    "takes the player for a truth value": (FREE, " == X", ""),
    "asks for the payoff before the end": (
        FREE,
        *("    if terminal(board):", "    payoff = utility(board)\n    if terminal(board):"),
        *("return utility(board)", "return payoff"),
    ),
    "has None for no children": (NODES, "not node.children", "node.children is None"),
    "has nodes with a utility": (
        NODES,
        *("node.value", "node.utility()"),
        "def search",
        "class Node:\n    def __init__(self, children):\n        self.children = children\n"
        "    def utility(self):\n        return self.payoff\ndef search",
    ),
    "calls the state's to_move": (TEXTBOOK, "game.to_move(state)", "state.to_move()"),
    "reads the state's player": (TEXTBOOK, "game.to_move(state)", "state.player"),
    "keeps the root's move on itself": (ENGINE,),
    "deepens with a narrow window first": (
        DEEPENING,
        "    return [look(root, depth, -inf, inf) for depth in range(max_depth + 1)][-1]\n",
        "    value = 0\n"
        "    for depth in range(max_depth + 1):\n"
        "        low, high = value - 2, value + 2\n"
        "        value = look(root, depth, low, high)\n"
        "        if not low < value < high:\n"
        "            value = look(root, depth, -inf, inf)\n"
        "    return value\n",
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_right_search_passes(habit):
    found = diagnosed(*HABITS[habit])
    assert found.ok, found.message


@pytest.mark.parametrize("habit", [name for name in HABITS if HABITS[name][0] is BOARD])
def test_no_habit_hides_a_leaf_that_is_scored_for_the_wrong_player(habit):
    found = diagnosed(*HABITS[habit], " * (1 if board.turn else -1)", "")
    assert found.finding == "wrong-move"


SLIPS = {
    "the root always maximises": (FREE, "reverse=player(board) == X", "reverse=True"),
    "every level stores its move": (ENGINE, "if ply == 0: self.choice", "self.choice"),
    "a sign outside the max": (BOARD, "max(best, -search(", "-max(best, search("),
    "each ghost uses up a depth": (ROUNDS, "-= following == 0", "-= 1"),
    "an average that is divided again": (GHOSTS, "/ len(moves)", "/ len(moves) / len(moves)"),
    "a sum that is not divided": (GHOSTS, " / len(moves)", ""),
    "a depth that falls from child to child": (
        BOARD,
        "        best = max(best, -search(board, depth - 1,",
        "        depth -= 1; best = max(best, -search(board, max(depth, 0),",
    ),
    "a search again in each pass": (
        DEEPENING,
        "values[move] = value = ",
        "look(position.play(move), left - 1, alpha, beta); values[move] = value = ",
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_the_line_of_a_slip_is_found(slip):
    source, old, new = SLIPS[slip]
    assert diagnosed(source, old, new).line == line_of(source, old)


def test_what_deeper_calls_overwrite_gets_the_idea_and_no_mended_line():
    found = diagnosed(ENGINE, "best", "self.best")
    assert "self.best" in found.hints()[1] and "overwrites" in found.hints()[2]
    assert found.repair is None


@pytest.mark.parametrize("start", ["-inf", "-9999"])
def test_a_fresh_window_at_the_root_is_found_whatever_else_is_wrong(start):
    found = diagnosed(BOARD, "-inf, -top", "-inf, inf", "best = -inf", f"best = {start}")
    assert line_of(BOARD, "-inf, -top") in found.lines


def test_the_first_of_three_faults_gets_its_line_but_no_repair():
    found = diagnosed(
        BOARD, "= -search(", "= search(", "-inf, -top", "-inf, inf", "= -inf", "= -99"
    )
    assert (found.lines, found.repair) == ([line_of(BOARD, "score = ")], None)


@pytest.mark.parametrize("guess", ["(values[0] + values[-1])", "values[len(values) // 2]"])
def test_with_no_repair_the_wrong_value_is_followed_to_its_line(guess):
    old = "return max(values) if player(board) == X else min(values)"
    found = diagnosed(FREE, old, f"worth = 2 * {guess}\n    answer = worth\n    return answer")
    assert (found.line, found.repair) == (line_of(FREE, old), None)
    assert "comes from line" in found.hints()[1]


TABLE = """\
from math import inf
from gamesearch import MAX
known = {}
def search(position, alpha=-inf, beta=inf):
    if position.is_terminal():
        return position.utility()
    kind, held = known.get(position, ("none", 0))
    if kind == "exact" or (kind == "low" and held >= beta) or (kind == "high" and held <= alpha):
        return held
    is_max, a, b, values = position.turn is MAX, alpha, beta, []
    for child in position.children():
        values.append(search(child, a, b))
        a, b = (max(a, values[-1]), b) if is_max else (a, min(b, values[-1]))
        if a >= b:
            break
    best = max(values) if is_max else min(values)
    known[position] = ("high" if best <= alpha else "low" if best >= beta else "exact"), best
    return best
"""
LIKE[TABLE] = alphabeta


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('("high" if', '("low" if'),
        ('"low" if best', '"high" if best'),
        ("best <= alpha", "best <= a"),
        ("best <= alpha", "best < alpha"),
        ('kind == "low" and held', 'kind != "none" and held'),
        ('kind == "high" and held', 'kind != "none" and held'),
        ("return held", "return -held"),
    ],
)
def test_a_table_must_keep_its_bounds_apart(old, new):
    assert diagnosed(TABLE, old, new).finding == "wrong-value"


def test_a_node_that_was_not_cut_may_still_be_only_a_bound():
    flags = '("high" if best <= alpha else "low" if best >= beta else "exact")'
    assert not diagnosed(TABLE, flags, '"exact"', "break", "return values[-1]").ok


@pytest.mark.parametrize("bound", ["beta", "b"])
def test_a_table_may_take_a_value_for_a_bound(bound):
    assert diagnosed(TABLE, "best >= beta", f"best >= {bound}").ok


def test_a_table_is_mended_and_not_turned_off():
    old = '("high" if best <= alpha else "low" if best >= beta else "exact")'
    found = diagnosed(TABLE, old, '"exact"')
    assert found.line == line_of(TABLE, old)


def test_stopping_only_without_moves_gets_a_remark_in_a_game_of_its_own():
    assert "won before that" in diagnosed(FREE, "terminal(board)", "not actions(board)").message
    assert "won before that" not in diagnosed(FREE).message


def test_a_search_that_never_sees_the_end_is_asked_about_it():
    assert "notice that a game is over" in diagnosed(BOARD, " or board.is_game_over()", "").message


@pytest.mark.parametrize(
    ("old", "new", "payoffs"),
    [
        ("best = -inf", "best = -9999", "range(-64, 65)"),
        ("best = -inf", "best = -2", "(-1, 0, 1)"),
        ("best = -inf", "best = 0", None),
    ],
)
def test_a_limit_comes_with_the_payoffs_that_would_make_it_harmless(old, new, payoffs):
    found = diagnosed(BOARD, old, new)
    assert not found.ok and bool(found.remarks) == bool(payoffs)
    if payoffs:
        assert f"payoffs={payoffs}" in found.message
        assert diagnosed(BOARD, old, new, payoffs=eval(payoffs)).ok


def test_an_index_is_not_taken_for_a_count_where_the_move_is_wanted():
    pair = "def search(board):\n    values = [value(result(board, a)) for a in actions(board)]\n"
    pair += "    best = (max if player(board) == X else min)(values)\n    return best, "
    source = FREE[: FREE.index("def search")] + pair
    assert diagnosed(source + "actions(board)[values.index(best)]").ok
    assert diagnosed(source + "values.index(best)").finding == "wrong-move"


def test_searching_again_to_find_the_move_gets_a_remark():
    source = FREE[: FREE.index("def search")] + (
        "def search(board):\n"
        "    best = value(board)\n"
        "    return [a for a in actions(board) if value(result(board, a)) == best][0]\n"
    )
    assert "more than once" in diagnosed(source).message
    assert "more than once" not in diagnosed(FREE).message


def test_a_helper_that_hands_up_nothing_is_named_in_a_search_for_a_move():
    assert diagnosed(BOARD, "    return best\n", "").mistake == "returns-nothing"


def test_an_error_speaks_of_the_types_that_the_student_sees():
    source = "def search(tree):\n    return tree if type(tree) is int else max(map(search, tree))\n"
    source += "def value(tree):\n    return len(tree[0])\n"
    assert "'int' has no len()" in diagnose(run_cell(source)["value"], minimax).message


def test_leaves_of_another_kind_get_the_adapter():
    source = NODES.replace("not node.children", "isinstance(node, tuple)")
    found = diagnosed(source, "node.value", "node[1]", "node.children", "node")
    assert "def convert(position)" in found.message


def test_a_search_that_took_the_name_of_the_librarys_is_still_compared_with_that():
    right = run_cell(NODES.replace("search", "minimax"))["minimax"]
    wrong = run_cell(NODES.replace("search", "minimax").replace("not is_max", "is_max"))["minimax"]
    assert diagnose(right, like=right).ok and not diagnose(wrong, like=wrong).ok


def test_what_another_cell_calls_max_does_not_name_the_players():
    assert diagnosed(FREE, "X, O =", "MAX, MIN = 1000, -1000\nX, O =").ok


NAMED = """\
below, scores = {"A": ["B"]}, {"B": 3}
def search(name, is_max):
    if name in scores:
        return scores[name]
    return (max if is_max else min)(search(child, not is_max) for child in below[name])
def convert(position, name):
    if position.is_terminal():
        scores[name] = position.utility()
    below[name] = [convert(c, f"{name}.{n}") for n, c in enumerate(position.children())]
    return name
def call(function, position):
    return function(convert(position, "root"), position.turn.name == "MAX")
"""
ARRAY = """\
def search(level, index, is_max, values):
    if level == 3:
        return values[index]
    both = [search(level + 1, 2 * index + i, not is_max, values) for i in (0, 1)]
    return max(both) if is_max else min(both)
def call(function, position):
    nodes = [position]
    for _ in range(3):
        if any(len(node.moves()) != 2 for node in nodes):
            return NotImplemented
        nodes = [child for node in nodes for child in node.children()]
    if not all(node.is_terminal() for node in nodes):
        return NotImplemented
    return function(0, 0, position.turn.name == "MAX", [node.utility() for node in nodes])
"""


@pytest.mark.parametrize("source", [NAMED, ARRAY])
@pytest.mark.parametrize("flag", ["not is_max", "is_max"])
def test_a_call_may_fill_globals_or_turn_trees_down(source, flag):
    cell = run_cell(source.replace("not is_max", flag))
    found = diagnose(cell["search"], minimax, cell["call"])
    assert found.ok == (flag != "is_max"), found
    assert cell.get("scores", {"B": 3}) == {"B": 3}
    assert found.ok or (found.line == line_of(source, "not is_max") and "call=call" in str(found))


def test_a_call_that_reads_the_whole_tree_in_the_same_cell_hides_the_cuts():
    cell = run_cell(NAMED)
    found = diagnose(cell["search"], alphabeta, cell["call"])
    assert found.ok and "cuts were not seen" in found.message


def test_a_call_that_turns_every_tree_down_is_refused():
    with pytest.raises(ValueError, match="every one of the test trees"):
        diagnose(run_cell(ARRAY)["search"], minimax, lambda *_: NotImplemented)


def test_the_adapter_runs_as_it_is_and_takes_none_of_the_students_names():
    cell = run_cell("MAX = inf = 1000\ndef search(tree, is_max):\n    return tree.worth(is_max)\n")
    found = diagnose(cell["search"], minimax)
    run_cell(found._adapter.rpartition("diagnose")[0], cell)
    assert cell["call"](lambda **given: given, Tree([1, [2]])) == {"tree": [1, [2]], "is_max": True}
    assert cell["MAX"] == cell["inf"] == 1000


def test_the_stepper_shows_the_move_that_was_returned():
    agent = run_cell(ENGINE.replace("if ply == 0: ", ""))["search"]
    end = Story(trace(agent, Tree([3, [2, 1]]))).frames[-1]
    assert "it moves to C" in end.sentence
    assert [spot.label for spot, look, _ in end.changes if look == "principal"] == ["C"]


@pytest.mark.parametrize("source", [BOARD, ROUNDS])
def test_the_line_that_opens_the_stepper_at_a_depth_runs(source):
    cell = run_cell(source.replace("depth == 0", "depth == -1"))
    found = diagnose(cell[ENTRY[source]], LIKE.get(source, minimax))
    line = found.message.partition("Step through it: ")[2]
    run = eval(line, cell | {"Stepper": Stepper, "Tree": Tree}).trace
    assert "depth=" in line and run.error is None


def test_a_missing_undo_is_found_beside_another_fault():
    cut = "        if alpha >= beta:\n            break\n"
    found = diagnosed(
        BOARD,
        *("        board.pop()\n        alpha =", "        alpha ="),
        *(cut, f"{cut}        board.pop()\n", "score > top", "score < top", "-inf, -top", "-9, 9"),
    )
    assert found.finding == "board-left-changed" and found.line in range(12, 15)


def test_a_monte_carlo_search_is_told_what_to_compare_it_with():
    assert "like=mcts" in diagnose(loaded(source_of("nodes"))).message


LIMITED = """\
from gamesearch import MAX
def search(root, depth, evaluate):
    known = {}
    def look(position, left):
        key = position, left
        if position.is_terminal():
            return position.utility()
        if key not in known:
            values = (look(child, left - 1) for child in position.children())
            pick = max if position.turn is MAX else min
            known[key] = pick(values) if left else evaluate(position)
        return known[key]
    return look(root, depth)
"""


def test_a_cache_must_know_the_depth():
    assert diagnosed(LIMITED).ok
    assert diagnosed(LIMITED, "key = position, left", "key = position").finding == "wrong-value"


def test_beside_a_player_function_the_root_is_for_both():
    source = FREE.replace("def value(board)", "def value(board, side)")
    source = source.replace(
        "action)) for action in actions(board)]", "action), -side) for action in actions(board)]"
    )
    source = source.replace("if player(board) == X else", "if side > 0 else")
    source = source.replace(
        "action)) for action in actions(board)}", "action), -1) for action in actions(board)}"
    )
    assert diagnosed(source, "player(board) == X", "True").tree.turn.name == "MIN"


def test_a_shared_default_is_found_where_it_is_written():
    source = NODES[: NODES.index("    return (max")].replace("is_max)", "is_max, seen=[])") + (
        "    for child in node.children:\n"
        "        seen.append(search(child, not is_max))\n"
        "    return max(seen) if is_max else min(seen)\n"
    )
    assert diagnosed(source).lines == [1]


def test_a_flag_may_mean_the_turn_of_the_player_at_the_root():
    flagged = "search(game, state)", "search(game, state, mine)", "a))", "a), not mine)"
    relative = '(state, "MAX")', "(state, game.to_move(game.initial))"
    assert diagnosed(TEXTBOOK, *flagged, *relative, 'game.to_move(state) == "MAX"', "mine").ok


def test_a_window_that_is_handed_down_too_soon_is_not_said_to_be_withheld():
    source = HALVES.replace("search(child, not is_max, alpha, beta))", "value)").replace(
        "for child in tree:", "for value in [search(c, not is_max, alpha, beta) for c in tree]:"
    )
    found = diagnose(run_cell(source)["search"])
    assert found.finding == "reads-too-much" and found.mistake != "window-not-passed"
