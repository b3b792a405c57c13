"""Where a result holds its value and its move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamesearch._common.arguments import is_number
from gamesearch.position import MIN, Move, Position
from gamesearch.search.decision import best_move
from gamesearch.search.expectiminimax import expectiminimax
from gamesearch.tracing.records import unwatched
from gamesearch.tracing.watched import Disguise, Watched

WHOLE = "the result itself"


class Answer(NamedTuple):
    """A result, read. What it does not hold is None."""

    value: Any
    """For MAX."""
    move: Move


@dataclass(frozen=True)
class Form:
    """Each place is `WHOLE`, an index, a key or an attribute; or None if there is no such part."""

    value_at: Any = WHOLE
    move_at: Any = None
    for_mover: bool = False
    by_place: bool = False
    """Whether a move is an index into the children."""

    def read(self, result: Any, position: Position) -> Answer:
        found = parts(result)
        value = unwatched(found.get(self.value_at))
        if self.for_mover and position.turn is MIN and is_number(value):
            value = -value + 0
        move = None if self.move_at is None else self._move(found.get(self.move_at), position)
        return Answer(value, move)

    def _move(self, given: Any, position: Position, levels: int = 3) -> Move:
        moves = list(position.moves())
        if isinstance(given, Disguise | Watched):
            node = given._watched_node
            return node.move if node.parent and not node.parent.parent else str(node.position)
        if type(given) in (list, tuple) and given not in moves:  # a whole line of play
            if not levels:  # It may hold itself.
                return None
            steps = [step for step in given if getattr(step, "_position", step) != position]
            steps = [step for step in steps if step != "None"]  # The root has no name.
            return self._move(steps[0], position, levels - 1) if steps else None
        if self.by_place and type(given) is int:
            return moves[given] if 0 <= given < len(moves) else f"index {given}"
        return (
            {str(move): move for move in moves}.get(given, given) if type(given) is str else given
        )

    def __str__(self) -> str:
        value = f"a value for {'the player to move' if self.for_mover else 'MAX'}"
        if self.value_at is None or self.move_at is None:
            return "a move" if self.value_at is None else value
        return f"a move and {value}" if self.move_at == 0 else f"{value} and a move"


def parts(result: Any) -> dict[Any, Any]:
    if isinstance(result, Disguise | Watched):
        return {WHOLE: result}
    if isinstance(result, tuple | list):
        return {WHOLE: result, **dict(enumerate(result[:4]))}
    named = result if isinstance(result, dict) else getattr(result, "__dict__", {})
    slots = {name: getattr(result, name, None) for name in getattr(result, "__slots__", ())}
    return {WHOLE: result, **slots, **named}


def forms_of(results: Sequence[tuple[Any, Position]], by_place: bool) -> list[Form]:
    """The ways in which these results could be read, the more usual first.

    The positions' payoffs must be unlike moves and unlike counts of nodes: far from 0.
    """
    places = list(dict.fromkeys(place for result, _ in results for place in parts(result)))

    def share(place: Any, test: Any) -> float:
        return sum(bool(test(parts(r).get(place), p)) for r, p in results) / max(1, len(results))

    def is_move(part: Any, position: Position) -> bool:
        return Form(by_place=by_place)._move(part, position) in list(position.moves())

    def is_value(part: Any, position: Position) -> bool:
        return is_number(part) and not (is_move(part, position) and type(part) is int)

    def is_payoff(part: Any, _: Position) -> bool:
        return is_number(part) and 40 < abs(part) < 100

    def is_other(part: Any, position: Position) -> bool:
        """A count or a log, which is no attempt at a move."""
        if type(part) is int:
            return 0 <= part < 40 and not is_move(part, position)
        is_log = type(part) in (list, tuple, dict, set) and bool(part)
        return is_log and (not is_move(part, position) or len(part) > 6)

    def is_best_index(part: Any, position: Position) -> bool:
        """The place of the move in the list, where the move itself is wanted."""
        moves = list(position.moves())
        return type(part) is int and part == moves.index(best_move(position, expectiminimax))

    inner = [place for place in places[1:] if share(place, is_value)]
    forms = []
    for place in sorted(inner, key=lambda place: -share(place, is_value)) or [WHOLE]:
        others = [p for p in places[1:] if inner and p != place]
        others = [p for p in others if not share(p, is_other) or share(p, is_best_index) == 1]
        move_at = max(others, key=lambda other: share(other, is_move), default=None)
        forms += [Form(place, move_at, for_mover, by_place) for for_mover in (False, True)]
    only_move = Form(None, WHOLE, False, by_place)
    is_line = bool(results) and all(type(r) is list and is_move(r, p) for r, p in results)
    moves, values = share(WHOLE, is_move), max(share(form.value_at, is_value) for form in forms)
    # Moves for one player and payoffs for the other: a search for values has no move to give.
    payoffs = share(WHOLE, is_payoff)
    rest = [result for result, at in results if not is_payoff(result, at)]
    if payoffs and len(rest) > 1 and all(type(each) is int and each == rest[0] for each in rest):
        return forms  # Always the same small number is where a best value started.
    if is_line or moves > values or moves == values == payoffs > 0:
        return [only_move, *forms] if is_line else [only_move]
    return forms
