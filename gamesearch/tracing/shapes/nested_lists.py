"""A tree as lists of lists, with numbers for leaves. A move is an index."""

from collections.abc import Callable
from typing import Any

from gamesearch.position import Position
from gamesearch.tracing.shapes.stand_in import Convention, Setting
from gamesearch.tracing.watched import Disguise, DisguisedNumber

_WORDS = {"isinstance", "type", "list", "int", "float", "Number", "Real"}
_LIST_METHODS = "__iter__ __len__ __getitem__ __reversed__ __add__ __eq__ index copy pop sort"
_NUMBER_METHODS = "lt le gt ge neg abs mul rmul add radd sub rsub truediv"


class Branch(Disguise, list[Any]):
    """A list that is filled when it is first used, since a game may be too large to unfold."""

    _filled = False

    def _look(self) -> None:
        if not self._filled:
            self._filled = True
            self.extend([_wrap(child) for child in self._position.children()])

    def __repr__(self) -> str:
        return repr(_nested(self._watched_node.position))

    def __deepcopy__(self, memo: object) -> Any:
        return _wrap(self._position)


class Leaf(DisguisedNumber):
    """A number that counts as read when its type is first asked for, or when it is first used."""

    _is_read = False

    def _look(self) -> None:
        if not self._is_read:
            self._is_read = True
            self._position.utility()


class WholeLeaf(Leaf, int):
    pass


class FractionalLeaf(Leaf, float):
    pass


def _looking(method: Callable[..., Any]) -> Callable[..., Any]:
    def look_first(self: Branch | Leaf, /, *args: Any, **named: Any) -> Any:
        for each in (self, *args):
            if isinstance(each, Branch | Leaf):
                each._look()
        return method(self, *args, **named)

    return look_first


# Python's own errors then speak of what the student sees.
Branch.__name__, WholeLeaf.__name__, FractionalLeaf.__name__ = "list", "int", "float"
for _name in _LIST_METHODS.split():
    setattr(Branch, _name, _looking(getattr(list, _name)))
for _name in map("__{}__".format, _NUMBER_METHODS.split()):
    setattr(WholeLeaf, _name, _looking(getattr(int, _name)))
    setattr(FractionalLeaf, _name, _looking(getattr(float, _name)))


def _wrap(position: Any, _: Setting | None = None) -> Any:
    real, made = position._watched_node.position, Branch()
    if real.is_terminal():
        payoff = real.utility()
        made = (WholeLeaf if isinstance(payoff, int) else FractionalLeaf)(payoff)  # type: ignore[assignment]
    made._position = position
    return made


def _nested(position: Position) -> Any:
    return [_nested(child) for child in position.children()] or position.utility()


def _isinstance(value: Any, kinds: Any) -> bool:
    if isinstance(value, Branch | Leaf):
        value._look()
    return isinstance(value, kinds)


def _type(value: Any) -> type:
    return type(value).__bases__[-1] if _isinstance(value, Branch | Leaf) else type(value)


LISTS = Convention(
    "nested lists",
    _wrap,
    lambda names: 1 + len(names & _WORDS),
    builtins={"isinstance": _isinstance, "type": _type},
    has_estimates=False,
    moves_are_places=True,
)
