"""What an edit may draw on: the names in reach, what they were seen to hold, and the idioms."""

from __future__ import annotations

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from types import FrameType, FunctionType
from typing import Any

from gamesearch._common.arguments import is_number
from gamesearch.diagnosis.passages import Passage
from gamesearch.tracing.observer import OutOfWork
from gamesearch.tracing.shapes.copying import names_in
from gamesearch.tracing.shapes.shape import Shape
from gamesearch.tracing.shapes.vocabulary import meaning
from gamesearch.tracing.watched import Disguise, Watched

_OPPOSITES = [
    *(("max", "min"), ("Max", "Min"), ("MAX", "MIN"), ("alpha", "beta"), ("α", "β")),
    *(("True", "False"), ("WHITE", "BLACK"), ("lower", "upper"), ("LOWER", "UPPER")),
]


class Sightings:
    """Which functions and lines ran, and what sorts of value each variable held."""

    def __init__(self, files: set[str], *runs: Callable[[], object]) -> None:
        self.functions: set[str] = set()
        self.lines: set[tuple[str, int]] = set()
        self.sorts: dict[str, set[str]] = defaultdict(set)
        self.low: set[str] = set()
        self.high: set[str] = set()
        """Arguments that came in as −∞ and as ∞: they are α and β, whatever their names."""
        self._events = 0
        self._files, previous = files, sys.gettrace()
        try:
            for run in runs:
                sys.settrace(self._note)  # Python drops a tracer that has raised.
                run()
        finally:
            sys.settrace(previous)

    def _note(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in self._files:
            return None
        self._events += 1
        if self._events > 30_000:
            raise OutOfWork
        is_first = frame.f_code.co_name not in self.functions
        self.functions.add(frame.f_code.co_name)
        self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        for name, value in frame.f_locals.items() if event != "line" else ():
            self.sorts[name] |= sorts_of(value)
            if is_first and type(value) in (int, float) and abs(value) > 900:
                (self.low if value < 0 else self.high).add(name)
        return self._note


def sorts_of(value: Any) -> set[str]:
    kind = type(value)
    if issubclass(kind, Watched | Disguise):
        return {"state", "number"} if issubclass(kind, int | float) else {"state"}
    if value is None:
        return set()
    return {"number" if is_number(value) else "function" if callable(value) else kind.__name__}


class Scope:
    """One function's body, without the functions inside it."""

    def __init__(
        self, passage: Passage, node: Any, outer: Scope | None, shape: Shape, seen: Sightings
    ) -> None:
        self.passage, self.node, self.outer, self.shape, self.seen = (
            passage,
            node,
            outer,
            shape,
            seen,
        )
        self.text = passage.text
        self.program: list[Scope] = []
        """All the scopes, this one among them."""
        self.parents = {child: each for each in self.walk() for child in ast.iter_child_nodes(each)}
        self.name: str = getattr(node, "name", "")
        self.parameters = [each.arg for each in node.args.args] if self.name else []
        stored = [n for n in self.walk() if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self.assigned = list(dict.fromkeys(name.id for name in stored))
        inherited = outer.variables if outer else []
        self.variables: list[str] = list(
            dict.fromkeys([*self.parameters, *self.assigned, *inherited])
        )
        declared = (n.names for n in self.walk() if isinstance(n, ast.Global | ast.Nonlocal))
        counted = re.findall(r"(\w+) (?:\+=|= \1 \+) 1\n", self.source)
        idle = {"self", "_", *(name for names in declared for name in names if name in counted)}
        self.variables = [name for name in self.variables if name not in idle]
        self.assigned = [name for name in self.assigned if name not in idle - {"_"}]

    def walk(self, node: ast.AST | None = None) -> Iterator[ast.AST]:
        pending = [node or self.node]
        for each in pending:
            yield each
            if each is pending[0] or not isinstance(each, ast.FunctionDef | ast.ClassDef):
                skipped = [*getattr(each, "decorator_list", []), getattr(each, "returns", None)]
                children = () if isinstance(each, ast.arg) else ast.iter_child_nodes(each)
                pending += [child for child in children if child not in skipped]

    def sorts(self, node: ast.AST) -> set[str]:
        """What sorts of value it may have. Empty if that is not known."""
        match node:
            case ast.Name(id=name) if name in self.variables:
                return self.seen.sorts[name]
            case ast.Name(id=name):
                return sorts_of(self.passage.function.__globals__.get(name))
            case ast.Constant(value=value):
                return sorts_of(value)
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return {"bool"}
            case ast.BinOp() | ast.UnaryOp():
                return {"number"}
        return {"number"} if self.is_infinite(node) else set()

    def of_sort(self, sorts: set[str]) -> list[str]:
        """The variables that could hold one of these."""
        held = self.seen.sorts
        return [
            name for name in self.variables if not sorts or not held[name] or held[name] & sorts
        ]

    @cached_property
    def scores(self) -> list[str]:
        """The variables that could hold a value: no depth, and nothing that a loop runs over."""
        idle = {n for n in self.looped if n == "m" or "number" not in self.seen.sorts[n]}
        counters = re.compile(
            r"(?i).*(depth|tiefe|ply|le?ve?l|index|agent|move|action|colou?r|sign).*|[id]"
        )
        return [n for n in self.of_sort({"number"}) if n not in idle and not counters.fullmatch(n)]

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.node)

    @cached_property
    def calls(self) -> list[ast.Call]:
        return [node for node in self.walk() if isinstance(node, ast.Call)]

    @cached_property
    def looped(self) -> list[str]:
        """The names that its loops run over."""
        loops = (n.target for n in self.walk() if isinstance(n, ast.For | ast.comprehension))
        return [n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)]

    @cached_property
    def unread(self) -> list[str]:
        """The variables and parameters that it makes no use of."""
        names = (n for n in ast.walk(self.node) if isinstance(n, ast.Name))
        read = {"self", *(name.id for name in names if type(name.ctx) is ast.Load)}
        return [n for n in (*self.assigned, *self.parameters) if n not in read and n[0] != "_"]

    @cached_property
    def unused(self) -> list[str]:
        return [name for name in self.unread if name in self.assigned]

    @cached_property
    def never_called(self) -> list[str]:
        """Functions beside the search that would go on with it, if anything called them."""
        program = self.shape.program
        spaces = [self.passage.function.__globals__, *map(vars, program.classes)]
        return [
            name
            for space in spaces
            for name, each in space.items()
            if isinstance(each, FunctionType) and each.__code__.co_filename == self.passage.file
            if name not in program.names and each.__code__ is not program.code
            if program.recursive & {*names_in(each.__code__)} - {name}
        ]

    @cached_property
    def is_negamax(self) -> bool:
        """Whether it is meant to be: it says so, turns a sign over, or never takes a minimum."""
        source = self.shape.program.source
        turns = "|".join(["colou?r|sign|side|beta", *self.shape.program.recursive])
        says_so = re.search(rf"(?i)nega|(?<![\w)] )-(self\.)?({turns})\b", source)
        return bool(says_so) or not re.search(r"(?i)\bmin\b|min_|\w <=? \w", source)

    @cached_property
    def window(self) -> tuple[str, str] | None:
        """Its names for α and β."""
        roles = {role.kind: name for name, role in self.shape.roles.items()}
        lows = [
            "alpha",
            "α",
            roles.get("alpha"),
            *sorted(self.seen.low & {*self.parameters}),
            "a",
            "lo",
        ]
        highs = [
            "beta",
            "β",
            roles.get("beta"),
            *sorted(self.seen.high & {*self.parameters}),
            "b",
            "hi",
        ]
        low, high = (
            next((n for n in names if n in self.variables), None) for names in (lows, highs)
        )
        return (low, high) if low and high else None

    @cached_property
    def windows(self) -> list[tuple[str, str]]:
        """That, and the copies of it that the function may work on."""
        copies = [pair for pair in (("a", "b"), ("lo", "hi")) if {*pair} <= {*self.assigned}]
        return list(dict.fromkeys([self.window, *copies])) if self.window else []

    @cached_property
    def infinity(self) -> str:
        """As this program would write it."""
        namespace = self.passage.function.__globals__
        if self.passage.is_constant:
            namespace = {name: namespace[name] for name in ("inf", "math") if name in namespace}
        elif "math.inf" in self.shape.program.source:  # An `inf` may be from another cell.
            namespace = {"math": namespace.get("math")}
        for name in ("inf", "INF", "infinity", "INFINITY"):
            if type(namespace.get(name)) is float and namespace[name] == float("inf"):
                return name
        return "math.inf" if "math" in namespace else 'float("inf")'

    def is_infinite(self, node: ast.AST) -> bool:
        is_simple = isinstance(node, ast.Name | ast.Attribute | ast.Call)
        pattern = r"(?i)(\w+\.)?(neg_|pos_)?inf(inity)?|float\(.[-+]?inf(inity)?.\)"
        return is_simple and bool(re.fullmatch(pattern, self.text(node)))

    def callee(self, node: ast.AST) -> Scope | None:
        """The program's own function that this is a call of."""
        function = getattr(node, "func", None)
        name = getattr(function, "id", None) or getattr(function, "attr", None)
        is_own = not isinstance(function, ast.Attribute) or self.text(function.value) == "self"
        named = (each for each in self.program if each.name == name)
        return next((each for each in named if is_own or each.parameters[:1] == ["self"]), None)

    def meaning_of(self, node: ast.AST | None) -> str | None:
        """Which of a game's functions this seems to be a call of."""
        return meaning(self.text(node.func).split(".")[-1]) if isinstance(node, ast.Call) else None

    def is_search(self, node: ast.AST) -> bool:
        callee = self.callee(node)
        return bool(callee and callee.name in self.shape.program.recursive)

    def mirrored(self, text: str) -> str:
        """The same for the other player."""
        pairs = [*_OPPOSITES, *([self.window] if self.window else [])]
        other = {a: b for pair in pairs for a, b in (pair, pair[::-1])} | {"<": ">", ">": "<"}
        words = "|".join(map(re.escape, sorted(other, key=len, reverse=True)))
        return re.sub(rf"(?<![A-Za-z])({words})(?![a-z])|[<>]", lambda m: other[m[0]], text)


def scopes_of(passages: list[Passage], shape: Shape, seen: Sightings) -> list[Scope]:
    scopes = [Scope(passage, passage.node, None, shape, seen) for passage in passages]
    for scope in scopes:
        inner = [n for n in scope.walk() if isinstance(n, ast.FunctionDef) and n is not scope.node]
        scopes += [Scope(scope.passage, node, scope, shape, seen) for node in inner]
        scope.program = scopes
    return scopes
