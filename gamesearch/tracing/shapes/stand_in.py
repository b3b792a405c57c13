"""What all the stand-ins share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gamesearch.position import CHANCE, MAX, MIN, Evaluate, Position
from gamesearch.tracing.shapes.vocabulary import Function, meaning
from gamesearch.tracing.watched import Disguise, Watched, estimate

Players = tuple[Any, Any]
"""What a program calls MAX and MIN."""
MOVER, STARTER = "the player to move", "the player at the root"
_STATES = Disguise, Watched


@dataclass(frozen=True)
class Convention:
    """One way in which programs expect to be given a game."""

    state: str
    """What the function is handed, in words."""
    wrap: Callable[[Any, Setting], Any]
    """Makes that from a watched position."""
    clues: Callable[[set[str]], int]
    """How strongly the names in a program suggest this convention. At 0 it is not tried."""
    names_players: bool = False
    """Whether the program may have names of its own for the players."""
    players: Players = (MAX, MIN)
    builtins: Mapping[str, Any] = field(default_factory=dict)
    has_estimates: bool = True
    """Whether an unfinished game has a score of its own, for a search that stops at a depth."""
    moves_are_places: bool = False
    in_rounds: bool = False
    pays_early: bool = False
    """Whether the payoff of an unfinished game is 0, and no error."""


@dataclass
class Setting:
    """One run's game, as functions of its states."""

    convention: Convention
    players: Players
    evaluate: Evaluate | None = None
    scores_for: str = "MAX"
    classes: Sequence[type] = ()
    """The program's own, which may have methods that a stand-in lacks."""
    root: Any = None
    source: str = ""

    def wrap(self, position: Position) -> Any:
        return self.convention.wrap(position, self)

    def function(self, kind: str) -> Function:
        """The function that `meaning` calls `kind`. A game among its arguments is ignored."""
        return _GameFunction(getattr(self, kind))

    def moves(self, position: Position, *_: Any) -> list[Any]:
        return list(position.moves())

    def play(self, position: Position, move: Any, *_: Any) -> Any:
        return self.wrap(position.play(move))

    def children(self, position: Position, *_: Any) -> list[Any]:
        return [self.wrap(child) for child in position.children()]

    def over(self, position: Position, *_: Any) -> bool:
        return position.is_terminal()

    def turn(self, position: Position) -> Any:
        if (turn := position.turn) is not CHANCE:
            return self.players[turn is MIN]
        if isinstance(name := self.players[0], str):
            return "chance" if name.islower() else "CHANCE"
        return CHANCE

    def chance(self, position: Position) -> bool:
        return position.turn is CHANCE

    def probability(self, position: Position, move: Any) -> float:
        return position.probability(move)

    def outcomes(self, position: Position) -> list[tuple[Any, float]]:
        return [(move, position.probability(move)) for move in position.moves()]

    def winner(self, position: Position) -> Any:
        payoff = position.is_terminal() and position.utility()
        return self.players[payoff < 0] if payoff else None

    def payoff(self, position: Position, *player: Any) -> float:
        if self.convention.pays_early and not position.is_terminal() and not self.evaluate:
            return 0
        return position.utility() * self._sign(player)

    def estimate(self, position: Any, *player: Any) -> float:
        value: float = estimate(position, self.evaluate or leftmost_leaf)
        if self.scores_for == MOVER:
            return -value if position.turn is MIN else value
        if self.scores_for == STARTER and not player:
            return -value if self.root._watched_node.position.turn is MIN else value
        return value * self._sign(player)

    def _sign(self, given: Sequence[Any]) -> int:
        second = self.players[1]
        return (
            -1
            if given and (type(second), second) in zip(map(type, given), given, strict=True)
            else 1
        )

    def borrowed(self, owner: object, name: str) -> Any:
        """A method that the program's own class has, such as `is_leaf`, bound to a stand-in."""
        for each in self.classes:
            if not name.startswith("__") and hasattr(found := vars(each).get(name), "__get__"):
                return found.__get__(owner)  # type: ignore[union-attr]
        raise AttributeError(f"{type(owner).__name__!r} object has no attribute {name!r}")


class _GameFunction:
    """It is also its own method, to stand for an object or a module that holds an evaluation."""

    def __init__(self, method: Function) -> None:
        self._method = method

    def __call__(self, *args: Any, **named: Any) -> Any:
        given = (*args, *named.values()) if named else args
        for place, state in enumerate(given):
            if isinstance(state, _STATES):
                return self._method(getattr(state, "_position", state), *given[place + 1 :])
        raise TypeError(f"a state of the game is needed here, not {[*given]!r:.60}")

    def __getattr__(self, name: str) -> Function:
        if meaning(name) != "estimate":
            raise AttributeError(f"'function' object has no attribute {name!r}")
        return self


_GameFunction.__name__ = "function"  # as Python's own errors will call it


class StandIn(Disguise):
    """A position under another interface. Equal positions make equal stand-ins."""

    def __init__(self, position: Any, setting: Setting) -> None:
        self._position, self._setting = position, setting

    def __getattr__(self, name: str) -> Any:
        return self._setting.borrowed(self, name)

    def _method(self, kind: str) -> Function:
        return partial(getattr(self._setting, kind), self._position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StandIn) and bool(self._position == other._position)

    def __hash__(self) -> int:
        return hash(self._position)

    def __repr__(self) -> str:
        position = self._watched_node.position
        return f"<{position.turn} to move in {position}>"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self.__copy__()


def leftmost_leaf(position: Position) -> float:
    """The evaluation when none is given: simple to state, and often wrong, as a real one is."""
    while not position.is_terminal():
        if position.endless:
            raise position.unfinished()
        position = next(position.children())
    return position.utility()
