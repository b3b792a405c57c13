"""A tree as nodes with `.children` and `.value`. A move is a child, its index or its name."""

from dataclasses import replace
from typing import Any

from gamesearch.position import CHANCE, MAX
from gamesearch.tracing.shapes.stand_in import Convention, StandIn
from gamesearch.tracing.shapes.vocabulary import meaning

_VALUES = {"value", "val", "score", "data"}
_NAMES = {"name", "move", "action", "label"}
_TURNS = {"kind", "type", "node_type", "player", "turn"}
_FLAGS = {"is_max", "maximizing", "is_maximizing", "maximising", "is_max_node"}


class TreeNode(StandIn):
    """Every node has a value: above the leaves, it is an estimate."""

    def __getattr__(self, name: str) -> Any:
        position, node = self._position, self._watched_node
        if name == "children":
            return vars(self).setdefault(name, self._setting.children(position))
        if name in _VALUES:
            has_value = self._setting.convention.has_estimates or position.is_terminal()
            return self._setting.estimate(position) if has_value else None
        if name in _NAMES:
            return str(node.move)
        if name in _TURNS:
            return self._setting.turn(position)
        if name in _FLAGS:
            return position.turn is MAX
        if name in ("probabilities", "probs"):
            return [position.probability(move) for move in position.moves()]
        if name in ("probability", "prob") and node.parent:
            above = node.parent.position
            return above.probability(node.move) if above.turn is CHANCE else 1
        if meaning(name) == "payoff":
            return self._method("payoff")
        try:
            return super().__getattr__(name)
        except AttributeError:
            if meaning(name) not in ("over", "children", "estimate"):
                raise
            return self._method(meaning(name) or "")


class _NoneBelow(TreeNode):
    def __getattr__(self, name: str) -> Any:
        is_leaf = name == "children" and self._position.is_terminal()
        return None if is_leaf else super().__getattr__(name)


NODES = Convention(
    "a node with .children and .value",
    TreeNode,
    lambda names: 4 * ("children" in names and bool(names & _VALUES)),
    names_players=True,
    moves_are_places=True,
)
BARE_NODES = replace(
    NODES, state="a node with .children, and a .value at the leaves", has_estimates=False
)
CHILDLESS = replace(NODES, state="a node whose .children are None at a leaf", wrap=_NoneBelow)
