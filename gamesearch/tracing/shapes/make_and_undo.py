"""One board that is changed and changed back, as in python-chess. White is MAX."""

from types import SimpleNamespace
from typing import Any, NamedTuple

from gamesearch.tracing.shapes.stand_in import Convention, Setting, StandIn
from gamesearch.tracing.shapes.vocabulary import meaning

_UNDO = {"pop", "undo", "undo_move", "unmake_move", "unmake", "take_back"}
_NEVER = ("is_", "gives_check", "can_claim")


class _Moves(list[Any]):
    """As a list or as a method, since libraries differ."""

    def __call__(self) -> list[Any]:
        return self

    def count(self, *move: Any) -> int:
        return super().count(*move) if move else len(self)


class Outcome(NamedTuple):
    """As python-chess has it."""

    winner: Any
    termination: Any
    text: str

    def result(self) -> str:
        return self.text


class Board(StandIn):
    """No move on it captures or gives check, and its games end with `is_game_over()`."""

    def __init__(self, position: Any, setting: Setting) -> None:
        super().__init__(position, setting)
        self._earlier: list[Any] = []
        watcher = position._recorder  # A function may reach the board without an argument.
        watcher.cursor = watcher.cursor or self

    @property
    def legal_moves(self) -> list[Any]:
        return _Moves(self._position.moves())

    @property
    def turn(self) -> Any:
        return self._setting.turn(self._position)

    @property
    def move_stack(self) -> list[Any]:
        return list(self._watched_node.path)

    def push(self, move: Any) -> None:
        if isinstance(move, str):  # It may have been through `str`, as for `from_uci`.
            move = {str(each): each for each in self._position.moves()}.get(move, move)
        after = self._position.play(move)
        self._earlier.append(self._position)
        self._position = after

    def pop(self, *_: Any) -> Any:
        if not self._earlier:
            raise IndexError("there is no move to take back")
        move, self._position = self._watched_node.move, self._earlier.pop()
        return move

    def is_game_over(self, **_: Any) -> bool:
        return bool(self._position.is_terminal())

    def outcome(self, **_: Any) -> Outcome | None:
        if not self._position.is_terminal():
            return None
        payoff = self._position.utility()
        text = "1-0" if payoff > 0 else "0-1" if payoff else "1/2-1/2"
        return Outcome(self._setting.players[payoff < 0] if payoff else None, None, text)

    def result(self, **_: Any) -> Any:
        return found.text if (found := self.outcome()) else "*"

    def ply(self) -> int:
        return len(self._earlier)

    def copy(self, **_: Any) -> "Board":
        twin = Board(self._position, self._setting)
        twin._earlier = self._earlier.copy()
        return twin

    __copy__ = copy

    def __getattr__(self, name: str) -> Any:
        kind = meaning(name)
        if name in _UNDO or kind == "play":
            return self.pop if name in _UNDO else self.push
        if name in ("fen", "epd", "board_fen", "key", "_transposition_key", "zobrist_hash"):
            return self.__repr__
        if kind:
            return self._method(kind)
        return (lambda *_: False) if name.startswith(_NEVER) else super().__getattr__(name)

    def __hash__(self) -> int:
        return hash(self._position)


def with_any_moves(chess: Any) -> Any:
    """The `chess` module, but that a move's text need not name squares."""
    return SimpleNamespace(
        **{**getattr(chess, "__dict__", {}), "Move": SimpleNamespace(from_uci=str)}
    )


def _clues(names: set[str]) -> int:
    makes = "push" in names or any(meaning(name) == "play" for name in names)
    return (
        3 * ("push" in names) + 2 * ("legal_moves" in names) + 4 * (makes and bool(names & _UNDO))
    )


BOARD = Convention(
    "a board with push and pop", Board, _clues, names_players=True, players=(True, False)
)
