"""The student's text, in pieces that can be edited and compiled again one at a time."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

from gamesearch._common.arguments import is_number
from gamesearch.tracing.shapes.copying import Rewritten, codes_in, names_in
from gamesearch.tracing.shapes.program import Program


class Patch(NamedTuple):
    """New text for part of a line. Columns count bytes, as `ast` does."""

    line: int
    start: int
    end: int
    text: str

    def overlaps(self, other: Patch) -> bool:
        is_apart = self.end <= other.start or other.end <= self.start
        return self.line == other.line and (not is_apart or self[1:3] == other[1:3])


class Edit(NamedTuple):
    """One small change. The likelier it is to undo a real slip, the less it costs."""

    cost: float
    kind: str
    passage: Passage
    patches: tuple[Patch, ...]
    group: object = None
    """The same for edits that may undo one slip only together."""

    @property
    def line(self) -> int:
        return self.patches[0].line

    def clashes(self, other: Edit) -> bool:
        pairs = ((ours, theirs) for ours in self.patches for theirs in other.patches)
        return self.passage is other.passage and any(a.overlaps(b) for a, b in pairs)


class Passage:
    """A function, or the line that sets a global number. Lines have their numbers in the file."""

    def __init__(self, function: FunctionType, lines: Sequence[str], first: int) -> None:
        self.function, self.file = function, function.__code__.co_filename
        self.lines = {number: line.rstrip("\r\n") for number, line in enumerate(lines, first)}
        self.indent = indent_of(lines[0])
        self.node = self._parsed(self.lines)
        self.is_constant = not isinstance(self.node, ast.FunctionDef)

    def _parsed(self, lines: Mapping[int, str]) -> Any:
        text = "\n".join(lines.values())
        node: Any = ast.parse(f"if 1:\n{text}" if self.indent else text).body[0]
        node = node.body[0] if self.indent else node
        return ast.increment_lineno(node, min(lines) - 1 - bool(self.indent))

    def text(self, node: ast.AST) -> str:
        """Of a node on one line as it is written, and of any other as Python would write it."""
        patch = self.patch(node, "")
        return (
            self.lines[patch.line].encode()[patch.start : patch.end].decode()
            if on_one_line(node)
            else ast.unparse(node)
        )

    def function_at(self, line: int) -> str:
        """The name of the innermost function that has this line."""
        found = [node for node in ast.walk(self.node) if isinstance(node, ast.FunctionDef)]
        names = [node.name for node in found if node.lineno <= line <= (node.end_lineno or 0)]
        return names[-1] if names else ""

    def patch(self, node: Any, text: str) -> Patch:
        return Patch(node.lineno, node.col_offset, node.end_col_offset, text)

    def whole_line(self, line: int, text: str) -> Patch:
        return Patch(line, 0, len(self.lines[line].encode()), text)

    def before(self, line: int, text: str = "") -> Patch:
        return Patch(line, 0, 0, text)

    def after(self, line: int, text: str = "") -> Patch:
        end = len(self.lines[line].encode())
        return Patch(line, end, end, text)

    def mended(self, patches: Sequence[Patch]) -> dict[int, str]:
        """The lines that change."""
        changed: dict[int, bytes] = {}
        for line, start, end, text in sorted(patches, reverse=True):
            old = changed.get(line, self.lines[line].encode())
            changed[line] = old[:start] + text.encode() + old[end:]
        return {line: text.decode() for line, text in sorted(changed.items())}

    def rewritten(self, patches: Sequence[Patch], constants: Mapping[str, Any]) -> Rewritten:
        lines, code = self.lines | self.mended(patches), self.function.__code__
        with (
            warnings.catch_warnings(action="ignore")
            if _MAY_WARN.search(repr(patches))
            else nullcontext()
        ):
            text = self._surroundings + "\n".join(lines.values())
            # Its annotations are compiled as they were, and not as this module's are.
            flags = code.co_flags & annotations.compiler_flag
            module = compile(text, self.file, "exec", flags, dont_inherit=True)
        new = next(each for each in codes_in(module) if each.co_name == code.co_name)
        defaults = {}
        if constants or any(patch.line < self.node.body[0].lineno for patch in patches):
            old, namespace = _defaults(self.node), {**self.function.__globals__, **constants}
            for name, text in _defaults(self._parsed(lines)).items():
                if text != old[name] or constants.keys() & re.findall(r"\w+", text):
                    defaults[name] = eval(text, namespace)
        return Rewritten(new, defaults)

    def constant(self, patches: Sequence[Patch], earlier: Mapping[str, Any]) -> dict[str, Any]:
        (line,) = (self.lines | self.mended(patches)).values()
        assigned: dict[str, Any] = {}
        exec(line, {**self.function.__globals__, **earlier}, assigned)
        return assigned

    @cached_property
    def statements(self) -> list[Any]:
        return [node for node in ast.walk(self.node) if isinstance(node, ast.stmt)]

    @cached_property
    def _surroundings(self) -> str:
        """What gives the function the same free variables, and the same private names."""
        code = self.function.__code__
        *outer, _ = code.co_qualname.split(".")
        owner = f"class {outer[-1]}:\n" if outer and outer[-1].isidentifier() else ""
        free = [name for name in code.co_freevars if name != "__class__"]
        if not self.indent or (owner and not free):
            return owner
        return f"def _({', '.join(free)}):\n" + (self.indent[0] + owner) * bool(owner)


_MAY_WARN = re.compile(r"\bis\b|\[")


def passages_of(program: Program, running: set[str]) -> Iterator[Passage]:
    """Of the functions with these names, and of their numbers, so far as Python has the text."""
    functions = {each.__code__: each for each in program.functions}
    constants: dict[tuple[str, str], FunctionType] = {}
    for code, function in functions.items():
        with suppress(OSError, TypeError, SyntaxError, StopIteration, IndexError):
            if code.co_name in running and code.co_name[0] != "<":
                passage = Passage(function, *inspect.getsourcelines(code))
                # The file may have been changed since it was run.
                if set(names_in(passage.rewritten([], {}).code)) == set(names_in(code)):
                    yield passage
                    mentioned = (n.id for n in ast.walk(passage.node) if isinstance(n, ast.Name))
                    constants |= {(passage.file, name): function for name in mentioned}
    pending, lines = list(constants.items()), set()
    for (file, name), function in pending:
        setting = re.compile(rf"(\w+, *)*{name}(, *\w+)* *(: *\w+ *)?=[^=]")
        is_set = is_number(function.__globals__.get(name))
        for number, line in enumerate(linecache.getlines(file) if is_set else (), 1):
            # Only arithmetic is run again: nothing that could have an effect.
            is_plain = not re.search(r"(?<!float)(?<!int)(?<=[\w\]])\(", line)
            if setting.match(line) and is_plain and (file, number) not in lines:
                lines.add((file, number))
                pending += [((file, word), function) for word in re.findall(r"\w+", line)]
                with suppress(SyntaxError):
                    yield Passage(function, [line], number)


def edited(program: Program, passages: Sequence[Passage], edits: Sequence[Edit]) -> Program:
    """The program with these edits. Raises whatever compiling them raises."""
    patches: dict[Passage, list[Patch]] = {}
    for edit in edits:
        patches.setdefault(edit.passage, []).extend(edit.patches)
    constants: dict[str, Any] = {}
    if any(passage.is_constant for passage in patches):  # Defaults and others may be made from it.
        patches = {passage: patches.get(passage, []) for passage in passages}
        for passage in sorted((p for p in passages if p.is_constant), key=lambda p: min(p.lines)):
            constants |= passage.constant(patches[passage], constants)
    code = {
        passage.function.__code__: passage.rewritten(own, constants)
        for passage, own in patches.items()
        if not passage.is_constant
    }
    return program.edited(code, constants)


def on_one_line(node: Any) -> bool:
    return bool(node.lineno == node.end_lineno)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _defaults(node: ast.FunctionDef) -> dict[str, str]:
    names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
    return dict(zip(names[::-1], map(ast.unparse, node.args.defaults[::-1]), strict=False))
