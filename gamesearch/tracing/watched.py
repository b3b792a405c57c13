"""The stand-in for a position that tells the recorder when it is looked at."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter, methodcaller
from types import FrameType
from typing import Any, Protocol

from gamesearch.position import Move, Position, Turn
from gamesearch.tracing.records import Node, unwatched

_OPERATORS = ("getitem", "iter", "len", "contains", "bool", "lt", "le", "gt", "ge", "int")
# Each call in Python wakes the tracer, so the commonest questions are put from C.
_MOVES, _IS_TERMINAL, _UTILITY = map(methodcaller, ("moves", "is_terminal", "utility"))


class Listener(Protocol):
    """What a watched position tells of each look, each value read, and each match in a cache."""

    def ask(self, node: Node, question: Callable[..., Any], *args: Any) -> Any: ...
    def read(self, node: Node, value: Any) -> Any: ...
    def recognise(self, *equal_nodes: Node) -> None: ...


class Watched:
    """Behaves as the position does, and hands out watched children."""

    __slots__ = ("_recorder", "_watched_node")

    def __init__(self, node: Node, recorder: Listener) -> None:
        self._watched_node, self._recorder = node, recorder

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._watched_node.position)  # so that isinstance sees the game

    @property
    def turn(self) -> Turn:
        turn: Turn = self._recorder.ask(self._watched_node, getattr, "turn")
        return turn

    endless = property(attrgetter("_watched_node.position.endless"))

    def moves(self) -> Sequence[Move]:
        moves: Sequence[Move] = self._recorder.ask(self._watched_node, _MOVES)
        return moves

    def is_terminal(self) -> bool:
        return bool(self._recorder.ask(self._watched_node, _IS_TERMINAL))

    def probability(self, move: Move) -> Any:
        return self._recorder.ask(self._watched_node, _call, "probability", move)

    def utility(self) -> Any:
        return self._recorder.ask(self._watched_node, _read, self, _UTILITY)

    def play(self, move: Move) -> Watched:
        child: Watched = self._recorder.ask(self._watched_node, _play, self, move)
        return child

    def children(self) -> Iterator[Watched]:
        ask, node = self._recorder.ask, self._watched_node
        return map(partial(ask, node, _play, self), ask(node, _MOVES))

    def canonical(self) -> Any:
        twin = self._recorder.ask(self._watched_node, _call, "canonical")
        return self if twin == self._watched_node.position else twin

    def __getattr__(self, name: str) -> Any:
        """Anything particular to the game, such as an evaluation function reads."""
        if name.startswith("__"):
            return getattr(self._watched_node.position, name)
        self._watched_node.valued = True
        return self._recorder.ask(self._watched_node, getattr, name)

    def __hash__(self) -> int:
        return hash(self._watched_node.position)

    def __eq__(self, other: object) -> bool:
        ours, theirs = self._watched_node.position, unwatched(other, 0)
        if ours != theirs:
            return False
        if isinstance(other, Watched) and other._watched_node is not self._watched_node:
            # Runs stay apart, so that what a cache kept from one does not empty the next.
            if ours.turn is not theirs.turn or other._recorder is not self._recorder:
                return False
            self._recorder.recognise(self._watched_node, other._watched_node)
        return True

    def __repr__(self) -> str:
        return repr(self._watched_node.position)

    def __str__(self) -> str:
        return str(self._watched_node.position)

    def __copy__(self) -> Watched:
        return self

    def __deepcopy__(self, memo: object) -> Watched:
        return self


class Disguise:
    """A watched position in the form that some other convention expects. See `shapes`."""

    _position: Any

    @property
    def _watched_node(self) -> Node:
        node: Node = self._position._watched_node
        return node


class DisguisedNumber(Disguise):
    """A leaf that is its own payoff, and so goes on to be a value, an α or a β."""

    def _unwatched(self) -> Any:
        return self._watched_node.position.utility()


def node_argument(frame: FrameType, cursor: Disguise | None = None) -> Node | None:
    """The node that a call is about: its first watched argument, or else where the `cursor` is."""
    code, variables = frame.f_code, frame.f_locals
    leaves = []
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        value: Any = variables.get(name)
        if issubclass(type(value), Watched):
            return value._watched_node  # type: ignore[no-any-return]
        if issubclass(type(value), DisguisedNumber):
            leaves.append(value._watched_node)
        elif issubclass(type(value), Disguise):
            return value._watched_node  # type: ignore[no-any-return]
    # A leaf that has been read may be here as a bound, beside the one that is meant.
    otherwise = cursor._watched_node if cursor else None
    return min(leaves, key=lambda leaf: leaf.visited, default=otherwise)


def estimate(position: Watched, evaluate: Callable[..., Any]) -> Any:
    """An evaluation as one read, however it works inside."""
    return position._recorder.ask(position._watched_node, _read, position, evaluate)


def watch(node: Node, recorder: Listener) -> Watched:
    """A stand-in for the node's position."""
    return _stand_in_for(type(node.position))(node, recorder)


def _play(position: Position, parent: Watched, move: Move) -> Watched:
    node, after = parent._watched_node, position.play(move)
    if move not in node.children:
        node.children[move] = Node(after, node, move)
    return watch(node.children[move], parent._recorder)


def _read(position: Position, leaf: Watched, evaluate: Callable[..., Any]) -> Any:
    return leaf._recorder.read(leaf._watched_node, evaluate(position))


def _call(position: Position, method: str, *args: object) -> Any:
    return getattr(position, method)(*args)


@cache
def _stand_in_for(game: type) -> type[Watched]:
    """Python finds operators on the class, so a game that has any needs a class of its own."""

    def operator(name: str) -> Callable[..., Any]:
        def apply(self: Watched, *args: object) -> Any:
            return self._recorder.ask(self._watched_node, _call, name, *unwatched(args))

        return apply

    names = [f"__{name}__" for name in _OPERATORS]
    own = [name for name in names if getattr(game, name, None) is not getattr(object, name, None)]
    parts = {"__slots__": (), **{name: operator(name) for name in own}}
    return type(game.__name__, (Watched,), parts)  # Python's own errors give this name.
