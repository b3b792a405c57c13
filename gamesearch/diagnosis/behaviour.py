"""What a program is seen to do on one tree, and what a right one does there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from functools import cached_property, lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from gamesearch.diagnosis.trial_trees import Probe, leftmost_leaf
from gamesearch.position import CHANCE
from gamesearch.search.decision import Search
from gamesearch.tracing.observer import Call, Observer
from gamesearch.tracing.records import Path
from gamesearch.tracing.shapes.shape import NO_LIMIT, Shape
from gamesearch.trees.draft import Draft
from gamesearch.trees.tree import Tree

_NULL_WINDOW = r"nextafter|-(\w+) *- *\w+, *-\1\b|\b(a|alpha), *\2 *\+"
_WORK_AT_LEAST, _WORK_A_NODE = 1_500, 400


class Behaviour:
    """One run of a fresh copy of the program. Unless `watched`, it is run again for its calls."""

    def __init__(self, shape: Shape, probe: Probe, watched: bool = True) -> None:
        self.shape, self.probe, self._has_calls = shape, probe, watched
        is_limited = probe.depth is not None
        tree = probe.estimated if is_limited and not shape.has("evaluate") else probe.tree
        evaluate = leftmost_leaf if is_limited else None
        action = partial(shape.run, depth=probe.depth, evaluate=evaluate, kept=[])
        most, files = _WORK_AT_LEAST + _WORK_A_NODE * len(probe.at), shape.program.files
        lines = shape.program.may_loop
        files, deepest = files if watched else set(), 20 + 7 * probe.height
        if probe.after:
            Observer(probe.after, most).run(action, files, lines)
        self.watched = Observer(tree, most, deepest).run(action, files, lines)
        self.error, self.result = self.watched.error, self.watched.result
        self.value, self.move = shape.form.read(self.result, probe.tree)

    def read_as(self, shape: Shape) -> Behaviour:
        """The same run, with its result read in another form."""
        other = copy(self)
        other.shape = shape
        other.value, other.move = shape.form.read(self.result, self.probe.tree)
        return other

    @cached_property
    def reads(self) -> list[Path]:
        """Where it took a value, in order."""
        return [node.path for node in self.watched.reads]

    @property
    def searches_again(self) -> bool:
        return len(self.watched.every_read) > len(self.reads)

    def last_passes(self) -> Iterator[list[Path]]:
        """If it read something again: each run of reads at the end that could be its last pass."""
        if not self.searches_again:
            return
        last: list[Path] = []
        for node in reversed(self.watched.every_read):
            if node.path in last:
                return
            last = [node.path, *last]
            yield last

    @cached_property
    def calls(self) -> list[Call]:
        return (self if self._has_calls else Behaviour(self.shape, self.probe)).watched.calls

    @cached_property
    def searches(self) -> list[Path]:
        """Where a recursive function was called. A glance to order the moves is not among them."""
        recursive = self.shape.program.recursive
        calls = (call for call in self.calls if call.name in recursive)
        return [node.path for node in dict.fromkeys(call.node for call in calls)]

    @property
    def left_at(self) -> Path:
        """The moves that it made on a board and did not take back."""
        board = self.watched.cursor
        return board._watched_node.path if board else ()

    @cached_property
    def repeat(self) -> Call | None:
        """A call that does all over again what its caller has had done already."""
        if not self._has_calls and set(self.watched.reads.values()) == {1}:
            return None
        calls, recursive = self.calls, self.shape.program.recursive
        # Where each call goes first. A helper that takes a move goes somewhere new each time.
        goes_on = {
            call.caller: call.node
            for call in reversed(calls)
            if call.name in recursive and call.node is not calls[call.caller].node
        }
        for place in sorted(goes_on.keys() - {-1}, reverse=True):  # through a dispatcher, too
            above = calls[place].caller
            if above >= 0 and calls[above].node is calls[place].node:
                goes_on[above] = goes_on[place]
        earlier: dict[tuple[object, ...], Call] = {}
        for place, call in enumerate(calls):
            if call.name in recursive and place in goes_on:
                first = earlier.setdefault(
                    (call.name, call.node, call.caller, goes_on[place]), call
                )
                if first is not call and not self._has_a_reason(first, call):
                    return call
        return None

    def _has_a_reason(self, first: Call, again: Call) -> bool:
        """A deeper search, a wider one after a null window, or a new pass from the root has one."""
        changed = [(a, b) for a, b in zip(first.numbers, again.numbers, strict=False) if a != b]
        is_null = any(a == b or abs(a - b) <= 1 for a, b in combinations(first.numbers, 2))
        deepens = self.shape.has("depth") and any(0 <= a < b <= NO_LIMIT for a, b in changed)
        if is_null and has_null_windows(self.shape):
            return True  # Below a null window, the wider search is the same one again.
        if len(again.node.path) < 2:
            return bool(changed) or self.shape.deepens
        return bool(changed) and (is_null or deepens)


def has_null_windows(shape: Shape) -> bool:
    return bool(re.search(_NULL_WINDOW, shape.program.source))


class Reference(NamedTuple):
    """A right run."""

    value: float
    leaves: list[Path]


@lru_cache(4_000)
def reference(search: Search, tree: Tree) -> Reference:
    run = Observer(tree, 10**7).run(search)
    if run.error:
        raise run.error
    return Reference(run.result, [node.path for node in run.reads])


class DepthRule(NamedTuple):
    """What a depth of 1 means. Books differ."""

    moves: int = 1
    extra: int = 0
    counts_chance: bool = False
    stops_at_chance: bool = True


@lru_cache(2_000)
def cut_off(tree: Tree, depth: int, rule: DepthRule) -> Probe:
    """The tree as a search of that depth sees it."""

    def cut(node: Tree, draft: Draft, left: int) -> Draft:
        is_chance = node.turn is CHANCE
        if left <= 0 and (rule.stops_at_chance or not is_chance):
            draft.value, draft.children, draft.turn = leftmost_leaf(node), [], None
        for child, below in zip(node.children(), draft.children, strict=False):
            cut(child, below, left - (rule.counts_chance or not is_chance))
        return draft

    return Probe(Tree._from_draft(cut(tree, tree._to_draft(), depth * rule.moves + rule.extra)))


@lru_cache(2_000)
def in_order(tree: Tree, seen: tuple[Path, ...]) -> Tree:
    """The tree with each node's children in the order in which they were gone into."""
    rank: dict[Path, int] = {}
    for path in seen:
        for length in range(1, len(path) + 1):
            rank.setdefault(path[:length], len(rank))

    def is_unchanged(node: Tree, path: Path) -> bool:
        ranks = [rank.get((*path, move), len(rank)) for move in node.moves()]
        entered = (move for move in node.moves() if (*path, move) in rank)
        return ranks == sorted(ranks) and all(
            is_unchanged(node.play(m), (*path, m)) for m in entered
        )

    def arrange(node: Draft, path: Path) -> Draft:
        for move, child in zip(node.moves(), node.children, strict=True):
            child.move = move
            arrange(child, (*path, move))
        node.children.sort(key=lambda child: rank.get((*path, child.move), len(rank)))
        return node

    return tree if is_unchanged(tree, ()) else Tree._from_draft(arrange(tree._to_draft(), ()))
