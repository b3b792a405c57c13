"""The game as a whole Monte Carlo search expects it. Its playouts ask who won, in many ways."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from gamesearch.position import MAX, Move, Position, Turn
from gamesearch.tracing.observer import Observer
from gamesearch.tracing.shapes.free_functions import FREE, missing_functions, without_endings
from gamesearch.tracing.shapes.game_object import GAME
from gamesearch.tracing.shapes.make_and_undo import BOARD, Board, Outcome
from gamesearch.tracing.shapes.parameters import player_names
from gamesearch.tracing.shapes.plain_position import POSITION
from gamesearch.tracing.shapes.program import Program, source_of
from gamesearch.tracing.shapes.shape import Shape
from gamesearch.tracing.shapes.stand_in import MOVER, Convention, Players, Setting
from gamesearch.tracing.shapes.vocabulary import meaning

_MORE_WORDS = {
    "play": "move|takeaction|push",
    "payoff": "(get|game)+result",
    "turn": "nexttomove|toplay",
    "drawn": "(is|check)?(board)?(full|draw|tie|stalemate)",
    "won": "(is|has|check)(win|won|checkmate)",
    "copy": "clone|(deep)?copy",
}
_OF_CHESS = "check|capture|castling|passant|material|repetition|moves|variant|zeroing"
_SEARCHING = {"random", "choice", "randint", "randrange", "shuffle", "sqrt", "log", "push"}
_NUMBERED = r"(turn|player)\w* *(==|!=|[<>*]) *-?\d|\* *[\w.]*(turn|player)|(turn|player) *\*"
_NAME = r"""(["']\w+["']|\b[A-Z]\w*(?:\.[A-Z]\w*)?)"""
_PAID_MOST = rf"\b(?<![-.])10* if [^\n]*?== {_NAME}|{_NAME}:\s*(?:return )?10*\b(?!\.5)"


@dataclass(frozen=True)
class Prolonged(Position):
    """A game whose every end is put off by `plies` that change nothing, each among `width` moves.

    With `mates`, by one more where that leaves the last move to the winner, as in chess.
    """

    game: Position
    plies: int = 0
    width: int = 1
    mates: bool = False
    after: tuple[Move, ...] = ()

    @property
    def turn(self) -> Turn:
        return self.game.turn.opponent if len(self.after) % 2 else self.game.turn

    def moves(self) -> Any:
        if moves := self.game.moves():
            return moves
        if len(self.after) < self.plies:
            return range(1, self.width + 1)
        return (1,) * (self.mates and self.game.utility() * (1 if self.turn is MAX else -1) > 0)

    def play(self, move: Move) -> Prolonged:
        if not self.game.is_terminal():
            return Prolonged(self.game.play(move), self.plies, self.width, self.mates)
        if move not in self.moves():
            raise self.illegal(move)
        return Prolonged(self.game, self.plies, self.width, self.mates, (*self.after, move))

    def utility(self) -> float:
        if self.moves():
            raise self.unfinished()
        return self.game.utility()


class PlayedBoard(Board):
    """An object that knows its own game, and how it ended.

    The program's text tells a method from an attribute, and a move that changes the object from
    one that makes another.
    """

    def __init__(self, program: Program, position: Any, setting: Setting) -> None:
        super().__init__(position, setting)
        self._program = program

    @property
    def turn(self) -> Any:
        return self.__getattr__("turn")

    def copy(self, **_: Any) -> PlayedBoard:
        twin = PlayedBoard(self._program, self._position, self._setting)
        twin._earlier = self._earlier.copy()
        return twin

    __copy__ = copy

    def result(self, *given: Any, **_: Any) -> Any:
        if given:
            return self._setting.play(self._position, *given)
        is_text = re.search("1-0|0-1|1/2|['\"]\\*", self._program.source)
        is_chess = self._setting.convention.state == BOARD.state
        return super().result() if is_text or is_chess else self._method("payoff")()

    def outcome(self, **_: Any) -> Outcome | None:
        if not (found := super().outcome()):
            return None
        known = self._program.globals
        reasons = known.get("Termination") or getattr(known.get("chess"), "Termination", None)
        reason = getattr(reasons, "STALEMATE" if found.winner is None else "CHECKMATE", None)
        return found._replace(termination=reason)

    def __getattr__(self, name: str) -> Any:
        kind, (is_called, is_statement) = _meaning(name), _usage(name, self._program.source)
        if kind == "copy":
            return self.copy
        if kind == "play" and is_statement:
            return lambda move, *_: self.push(move)
        if kind:
            method = self._method(kind)
            return method if is_called or kind == "play" else method()
        if name.startswith("is_") and not re.search(_OF_CHESS, name):
            return self._setting.borrowed(self, name)
        return str if name in ("san", "uci") else super().__getattr__(name)

    def __repr__(self) -> str:
        """No letters, for an evaluation to count as chessmen."""
        return "/".join(map(str, (0, *self._watched_node.path)))


@cache
def _meaning(name: str) -> str | None:
    plain = name.lower().replace("_", "")
    more = (kind for kind, words in _MORE_WORDS.items() if re.fullmatch(words, plain))
    return meaning(name) or next(more, None)


@cache
def _usage(name: str, source: str) -> tuple[bool, bool]:
    """Whether it is called as a method, and whether any call is for its effect alone."""
    before = r"(^|[:;]) *((ok|success|valid|moved|_)\w* = |if (not )?)?(?!self\.\w+\()"
    effect = re.search(rf"(?m){before}([\w.]+\.)?{name}\(.*\):? *(#.*)?$", source)
    return f".{name}(" in source, bool(effect)


class Endings(NamedTuple):
    """How a program's game tells the end: the winner where there is none, and what it pays."""

    unfinished: Any
    draw: Any
    paid_for_a_win: float
    paid_for_a_draw: float

    def wrap(self, plain: Convention, position: Any, setting: Setting) -> Any:
        if "won" not in vars(setting):
            usual, span = setting.payoff, self.paid_for_a_win - self.paid_for_a_draw

            def winner(at: Position) -> Any:
                if not at.is_terminal():
                    return self.unfinished
                return setting.players[payoff < 0] if (payoff := at.utility()) else self.draw

            vars(setting).update(
                winner=winner,
                won=lambda at, *who: winner(at) in (who or setting.players),
                drawn=lambda at: at.is_terminal() and not at.utility(),
                payoff=lambda *given: self.paid_for_a_draw + span * usual(*given),
            )
        return plain.wrap(position, setting)


def asks_who_won(program: Program) -> bool:
    """Then it may take the winner to have moved last, as in most board games."""
    return any(_meaning(name) in ("won", "winner") for name in program.names)


def games_for(program: Program, has_game: bool) -> Iterator[Iterator[Shape]]:
    """For each convention, likeliest first, the ways in which it could name players and draws."""
    own = replace(GAME, wrap=partial(PlayedBoard, program), players=(1, -1))
    named = {meaning(name) for name in (*program.globals, *program.undefined)}
    if has_game:
        conventions = [GAME]
    elif ".play(" in program.source and any(type(v) is Turn for v in program.globals.values()):
        conventions = [POSITION]  # A more forgiving one would hide `moves().pop()`.
    elif re.search(r"\.(push\(|legal_moves\b(?!\())", program.source):
        conventions = [replace(BOARD, wrap=own.wrap), POSITION]
    else:
        conventions = [POSITION, FREE, own] if named & {"moves", "children"} else [POSITION, own]
    return (_dialects(program, each) for each in conventions)


def _dialects(program: Program, convention: Convention) -> Iterator[Shape]:
    replaced = missing_functions(program, convention)
    replaced = {n: kind for n, kind in replaced.items() if meaning(n) and n != "expand"}
    if not convention.names_players:
        yield Shape(program, replaced=replaced)
        return
    usual = [convention.players, (MAX, MAX.opponent), (1, -1), (0, 1), (1, 2), (True, False)]
    named = player_names(program)
    # Under names that it does not use, a search with a slip could do better by luck.
    if not re.search(_NUMBERED, program.source):
        usual = [BOARD.players] if convention.state == BOARD.state else [] if named else usual
    # A payoff that asks whose turn it is, as in Nim, pays the player that it does not name.
    payoff = _text_of("payoff", program)
    paid = re.search(_PAID_MOST, payoff) if re.search("(?i)win|won", payoff) else None
    first = _value(paid[1] or paid[2], program) if paid else None
    named = [pair[::-1] if pair[1] == first else pair for pair in named or _own_names(program)]
    pairs = {repr(pair): pair for pair in (*named, *usual)}.values()
    for pair, no_winner, paid in product(pairs, _no_winner(program), _payoffs(program)):
        if not {*no_winner} & {*pair}:
            wrap = partial(Endings(*no_winner, *paid).wrap, convention)
            yield Shape(program, replace(convention, wrap=wrap), {}, pair, replaced)


def _value(word: str, program: Program) -> Any:
    if word[0] in "\"'":
        return word[1:-1]
    name, _, member = word.partition(".")
    return getattr(program.globals.get(name), member, None) if member else program.globals.get(name)


def _payoffs(program: Program) -> list[tuple[float, float]]:
    """What its game could pay for a win and for a draw, by the numbers in its payoff function."""
    codes = [f.__code__ for name, f in program.helpers.items() if meaning(name) == "payoff"]
    numbers = {n for code in codes for n in code.co_consts if type(n) in (int, float)}
    if numbers and min(numbers) == -max(numbers) != 0:
        return [(most, 0) for most in dict.fromkeys((max(numbers), 1))]
    return [(1, 0.5), (1, 0)] if numbers >= {0, 1} and min(numbers) == 0 else [(1, 0)]


def _no_winner(program: Program) -> list[tuple[Any, Any]]:
    """What its `winner` could give for a game that is unfinished, and for one that is drawn."""
    if not any(meaning(name) == "winner" for name in program.names):
        return [(None, None)]
    words = [w for w in re.findall(_NAME, program.source) if re.match(r"(?i).?(draw|tie|d\b)", w)]
    named = [_value(word, program) for word in dict.fromkeys(words)]
    named = [each for each in named if isinstance(each, str | int | Enum)]
    return [*product((None, 0), named), (None, None), (None, 0), (0, 0), (None, -1)]


def _text_of(kind: str, program: Program) -> str:
    return "\n".join(source_of(f) for name, f in program.helpers.items() if meaning(name) == kind)


def _own_names(program: Program) -> list[Players]:
    """What its game gives as the turn, or it compares a turn with. Either may be MAX."""
    returned = " ".join(re.findall(r"return (.*)", _text_of("turn", program)))
    asked = r"(?:turn|player|move|who|side|choos|colou?r|winner)\w*(?:\([\w.]*\))?"
    words = re.findall(rf"(?:^| ){_NAME}", returned)
    words += re.findall(rf"{asked} *(?:==|!=|is|is not) *{_NAME}", program.source)
    drawn = [each for _, each in _no_winner(program) if type(each) is str]
    values = [v for word in words if isinstance(v := _value(word, program), str | int | Enum)]
    if not (names := [each for each in dict.fromkeys(values) if each not in drawn]):
        return []
    first, second = [*names, "the other player"][:2]
    return [(first, second), (second, first)]


def with_stand_in(shape: Shape, run: Observer) -> Shape | None:
    """With one for a function of the game that this run shows to need the student's own states.

    Such a function fails on looking into a stand-in, or is an evaluation that reads no payoff.
    """
    program = shape.program
    if shape.convention is POSITION or re.search(r"\.(utility|moves)\(\)", program.source):
        return None
    rules = {n: _meaning(n) for n in program.helpers if n in program.globals}
    names = [
        n for n in rules if rules[n] not in (None, "copy") and not program.reaches[n] & _SEARCHING
    ]
    if run.error and is_misfit(run.error):
        passed = [frame.f_code.co_name for frame, _ in traceback.walk_tb(run.error.__traceback__)]
        names = [name for name in passed if name in names]
    else:
        is_idle = not run.error and not run.reads
        names = [name for name in names if is_idle and rules[name] in ("estimate", "payoff")]
    name = next((name for name in names if name not in shape.replaced), "")
    if not name or (
        rules[name] == "play" and _usage(name, program.source)[1]
    ):  # No stand-in changes a state.
        return None
    text = without_endings(source_of(program.helpers[name]))
    view = MOVER if rules[name] == "estimate" and ".turn" in text else shape.scores_for
    return replace(shape, replaced={**shape.replaced, name: str(rules[name])}, scores_for=view)


def is_misfit(error: BaseException) -> bool:
    """Whether it wanted more of a state or a move than a stand-in has."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(frame.f_globals.get("__name__") == "chess" for frame in frames):
        return True
    kinds = r"'?\b(State|Game|PlayedBoard)\b'?|'int' object has no attribute '(uci|\w+_square)"
    return isinstance(error, AttributeError | TypeError) and bool(re.search(kinds, str(error)))
