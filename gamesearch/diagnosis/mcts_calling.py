"""How to call a whole Monte Carlo search: its game, its budget, its seed, and where its move is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from inspect import Parameter
from itertools import islice
from random import Random
from types import MethodType
from typing import Any, NamedTuple

from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.diagnosis.mcts_games import Prolonged, asks_who_won, games_for, with_stand_in
from gamesearch.diagnosis.mending import lines_limited
from gamesearch.diagnosis.private_chance import Clock, SharedDice, seeded
from gamesearch.position import Move, Position
from gamesearch.tracing.observer import Observer, OutOfWork
from gamesearch.tracing.shapes.answers import WHOLE, Form, parts
from gamesearch.tracing.shapes.parameters import Role
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.shape import Call, Shape
from gamesearch.trees.tree import Tree

_COUNTS = (
    r".*(iter|sim|rollout|playout|budget|trial|round|episode|sample|times|loops|runs).*|n|num.*"
)
_NO_BUDGET = r".*(depth|per_|_per|len|step|policy|fn|func|plies|ply\b|move).*"
_WORDS = {
    "seed": r".*seed|random_state",
    "random": r"rng|rand|random|generator",
    "seconds": r".*(time(?!s)|sec|milli|duration|deadline).*|(.*_)?ms",
    "c": r"c|cp|c_.*|.*(explor|const|ucb|uct).*",
    "game": r"game|problem|rules",
    "mover": r".*player.*|turn|side|me|colou?r|is_max.*|maximi[sz]ing",
    "evaluate": r".*(eval|heuristic).*",
    "state": r".*(state|pos|board|tree|root|node|start).*",
}
# The second tells whether it knows an unfinished game, the fourth MIN, and the last two a draw.
_PLAIN: list[Position] = [
    Tree([-1, -1, 1]),
    Prolonged(Tree([-1, 1, -1]), 8, 2),
    Tree([[-1], [-1], [1]]),
]
_PLAIN += [Tree([[1, -1], [1, -1], 0]), Tree([-1, 0, -1]), Tree([0, 1, 0])]
_BEST = 3, 2, 3, 3, 2, 2
_OF_THE_GAME = "state", "game", "mover", "evaluate"
_LONG_GAME = Prolonged(Tree([-1, 0, 1]), 12)
_FEW, _MOST_TRIED, _MOST_LINES, _SECONDS_A_RUN = 40, 30, 200_000, 4


class Run(NamedTuple):
    """One search."""

    move: Move
    watched: Observer
    clock: Clock

    def playouts(self, *path: Move) -> int:
        """How often it read a payoff below this node."""
        return sum(n for node, n in self.watched.reads.items() if node.path[: len(path)] == path)


@dataclass(frozen=True)
class Caller:
    """`kinds` says what each of the parameters that MCTS adds is for."""

    shape: Shape
    kinds: Mapping[str, str]
    dice: SharedDice = field(default_factory=SharedDice)
    seconds: float = 0
    """How long it thinks, if it goes by the clock."""
    setting: str = ""
    """The global, or the agent's attribute, that holds its number of iterations."""
    is_endless: bool = False

    @property
    def is_steered(self) -> bool:
        """Whether the number of iterations can be set."""
        return bool("count" in self.kinds.values() or self.setting or self.seconds)

    def run(
        self,
        position: Position,
        iterations: int,
        seed: int,
        most_lines: int = 0,
        seconds: float = _SECONDS_A_RUN,
    ) -> Run:
        """One that takes longer, or more than `most_lines`, ends with the error OutOfWork."""
        clock = Clock((self.seconds or 1) / iterations)
        program = seeded(self.shape.program, seed, clock)
        if not self.is_steered:
            program.constants = {**program.constants, "range": _shortened(iterations)}
        elif self.setting in _attributes(program):
            agent = copy(_agent(program))
            setattr(agent, self.setting, iterations)
            program.subject = (
                agent if program.method else MethodType(program.subject.__func__, agent)
            )
        elif self.setting:
            program.constants = {**program.constants, self.setting: iterations}
        if self.shape.convention.names_players and asks_who_won(program):
            position = Prolonged(position, mates=True)
        values = {"count": iterations, "seed": seed, "random": Random(seed), "seconds": 1, "c": 1.4}
        given = {name: values[kind] for name, kind in self.kinds.items()}
        shape, watched = replace(self.shape, program=program), Observer(position, 10**9)

        def search(start: Any) -> Any:
            with lines_limited(program, most_lines) if most_lines else nullcontext():
                return self.dice.run(seed, lambda: shape.run(start, given=given))

        try:
            contained(seconds, lambda: watched.run(search))
        except TooSlow:
            watched.error = OutOfWork()
        if isinstance(watched.error, NotImplementedError):
            raise watched.error
        return Run(_move(shape.form, watched.result, position), watched, clock)

    def __str__(self) -> str:
        said = {"count": "the number of iterations", "seconds": "a time by the test's own clock"}
        said |= {"seed": "a seed", "random": "a seeded generator", "c": "1.4"}
        if self.shape.call:
            return "by your call="
        roles = {**self.shape.roles, **dict.fromkeys(self.kinds, Role("given"))}
        text = str(replace(self.shape, roles=roles)).rpartition(", returning")[0]
        return text + "".join(f", and {name} is {said[kind]}" for name, kind in self.kinds.items())


def _shortened(most: int) -> Callable[..., range]:
    """For a budget that is written into a loop: a long one is cut short, to save time."""
    return lambda *ends: range(*ends)[:most] if len(range(*ends)) >= 500 else range(*ends)


def _agent(program: Program) -> Any:
    agent = program.subject if program.method else getattr(program.subject, "__self__", None)
    return None if isinstance(agent, type) else agent


def _attributes(program: Program) -> dict[str, Any]:
    """Those of an agent, or of its class, that it mentions."""
    agent = _agent(program)
    held = {**vars(type(agent)), **getattr(agent, "__dict__", {})}
    return {name: value for name, value in held.items() if name in program.names}


def _move(form: Form, result: Any, position: Position) -> Move:
    if isinstance(result, dict) and result and all(key in position.moves() for key in result):
        return max(result, key=result.__getitem__)  # the visits of each move
    return form.read(result, position).move


def fitting_caller(program: Program, call: Call | None) -> Caller:
    """The way of calling it in which it does best on a few plain trees."""
    scored: list[tuple[float, Caller]] = []
    _ = program.may_loop, program.source  # Worked out once, and not by each copy.
    dice, kinds = SharedDice(), {} if call else _kinds(program)
    added = {name: kind for name, kind in kinds.items() if kind not in _OF_THE_GAME}
    for shapes in [iter([Shape(program, call=call)])] if call else _candidates(program, kinds):
        for shape in islice(shapes, _MOST_TRIED):
            caller, first = _adapted(Caller(replace(shape, form=Form(None, WHOLE)), added, dice))
            if isinstance(first.watched.error, OutOfWork):
                return replace(caller, is_endless=True)
            if first.watched.error:
                scored.append((len(first.watched.looked) / 100, caller))
                continue
            scored.append(_best_reading(caller))
            if scored[-1][0] == 2 * len(_PLAIN) + 1:
                return scored[-1][1]
        # In a less likely convention, two misunderstandings could cancel and hide a fault.
        if any(score >= 1 for score, _ in scored):
            break
    return max(scored, key=lambda pair: pair[0])[1]


def _adapted(caller: Caller) -> tuple[Caller, Run]:
    """With its budget found, and stand-ins for the game's own functions; and a first run."""
    program, is_bounded = caller.shape.program, "count" in caller.kinds.values()
    held = {} if is_bounded else {**program.globals, **_attributes(program)}
    numbers = [name for name, value in held.items() if type(value) is int and value > 9]
    settings = [n for n in numbers if _counts(n) or f"in range(self.{n})" in program.source]
    caller = replace(caller, setting=next(iter(settings), ""))
    first = caller.run(_PLAIN[0], _FEW, 0, _MOST_LINES * (1 if is_bounded else 10))
    if first.clock.readings > 2:
        caller = replace(caller, seconds=first.clock.readings / _FEW)
        first = caller.run(_PLAIN[0], _FEW, 0, _MOST_LINES)
    if isinstance(first.watched.error, OutOfWork):
        return caller, first
    if caller.shape.convention.names_players and (shape := _with_stand_in(caller)):
        return _adapted(replace(caller, shape=shape, seconds=0))
    for name in settings if not first.watched.error else ():
        caller = replace(caller, setting=name)
        if (
            caller.run(_PLAIN[0], _FEW // 2, 0).watched.work
            != caller.run(_PLAIN[0], _FEW, 0).watched.work
        ):
            break
        caller = replace(caller, setting="")  # It may be a limit on a playout's length.
    return caller, first


def _with_stand_in(caller: Caller) -> Shape | None:
    return with_stand_in(caller.shape, caller.run(_LONG_GAME, 6, 0, _MOST_LINES).watched)


def _best_reading(caller: Caller) -> tuple[float, Caller]:
    results = [caller.run(tree, _FEW, 0).watched.result for tree in _PLAIN]

    def score(form: Form) -> float:
        moves = [_move(form, result, tree) for result, tree in zip(results, _PLAIN, strict=True)]
        legal = [type(move) is int and move in (1, 2, 3) for move in moves]
        right = [move == best for move, best in zip(moves, _BEST, strict=True)]
        return 1 + sum(legal) + sum(right)

    def is_named(place: Any) -> bool:
        return place == WHOLE or bool(re.search("move|action", str(place)))

    places = sorted(parts(results[0]), key=is_named, reverse=True)
    places = [p for p in places if is_named(p) or not re.search("visit|win|^n$", str(p), re.I)]
    form = max((Form(None, place) for place in places), key=score)
    return score(form), replace(caller, shape=replace(caller.shape, form=form))


def _counts(name: str) -> bool:
    return bool(re.fullmatch(_COUNTS, name.lower())) and not re.fullmatch(_NO_BUDGET, name.lower())


def _kinds(program: Program) -> dict[str, str]:
    """What each parameter is for. One that is left out keeps its default."""
    parameters = [*program.building, *program.parameters]
    needed = [each.name for each in parameters if each.default is each.empty]
    kinds: dict[str, str] = {}
    for each in parameters:
        words = (kind for kind, word in _WORDS.items() if re.fullmatch(word, each.name.lower()))
        if not _counts(each.name) or re.search("time(?!s)|sec", each.name):
            kinds[each.name] = next(words, "")
    if "state" not in kinds.values():
        unknown = [name for name in needed if kinds.get(name) == ""]
        games = [name for name, kind in kinds.items() if kind == "game"]
        states = [name for name in unknown if not _use(name, program)] + games + unknown + needed
        kinds |= dict.fromkeys(states[:1], "state")

    def likelihood(each: Parameter) -> tuple[bool, ...]:
        is_counted = bool(re.search("iter|budget", each.name))
        return each.name in needed, is_counted, _use(each.name, program), _counts(each.name)

    budgets = [
        each
        for each in parameters
        if not kinds.get(each.name) and any(likelihood(each))
        if each.name in needed or not re.fullmatch(_NO_BUDGET, each.name.lower())
        if each.default in (None, each.empty) or (type(each.default) is int and each.default > 9)
    ]
    if budgets:
        kinds[max(budgets, key=likelihood).name] = "count"
    for each in parameters:
        kind = kinds.get(each.name)
        is_idle = each.default is None and not budgets and kind == "seconds"
        if (
            each.name not in needed
            and not is_idle
            and kind not in ("count", "seed", "state", "mover")
        ):
            kinds.pop(each.name, None)
        elif not kind:
            kinds[each.name] = "count" if _use(each.name, program) or _counts(each.name) else "c"
    return kinds


def _use(name: str, program: Program) -> bool:
    return bool(
        re.search(rf"range\((\w+, *)?{name}\b|<=? *{name}\b|\b{name} *-= *1", program.source)
    )


def _candidates(program: Program, kinds: Mapping[str, str]) -> Iterator[Iterator[Shape]]:
    """A convention at a time."""
    names = [each.name for each in (*program.building, *program.parameters)]
    roles = {n: Role(kinds[n] if kinds.get(n) in _OF_THE_GAME else "default") for n in names}
    holds_game = "game" not in kinds.values() and "game" in {
        *program.globals,
        *_attributes(program),
    }
    movers = [None, (True, False), (1, -1)] if "mover" in kinds.values() else [None]

    def called(shape: Shape, mover: Any) -> Shape:
        told = {n: Role("mover", mover) for n, role in roles.items() if role.kind == "mover"}
        game = {"game": "game"} if holds_game else {}
        return replace(shape, roles=roles | told, replaced={**shape.replaced, **game})

    for shapes in games_for(program, holds_game or "game" in kinds.values()):
        yield (called(shape, mover) for shape in shapes for mover in movers)
