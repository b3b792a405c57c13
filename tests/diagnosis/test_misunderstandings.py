"""Mistakes that take more than a changed word to mend, and slips that two lines could each mend."""

import re

import pytest

from gamesearch import Tree, alphabeta, expectiminimax, minimax, trace
from gamesearch.checks import diagnose
from gamesearch.tracing.reading import Reading
from tests.diagnosis.written import run_cell

pytestmark = pytest.mark.slow

PAIR = """\
from math import inf
def search(tree):
    return upper(tree, -inf, inf)
def upper(tree, alpha, beta):
    if not isinstance(tree, list):
        return tree
    most = -inf
    for child in tree:
        worth = lower(child, alpha, beta)
        if worth > most:
            most = worth
        if most >= beta:
            return most
        alpha = max(alpha, most)
    return most
def lower(tree, alpha, beta):
    if not isinstance(tree, list):
        return tree
    least = inf
    for child in tree:
        worth = upper(child, alpha, beta)
        if worth < least:
            least = worth
        if least <= alpha:
            return least
        beta = min(beta, least)
    return least
"""
NODES = """\
from math import inf
def search(node, is_max, alpha=-inf, beta=inf):
    if not node.children:
        return node.value
    found = []
    for child in node.children:
        worth = search(child, not is_max, alpha, beta)
        found.append(worth)
        if is_max:
            alpha = max(alpha, worth)
        else:
            beta = min(beta, worth)
        if alpha >= beta:
            break
    return max(found) if is_max else min(found)
"""
DICE = """\
from gamesearch import MAX, MIN
def search(state):
    if state.is_terminal():
        return state.utility()
    if state.turn is MAX:
        return highest(state)
    if state.turn is MIN:
        return lowest(state)
    return expected(state)
def highest(state):
    return max(search(child) for child in state.children())
def lowest(state):
    return min(search(child) for child in state.children())
def expected(state):
    pairs = [(state.probability(m), search(state.play(m))) for m in state.moves()]
    return sum(p * v for p, v in pairs)
"""
AGENT = """\
class search:
    def getAction(self, state):
        moves = state.getLegalActions(0)
        return max(moves, key=lambda m: self.ghost(state.generateSuccessor(0, m), self.depth, 1))
    def hero(self, state, left):
        if left == 0 or state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        moves = state.getLegalActions(0)
        return max(self.ghost(state.generateSuccessor(0, m), left, 1) for m in moves)
    def ghost(self, state, left, who):
        if state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        found = []
        for move in state.getLegalActions(who):
            after = state.generateSuccessor(who, move)
            if who + 1 < state.getNumAgents():
                found.append(self.ghost(after, left, who + 1))
            else:
                found.append(self.hero(after, left - 1))
        return min(found)
"""
TABLE = """\
from math import inf
from gamesearch import MAX
EXACT, LOWER, UPPER = range(3)
table = {}
def search(state, alpha=-inf, beta=inf):
    if state.is_terminal():
        return state.utility()
    if state in table:
        kind, kept = table[state]
        if kind == EXACT or (kind == LOWER and kept >= beta) or (kind == UPPER and kept <= alpha):
            return kept
    floor, ceiling = alpha, beta
    best = -inf if state.turn is MAX else inf
    for child in state.children():
        worth = search(child, alpha, beta)
        if state.turn is MAX:
            best = max(best, worth)
            alpha = max(alpha, best)
        else:
            best = min(best, worth)
            beta = min(beta, best)
        if alpha >= beta:
            break
    if best <= floor:
        table[state] = UPPER, best
    elif best >= ceiling:
        table[state] = LOWER, best
    else:
        table[state] = EXACT, best
    return best
"""
MEMO = """\
from gamesearch import MAX
known = {}
def search(state):
    if state.is_terminal():
        return state.utility()
    if state in known:
        return known[state]
    found = []
    for child in state.children():
        found.append(search(child))
    best = max(found) if state.turn is MAX else min(found)
    known[state] = best
    return best
"""
BOARD = """\
WHITE = True
def search(board, depth, evaluate):
    if depth == 0 or board.is_game_over():
        return evaluate(board)
    best = None
    for move in board.legal_moves:
        ours = board.turn == WHITE
        board.push(move)
        worth = search(board, depth - 1, evaluate)
        board.pop()
        if best is None or (worth > best if ours else worth < best):
            best = worth
    return best
"""
FREE = """\
X, O = "X", "O"
def player(board):
    return board.side
def search(board):
    return think(board, player(board) == X)["move"]
def think(board, is_max):
    if terminal(board):
        return {"move": None, "score": utility(board)}
    best = None
    for move in actions(board):
        tried = think(result(board, move), not is_max)
        tried["move"] = move
        if best is None or (tried["score"] > best["score"]) == is_max:
            best = tried
    return best
"""
RANKED = """\
def worth(tree, is_max):
    if not isinstance(tree, list):
        return tree
    return (max if is_max else min)(worth(child, not is_max) for child in tree)
def search(tree):
    rated = [(worth(child, False), place) for place, child in enumerate(tree)]
    rated.sort(reverse=True)
    return rated[0][1]
"""
LIKE = {PAIR: alphabeta, NODES: alphabeta, TABLE: alphabeta, DICE: expectiminimax}

# The mistaken text marks with #! each line at which it is fair to point.
MENDED = {
    "one half is a copy of the other": (
        PAIR,
        "if least <= alpha:\n            return least\n        beta = min(beta, least)",
        "if least >= beta: #!\n            return least\n        alpha = max(alpha, least)",
    ),
    "each half cuts on its own bound": (
        PAIR,
        *("most >= beta:", "most > alpha: #!"),
        *("least <= alpha:", "least < beta:"),
    ),
    "one half cuts before it records": (
        PAIR,
        "        if worth < least:\n            least = worth\n        if least <= alpha:\n"
        "            return least\n",
        "        if worth <= alpha: #!\n            return least #!\n        if worth < least: #!\n"
        "            least = worth #!\n",
    ),
    "the root calls the wrong half": (PAIR, "upper(tree, -inf, inf)", "lower(tree, -inf, inf) #!"),
    "the best so far is global": (
        PAIR,
        "    most = -inf",
        "    global most #!\n    most = -inf",
    ),
    "a result is printed": (PAIR, "least)\n    return least", "least)\n    print(least) #!"),
    "every child is searched first": (
        NODES,
        "    for child in node.children:\n        worth = search(child, not is_max, alpha, beta)\n",
        "    below = [search(each, not is_max, alpha, beta) #!\n"
        "             for each in node.children]\n    for worth in below:\n",
    ),
    "both bounds move for both players": (
        NODES,
        "if is_max:\n            alpha = max(alpha, worth)\n        else:\n            beta",
        "alpha = max(alpha, worth) #!\n        beta",
    ),
    "chance is an opponent": (DICE, "return expected(state)", "return lowest(state) #!"),
    "chance has no case": (
        DICE,
        "    if state.turn is MIN:\n        return lowest(state)\n    return expected(state)",
        "    return lowest(state) #!",
    ),
    "a plain average": (DICE, "p * v for p, v in pairs)", "v for p, v in pairs) / len(pairs) #!"),
    "the flags have changed places": (
        TABLE,
        *("= UPPER, best", "= LOWER, best #!"),
        *("ceiling:\n        table[state] = LOWER", "ceiling:\n        table[state] = UPPER"),
    ),
    "the flag goes by a bound that has moved": (TABLE, "best <= floor:", "best <= alpha: #!"),
    "a value is stored for the last child": (MEMO, "known[state] = best", "known[child] = best #!"),
    "the key is the turn": (
        MEMO,
        *("    if state in known:", "    key = state.turn #!\n    if key in known:"),
        *("known[state]", "known[key]"),
    ),
    "the turn is asked after the move": (
        BOARD,
        "ours = board.turn == WHITE\n        board.push(move)",
        "board.push(move)\n        ours = board.turn == WHITE #!",
    ),
    "the move is taken back at once": (
        BOARD,
        "worth = search(board, depth - 1, evaluate)\n        board.pop()",
        "board.pop() #!\n        worth = search(board, depth - 1, evaluate)",
    ),
    "the depth runs down in the loop": (
        BOARD,
        "worth = search(board, depth - 1,",
        "depth -= 1 #!\n        worth = search(board, depth,",
    ),
    "the child's result keeps the child's move": (
        FREE,
        'not is_max)\n        tried["move"] = move\n        if best is None or (tried["score"] > '
        'best["score"]) == is_max:',
        'not is_max) #!\n        if best is None or (tried["score"] > best["score"]) == is_max: #!',
    ),
    "the moves are sorted upwards": (RANKED, "sort(reverse=True)", "sort() #!"),
}
SEEN = {
    "only the first ghost moves": (
        AGENT,
        "if who + 1 < state.getNumAgents():\n                found.append(self.ghost(after, left, "
        "who + 1))\n            else:\n                found.append(self.hero(after, left - 1))",
        "found.append(self.hero(after, left - 1)) #!",
    ),
    "a child is scored and not searched": (
        NODES,
        "search(child, not is_max, alpha, beta)",
        "child.value #!",
    ),
    "a search's result is dropped": (
        NODES,
        "worth = search(child, not is_max, alpha, beta)",
        "search(child, not is_max, alpha, beta) #!\n        worth = child.value #!",
    ),
    "only the likeliest outcome counts": (
        DICE,
        "pairs = [(state.probability(m), search(state.play(m))) for m in state.moves()]\n"
        "    return sum(p * v for p, v in pairs)",
        "return search(state.play(max(state.moves(), key=state.probability))) #!",
    ),
}


def mistaken(source, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def diagnosed(text, like):
    return diagnose(run_cell(text)["search"], like)


def marked(text):
    return [number for number, line in enumerate(text.splitlines(), 1) if "#!" in line]


@pytest.mark.parametrize("source", [PAIR, NODES, DICE, AGENT, TABLE, MEMO, BOARD, FREE, RANKED])
def test_the_programs_are_right_to_begin_with(source):
    found = diagnosed(source, LIKE.get(source, minimax))
    assert found.ok, found.message


@pytest.mark.parametrize("name", MENDED)
def test_the_mistake_is_found_where_it_was_made_and_the_repair_mends_it(name):
    text, like = mistaken(*MENDED[name]), LIKE.get(MENDED[name][0], minimax)
    found = diagnosed(text, like)
    assert found.line in marked(text), (found.lines, found.repairs)
    lines = dict(enumerate(text.splitlines(), 1)) | found.repairs
    assert found.repairs and diagnosed("\n".join(lines.values()) + "\n", like).ok


@pytest.mark.parametrize("name", SEEN)
def test_with_no_repair_the_run_gives_the_line_away(name):
    text = mistaken(*SEEN[name])
    found = diagnosed(text, LIKE.get(SEEN[name][0], minimax))
    assert found.line in marked(text), (found.lines, found.repairs)
    assert not found.repairs and f"line {found.line}" in found.hints()[-2]


def test_white_is_max_although_black_is_never_named():
    found = diagnosed(mistaken(BOARD, "turn == WHITE", "turn != WHITE"), minimax)
    assert (found.ok, found.line) == (False, 7)


def test_a_player_is_passed_as_the_code_compares_it_and_not_as_it_prints_it():
    text = mistaken(
        NODES,
        *("def search(node, is_max,", "def search(node, who,"),
        *("not is_max", "3 - who", "if is_max", "if who == 1"),
        *("    found = []", "    found = [0]\n    print('player', who)"),
    )
    assert "who=1 for MAX or 2 for MIN" in diagnosed(text, alphabeta).called


@pytest.mark.parametrize(
    ("comment", "is_right"), [("the AI wants the best score", False), ("the AI plays X", True)]
)
def test_a_comment_excuses_a_root_that_always_maximises_only_if_it_says_who_starts(
    comment, is_right
):
    text = mistaken(FREE, 'player(board) == X)["move"]', f'True)["move"]  # {comment}')
    assert diagnosed(text, minimax).ok == is_right


def test_a_value_is_read_from_a_result_that_is_a_dict():
    run = trace(run_cell(FREE)["search"], Tree([[3, 12], [2, 8]]))
    returned = Reading(run).conventions.returned
    assert [returned(child) for child in run.root.visited_children()] == [3, 2]


def test_a_depth_that_never_runs_down_is_not_named_off_by_one_beside_a_second_fault():
    text = mistaken(BOARD, "depth - 1", "depth", "best is None or (", "True or (")
    found = diagnosed(text, minimax)
    assert not found.ok and found.mistake != "depth-off-by-one"


def test_a_pair_of_functions_with_no_recursion_has_no_depth_of_its_own():
    text = mistaken(
        PAIR,
        *("not isinstance(tree, list)", "not tree.children", "return tree", "return tree.value"),
        *("in tree:", "in tree.children:", "upper(child, alpha, beta)", "child.value #!"),
    )
    found = diagnosed(text, alphabeta)
    assert (found.ok, [found.line]) == (False, marked(text))


def test_two_changes_to_one_line_are_one_place():
    text = mistaken(BOARD, "> best if ours else worth < best", "< best if ours else worth > best")
    assert diagnosed(text, minimax).lines == [11]


def test_a_null_window_may_be_searched_again_as_it_is():
    text = """\
from math import inf, nextafter
def search(tree, sign, alpha=-inf, beta=inf):
    if not isinstance(tree, list):
        return sign * tree
    for place, child in enumerate(tree):
        if not place or -search(child, -sign, -nextafter(alpha, inf), -alpha) > alpha:
            alpha = max(alpha, -search(child, -sign, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
"""
    found = diagnosed(text, alphabeta)
    assert found.ok, found.message


@pytest.mark.parametrize(("best", "is_right"), [("max", True), ("min", False)])
@pytest.mark.parametrize("stop", ["3", "height"])
def test_the_adapter_for_leaves_in_an_array_works_as_it_is_given(stop, best, is_right):
    cell = run_cell(f"""\
from gamesearch import minimax
from gamesearch.checks import diagnose
def search(level, index, is_max, leaves{", height" * (stop == "height")}):
    if level == {stop}:
        return leaves[index]
    more = {"[height]" if stop == "height" else "[]"}
    below = [search(level + 1, index * 2 + n, not is_max, leaves, *more) for n in (0, 1)]
    return {best}(below) if is_max else min(below)
""")
    message = diagnose(cell["search"], minimax).message
    assert "Watched" not in message
    *definition, last = message[message.index("def call") :].splitlines()
    assert eval(last, run_cell("\n".join(definition), cell)).ok == is_right


def test_a_pass_says_that_the_games_own_functions_were_not_tested():
    assert "not your own player." in diagnosed(FREE, minimax).message
    assert "not your own" not in diagnosed(RANKED, minimax).message


def test_plain_minimax_is_told_how_to_say_that_it_is_not_meant_to_cut():
    assert "like=minimax" in diagnosed(RANKED, alphabeta).message
    no_cut = mistaken(NODES, "break", "pass")
    assert "like=minimax" not in diagnosed(no_cut, alphabeta).message


def test_a_value_from_a_table_is_shown_as_one():
    text = mistaken(TABLE, "if kind == EXACT or", "if True or")
    found = diagnosed(text, alphabeta)
    assert re.search(r"[A-Z] is the same position as [A-Z]", found.hints()[0])
    assert text.splitlines()[found.line - 1].strip() == "return kept"


def test_a_repair_lists_only_lines_that_change_and_in_order():
    text = mistaken(
        BOARD,
        "        board.pop()\n",
        "        if worth > 8:\n            return worth\n        board.pop()\n",
    )
    found = diagnose(run_cell(text)["search"], minimax, payoffs=range(10))
    lines = text.splitlines()
    assert found.repairs and list(found.repairs) == sorted(found.repairs)
    assert all(new != lines[number - 1] for number, new in found.repairs.items())
