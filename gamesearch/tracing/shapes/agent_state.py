"""The game state of CS188's Pac-Man. Agent 0 is MAX, and the others move after it in turn."""

from typing import Any

from gamesearch.position import MAX, Position
from gamesearch.tracing.shapes.stand_in import Convention, StandIn

_WORDS = {"getLegalActions", "generateSuccessor", "getNumAgents", "isWin", "isLose", "getScore"}


class OutOfTurn(ValueError):
    """A move is asked of `agent`, whose turn it is not."""

    def __init__(self, mover: int, agent: int) -> None:
        super().__init__(f"it is agent {mover}'s turn here, not agent {agent}'s")
        self.agent = agent


OutOfTurn.__name__ = "ValueError"  # as the student is told of it


class GameState(StandIn):
    """A finished game is won if it pays MAX more than 0, and otherwise lost."""

    _agents = 0

    def getNumAgents(self) -> int:
        root = self._setting.root
        root._agents = root._agents or agents_in(root._watched_node.position)
        return int(root._agents)

    def getLegalActions(self, agentIndex: int = 0) -> list[Any]:
        moves = list(self._position.moves())
        return moves if agentIndex == self._mover or not moves else [f"agent {agentIndex}'s move"]

    def generateSuccessor(self, agentIndex: int, action: Any) -> Any:
        if agentIndex != self._mover:
            raise OutOfTurn(self._mover, agentIndex)
        return self._setting.play(self._position, action)

    def isWin(self) -> bool:
        return bool(self._position.is_terminal() and self._watched_node.position.utility() > 0)

    def isLose(self) -> bool:
        return bool(self._position.is_terminal() and self._watched_node.position.utility() <= 0)

    def getScore(self) -> float:
        return self._setting.estimate(self._position)

    @property
    def _mover(self) -> int:
        starts = self._setting.root._watched_node.position.turn is MAX
        return (len(self._watched_node.path) + (not starts)) % self.getNumAgents()

    def __getattr__(self, name: str) -> Any:
        usual = {"getNextState": "generateSuccessor", "generateChild": "generateSuccessor"}
        usual |= {word.lower(): word for word in _WORDS}
        found = usual.get(name) or usual.get(name.replace("_", ""))
        return getattr(self, found) if found else super().__getattr__(name)


def agents_in(root: Position) -> int:
    """Three if MAX's opponent moves twice running after MAX's first move, and otherwise two."""
    for child in root.children() if root.turn is MAX else ():
        for below in child.children():
            if not below.is_terminal():
                return 2 if below.turn is MAX else 3
    return 2


def _clues(names: set[str]) -> int:
    plain = {name.replace("_", "").lower() for name in names}
    count = sum(word.lower() in plain for word in _WORDS)
    return 3 * count if count > 1 else 0


AGENTS = Convention("a Pac-Man game state", GameState, _clues, players=(0, 1), in_rounds=True)
