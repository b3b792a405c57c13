"""Works out how a function keeps its books, from what it did and not from its names."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf
from types import CodeType
from typing import Any, NamedTuple

from gamesearch._common.arguments import is_number
from gamesearch.position import CHANCE, MIN
from gamesearch.tracing.records import Node, Step, Trace
from gamesearch.trees.numbers import show_number

_USUAL_NAMES = (("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("low", "high"))
_AS_GOOD_AS_INFINITE = 99
_EVIDENCE = 2_000  # nodes


class Window(NamedTuple):
    """α and β, as MAX sees them."""

    alpha: float = -inf
    beta: float = inf

    def __str__(self) -> str:
        return f"α = {show_number(self.alpha)}, β = {show_number(self.beta)}"


class Conventions:
    """Which arguments are α and β, where a result holds its value, and whose value it is."""

    def __init__(self, run: Trace) -> None:
        sample = run.nodes[:_EVIDENCE]
        self._searching = {code for node in sample[1:] for code, _ in node.results}
        calls = [step for step in run.steps[: 20 * _EVIDENCE] if step.kind == "call"]
        self._searching |= {call.code for call in calls if call.code and call.node.parent}
        self._value_index = _value_indexes(sample)
        self._window_names: dict[CodeType | None, tuple[str, ...]] = {}
        for call in calls:
            if call.code in self._searching:
                self._window_names.setdefault(call.code, _window_names(call.variables))
        self.negamax = self._looks_like_negamax(sample)
        leaves = [n for n in sample if is_number(n.reading) and n.reading and self._raw(n)]
        self.for_min = run.position.turn is MIN and not self.negamax and bool(leaves)
        """Whether every value is the payoff to MIN, who moves first, as in the textbook."""
        self.for_min &= all(self._raw(leaf) == -leaf.reading for leaf in leaves)
        results = (each for node in sample for each in node.results)
        self.valuing = {
            code
            for code, result in results
            if code in self._searching and (is_number(result) or code in self._value_index)
        }
        """The functions that return a value, at least sometimes."""

    @property
    def has_window(self) -> bool:
        return any(self._window_names.values())

    def window_names(self, step: Step) -> tuple[str, ...]:
        return self._window_names.get(step.code, ())

    @property
    def names_of_windows(self) -> set[str]:
        return {name for names in self._window_names.values() for name in names}

    def window(self, step: Step, node: Node) -> Window | None:
        """The function's own α and β at a step of its call on `node`."""
        found = [step.variables.get(name) for name in self.window_names(step)]
        if len(found) == 1 and type(found[0]) in (tuple, list):
            found = list(found[0])  # type: ignore[arg-type]
        if len(found) != 2:
            return None
        alpha = found[0] if is_number(found[0]) else -inf
        beta = found[1] if is_number(found[1]) else inf
        return Window(-beta, -alpha) if self._flipped(node) else Window(alpha, beta)

    def returned(self, node: Node) -> float | None:
        """The value to MAX that the function gave this node, if it gave one."""
        value = self._raw(node)
        return None if value is None else self.for_max(node, value)

    def for_max(self, node: Node, value: float) -> float:
        """One of the function's numbers at this node, as MAX sees it."""
        return -value + 0 if self._flipped(node) else value

    def _flipped(self, node: Node) -> bool:
        return self.for_min or (self.negamax and node.position.turn is MIN)

    def _raw(self, node: Node) -> float | None:
        for code, result in reversed(node.results):  # The outermost call returned last.
            if code in self._searching or not self._searching:
                if isinstance(result, tuple | list) and code in self._value_index:
                    result = dict(enumerate(result)).get(self._value_index[code])
                result = _named_value(result)
                if is_number(result):
                    return result
        return None

    def _looks_like_negamax(self, nodes: list[Node]) -> bool:
        """Whether values change sign, more often than not, on their way up."""
        votes = 0
        for node in nodes:
            value, turn = self._raw(node), node.position.turn
            if not value or turn is CHANCE:
                continue
            children = node.visited_children()
            sources = [self._raw(child) for child in children if child.position.turn is not turn]
            if not children and turn is MIN and is_number(node.reading):
                sources = [node.reading]
            votes += (-value in sources) - (value in sources)
        return votes > 0


def _named_value(result: Any) -> Any:
    """Of a result that is a record or a dict."""
    named = result if type(result) is dict else getattr(result, "__dict__", {})
    found = (named[name] for name in ("score", "value", "val", "utility") if name in named)
    return next(found, getattr(result, "value", result))


def _window_names(arguments: Mapping[str, Any]) -> tuple[str, ...]:
    """A search's first call has a window as wide as it can be, which gives α and β away."""
    numbers = {name: value for name, value in arguments.items() if is_number(value)}
    for pair in _USUAL_NAMES[:2]:
        if all(name in arguments for name in pair):
            return pair
    if numbers:
        lowest = min(numbers, key=numbers.__getitem__)
        highest = max(numbers, key=numbers.__getitem__)
        if numbers[lowest] <= -_AS_GOOD_AS_INFINITE and numbers[highest] >= _AS_GOOD_AS_INFINITE:
            return lowest, highest
    for name, value in arguments.items():
        if type(value) in (tuple, list) and tuple(value) == Window():
            return (name,)
    return next((pair for pair in _USUAL_NAMES if all(name in arguments for name in pair)), ())


def _value_indexes(nodes: list[Node]) -> dict[CodeType, int]:
    """Where functions that return (value, move) or (move, value) keep the value."""
    scores: dict[CodeType, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for node in nodes:
        for code, result in node.results:
            if isinstance(result, tuple | list):
                for index, item in enumerate(result[:4]):
                    if is_number(item):
                        was_read = is_number(node.reading) and abs(item) == abs(node.reading)
                        scores[code][index] += 1 + was_read
    return {code: max(by_index, key=by_index.__getitem__) for code, by_index in scores.items()}
