"""The textbook's convention: a game beside the state, as in `game.actions(state)`."""

import re
from typing import Any

from gamesearch.tracing.shapes.stand_in import Convention, Setting, StandIn
from gamesearch.tracing.shapes.vocabulary import meaning


class Game:
    """Has each function of a game, under any of its usual names."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def __getattr__(self, name: str) -> Any:
        if name == "initial":
            return self._setting.root
        kind = meaning(name)
        return self._setting.function(kind) if kind else self._setting.borrowed(self, name)


class State(StandIn):
    """What a game or free functions pass about. It can also be asked directly."""

    def __getattr__(self, name: str) -> Any:
        kind = meaning(name)
        if kind == "turn" and not re.search(rf"\.{name}\(\)", self._setting.source):
            return self._setting.turn(self._position)
        return self._method(kind) if kind else super().__getattr__(name)


def count_game_words(names: set[str]) -> int:
    """How many of the functions that make a game are named."""
    return len({meaning(name) for name in names} & {"moves", "play", "over", "payoff", "children"})


GAME = Convention("a state of the game", State, count_game_words, names_players=True)
