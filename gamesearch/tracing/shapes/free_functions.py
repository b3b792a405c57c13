"""A game as module-level functions, as in CS50: `actions`, `result`, `terminal` and so on.

Also the functions of any program that cannot work on a stand-in, such as an evaluation that
counts chessmen. All are replaced in a copy of the program's globals.
"""

import re
import traceback
from collections.abc import Mapping

from gamesearch.tracing.shapes.game_object import State, count_game_words
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.stand_in import Convention
from gamesearch.tracing.shapes.vocabulary import meaning, meaning_by_use

_ALWAYS = ("actions", "result", "terminal", "utility", "player")

FREE = Convention(
    "a state for its own game functions",
    State,
    lambda names: max(1, count_game_words(names)),
    names_players=True,
    players=("X", "O"),
    pays_early=True,
)


def missing_functions(program: Program, convention: Convention) -> dict[str, str]:
    """The names to stand in for from the start, each with its meaning."""
    names = [name for name in program.undefined if meaning(name) or convention is FREE]
    # An evaluation is handed about. Another name that is never called may be a variable forgotten.
    is_handed = {name: meaning(name) == "estimate" or convention is FREE for name in names}
    names = [n for n in names if f"{n}(" in program.source or (meaning(n) and is_handed[n])]
    names += [name for name in program.stubs if meaning(name) or convention is FREE]
    if convention is FREE:
        names += [name for name in _ALWAYS if name in program.helpers]
        # A search that never asks whose turn it is may need to, once it is mended.
        beside = (each.__globals__.get("player") for each in program.functions)
        names += ["player"] * ("result" in names and any(map(callable, beside)))
    return _with_meanings(names, program, {})


def failing_function(
    program: Program, error: BaseException, replaced: Mapping[str, str], any_kind: bool
) -> dict[str, str]:
    """The helper in which this error arose, if it is the game's and not the search's."""
    passed = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    names = [code.co_name for code in passed if code.co_filename in program.files]
    names = [name for name in names if name in program.helpers and name not in replaced]
    if not isinstance(error, AttributeError | TypeError):  # One that moves on a board is searching.
        names = [name for name in names if "push" not in program.reaches[name]]
    if isinstance(error, RecursionError):
        chosen = []
    elif any_kind:
        chosen = [name for name in names if meaning(name)] or names
    elif isinstance(error, AttributeError | TypeError | ValueError | NotImplementedError):
        chosen = [name for name in names if meaning(name) == "estimate"]
    else:
        chosen = []
    return _with_meanings(chosen[:1], program, replaced)


def idle_evaluations(program: Program, replaced: Mapping[str, str]) -> dict[str, str]:
    """For a run that read no value: one that counts the letters of `str(board)` fails silently."""
    names = [name for name in program.helpers if meaning(name) in ("estimate", "payoff")]
    outer = [name for name in names if not any(name in program.reaches[n] for n in names)]
    return _with_meanings([name for name in outer if name not in replaced], program, replaced)


def without_endings(evaluation: str) -> str:
    """Its text, less the end of the game: who is mated is asked of the turn, whatever its view."""
    return re.sub(r"(?m)^( +)(el)?if .*(mate|over|terminal).*(\n\1 .*|\n *$)*", "", evaluation)


def _with_meanings(names: list[str], program: Program, known: Mapping[str, str]) -> dict[str, str]:
    found = {name: meaning(name) or meaning_by_use(name, program.source) for name in names}
    plays = any(
        (meaning(name) or meaning_by_use(name, program.source)) == "play"
        for name in (*program.helpers, *program.undefined, *known)
    )
    # With no function that plays a move, what it loops over can only be the children.
    return {
        name: "children" if kind == "moves" and not plays and not meaning(name) else kind
        for name, kind in found.items()
    }
