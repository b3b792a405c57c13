"""A whole Monte Carlo search is given the kind of game that it was written for."""

import pytest

from gamesearch import mcts
from gamesearch.checks import diagnose
from tests.diagnosis.monte_carlo import ONE_PLAYER, loaded, source_of

SEARCH = """
import math, random
from copy import deepcopy
{head}
class Node:
    def __init__(self, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.children, self.untried = [], list({moves})
        self.mover, self.visits, self.wins = {turn}, 0, 0

    def {expand}(self):
        state, move = {copy}(self.state), self.untried.pop()
        {play}
        self.children.append(Node(state, self, move))
        return self.children[-1]

    def bound(self):
        return self.wins / self.visits + math.sqrt(2 * math.log(self.parent.visits) / self.visits)

def {rollout}(state):
    state = {copy}(state)
    while not ({over}):
        move = random.choice(list({moves}))
        {play}
    return {end}

def search(state, iterations):
    root = Node(state)
    for _ in range(iterations):
        node = root
        while node.children and not node.untried:
            node = max(node.children, key=Node.bound)
        if node.untried:
            node = node.{expand}()
        end = {rollout}(node.state)
        while node:
            node.visits += 1
            if node.parent:
                who = node.parent.mover
                node.wins += {reward}
            node = node.parent
    print(state, root.visits)
    return max(root.children, key=lambda child: child.visits).move
"""


def nim(first, second, paid=(1, -1), more=""):
    return f"""{more}
def player(s): return {first} if s[1] % 2 == 0 else {second}
def actions(s): return [m for m in (1, 2) if m <= s[0]]
def result(s, m): return s[0] - m, s[1] + 1
def terminal(s): return s[0] == 0
def winner(s): return None if s[0] else {first} if s[1] % 2 else {second}
def is_full(s): return 0 not in s
def utility(s): return {paid[0]} if winner(s) == {first} else {paid[1]}
"""


def evaluation(body):
    return {"head": f"def evaluate(board):\n    {body}", "end": "evaluate(state)"}


POSITION = {"head": "from gamesearch import MAX", "reward": "end if who is MAX else -end"}
POSITION |= {"moves": "state.moves()", "turn": "state.turn", "play": "state = state.play(move)"}
POSITION |= {"over": "state.is_terminal()", "end": "state.utility()"}
POSITION |= {"copy": "deepcopy", "expand": "expand", "rollout": "rollout"}
CHESS = POSITION | {"head": "", "moves": "state.legal_moves", "play": "state.push(move)"}
CHESS |= {"over": "state.is_game_over()", "reward": "end if who else -end"}
CHESS |= {"end": "{'1-0': 1, '0-1': -1, '1/2-1/2': 0}[state.result(claim_draw=True)]"}
FREE = POSITION | {"moves": "actions(state)", "turn": "player(state)", "over": "terminal(state)"}
FREE |= {"play": "state = result(state, move)", "end": "utility(state)", "head": nim("'X'", "'O'")}
BY_WINNER = {"reward": "0.5 if end is None else end == who"}
WINNER = FREE | BY_WINNER | {"end": "winner(state)"}
OBJECT = (
    POSITION | BY_WINNER | {"head": "", "moves": "state.get_moves()", "over": "state.is_over()"}
)
OBJECT |= {"turn": "state.current_player", "play": "state.make_move(move)", "end": "state.winner"}
PAWNS = "len(board.pieces(1, True)) - len(board.pieces(1, False))"
ENUM = "import enum\nSide = enum.Enum('Side', 'RED BLUE')"
GAMES = {
    "a method called push": POSITION | {"expand": "push", "rollout": "evaluate"},
    "a method called play": WINNER | {"expand": "play", "rollout": "get_reward"},
    "result": CHESS,
    "results in a table": CHESS
    | {"head": "SCORES = {'1-0': 1, '0-1': -1, '1/2-1/2': 0}", "end": "SCORES[state.result()]"},
    "outcome": CHESS | BY_WINNER | {"over": "state.outcome()", "end": "state.outcome().winner"},
    "checkmate": CHESS
    | {"over": "state.is_checkmate() or state.is_stalemate()"}
    | {"end": "(-1 if state.turn else 1) if state.is_checkmate() else 0"},
    "counts letters": CHESS | evaluation("return sum(map(str.isupper, str(board)))"),
    "counts pawns": CHESS | evaluation(f"return {PAWNS}"),
    "counts for the mover": CHESS
    | evaluation(f"return ({PAWNS}) * (1 if board.turn else -1)")
    | {"end": "evaluate(state) * (1 if state.turn else -1)"},
    "A and B": FREE | {"head": nim("'A'", "'B'"), "reward": "-end if who == 'B' else end"},
    "O is MAX": FREE | {"head": nim("'O'", "'X'"), "reward": "end if who == 'O' else -end"},
    "a payoff by whose turn it is": FREE
    | {"head": FREE["head"].replace("winner(s) == 'X'", "player(s) == 'O'")}
    | {"reward": "end if who == 'X' else -end"},
    "1 and 2": FREE | {"head": nim(1, 2), "reward": "end if who == 1 else -end"},
    "an enum": FREE
    | {
        "head": nim("Side.RED", "Side.BLUE", more=ENUM),
        "reward": "end if who is Side.RED else -end",
    },
    "pays ten": FREE
    | {"head": nim(1, -1, (10, -10)), "reward": "{10: 1, 0: 0.5, -10: 0}[end * who]"},
    "a full board": WINNER | {"over": "winner(state) or is_full(state)"},
    "a draw by name": WINNER
    | {"over": "winner(state)", "reward": "0.5 if end == 'tie' else end == who"},
    "a draw as 0": WINNER | {"head": nim(1, 2), "reward": "0.5 if end == 0 else end == who"},
    "unfinished as 0": WINNER
    | {"head": nim(1, 2, more="DRAW = 3"), "over": "winner(state) != 0"}
    | {"reward": "0.5 if end == DRAW else end == who"},
    "the last mover wins": WINNER | {"end": "winner(state) and 'XO'[player(state) == 'X']"},
    "an object that changes": OBJECT,
    "an object that does not": OBJECT
    | {"play": "state = state.make_move(move)", "end": "state.get_winner()"},
    "an object with signs": OBJECT | {"end": "state.game_result()", "reward": "end * who"},
}


def diagnosed(parts, old="", new=""):
    return diagnose(loaded(SEARCH.format(**parts).replace(old, new)), like=mcts)


@pytest.mark.parametrize("name", GAMES)
def test_a_right_search_passes(name):
    found = diagnosed(GAMES[name])
    assert found.ok and not found.remarks, found


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_search_that_counts_on_help_is_named(name):
    assert diagnosed(GAMES[name], "node.parent.mover", "root.mover").mistake == ONE_PLAYER


@pytest.mark.parametrize("name", ["result", "A and B"])
def test_the_players_are_not_swapped_to_suit_a_slip(name):
    assert not diagnosed(GAMES[name], "node.wins +=", "node.wins -=").ok


def test_a_slip_on_a_position_is_not_forgiven_as_another_kind_of_game():
    assert diagnosed(POSITION, "[], list(", "[], (").finding == "raises"


@pytest.mark.parametrize(
    "parts",
    [
        CHESS | {"end": "len(state.piece_map())"},
        CHESS | {"end": "str(state).count('Q')"},
        FREE | {"end": "state[0]"},
    ],
)
def test_a_search_that_needs_more_of_the_game_gets_an_adapter(parts):
    assert diagnosed(parts).finding == "cannot-call"


def test_the_budget_of_a_bound_method_is_set():
    source = source_of("agent", ("Searcher()", "Searcher().choose"))
    found = diagnose(loaded(source), like=mcts)
    assert found.ok and not found.remarks


def test_a_budget_under_any_name_is_set_if_a_loop_counts_to_it():
    source = SEARCH.format(**POSITION).replace("iterations)", "self.effort)", 2)
    source = source.replace("def search(state, self.effort)", "def choose(self, state)")
    source += "search = type('Agent', (), {'effort': 18, 'choose': choose})()"
    found = diagnose(loaded(source), like=mcts)
    assert found.ok and not found.remarks


def test_a_limit_on_playouts_is_not_taken_for_the_budget():
    edits = ("iterations=1000", ""), ("range(iterations)", "range(min(MAX_ROLLOUT * 99, 30))")
    found = diagnose(loaded(source_of("nodes", *edits) + "MAX_ROLLOUT = 200"), like=mcts)
    assert found.ok and "about 30 playouts" in found.remarks[0]


def test_a_fixed_budget_is_counted_in_playouts_and_not_in_reads():
    edits = ("iterations=1000", ""), ("range(iterations)", "range(50)")
    often = "end.utility())", "max(end.utility() for _ in range(40)))"
    found = diagnose(loaded(source_of("nodes", *edits, often)), like=mcts)
    assert found.ok and "budget is fixed" in found.remarks[0]
