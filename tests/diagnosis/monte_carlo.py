"""Monte Carlo searches in several designs, each with parts that can vary and still be right."""

from random import Random

from tests.diagnosis.written import run_cell

IMPORTS = """
import math, random, time
import numpy as np
from math import inf, log, sqrt
from random import Random, choice
from gamesearch import MAX, MIN
"""
DESIGNS = {
    # Each node keeps the wins of the player who moved into it.
    "nodes": """
class Node:
    {slots}
    def __init__(self, position, parent=None, move=None):
        self.position, self.parent, self.move = position, parent, move
        self.children, self.untried = [], list(position.moves())
        self.visits, self.wins = 0, 0

def score(child):
    return child.wins / child.visits + {c} * math.sqrt(math.log(child.parent.visits) / child.visits)

def backpropagate(node, result):
    while node is not None:
        node.visits += 1
        if node.parent is not None:
            mine = result if node.parent.position.turn is MAX else -result
            node.wins += {reward}
        node = node.parent

def search(position, {budget}):
    root = Node(position)
    {loop}
        node = root
        while not node.untried and node.children:
            node = max(node.children, key=score)
        if node.untried:
            move = node.untried.pop({order})
            node.children.append(Node(node.position.play(move), node, move))
            node = node.children[-1]
        end = node.position
        while not end.is_terminal():
            end = end.play({pick}(end.moves()))
        backpropagate(node, end.utility())
    best = max(root.children, key=lambda child: {final})
    return {result}
""",
    # All children at once, totals for MAX, and the sign in selection.
    "signed": """
class Node:
    def __init__(self, position, move=None):
        self.position, self.move, self.children = position, move, []
        self.visits = self.total = 0

def rate(parent, child):
    mean = child.total / child.visits
    mine = mean if parent.position.turn is MAX else -mean
    return {scale}

def ucb(parent, child):
    if child.visits == 0:
        return inf
    return rate(parent, child) + {c} * sqrt(log(parent.visits) / child.visits)

def rollout(position):
    if position.is_terminal():
        return position.utility()
    return rollout(position.play({pick}(position.moves())))

def search(start, {budget}):
    root = Node(start)
    {loop}
        path = [root]
        while path[-1].children:
            path.append(max(path[-1].children, key=lambda child: ucb(path[-1], child)))
        leaf = path[-1]
        if leaf.visits or leaf is root:
            leaf.children = [Node(leaf.position.play(m), m) for m in leaf.position.moves()]
            path += leaf.children[:1]
        payoff = rollout(path[-1].position)
        for node in path:
            node.visits += 1
            node.total += payoff
    best = max(root.children, key=lambda child: child.visits)
    return {result}
""",
    # No nodes: tables by position, and a recursion that changes sign at every level.
    "tables": """
def visit(position, visits, totals):
    if position.is_terminal() or position not in visits:
        end = position
        while end.moves():
            end = end.play({pick}(end.moves()))
        value = end.utility() * (1 if position.turn is MAX else -1)
        visits.setdefault(position, dict.fromkeys(position.moves(), 0))
        totals.setdefault(position, dict.fromkeys(position.moves(), 0))
        return value
    n, w = visits[position], totals[position]
    def ucb(m):
        return w[m] / n[m] + {c} * sqrt(log(sum(n.values())) / n[m]) if n[m] else inf
    move = max(n, key=ucb)
    value = -visit(position.play(move), visits, totals)
    n[move] += 1
    w[move] += value
    return value

def search(position, {budget}):
    visits, totals = {{}}, {{}}
    {loop}
        visit(position, visits, totals)
    return max(visits[position], key=visits[position].get)
""",
    # A game beside the state, and a reward that is turned round at each step up.
    "textbook": """
class Node:
    def __init__(self, state, parent=None):
        self.state, self.parent, self.children, self.U, self.N = state, parent, {{}}, 0, 0

def ucb(n):
    return inf if n.N == 0 else n.U / n.N + {c} * sqrt(log(n.parent.N) / n.N)

def search(state, game, {budget}):
    def select(n):
        return select(max(n.children, key=ucb)) if n.children else n

    def expand(n):
        if not game.is_terminal(n.state):
            n.children = {{Node(game.result(n.state, a), n): a for a in game.actions(n.state)}}
        return select(n)

    def simulate(state):
        player = game.to_move(state)
        while not game.is_terminal(state):
            state = game.result(state, {pick}(list(game.actions(state))))
        return (1 - game.utility(state, player)) / 2

    def back_up(n, reward):
        while n:
            n.N += 1
            n.U += reward
            reward = 1 - reward
            n = n.parent

    root = Node(state)
    {loop}
        child = expand(select(root))
        back_up(child, simulate(child.state))
    return root.children[max(root.children, key=lambda n: n.N)]
""",
    # An agent, with its budget and its generator as attributes.
    "agent": """
class Searcher:
    def __init__(self, rollouts=30, weight={c}):
        self.rollouts, self.weight, self.stats = rollouts, weight, {{}}

    def choose(self, position):
        self.stats = {{}}
        for _ in range(self.rollouts):
            self.iterate(position)
        return max(position.moves(), key=lambda m: self.stats.get((m,), (0, 0))[0])

    def iterate(self, position):
        path, movers = (), []
        while not position.is_terminal() and (not path or path in self.stats):
            movers.append(position.turn)
            path += (max(position.moves(), key=lambda m: self.bound(path, m)),)
            position = position.play(path[-1])
        while not position.is_terminal():
            position = position.play({pick}(position.moves()))
        result = position.utility()
        for depth, mover in enumerate([MAX, *movers]):
            n, w = self.stats.get(path[:depth], (0, 0))
            mine = result if mover is MAX else -result
            self.stats[path[:depth]] = n + 1, w + {reward}

    def bound(self, path, move):
        if (*path, move) not in self.stats:
            return inf
        n, w = self.stats[(*path, move)]
        return w / n + self.weight * sqrt(log(self.stats[path][0]) / n)

search = Searcher()
""",
}
_CLOCKED = "stop = time.time() + {0}\n    while time.time() < stop:"
PARTS = {
    "c": ["1.4", "0.1", "0.25", "0.5", "0.7", "1", "2", "2.8", "5"],
    "reward": [
        "(mine + 1) / 2",
        "mine",
        "{1: 1, 0: 0.5, -1: 0}[mine]",
        "{1: 3, 0: 1, -1: 0}[mine]",
    ],
    "scale": ["(mine + 1) / 2", "mine"],
    "order": ["", "0", "random.randrange(len(node.untried))"],
    "pick": [
        *("random.choice", "choice", "Random().choice", "__import__('random').choice"),
        "(lambda moves: moves[np.random.randint(len(moves))])",
    ],
    "final": ["child.visits", "child.wins / child.visits", "(child.visits, child.wins)"],
    "result": ["best.move", "best", "best.position", "best.visits, best.move"],
    "slots": ["", "__slots__ = 'position parent move children untried visits wins'.split()"],
    "budget": [
        ("iterations=1000", "for _ in range(iterations):"),
        ("n", "for _ in range(n):"),
        ("effort", "for _ in range(effort):"),
        (
            "num_simulations=50, seed=None",
            "random.seed(seed)\n    for _ in range(num_simulations):",
        ),
        ("*, tries=200", "while (tries := tries - 1) >= 0 and 0 <= tries:"),
        ("seconds=2", _CLOCKED.format("seconds")),
        ("time_limit_ms=100", _CLOCKED.format("time_limit_ms / 1000")),
        ("", "for _ in range(N_PLAYOUTS):"),
        ("", "for _ in range(300):"),
    ],
}


def source_of(design, *edits, random=None):
    """With the first of each part, or with one picked by `random`."""
    parts = {name: random.choice(each) if random else each[0] for name, each in PARTS.items()}
    parts["budget"], parts["loop"] = parts["budget"]
    source = f"{IMPORTS}N_PLAYOUTS = 25\n{DESIGNS[design].format(**parts)}"
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new, 1)
    return source


def right_searches(count, seed):
    random, designs = Random(seed), list(DESIGNS)
    return [source_of(designs[n % len(designs)], random=random) for n in range(count)]


def loaded(source):
    return run_cell(source)["search"]


ONE_PLAYER = "wins-for-one-player"
_MINE = "result if node.parent.position.turn is MAX else -result"
# The design, a slip, and the name that it gets, if any.
WRONG = [
    ("nodes", _MINE, "result", ONE_PLAYER),
    ("nodes", "node.wins += (mine + 1) / 2", "node.wins += result > 0", ONE_PLAYER),
    ("nodes", "node.parent.position.turn is", "node.position.turn is", "wins-for-the-wrong-player"),
    ("nodes", "(mine + 1) / 2", "mine > 0", "draw-as-loss"),
    ("nodes", "(mine + 1) / 2", "mine >= 0", "draw-as-win"),
    ("nodes", "+ 1.4 *", "+ 0 *", "no-exploration"),
    ("nodes", "+ 1.4 *", "- 1.4 *", None),
    ("nodes", "max(node.children, key=score)", "min(node.children, key=score)", None),
    ("nodes", "best = max(", "best = min(", "final-choice"),
    ("nodes", "while node is not None", "while node.parent is not None", None),
    ("nodes", "node.wins += ", "node.wins = ", None),
    ("nodes", "while not end.is", "if not end.is", None),
    ("nodes", "random.choice(end.moves())", "end.moves()[0]", None),
    ("nodes", "while not node.untried and", "if not node.untried and", "replies-at-random"),
    ("nodes", "return best.move", "return best.visits", None),
    ("nodes", "        node = node.parent\n", "", None),
    ("signed", "mean if parent.position.turn is MAX else -mean", "mean", ONE_PLAYER),
    (
        "signed",
        "parent.position.turn is MAX",
        "parent.position.turn is MIN",
        "wins-for-the-wrong-player",
    ),
    ("signed", "if leaf.visits or leaf is root", "if leaf is root", "replies-at-random"),
    ("signed", "        return inf", "        return 0", None),
    ("tables", "value = -visit(", "value = visit(", None),
    ("tables", " * (1 if position.turn is MAX else -1)", "", None),
    ("tables", "1 if position.turn is", "1 if end.turn is", None),
    ("textbook", "            reward = 1 - reward\n", "", None),
    ("textbook", "(1 - game.utility", "(1 + game.utility", "wins-for-the-wrong-player"),
    # Each of these looks like a known mistake on the first tree that shows it.
    ("nodes", "child.wins / child.visits +", "child.wins +", None),
    ("nodes", "child.wins / child.visits +", "child.wins // child.visits +", None),
    ("nodes", "node, move))", "root, move))", None),
    ("tables", "    n[move] += 1", "    n[move] += 1 - (n[move] and value > 0)", None),
    ("textbook", "utility(state, player)", "utility(state, game.to_move(state))", None),
    ("agent", "result if mover is MAX else -result", "result", ONE_PLAYER),
]
