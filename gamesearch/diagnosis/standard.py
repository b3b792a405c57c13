"""What may fairly be asked of a program of this shape, and whether a run gives it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from gamesearch._common.arguments import is_number
from gamesearch.diagnosis.behaviour import (
    Behaviour,
    DepthRule,
    cut_off,
    has_null_windows,
    in_order,
    reference,
)
from gamesearch.diagnosis.trial_trees import DEEPEST, Probe, chain, in_rounds, probes
from gamesearch.mistakes.mutants import laziest, library_twin
from gamesearch.position import CHANCE, MAX, MIN, Move, Turn
from gamesearch.search.alphabeta import alphabeta, alphabeta_strict
from gamesearch.search.decision import Search
from gamesearch.search.expectiminimax import expectiminimax
from gamesearch.tracing.observer import OutOfWork
from gamesearch.tracing.proven_bounds import same
from gamesearch.tracing.records import Path
from gamesearch.tracing.shapes.agent_state import AGENTS, agents_in
from gamesearch.tracing.shapes.answers import Form
from gamesearch.tracing.shapes.game_object import GAME
from gamesearch.tracing.shapes.plain_position import POSITION
from gamesearch.tracing.shapes.shape import Shape
from gamesearch.tracing.shapes.vocabulary import meaning
from gamesearch.trees.tree import Tree

Watch = Callable[[Shape, Probe, bool], Behaviour]
"""Makes a run. Its last argument says that the calls need not be noted."""
FINDINGS = {
    "cannot-call": "a function that could not be called",
    "endless": "a search that does not finish",
    "raises": "an error in the search",
    "board-left-changed": "a move that is made and not taken back",
    "wrong-value": "a wrong value",
    "wrong-move": "a move that is not a best one",
    "wrong-depth": "stopping at the wrong depth",
    "wrong-bonus": "a bonus for quick wins that misranks the results",
    "searches-twice": "searching a child twice",
    "reads-too-much": "a missing cut",
    "reads-too-little": "a cut that the rule does not allow",
}
"""The key of each kind of fault, and its title. The further down, the nearer to right."""
WRONG_ANSWERS = ("wrong-value", "wrong-move", "raises")
WIN, _TREES_TO_EARN_TRUST = 500, 60
_EXTRA_TURNS = ("max(1, max(0, 5))", "max(min(min(2, 6), 4), 1)")


@dataclass(frozen=True)
class Terms:
    """What was asked for."""

    like: Search = alphabeta
    alternating: bool = False
    same_ties: bool = False
    """Whether the tie rule must be that of `like`."""
    any_turns: bool = False
    """Whether a function of a Position must ask it whose turn it is, everywhere."""
    extra_turns: bool = False
    """Whether it must allow for them whatever its shape."""
    with_move: bool = True
    """Whether a move that comes with the value is checked."""
    returns: Literal["anything", "a value", "MAX's value", "the mover's value"] = "anything"
    payoffs: tuple[float, ...] = ()

    @cached_property
    def base(self) -> Search:
        return library_twin(self.like)

    @property
    def prunes(self) -> bool:
        return self.base in (alphabeta, alphabeta_strict)


class Standard:
    """Judges one program. `watch` makes its runs, and so decides what limits they have."""

    def __init__(
        self,
        shape: Shape,
        terms: Terms,
        watch: Watch,
        with_bonus: bool = False,
    ) -> None:
        form = shape.form
        if terms.returns != "anything" and form.value_at is None:
            form = Form()
        if terms.returns in ("MAX's value", "the mover's value"):
            form = replace(form, for_mover=terms.returns != "MAX's value")
        if not terms.with_move and form.value_at is not None:
            form = replace(form, move_at=None)
        self.is_literal = (
            terms.any_turns and shape.convention is POSITION and not shape.has("mover")
        )
        starts = (MAX, MIN) if self.is_literal else shape.starts
        self.shape, self.terms = replace(shape, form=form, starts=starts), terms
        self.with_bonus, self._watch = with_bonus, watch
        self.seen: dict[Probe, Behaviour] = {}
        self.reorders = self._is_trusted = False

    def run(self, probe: Probe) -> Behaviour:
        if probe not in self.seen:
            self.seen[probe] = self._watch(self.shape, probe, self._is_trusted)
        return self.seen[probe]

    def applied_to(self, shape: Shape, watch: Watch) -> Standard:
        """The same demands, made of an edited program."""
        other = Standard(shape, self.terms, watch, self.with_bonus)
        kept = ["takes_extra_turns", "horizon", "evaluates_itself", "takes_depth", "depth_rule"]
        vars(other).update({name: getattr(self, name) for name in kept})
        return other

    # What its shape can express

    @cached_property
    def first(self) -> Turn:
        return self.shape.starts[0]

    @cached_property
    def takes_extra_turns(self) -> bool:
        shape = self.shape
        if self.terms.alternating or self.terms.extra_turns or self.is_literal:
            return not self.terms.alternating
        if shape.has("mover") or shape.averages:
            return False
        if shape.convention is POSITION and not shape.call:
            run = self.run(Probe(Tree([[[1, 4], [2, 3]], [[5, 6], 7]], self.first)))
            asked = [node for node in run.watched.asked_turn if node.parent]
            # Plain negamax asks only at a leaf, for the sign of its payoff.
            is_plain = shape.form.for_mover and all(node.position.is_terminal() for node in asked)
            return len(shape.starts) == 2 and bool(asked) and not is_plain
        # In other books the players always alternate, so here it is up to the program.
        runs = [self.run(Probe(Tree.parse(text))) for text in _EXTRA_TURNS]
        asks = any(node.parent and node.children for run in runs for node in run.watched.asked_turn)
        return asks and not any(self._wrong_answer(run, run.probe) for run in runs)

    @cached_property
    def horizon(self) -> int:
        """The depth at which a search that is given none stops and evaluates, of its own accord."""
        shape = self.shape
        run = self.run(Probe(self._in_rounds(chain(DEEPEST, 5, self.first))))
        deepest = max(
            [len(node.path) for node in run.watched.looked] + [*map(len, run.searches), 0]
        )
        # With no recursion, to take a node's stored value is to forget to search it.
        evaluates = run.reads and (shape.program.recursive or shape.has("evaluate"))
        evaluates = evaluates or any(meaning(name) == "estimate" for name in shape.program.helpers)
        is_meant = shape.call or (evaluates and not run.error and not shape.has("depth"))
        return deepest if is_meant and deepest >= 2 and not self.is_literal else DEEPEST

    @cached_property
    def _limited_run(self) -> Behaviour:
        return self.run(Probe(self._in_rounds(chain(9, 5, self.first)), 2))

    @cached_property
    def evaluates_itself(self) -> bool:
        """Whether what it makes of a position at its depth limit cannot be known."""
        return not self.shape.has("evaluate") and not any(
            len(p) < 9 for p in self._limited_run.reads
        )

    @cached_property
    def takes_depth(self) -> bool:
        shape = self.shape
        if not shape.has("depth") or shape.has("evaluate") or shape.convention.has_estimates:
            return shape.has("depth")
        run = self._limited_run
        return not run.error and (is_number(run.value) or shape.form.value_at is None)

    @cached_property
    def depth_rule(self) -> DepthRule:
        """Of the usual ways to count depth in this shape, the one that it keeps to best."""
        shape, rules = self.shape, [DepthRule()]
        if shape.convention is AGENTS:
            return DepthRule(2, counts_chance=True)
        if self.terms.base is expectiminimax:
            rules += [DepthRule(counts_chance=True), DepthRule(stops_at_chance=False)]
        if any("cutoff" in name.lower() for name in shape.roles) and not shape.has("cutoff"):
            rules.append(DepthRule(extra=1))  # The textbook's own test is `depth > d`.
        if any(role.players == (0, 1) for role in shape.roles.values()):
            rules.append(DepthRule(2, counts_chance=True))
        limited = [probe for probe in self.probes if probe.depth] if rules[1:] else []

        def misses(rule: DepthRule) -> tuple[int, int]:
            wanted = [(self.run(p).reads, self.visible(p, rule).leaves) for p in limited]
            elsewhere = sum(not leaves.keys() >= set(reads) for reads, leaves in wanted)
            faults = sum(bool(self._fault(probe, rule)) for probe in limited)
            return faults and elsewhere + 1, faults

        return min(rules, key=misses)

    def _in_rounds(self, tree: Tree) -> Tree:
        return in_rounds(tree, (MAX, CHANCE)) if self.shape.averages else tree

    @cached_property
    def _rounds(self) -> list[tuple[Turn, ...]]:
        """The orders in which turns may go round, for a shape that needs them to."""
        other = CHANCE if self.shape.averages else MIN
        if self.shape.convention is AGENTS:
            return [(MAX, other), (MAX, other, other)]
        return [(MAX, other)] if self.shape.averages else []

    def allows(self, probe: Probe) -> bool:
        shape, tree = self.shape, probe.tree
        if tree.is_terminal() or probe.depth == 0:
            # A function for the root alone is not asked about a game that is over.
            entry = shape.program.code
            is_recursive = entry and entry.co_name in shape.program.recursive
            if shape.form.value_at is None or not (is_recursive or self.is_literal):
                return False
        if probe.depth is not None and not self.takes_depth:
            return False
        if probe.depth is not None and shape.convention is GAME and tree.turn is not MAX:
            return False  # Its evaluation may be meant for either MAX or the player at the root.
        if probe.depth and probe.has_transposition and shape.convention is not POSITION:
            return False  # In their games, a position may well come up at only one depth.
        if shape.sees_only_mates and not (probe.is_level and (probe.depth or 0) <= probe.height):
            return False
        if probe.height > self.horizon or (self.with_bonus and probe.height > 8):
            return False
        if self.with_bonus and probe.has_chance and (probe.depth or not probe.ends_alike):
            return False  # Its bonus may fairly change which of two gambles is the better.
        if shape.convention.moves_are_places and tree._has_named_moves:
            return False
        if self._rounds:
            return any(len(t) == agents_in(tree) and probe.follows(t) for t in self._rounds)
        if probe.has_chance and shape.has("mover"):
            return tree.turn in shape.starts and probe.alternates
        starts = tree.turn in shape.starts or (tree.turn is CHANCE and len(shape.starts) == 2)
        return starts and (probe.alternates or self.takes_extra_turns)

    def chosen(self, fresh: bool = False) -> list[Probe]:
        chance = self.terms.base is expectiminimax
        lists = [
            _dealt(chance, turns, fresh, self.terms.payoffs, self.with_bonus)
            for turns in self._rounds or [()]
        ]
        return [probe for each in lists for probe in each if self.allows(probe)]

    @cached_property
    def probes(self) -> list[Probe]:
        return self._bonus_probes * self.with_bonus + self.chosen()

    # A bonus for a quick win

    @cached_property
    def _win(self) -> float:
        return max(self.terms.payoffs, default=WIN)

    @cached_property
    def _bonus_probes(self) -> list[Probe]:
        payoffs = self.terms.payoffs or (WIN, -WIN, 0, WIN + 200, -WIN - 200)
        trees = [
            chain(height, payoff, self.first) for height in (1, 2, 3) for payoff in payoffs[:9]
        ]
        return [probe for tree in trees if self.allows(probe := Probe(self._in_rounds(tree)))]

    def score(self, payoff: float, height: int, like: Probe | None = None) -> float | None:
        """What it makes of a game that pays this, and lasts that long."""
        first = like.tree.turn if like else self.first
        depth = like.depth if like else None
        tree = self._in_rounds(chain(height, payoff, first))
        value = self.run(Probe(tree, depth)).value
        return value if is_number(value) else None

    def seems_to_have_bonus(self) -> bool:
        for payoff in (self._win, -self._win):
            if self.shape.form.value_at is not None:
                soon, late = self.score(payoff, 1), self.score(payoff, 3)
                is_like = all(each and 1e-3 < each / payoff < 1e9 for each in (soon, late))
                # A starting value that hides the payoff, but only in a longer game, is no bonus.
                if is_like and soon != late:
                    larger = self.score(2 * payoff, 1), self.score(2 * payoff, 3)
                    return larger[0] == soon or larger[1] != late
                continue
            # A starting value that hides the later payoff would hide a much larger one too.
            is_win = (payoff > 0) == (self.first is MAX)
            if self._prefers_sooner(payoff, payoff) is is_win:
                return self._prefers_sooner(payoff, 1000 * payoff) is not is_win
        return False

    def _prefers_sooner(self, soon: float, late: float) -> bool | None:
        """Of two ends of the game; None if that depends on their order."""
        both = [soon, chain(2, late, self.first.opponent)]
        trees = [self._in_rounds(Tree(both[::way], self.first)) for way in (1, -1)]
        moves = tuple(self.run(Probe(tree)).move for tree in trees)
        return {(1, 2): True, (2, 1): False}.get(moves) if set(map(type, moves)) == {int} else None

    def _misranks(self, seen: Behaviour, probe: Probe) -> bool:
        """On one line of play: the result must come first, and only then the speed."""
        (payoff,), value = probe.leaves.values(), seen.value
        if _sign(value) != _sign(payoff):
            return True
        later = self.score(payoff, probe.height + 2, probe)
        better = min((p for p in self.terms.payoffs if p > payoff), default=None)
        better = better if self.terms.payoffs else payoff + 200
        more = None if better is None else self.score(better, probe.height, probe)
        return later is None or abs(later) > abs(value) or (more is not None and more <= value)

    # One run

    def fault(self, probe: Probe) -> str | None:
        """The key of what is wrong with the run on this tree, if anything is."""
        return self._fault(probe, self.depth_rule if probe.depth is not None else DepthRule())

    def holds(self, probe: Probe) -> bool:
        """A student's own `call` may turn down a tree that their game cannot be."""
        return not self.shape.call or self.run(probe).result is not NotImplemented

    def visible(self, probe: Probe, rule: DepthRule | None = None) -> Probe:
        """The tree as far as the search should see it."""
        if probe.depth is None:
            return probe
        rule = rule or self.depth_rule
        if self.shape.convention is AGENTS:
            rule = rule._replace(moves=agents_in(probe.tree))
        return cut_off(probe.tree, probe.depth, rule)

    def _fault(self, probe: Probe, rule: DepthRule) -> str | None:
        seen, visible = self.run(probe), self.visible(probe, rule)
        if seen.result is NotImplemented and self.shape.call:
            return None
        if seen.error:
            return "endless" if isinstance(seen.error, OutOfWork) else "raises"
        if seen.left_at:
            return "board-left-changed"
        if visible.height < probe.height and self.evaluates_itself:
            return "wrong-depth" if self._stops_elsewhere(seen, visible) else None
        if wrong := self._wrong_answer(seen, visible):
            return wrong
        if seen.repeat:
            return "searches-twice"
        is_comparable = visible.is_level or not self.with_bonus
        if self.terms.prunes and is_comparable and not probe.after and self.sees_cuts:
            return None if probe.has_transposition else self._wrong_cuts(seen, visible)
        return None

    def wanted(self, visible: Probe, probe: Probe) -> float | None:
        value = reference(self.terms.like, visible.tree).value
        if not self.with_bonus or not visible.is_level or probe.depth is not None:
            return value
        return self.score(value, probe.height, probe)

    def worth(self, visible: Probe, move: Move) -> float:
        return reference(self.terms.like, visible.tree.play(move)).value

    def _wrong_answer(self, seen: Behaviour, visible: Probe) -> str | None:
        form, tree, probe = self.shape.form, visible.tree, seen.probe
        right = reference(self.terms.like, tree).value
        # With a bonus, only the result is comparable between games of different lengths.
        agree = same if visible.is_level or not self.with_bonus else _same_sign
        if form.value_at is not None:
            if not is_number(seen.value):
                return "wrong-value"
            if self.with_bonus and len(probe.leaves) == 1 and probe.depth is None:
                return "wrong-bonus" if self._misranks(seen, probe) else None
            wanted = self.wanted(visible, probe)
            is_exact = not self.with_bonus or probe.depth is None
            if wanted is None or not (agree if is_exact else _same_sign)(seen.value, wanted):
                return "wrong-value"
        if form.move_at is None or tree.is_terminal() or tree.turn is CHANCE:
            return None
        is_legal = any(type(seen.move) is type(move) and seen.move == move for move in tree.moves())
        return None if is_legal and agree(self.worth(visible, seen.move), right) else "wrong-move"

    def _stops_elsewhere(self, seen: Behaviour, visible: Probe) -> bool:
        if not visible.is_level or visible.has_chance:
            return False
        looked = max((len(node.path) for node in seen.watched.looked), default=0)
        called = max(map(len, seen.searches), default=looked)
        return called != visible.height and not (called + 1 == visible.height <= looked)

    @cached_property
    def sees_cuts(self) -> bool:
        """Not if the student's own `call` reads every leaf, to build a tree of another kind."""
        if not self.shape.call:
            return True
        trees = Tree([[3, 5], [2, 9]], self.first), Tree([[[3, 5], [6, 9]]] * 2, self.first)
        probe = next(filter(self.holds, (*map(Probe, trees), *self.probes)), Probe(trees[0]))
        before, entry = (
            self._watch(self.shape, probe, False).watched.reads_before,
            self.shape.program.code,
        )
        return before.get(entry.co_name if entry else "", 0) < len(probe.leaves)

    def _wrong_cuts(self, seen: Behaviour, visible: Probe) -> str | None:
        """It may take the moves in any order, and glance at them first to choose one."""
        like, tree = self.terms.like, visible.tree
        reads = [path for path in seen.reads if path in visible.leaves]
        if reads == reference(like, tree).leaves:
            return None
        searched = [path for path in seen.searches if path in visible.leaves]
        found = None
        # If no recursive call came to a leaf, its reads were the search itself, and no glances.
        after_glances = [(searched, seen.searches)] if searched else []
        for taken, order in ((reads, []), (reads, reads), *after_glances):
            ordered = in_order(tree, tuple(order)) if order else tree
            if not (fault := self._compare_reads(seen, set(taken), ordered)):
                self.reorders |= bool(order) and self._is_shuffled(ordered, tree)
                return None
            found = found or fault
        if self.reorders and seen.searches_again and has_null_windows(self.shape):
            return None  # Each pass may have had an order of its own.
        for last in seen.last_passes() if self.shape.deepens else ():
            ordered = in_order(tree, tuple(last))
            is_whole = set(last) >= set(reference(alphabeta, ordered).leaves)
            if is_whole and not self._compare_reads(seen, set(last), ordered):
                return None
        return found

    def _is_shuffled(self, ordered: Tree, tree: Tree) -> bool:
        return reference(self.terms.like, ordered).leaves != reference(self.terms.like, tree).leaves

    def _compare_reads(self, seen: Behaviour, taken: set[Path], tree: Tree) -> str | None:
        terms = self.terms
        needed = set(reference(terms.like, tree).leaves)
        if terms.base is alphabeta_strict and not terms.payoffs:
            recalled = {node.path for node in seen.watched.recalled}
            if needed - taken - recalled:
                return "reads-too-little"
        if taken <= needed:
            return None
        if terms.base is alphabeta and terms.same_ties:
            return "reads-too-much"
        lenient = (reference(search, tree).leaves for search in (alphabeta_strict, laziest()))
        return None if any(taken <= set(leaves) for leaves in lenient) else "reads-too-much"

    def failures(self, among: Iterable[Probe] | None = None) -> Iterator[Probe]:
        """Where a run is right only by luck, the leaves that it skipped are changed to show it."""
        for probe in self.probes if among is None else among:
            if self.fault(probe):
                yield probe
            elif not (probe.has_transposition or self.with_bonus or self.reorders):
                yield from filter(self.fault, self._sharpened(probe))

    def first_failure(self, among: list[Probe]) -> Probe | None:
        """Noting its calls is half the cost. One that has been right so far needs no such leash."""
        found = next(self.failures(among[:_TREES_TO_EARN_TRUST]), None)
        self._is_trusted = not self.shape.program.may_loop
        try:
            return found or next(self.failures(among[_TREES_TO_EARN_TRUST:]), None)
        finally:
            self._is_trusted = False

    def _sharpened(self, probe: Probe) -> Iterator[Probe]:
        reads = set(self.run(probe).reads)
        if (probe.depth is not None and self.evaluates_itself) or not self.holds(probe):
            return
        if not reads >= set(reference(self.terms.base, self.visible(probe).tree).leaves):
            reads = {probe.leftmost(path) for path in reads}  # An evaluation reads those.
            values = self.terms.payoffs or (
                min(probe.leaves.values()) - 1,
                max(probe.leaves.values()) + 1,
            )
            for end in (max(values), min(values)):
                yield probe.with_leaves(lambda path, old, end=end: old if path in reads else end)  # type: ignore[misc]


@lru_cache(32)
def _dealt(
    chance: bool, turns: tuple[Turn, ...], fresh: bool, payoffs: tuple[float, ...], spread: bool
) -> list[Probe]:
    """The probes with the student's payoffs, or `spread` so that no bonus changes their order."""
    found = probes(chance, turns, fresh)
    if payoffs:
        return list(dict.fromkeys(probe.paying(payoffs) for probe in found))
    return [probe.with_leaves(lambda _, old: old * 100) for probe in found] if spread else found


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _same_sign(one: float, other: float) -> bool:
    return _sign(one) == _sign(other)
