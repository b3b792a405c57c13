"""The trees on which programs are tested, and how one that fails is made smaller."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise, permutations

from gamesearch.mistakes.catalogue import CATALOGUE
from gamesearch.position import CHANCE, MAX, MIN, Turn
from gamesearch.tracing.records import Path
from gamesearch.tracing.shapes.stand_in import leftmost_leaf as leftmost_leaf
from gamesearch.trees.draft import Draft
from gamesearch.trees.sampling import Dice, Plan, deal, leaves_of, random_shape
from gamesearch.trees.tree import Tree

DEEPEST = 14
_RANGES = (range(-9, 10), range(4), range(-20, 0), range(-2, 3), range(1, 30))
_MOST_SHRINKING = 250


class Estimated(Tree):
    """For a search that stops at a depth with no evaluation: `utility` then gives an estimate."""

    __slots__ = ()

    def utility(self) -> float:
        return super().utility() if self.is_terminal() else leftmost_leaf(self)


@dataclass(frozen=True)
class Probe:
    """A tree, and perhaps a depth to search it to."""

    tree: Tree
    depth: int | None = None
    after: Tree | None = None
    """A tree that the same copy of the program searches first."""
    is_extreme: bool = False
    """Whether it is there to find a limit: to the payoffs, the width or the height."""

    @cached_property
    def at(self) -> dict[Path, Tree]:
        found: list[tuple[Path, Tree]] = [((), self.tree)]
        for path, node in found:
            found += [((*path, move), node.play(move)) for move in node.moves()]
        return dict(found)

    @cached_property
    def leaves(self) -> dict[Path, float]:
        return {path: node.utility() for path, node in self.at.items() if node.is_terminal()}

    @cached_property
    def height(self) -> int:
        return max(map(len, self.leaves))

    @cached_property
    def is_level(self) -> bool:
        return min(map(len, self.leaves)) == self.height

    @cached_property
    def has_chance(self) -> bool:
        return any(node.turn is CHANCE for node in self.at.values())

    @cached_property
    def alternates(self) -> bool:
        """Whether the players take turns, whatever chance does between them."""
        for path in self.leaves:
            turns = [self.at[path[:length]].turn for length in range(len(path))]
            players = [turn for turn in turns if turn is not CHANCE]
            if any(a is b for line in (turns, players) for a, b in pairwise(line)):
                return False
        return True

    @cached_property
    def ends_alike(self) -> bool:
        """Whether every game is as long, and has the same winner."""
        return self.is_level and (min(self.leaves.values()) > 0 or max(self.leaves.values()) < 0)

    @cached_property
    def has_tie(self) -> bool:
        return len(set(self.leaves.values())) < len(self.leaves)

    @cached_property
    def has_transposition(self) -> bool:
        """If so, a right program with a cache may read other leaves."""
        inner = [node for node in self.at.values() if not node.is_terminal()]
        return len(set(inner)) < len(inner)

    @cached_property
    def estimated(self) -> Tree:
        return Estimated._from_draft(self.tree._to_draft())

    def leftmost(self, path: Path) -> Path:
        moves = self.at[path].moves()
        return self.leftmost((*path, moves[0])) if moves else path

    def follows(self, turns: Sequence[Turn]) -> bool:
        """Whether the turns go round in this order."""
        inner = ((path, node) for path, node in self.at.items() if not node.is_terminal())
        return all(node.turn is turns[len(path) % len(turns)] for path, node in inner)

    def with_leaves(self, value: Callable[[Path, float], float]) -> Probe:
        def fill(node: Draft, path: Path) -> Draft:
            for move, child in zip(node.moves(), node.children, strict=True):
                fill(child, (*path, move))
            node.value = node.value if node.children else value(path, node.value)
            return node

        return replace(self, tree=Tree._from_draft(fill(self.tree._to_draft(), ())))

    def paying(self, payoffs: Sequence[float]) -> Probe:
        """With its leaves in the same order, but spread over these."""
        values = sorted(set(self.leaves.values()))
        last, steps = len(payoffs) - 1, max(1, len(values) - 1)
        start = len(self.at) % 2 * (len(values) == 1)
        new = {old: payoffs[round((start + n) * last / steps)] for n, old in enumerate(values)}
        return replace(self.with_leaves(lambda _, old: new[old]), after=None)


def chain(height: int, end: float | list[int], root: Turn = MAX) -> Tree:
    """One line of play, with no choice before its end: a payoff, or a node of several."""
    return Tree([chain(height - 1, end, root.opponent)] if height else end, root)


@cache
def probes(chance: bool, turns: tuple[Turn, ...] = (), fresh: bool = False) -> list[Probe]:
    """The same trees every time, with small, ordinary ones first.

    With `turns`, those go round on every tree. A `fresh` list is short and random, to confirm a
    repair on trees that did not guide it.
    """
    dice = Dice("fresh" if fresh else "probes")
    plans = [Plan(depth, (2, 3), ragged) for depth in (1, 2, 3) for ragged in (0, 0.3)] * 4
    plans += [Plan(4, (2,)), Plan(4, (2, 3), 0.3), Plan(5, (1, 2, 2), 0.15)] * 9
    plans += [Plan(depth, (2, 2, 3), 0.2, MIN) for depth in (1, 2, 3, 4, 4)] * 4
    plans += [Plan(depth, (2, 3), 0, MIN) for depth in (1, 2, 2, 3)] * 2
    plans += [Plan(3, (2, 3), 0.2, root, extra_turns=0.4) for root in (MAX, MIN)] * 5
    if chance:
        plans += [Plan(d, (2, 3), 0.2, r, True) for d in (2, 3, 4) for r in (MAX, MIN, CHANCE)] * 3
    trees = [
        Tree._from_draft(deal(random_shape(plan, dice), _RANGES[n % len(_RANGES)], dice, False))
        for n, plan in enumerate(plans)
    ]
    if fresh:
        found = [Probe(tree) for tree in trees[::2]]
    else:
        written = [mistake.witness for mistake in CATALOGUE if mistake.witness] + _WRITTEN
        trees += map(Tree.parse, written + _WITH_CHANCE * chance)
        found = [Probe(tree) for tree in (*trees, *_transposing(dice), *_binary())]
        found += [Probe(tree, is_extreme=True) for tree in _extremes(dice)]
        found += _with_depths(trees, dice)
        high, low = Tree([[7, 9], [8, 6]]), Tree([[-3, 1], [-8, 2], [-5, -4]])
        found += [Probe(low, after=high), Probe(high, after=low)]
    if turns:
        starting = [probe for probe in found if probe.tree.turn is MAX][:: len(turns) - 1]
        starting += _at_the_limit(len(turns))
        found = [replace(probe, tree=in_rounds(probe.tree, turns)) for probe in starting]
    return sorted(dict.fromkeys(found), key=strangeness)


_WRITTEN = [
    *("[3, [2, 8, 5]]", "[[4, [6, 1, 7]], 2]", "[3, [2, 9]]", "[[1, 2]]", "[0, -1]", "[0, 0]"),
    *("min(0, 1)", "min(3, max(3, 9))", "min(3, max(4, 1))", "[[0, 1], -1]", "[[[0, -1]], -2]"),
    *("[[2.5, 4], [2.25, 3]]", "[0.25, 0.5]", "[[0.5, 0.25], [0.75, 0.375]]", "min(0.5, 0.25)"),
    *("[[3, [[9, [5, 7]]]]]", "[3, [[-9, [1, -2]]]]"),
    *("7", "min(7)", "[[[2]], [[5]]]"),
    *("max(a: min(3, 5), b: min(x: 4, y: 6))", "min(1, min(2, 0))", "max(3, max(min(2, 9), 4))"),
]
_MEETING_A_BOUND = [
    *([[0, [0, 0, 1]], [[0, 0, 1]]], [[[3, [[[2, -1]]]], -5], [[[2, -1]]]]),
    *([[-1, [[3, -1], [3, 3]]], [[[3, -1], [3, 3]]]], [[0, [-1, 1, -3]], [[-1, 1, -3]]]),
    *([[-3, [[-2, -3], [4, -2]]], [[[-2, -3], [4, -2]]]], [[-3, [3, -1]], [3, [3, -1]]]),
    *([[-3, [[-2, -3], [4, -2]]], [-2, [[-2, -3], [4, -2]]]], [-3, [-4, 1], [-4, 1]]),
    *([-4, [[-4, -4]], [[-4, -4]]], [1, [[-4, -4]], [[-4, -4], 2]], [[-2, [-3, -1]], [[-3, -1]]]),
]
_WITH_CHANCE = [
    *(
        "max(2, chance(0.9: 0, 0.1: 10))",
        "max(3, chance(4, 4))",
        "min(2, chance(0.25: 1, 0.75: 2))",
    ),
    *("chance(0.5: chance(0.25: 0, 0.75: 8), 0.5: 1)", "max(chance(0.999: 1, 0.001: 900), 1.5)"),
    *("max(chance(20), chance(18, 19, 20, 27))", "max(chance(22), chance(18, 19, 20, 27))"),
]


def _extremes(dice: Dice) -> Iterator[Tree]:
    yield from (Tree([0.5, [0.5001, 0.50005]]), Tree([[0.5, [0.4999, 0.49995]]]))
    for root, sign in ((MAX, 1), (MIN, -1)):
        for size in (2000, 200_000, 500_000_000):
            large = sign * size
            for lists in ([-large], [[large]], [-2 * large, -large], [[large], [2 * large]]):
                yield Tree(lists, root)
            yield Tree([[[-large], [-2 * large]], [[large, 2 * large]]], root)
            yield Tree([large, 2 * large], root)
            yield Tree([[-large, -2 * large], -1.5 * large], root)
        for width in (4, 12, 40):
            rising = [sign * number for number in range(1, width + 1)]
            yield Tree(rising, root)
            yield Tree([[*rising[::-1], -sign], 0], root)
            yield Tree([[rising], sign * (width - 0.5)], root)
        # The best move looks the worst, to a search that orders its moves and drops some.
        yield Tree([*([sign * (10 + n), 0] for n in range(11)), [2 * sign, sign]], root)
        for height in (7, DEEPEST):
            yield Tree([chain(height - 1, 5 * sign, root.opponent), sign], root)
            yield Tree([chain(height - 1, -5 * sign, root.opponent), -sign], root)
        for plan in (Plan(6, (2,), 0.1, root), Plan(8, (1, 1, 2), 0, root), Plan(3, (4,), 0, root)):
            yield Tree._from_draft(deal(random_shape(plan, dice), range(-40, 40), dice, True))


def _binary() -> Iterator[Tree]:
    """For code that keeps its leaves in one array, and can hold no other trees."""
    dice = Dice("binary")
    for root in (MAX, MAX, MIN) * 2:
        plan = Plan(3, (2,), 0, root)
        yield Tree._from_draft(deal(random_shape(plan, dice), range(-9, 10), dice, True))


def _transposing(dice: Dice) -> Iterator[Tree]:
    """Trees in which a position comes up again under another window, as a cache must allow for."""
    for number in range(24):
        pool: list[object] = [dice.below(9) - 4 for _ in range(6)]
        for _ in range(3 + number % 2):
            pool = [[dice.pick(pool) for _ in range(2 + dice.happens(0.3))] for _ in range(3)]
        yield Tree(pool[0], MIN if number % 4 == 3 else MAX)
    for sign, root in ((1, MAX), (-1, MIN)):
        for first, second, third in permutations((0, 2 * sign, 3 * sign)):
            shared = [second, third]
            yield Tree([[[first, shared], sign], shared], root)
            yield Tree([[[[[first, shared]], sign]], [[shared]]], root)
            yield Tree([[first, shared], [shared, sign]], root)
            yield Tree([[[[first, shared]], [shared, sign]]], root)
            yield Tree([[first, shared, -sign], [shared]], root)
        # A bound is stored, and met again where the opposite one, or a value, would be used.
        for lists in _MEETING_A_BOUND:
            yield Probe(Tree(lists, root)).with_leaves(lambda _, old, by=sign: by * old).tree  # type: ignore[misc]


def _with_depths(trees: list[Tree], dice: Dice) -> list[Probe]:
    plans = [Plan(3, (2,)), Plan(4, (2,)), Plan(4, (2,), 0, MIN), Plan(6, (1, 2)), Plan(7, (1, 2))]
    level = [deal(random_shape(plan, dice), range(-40, 40), dice, True) for plan in plans * 2]
    chosen = [*map(Tree._from_draft, level), *trees[20:50:3]]
    chosen += [tree for tree in trees if Probe(tree).has_chance][::3]
    found = [Probe(tree, depth) for tree in chosen for depth in (1, 2, 3)]
    found = [probe for probe in found if not probe.has_transposition]
    # A position is estimated at the limit, and then met nearer the root.
    found += [
        Probe(Tree([[[[6, 1]], 0], [6, 1], 2]), 3),
        Probe(Tree([[[[1, 6]], 9], [1, 6], 2], MIN), 3),
    ]
    return [*found, Probe(Tree([[1, 0], [2, 3]]), 0)]


def _at_the_limit(agents: int) -> Iterator[Probe]:
    """The first move seems the best only to a search that stops too early, or too late."""
    for depth in (1, 2, 3):
        for level, fork in (depth * agents - 1, [9, 0]), (depth * agents, [0, 9]):
            yield Probe(Tree([chain(level - 1, fork, MIN), 5]), depth)


def in_rounds(tree: Tree, turns: Sequence[Turn]) -> Tree:
    def assign(node: Draft, level: int) -> Draft:
        node.turn = turns[level % len(turns)] if node.children else None
        node.probability = None
        node.children = [assign(child, level + 1) for child in node.children]
        return node

    return Tree._from_draft(assign(tree._to_draft(), 0))


def shrink(probe: Probe, fails: Callable[[Probe], bool]) -> Probe:
    """A smaller probe that still fails, and from which little or nothing more can be taken."""
    tries = iter(range(_MOST_SHRINKING))
    while len(probe.at) > 4:
        allowed = (each for each, _ in zip(_simpler(probe), tries, strict=False))
        if not (smaller := next(filter(fails, allowed), None)):
            break
        probe = smaller
    return probe


def strangeness(probe: Probe) -> tuple[int, ...]:
    tree = probe.tree
    odd = bool(probe.after), not probe.alternates, probe.depth is not None, probe.is_extreme
    return *odd, tree.turn is MIN, tree.is_terminal(), len(probe.at)


def _simpler(probe: Probe) -> Iterator[Probe]:
    for draft in _smaller_drafts(probe.tree._to_draft()):
        candidate = replace(probe, tree=Tree._from_draft(draft))
        forks = len(draft.children) >= min(2, len(probe.tree.moves())) > 0
        if forks and (candidate.alternates or not probe.alternates):
            yield candidate


def _smaller_drafts(node: Draft) -> Iterator[Draft]:
    """Each way to take one thing away, the boldest first."""
    for child in node.children:
        yield from (below for below in (child, *child.children) if below.children)
    for place in range(len(node.children)) if len(node.children) > 1 else ():
        yield _with_children(node, node.children[:place] + node.children[place + 1 :])
    for place, child in enumerate(node.children):
        values = dict.fromkeys(leaf.value for leaf in leaves_of(child)) if child.children else ()
        for other in (*map(Draft, values), *_smaller_drafts(child)):
            other = copy.copy(other)
            other.probability = child.probability
            yield _with_children(node, [*node.children[:place], other, *node.children[place + 1 :]])


def _with_children(node: Draft, children: list[Draft]) -> Draft:
    """The node with these children, unnamed, and with probabilities that sum to 1 again."""
    children = [copy.copy(child) for child in children]
    for child in children:
        child.move = None
    if len({child.probability for child in node.children}) == 1:
        for child in children:  # Equal chances stay equal.
            child.probability = None
    elif node.turn is CHANCE:
        others = sum(child.probability or 0 for child in children[:-1])
        children[-1].probability = round(1 - others, 9)
    return Draft(children=children, turn=node.turn)
