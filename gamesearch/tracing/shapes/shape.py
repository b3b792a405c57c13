"""How one program is called on a position, and how its result is read."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any

from gamesearch.position import MAX, MIN, Evaluate, Position, Turn
from gamesearch.tracing.shapes.agent_state import agents_in
from gamesearch.tracing.shapes.answers import Form
from gamesearch.tracing.shapes.game_object import Game
from gamesearch.tracing.shapes.make_and_undo import BOARD, with_any_moves
from gamesearch.tracing.shapes.parameters import FIXED, Role
from gamesearch.tracing.shapes.plain_position import POSITION
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.stand_in import Convention, Players, Setting
from gamesearch.trees.tree import Tree

Call = Callable[[Any, Any], Any]
"""`call(function, tree)`: a student's own way to call their search."""
NO_LIMIT = 20
"""The depth that a search gets if it must have one. A game that is no Tree gets five times that."""
_ASKS_IF_OVER = {"is_game_over", "outcome", "result"}


@dataclass(frozen=True)
class Shape:
    """`str(shape)` says all of it in words."""

    program: Program
    convention: Convention = POSITION
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By parameter."""
    players: Players = (MAX, MIN)
    replaced: Mapping[str, str] = field(default_factory=dict)
    """Globals and an agent's attributes that are stood in for, each with what it is."""
    scores_for: str = "MAX"
    """Whose view its evaluation takes."""
    starts: tuple[Turn, ...] = (MAX, MIN)
    """Who may move first. A search that is not told, and never asks, is for one player."""
    averages: bool = False
    """Whether it takes MAX's opponent for chance."""
    deepens: bool = False
    """Whether it searches once for each depth, and so should get no more than a tree needs."""
    form: Form = field(default_factory=Form)
    call: Call | None = None

    def has(self, kind: str) -> bool:
        """Whether it is given a depth, the mover, an evaluation ("evaluate") and so on."""
        given = (*(role.kind for role in self.roles.values()), *self.replaced.values())
        return kind in given or (kind == "evaluate" and "estimate" in given)

    @property
    def sees_only_mates(self) -> bool:
        """Whether it knows only the endings of chess, and so must run out of depth at a leaf."""
        if self.convention is not BOARD or not self.has("depth"):
            return False
        names = self.program.names_in_search
        return bool(names & {"is_checkmate", "is_check"}) and not names & _ASKS_IF_OVER

    def run(
        self,
        position: Any,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        given: Mapping[str, Any] | None = None,
        kept: list[Any] | None = None,
    ) -> Any:
        """Call a fresh copy on a watched position, with the arguments `given` as they are.

        Calls that are handed the same list, `kept`, use one copy in turn.
        """
        program = self.program
        setting = Setting(self.convention, self.players, evaluate, self.scores_for)
        setting.source, setting.root = program.source, setting.wrap(position)

        def value(role: Role) -> Any:
            return self._value(role, setting, position._watched_node.position, depth)

        names = {name: value(Role(kind)) for name, kind in self.replaced.items()}
        copied = kept[0] if kept else program.fresh({**self.convention.builtins, **names})
        subject, setting.classes, call = copied
        if kept is not None:
            kept += copied, setting  # Nothing is freed, so no `id` in a cache is used again.
        if self.call:
            return program.guarded(call or self.call)(subject, position)

        def invoke(function: Any, parameters: Sequence[Parameter]) -> Any:
            args, named = [], {}
            for each in parameters:
                if given and each.name in given:
                    argument = given[each.name]
                elif self._is_left(each, depth, evaluate):
                    if each.kind is not each.POSITIONAL_ONLY or each.default is each.empty:
                        continue
                    argument = each.default
                else:
                    argument = value(self.roles[each.name])
                if each.kind is each.POSITIONAL_ONLY or (
                    each.kind is not each.KEYWORD_ONLY and each.default is each.empty
                ):
                    args.append(argument)
                else:
                    named[each.name] = argument
            return function(*args, **named)

        if isinstance(subject, type):
            subject = invoke(program.guarded(subject), program.building)
        if agent := subject if program.method else getattr(subject, "__self__", None):
            vars(agent).update(names)
        entry = getattr(subject, program.method) if program.method else subject
        return invoke(program.guarded(entry), program.parameters)

    def name_arguments(self, args: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
        """A caller's own arguments, by name. Those with none follow the state and the game."""
        free = [n for n, role in self.roles.items() if role.kind not in ("state", "game")]
        given = dict(zip(free, args, strict=False)) | dict(named)
        takes = {*free, *(kind for kind in ("depth", "evaluate") if self.has(kind))}
        if len(args) > len(free) or (given.keys() - takes):
            raise TypeError(f"It is called {self}, and cannot also take these arguments.")
        for name in free:  # Each run makes an evaluation that suits its stand-ins.
            if self.roles[name].kind == "evaluate" and name in given:
                given["evaluate"] = given.pop(name)
        return given

    def _is_left(self, parameter: Parameter, depth: int | None, evaluate: Evaluate | None) -> bool:
        kind = self.roles[parameter.name].kind
        is_idle = kind in ("depth", "evaluate") and depth is None and evaluate is None
        return kind == "default" or (is_idle and parameter.default is None and self._has_payoffs)

    @property
    def _has_payoffs(self) -> bool:
        return self.convention is POSITION or self.convention.state.startswith("a state")

    def _value(self, role: Role, setting: Setting, real: Position, depth: int | None) -> Any:
        if role.kind in FIXED:
            return FIXED[role.kind]()
        limit = self._enough_for(real) if depth is None else depth
        match role.kind:
            case "state":
                return setting.root
            case "game":
                return Game(setting)
            case "depth":
                return limit
            case "chess":
                return with_any_moves(self.program.globals.get("chess"))
            case "agents":
                return agents_in(real)
            case "mover":
                return (role.players or self.players)[real.turn is MIN]
            case "first" | "second":
                return self.players[role.kind == "second"]
            case "cutoff":
                return lambda *args: any(_is_cut_off(each, limit) for each in args)
        return setting.function("estimate" if role.kind == "evaluate" else role.kind)

    def _enough_for(self, real: Position) -> int:
        if not isinstance(real, Tree):
            return 5 * NO_LIMIT
        if self.sees_only_mates:
            return _height(real)
        return _height(real) // (1 + self.convention.in_rounds) + 1 if self.deepens else NO_LIMIT

    def __str__(self) -> str:
        if self.call:
            return f"by your call=, returning {self.form}"
        program = self.program
        name = program.name
        if isinstance(program.subject, type):
            name += f"({self._arguments(program.building)})"
        if program.method not in ("", "__call__"):
            name += f".{program.method}"
        states = [name for name, role in self.roles.items() if role.kind == "state"]
        text = f"as {name}({self._arguments(program.parameters)})"
        text += f", where {states[0]} is {self.convention.state}" if states else ""
        if self.replaced:
            text += f", with stand-ins for {', '.join(self.replaced)}"
        if self.has("evaluate") and self.convention is not POSITION:
            text += f" (the evaluation scores for {self.scores_for})"
        return f"{text}, returning {self.form}"

    def _arguments(self, parameters: Sequence[Parameter]) -> str:
        shown = []
        for each in parameters:
            kind, players = self.roles[each.name]
            first, second = players or self.players
            values = {"depth": NO_LIMIT, "mover": f"{first!r} for MAX or {second!r} for MIN"}
            value = FIXED[kind]() if kind in FIXED and kind != "counts" else values.get(kind, "")
            if not self._is_left(each, None, None):
                shown.append(f"{each.name}={value}" if value != "" else each.name)
        return ", ".join(shown)


def _height(position: Position) -> int:
    return max((1 + _height(child) for child in position.children()), default=0)


def _is_cut_off(state: Any, limit: int) -> bool:
    node = getattr(state, "_watched_node", None)
    return bool(node) and (len(node.path) >= limit or node.position.is_terminal())  # type: ignore[union-attr]
