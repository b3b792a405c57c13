"""What a student hands over: a function with its helpers, or an agent, as it stood at that time."""

from __future__ import annotations

import builtins
import dis
import inspect
import linecache
import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache, partial
from tokenize import TokenError
from types import CodeType, FunctionType
from typing import Any

from gamesearch.tracing.shapes.copying import (
    Copier,
    Rewritten,
    codes_in,
    is_wrapper,
    names_in,
    rewrapped,
)
from gamesearch.tracing.shapes.vocabulary import meaning

_ENTRIES = re.compile(
    r"(get|choose|select|find|pick|make)?_?(best)?_?(action|move)|search|decide|act|play|solve"
    r"|__call__",
    re.IGNORECASE,
)


class Program:
    """A private copy of it, from which each run takes a copy of its own."""

    def __init__(self, handed: Any, call: Any = None) -> None:
        self.guards: list[FunctionType] = []
        """A library's wrappers, such as the one that a sheet puts around an answer."""
        while is_wrapper(handed) and not Copier("").is_own(handed) and _passes_all_on(handed):
            self.guards.insert(0, handed)
            handed = handed.__wrapped__
        self.method = entry_method(handed)
        self.code = own_code(handed)
        if not self.method and not callable(handed):
            raise ValueError(
                f"A search is a function, not yet called, or an agent; got {handed!r:.60}."
            )
        self.home = self.code.co_filename if self.code else ""
        copier = Copier(self.home)
        self.subject = copier.copy(handed)
        self.node_classes = [copier.copy(each) for each in _node_classes(copier)]
        """Its own kinds of node, whose methods it may call on a stand-in."""
        self.functions, self.classes = [*copier.functions], [*copier.classes]
        self.files = {function.__code__.co_filename for function in self.functions}
        self.rewritten: Mapping[CodeType, Rewritten] = {}
        self.constants: Mapping[str, Any] = {}
        self.call = copier.copy(call) if call and self._is_filled_by(Program(call)) else None
        """A `call` that hands the tree over in globals, and so must work on the same copy."""

    def _is_filled_by(self, call: Program) -> bool:
        steps = (step for code in call.codes for step in _instructions(code))
        names = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        names |= {name for name, held in call.globals.items() if isinstance(held, dict | list)}
        return bool(names & self.names)

    def edited(self, code: Mapping[CodeType, Rewritten], constants: Mapping[str, Any]) -> Program:
        """The same program with other code, and other values for some of its globals."""
        other = copy(self)
        other.rewritten, other.constants, other.guards = code, constants, []
        return other

    def fresh(self, names: Mapping[str, Any]) -> tuple[Any, list[type], Any]:
        """A copy that has never run, with these for its globals; and its classes and its call."""
        copier = Copier(self.home, {**self.constants, **names}, self.rewritten, self.classes)
        subject, call = copier.copy(self.subject), copier.copy(self.call)
        return subject, [*map(copier.copy, self.node_classes), *copier.classes], call

    def guarded(self, function: Any) -> Any:
        for guard in self.guards:
            function = rewrapped(guard, function)
        return function

    @property
    def name(self) -> str:
        """What to call it in a line of code."""
        name = getattr(inspect.unwrap(self.subject), "__name__", "agent" if self.method else "")
        name = next((key for key, each in self.globals.items() if each is self.subject), name)
        if inspect.ismethod(self.subject):
            return f"agent.{name}"
        return name if name.isidentifier() else "your_function"

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        entry = getattr(self.subject, self.method) if self.method else self.subject
        unbound = isinstance(self.subject, type) and isinstance(
            inspect.getattr_static(self.subject, self.method), FunctionType
        )
        return _parameters(entry)[unbound:]

    @cached_property
    def building(self) -> list[inspect.Parameter]:
        """What a class needs, to make an agent."""
        needed = _parameters(self.subject) if isinstance(self.subject, type) else []
        return [each for each in needed if each.default is each.empty]

    @cached_property
    def codes(self) -> list[CodeType]:
        return [code for function in self.functions for code in codes_in(function.__code__)]

    @cached_property
    def names(self) -> set[str]:
        """The globals and attributes that it mentions."""
        return {name for code in self.codes for name in (*code.co_names, *code.co_freevars)}

    @cached_property
    def names_in_search(self) -> set[str]:
        """Those that it mentions outside its evaluation."""
        codes = (code for code in self.codes if meaning(code.co_name) != "estimate")
        return {name for code in codes for name in code.co_names}

    @cached_property
    def globals(self) -> dict[str, Any]:
        """The value of each global that it mentions."""
        return {
            name: function.__globals__[name]
            for function in self.functions
            for name in names_in(function.__code__)
            if name in function.__globals__
        }

    @cached_property
    def undefined(self) -> list[str]:
        steps = [step for code in self.codes for step in _instructions(code)]
        used = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
        known = {*self.globals, *vars(builtins)}
        known |= {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        return [name for name in used if name not in known]

    @cached_property
    def source(self) -> str:
        """Its text, to look for clues in."""
        return "\n".join(source_of(each) or _steps_of(each) for each in self.functions)

    @cached_property
    def may_loop(self) -> bool:
        """Whether it could run for ever without looking at a position."""
        has_source = all(map(source_of, self.functions))
        return not has_source or bool(re.search(r"^\s*while\b|count\(\d*\)", self.source, re.M))

    @cached_property
    def is_half(self) -> bool:
        """Whether it could be MIN's half of a pair of functions."""
        name = self.code.co_name if self.code else ""
        if re.search("(?i)min(?!i?_?max)", name):
            return True
        reached = self.reaches.get(name, set())
        is_mutual = any(name in self.reaches.get(other, ()) for other in reached - {name})
        return is_mutual and "max" not in name.lower()

    @cached_property
    def reaches(self) -> dict[str, set[str]]:
        """For each function's name, the names that it mentions, directly or through others."""
        reached: dict[str, set[str]] = {}
        for code in self.codes:
            if code.co_name[0] != "<":
                used = (*names_in(code), *code.co_freevars)
                inner = (each.co_name for each in codes_in(code) if each is not code)
                reached.setdefault(code.co_name, set()).update(used, inner)
        for between in reached:
            for names in reached.values():
                names |= reached[between] if between in names else set()
        return reached

    @cached_property
    def recursive(self) -> set[str]:
        return {name for name, reached in self.reaches.items() if name in reached}

    @cached_property
    def helpers(self) -> dict[str, FunctionType]:
        """The functions that could be the game's: those that lead to no recursion."""
        return {
            name: function
            for function in self.functions
            if (name := function.__code__.co_name) in self.names and name in self.reaches
            if function.__code__ is not self.code and not self.reaches[name] & self.recursive
        }

    @cached_property
    def stubs(self) -> list[str]:
        """The helpers that use none of their arguments, and so are there to be replaced."""

        def is_stub(code: CodeType) -> bool:
            steps = _instructions(code)
            uses = any("FAST" in step.opname for step in steps) or code.co_cellvars
            return bool(set(code.co_varnames[: code.co_argcount]) - {"self"}) and not uses

        return [name for name, function in self.helpers.items() if is_stub(function.__code__)]


def entry_method(handed: Any) -> str:
    """The method by which an agent, or its class, is asked to search. Empty for a function."""
    if inspect.isroutine(handed) or isinstance(handed, partial) or hasattr(handed, "__wrapped__"):
        return ""
    kind = handed if isinstance(handed, type) else type(handed)
    if callable(handed) and kind is not handed:
        return "__call__"
    methods = {
        name: own_code(getattr(kind, name))
        for name in dir(kind)
        if (name[0] != "_" or name == "__call__") and inspect.isfunction(getattr(kind, name, None))
    }
    if hasattr(kind, "is_terminal") and hasattr(kind, "utility") and hasattr(kind, "play"):
        return ""  # It is a position.
    uses = {name: set(names_in(code)) for name, code in methods.items() if code}

    def fitness(name: str) -> tuple[bool, ...]:
        is_called = any(name in used for other, used in uses.items() if other != name)
        calls = any(hasattr(kind, each) for each in uses[name])
        return name == "getAction", not is_called and calls, bool(_ENTRIES.fullmatch(name)), calls

    return max(uses, key=fitness, default="")


def own_code(function: Any) -> CodeType | None:
    """The code behind a function or an agent, through decorators, partials and bound methods."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return own_code(function.func)
    if method := entry_method(function):
        function = inspect.unwrap(getattr(function, method))
    return getattr(function, "__code__", None)


def _node_classes(copier: Copier) -> list[type]:
    used = {name for function in copier.functions for name in names_in(function.__code__)}
    return [
        each
        for function in copier.functions[: "children" in used]
        for each in function.__globals__.values()
        if copier.is_own_class(each) and used & vars(each).keys()
        if any("children" in names_in(code) for code in map(_code_in, vars(each).values()) if code)
    ]


@lru_cache(200)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def _code_in(part: Any) -> CodeType | None:
    return getattr(getattr(part, "fget", part), "__code__", None)


def source_of(function: FunctionType) -> str:
    """`inspect.getsource` would search every module for the file of a notebook's cell."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)[code.co_firstlineno - 1 :]
    with suppress(SyntaxError, TokenError):
        return "".join(inspect.getblock(lines)) if lines else ""
    return ""


def _steps_of(function: FunctionType) -> str:
    """Without the source, the bytecode still shows each `depth - 1` and `depth + 1`."""
    steps = [s for code in codes_in(function.__code__) for s in _instructions(code)]
    return "\n".join(
        f"{name.argval} {operation.argrepr} 1"
        for name, one, operation in zip(steps, steps[1:], steps[2:], strict=False)
        if operation.opname == "BINARY_OP" and one.argval == 1
    )


def _passes_all_on(function: Any) -> bool:
    code = getattr(function, "__code__", None)
    return not code or bool(code.co_flags & inspect.CO_VARARGS)


def _parameters(function: Any) -> list[inspect.Parameter]:
    """A wrapper that has parameters of its own is believed, and not what it wraps."""
    lone = inspect.Parameter("position", inspect.Parameter.POSITIONAL_ONLY)
    try:
        signature = inspect.signature(function, follow_wrapped=_passes_all_on(function))
    except (TypeError, ValueError):
        return [lone]
    found = list(signature.parameters.values())
    named = [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if not named and found and not isinstance(function, type):
        # A decorator that does not say what it wraps still holds it.
        cells = getattr(function, "__closure__", None) or ()
        held = [cell.cell_contents for cell in cells if callable(cell.cell_contents)]
        held = [each for each in held if each is not function]
        inner = _parameters(held[0]) if held else [lone]
        return [each.replace(kind=each.POSITIONAL_ONLY) for each in inner]
    return named
