"""Tests a whole Monte Carlo search by the moves that it chooses on small trees.

A right search can be unlucky, or slow to converge. So a wrong move counts only if it comes again,
in several longer searches.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, groupby
from typing import NamedTuple

from gamesearch._common.containment import describe_failure
from gamesearch._common.notices import brief
from gamesearch.diagnosis.mcts_calling import Caller, Run
from gamesearch.diagnosis.mcts_games import Prolonged
from gamesearch.diagnosis.mcts_mistakes import Fault
from gamesearch.drawing.trees import draw
from gamesearch.position import MAX, MIN, Position, Turn
from gamesearch.search.decision import move_values
from gamesearch.search.expectiminimax import expectiminimax
from gamesearch.tracing.observer import OutOfWork
from gamesearch.tracing.records import unwatched
from gamesearch.trees.numbers import show_number
from gamesearch.trees.tree import Tree

SHORT, LONG, LONGEST, REPEATS = 120, 1_500, 12_000, 3
_LINES_AN_ITERATION = 600  # for a search that may never end
_FOR_MIN = Tree([1, 1, -1, 1], MIN)
_PLACES = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Corridor(Position):
    """Too large to search out: after the first move, `plies` that change nothing, and then a last
    choice among that first move's `ends`."""

    ends: tuple[tuple[int, ...], ...]
    plies: int
    path: tuple[int, ...] = ()

    @property
    def turn(self) -> Turn:
        return MIN if len(self.path) % 2 else MAX

    def moves(self) -> range:
        left = self.plies + 2 - len(self.path)
        if not self.path:
            return range(1, len(self.ends) + 1)
        return range(1, 1 + (3 if left > 1 else len(self.ends[self.path[0] - 1]) * left))

    def play(self, move: int) -> Corridor:
        if move not in self.moves():
            raise self.illegal(move)
        return Corridor(self.ends, self.plies, (*self.path, move))

    def utility(self) -> int:
        if self.moves():
            raise self.unfinished()
        return self.ends[self.path[0] - 1][self.path[-1] - 1]

    def __str__(self) -> str:
        return f"a game of {self.plies + 2} moves whose result is settled by the first"


class Trial(NamedTuple):
    """A position, what it is for, and the fewest playouts with which it is fair to try it."""

    kind: str
    position: Position
    fewest: int = 0


_HIDDEN_WIN = "[[1, 1, 1, 1, 1, -1], [[-1, -1, -1, -1, 1, -1, -1, -1]]]"
_TREES = [
    ("plain", 0, "[-1, 1]; [1, -1]; [-1, -1, 1, -1, -1]"),
    ("forced", 0, "[[-1], [1]]; [[1], -1]; [[-1], 1]; [[[1]], [[-1]]]; [[[-1]], [1]]"),
    ("draw-as-loss", 0, "[-1, 0]; [0, -1]; [-1, -1, 0, -1, -1]; [[-1], [-1], [0], [-1]]"),
    ("draw-as-win", 0, "[0, 1]; [1, 0]; [0, 0, 1, 0, 0]; [[0], [0], [1], [0]]"),
    ("reply", 40, "[[1, -1], 0]; [0, [-1, 1]]"),
    ("reply", 100, "[[[-1, -1], [1, 1]], [[1, -1], [-1, 1]]]"),
    ("average", 1_000, "[[1, 1, -1], 0]; [0, [-1, 1, 1]]; [[1, -1, 1], 0]"),
    ("unlucky", 1_000, f"{_HIDDEN_WIN}; [[[-1, -1, -1, 1, -1, -1, -1, -1]], [-1, 1, 1, 1, 1, 1]]"),
    ("unlucky reply", LONG, "[[[-1, -1, -1, -1, -1, 1], [[1, 1, 1, 1, -1, 1, 1, 1]]], 0]"),
]
_HINTS = {
    "plain": "Follow two iterations by hand. What does each child store, and which comes next?",
    "forced": "No move below the root is a choice. Does a payoff keep its meaning on the way up?",
    "reply": "The opponent chooses too. Whose wins does each level of your tree compare?",
    "playout": "Only playouts can tell these moves apart. Do they go to the end, by random moves, "
    "and is the payoff taken for the same player as at a leaf of the tree?",
    "chance": "At a chance node nobody chooses: draw an outcome by its probability.",
}
_EXTRA_TURN = Trial("extra turn", Tree.parse("max(min(1, 1, -1), max(-1, -1, 1))"), 100)
# Fair only to a search that keeps to one of several equal moves. A small bonus could fail it too.
_AFTER_A_BAD_START = Trial("unlucky", Tree([0, [[-1] * 6 + [1] + [-1] * 6]]), 1_000)
_CHANCE = "max(chance(0.9: -1, 0.05: 1, 0.05: 1), chance(0.9: 1, 0.05: -1, 0.05: -1))"
EVEN = Prolonged(Tree([1, 1, 1]), 2, 2)
_LOST = ((-1,),) * 2


def _mirrored(tree: Tree) -> Tree:
    def negated(at: Tree) -> object:
        return [negated(child) for child in at.children()] or -at.utility()

    return Tree(negated(tree), MIN)


@cache
def _trials() -> list[Trial]:
    first = [Trial(k, Tree.parse(text), n) for k, n, texts in _TREES for text in texts.split(";")]
    long = [Trial("playout", Corridor((*_LOST, (1,), (-1,)), plies), 40) for plies in (5, 6)]
    long += [Trial("random playout", Corridor((*_LOST, (-1, 1, 1, 1, -1), (-1,)), 7), 100)]
    mirrors = [t._replace(position=_mirrored(t.position)) for t in first]  # type: ignore[arg-type]
    return [*first, *long, *mirrors[::2], Trial("chance", Tree.parse(_CHANCE), 100)]


@cache
def worths(position: Position) -> dict[int, float]:
    """Each move's value to the player who makes it."""
    if isinstance(position, Corridor):
        return {move: max(ends) for move, ends in enumerate(position.ends, 1)}
    side = 1 if position.turn is MAX else -1
    return {move: side * v + 0 for move, v in move_values(position, expectiminimax).items()}


def is_right(run: Run, position: Position) -> bool:
    values = worths(position)
    return not run.watched.error and any(
        run.move == move and value == max(values.values()) for move, value in values.items()
    )


def is_spread(run: Run) -> bool:
    """Whether, on EVEN, each move had its share. If not, the counts or the bonus are wrong."""
    return not run.watched.error and all(5 * run.playouts(n) >= run.playouts() for n in (1, 2, 3))


def _is_torn(run: Run) -> bool:
    return not run.watched.error and 0.2 < run.playouts(run.move) / (run.playouts() or 1) < 0.8


class WholeSearch:
    """A search under test. `fault` tests it, and leaves `remarks` and a count of `cases`."""

    def __init__(self, caller: Caller) -> None:
        self.caller, self.program = caller, caller.shape.program
        self.remarks: list[str] = []
        self.failed: tuple[Trial, Run] | None = None
        self.most_lines = _LINES_AN_ITERATION * caller.is_endless
        self.budget = LONG if caller.is_steered else self.fixed_budget()
        sample = self.run(Corridor(((1, -1), (-1, 1)), 2), SHORT)
        is_told = caller.shape.has("mover") or sample.watched.root in sample.watched.asked_turn
        is_for_both = is_told or is_right(self.run(_FOR_MIN, SHORT), _FOR_MIN)
        self.starts = (MAX, MIN) if is_for_both else (MAX,)
        skipped = ["chance"] * (not self.program.names & {"CHANCE", "probability"})
        skipped += ["random playout"] * any("eval" in n or "heur" in n for n in self.program.names)
        suitable = [
            t for t in _trials() if t.position.turn in self.starts and t.kind not in skipped
        ]
        if self.budget >= LONG and not is_spread(self.run(EVEN, SHORT)):
            suitable.append(_AFTER_A_BAD_START)
        self.trials = [trial for trial in suitable if trial.fewest <= self.budget]
        self.cases, self.untried = len(self.trials), len(suitable) - len(self.trials)

    def __str__(self) -> str:
        return str(self.caller)

    def run(self, position: Position, iterations: int, seed: int = 0) -> Run:
        return self.caller.run(position, iterations, seed, self.most_lines * (iterations + 50))

    def fixed_budget(self) -> int:
        """In a large game nearly every playout ends somewhere new, but may read it many times."""
        watched = self.run(Corridor(((1, -1), (-1, 1)), 8), LONG).watched
        ends = len([*groupby(watched.every_read)])
        return LONG if watched.error else min(len(watched.every_read), round(1.1 * ends))

    def failure(self, trial: Trial) -> Run | None:
        """A run that shows a fault, if there is one to be sure of."""
        is_hardest = trial.fewest >= LONG  # There, a short search is right only by luck.
        first = self.run(trial.position, SHORT)
        if first.watched.error or (is_right(first, trial.position) and not is_hardest):
            return first if first.watched.error else None
        wrong: list[Run] = []
        for seed in count(1):
            run = self.run(trial.position, LONG, seed)
            wrong += [] if is_right(run, trial.position) else [run]
            if len(wrong) == REPEATS:
                break
            # A search that early playouts can mislead for good is misled only by some seeds.
            if seed - len(wrong) == REPEATS * (2 if is_hardest and wrong else 1):
                return None
        wrong.sort(key=_is_torn)
        # With a large exploration constant, a right search may not have made up its mind yet.
        if trial.fewest >= 1_000 and _is_torn(wrong[1]):
            last = self.run(trial.position, LONGEST)
            if is_right(last, trial.position) or (is_hardest and _is_torn(last)):
                return None
        return wrong[0]

    def failures(self) -> Iterator[tuple[Trial, Run]]:
        return ((trial, run) for trial in self.trials if (run := self.failure(trial)))

    def fault(self) -> Callable[[], Fault] | None:
        """What makes the report of its first fault, if it has one."""
        self.failed = next(self.failures(), None)
        if failed := self.failed:
            return lambda: self.report(*failed)
        self.remarks = list(self.limits())
        return None

    def limits(self) -> Iterator[str]:
        if self.untried:
            yield (
                f"Its budget is fixed, at about {self.budget} playouts, which is too few for "
                f"{self.untried} harder trees. Give it an argument for the number of iterations."
            )
        if self.starts == (MAX,):
            yield "It takes MAX to move first, so only such trees were tried."
        if self.budget >= _EXTRA_TURN.fewest and self.failure(_EXTRA_TURN):
            yield "It takes the players to alternate, so use it on games without extra turns."
        once = self.run(Tree([[1, -1], 0]), 1)
        if once.watched.error or once.move not in (1, 2):
            yield "With a single iteration it gives no legal move."

    def report(self, trial: Trial, run: Run) -> Fault:
        if trial.kind.startswith(("draw", "reply")) and not run.watched.error and self.is_helped():
            trial = Trial("helped", Tree([[1, -1], 0]))
            run = self.failure(trial) or run
        position, error = trial.position, run.watched.error
        tree = position if isinstance(position, Tree) else None
        start = f"On {position}{',' * (not tree)} your search"
        fault = Fault("", "", tree=tree, picture=draw(tree) if tree else None, error=error)
        if isinstance(error, OutOfWork):
            hint = "Does each loop move on, and end at a finished game, or at the root?"
            return fault._replace(finding="endless", verdict=f"{start} does not finish.", hint=hint)
        if error:
            said = describe_failure(error).removesuffix(".")
            return fault._replace(
                finding="raises", verdict=f"{start} {said}{'.' * (said[-1] != '?')}"
            )
        values = worths(position)
        if run.move is None or run.move not in list(values):
            given = brief(unwatched(run.watched.result))
            verdict = f"{start} returns {given}, which is not one of the moves {list(values)}."
            return fault._replace(finding="not-a-move", verdict=verdict)
        best, side = max(values, key=values.__getitem__), 1 if position.turn is MAX else -1
        verdict = (
            f"{start} chooses the {_PLACES[int(run.move) - 1]} move, which is worth "
            f"{show_number(side * values[run.move] + 0)}, and not the {_PLACES[best - 1]}, worth "
            f"{show_number(side * values[best] + 0)}."
        )
        hint = _HINTS.get(trial.kind.split()[-1], "")
        if (playouts := run.playouts()) > 30:
            share = run.playouts(run.move) / playouts
            hint = (
                f"It does so with several seeds. That move had {share:.0%} of the playouts. {hint}"
            )
        mistake = self.name(trial, run, best)
        return fault._replace(
            finding="wrong-move", verdict=verdict, hint=hint.strip(), mistake=mistake
        )

    def is_helped(self) -> bool:
        """Whether it counts on MIN to find the one reply that loses."""
        trial = Trial("helped", Tree([[-1, 1, -1, -1], 0]))
        if not (run := self.failure(trial)) or run.watched.error or run.move != 1:
            return False
        if run.playouts() > 30:
            return run.playouts(1, 2) > 0.6 * run.playouts(1) and run.playouts(1) > run.playouts(2)
        return not any(self.failure(each) for each in self.trials if each.kind.startswith("draw"))

    def name(self, trial: Trial, run: Run, best: int) -> str | None:
        """A mistake is named only if where the playouts went leaves no doubt."""
        if trial.kind == "helped":
            return "wins-for-one-player"
        if run.playouts() < 100:
            return None
        chosen, right = run.playouts(run.move), run.playouts(best)
        if right > 0.8 * run.playouts():
            # It may read a leaf again and again without counting it. In a long game it cannot.
            long = self.run(Prolonged(trial.position, 6, 3), 4 * SHORT)
            is_final = long.move != best and long.playouts(best) > 0.6 * long.playouts()
            return "final-choice" if is_final and is_spread(self.run(EVEN, SHORT)) else None
        if trial.kind == "plain" and trial.position.turn is MAX and chosen > 3 * right > 3:
            losing = [([-1, 1], 1), ([1, -1], 2), ([[-1], [1]], 1), ([[1], [-1]], 2)]
            runs = ((self.run(Tree(lists), 4 * SHORT), move) for lists, move in losing)
            if all(each.playouts(move) > 0.75 * each.playouts() for each, move in runs):
                return "wins-for-the-wrong-player"
        if trial.kind.startswith("draw") and right <= 1.3 * chosen <= 1.7 * right:
            decisive = (each for each in self.trials if each.kind.endswith("playout"))
            return None if any(map(self.failure, decisive)) else trial.kind
        if trial.kind == "unlucky" and right <= 2 and run.playouts() > 500:
            # A total in the place of a mean drowns the bonus, but not where nothing is won.
            lost = self.run(Tree([-1, -1, -1]), SHORT)
            return "no-exploration" if min(map(lost.playouts, (1, 2, 3))) <= 2 else None
        if trial.kind in ("reply", "average") and trial.position.turn is MAX:
            flat = self.run(Tree([[1, 1, -1], 0]), LONG)
            if all(0.25 < flat.playouts(1, n) / max(flat.playouts(1), 1) < 0.42 for n in (1, 2, 3)):
                return "replies-at-random" if flat.playouts(1) > 2 * flat.playouts(2) else None
        return None
