"""A quick watch on one run: what it looks at and is called on, but no lines and no variables."""

import sys
from collections import Counter
from collections.abc import Callable, Container
from functools import cached_property
from types import FrameType
from typing import Any, NamedTuple

from gamesearch.position import Position
from gamesearch.tracing.records import Node
from gamesearch.tracing.watched import node_argument, watch

_REAL = int, float


class OutOfWork(BaseException):
    """Ends a run that has had its share of steps. The function's own `except` lets it through."""


class Call(NamedTuple):
    """One call of one of the program's functions."""

    name: str
    node: Node
    numbers: tuple[float, ...]
    """Its arguments that are numbers, and the ends of any that could be a window."""
    caller: int
    """The place in the list of the call that it was made from, or -1."""
    line: int
    """The line that it was made from."""


class Observer:
    """Runs `action(position)`, and counts the work, so that a run ends alike on any machine."""

    def __init__(self, position: Position, most_work: int, deepest: int = 150) -> None:
        self.deepest = deepest
        self.root, self.most_work, self.work = Node(position), most_work, 0
        self.looked: list[Node] = []
        self.every_read: list[Node] = []
        self.asked_turn: set[Node] = set()
        self.recalled: set[Node] = set()
        self.calls: list[Call] = []
        self.reads_before: dict[str, int] = {}
        """By a function's name, how many values had been read when it was first called."""
        self.cursor: Any = None
        self.result: Any = None
        self.error: BaseException | None = None
        self._files: Container[str] = ()
        self._frames: dict[FrameType, tuple[int, int]] = {}
        self._lines = False

    def run(
        self, action: Callable[[Any], Any], files: Container[str] = (), lines: bool = False
    ) -> "Observer":
        """Calls of the code in `files` are noted. With `lines`, each of its lines is work too."""
        self._files, self._lines, previous = files, lines, sys.gettrace()
        try:
            if files:
                sys.settrace(self._on_call)
            self.result = action(watch(self.root, self))
        except (Exception, SystemExit, OutOfWork) as error:
            self.error = error
        finally:
            if files:
                sys.settrace(previous)
            self._frames.clear()
        return self

    @cached_property
    def reads(self) -> Counter[Node]:
        """How often each value was taken, once the run is over."""
        return Counter(self.every_read)

    def ask(self, node: Node, question: Callable[..., Any], *args: Any) -> Any:
        self.work += 1
        if self.work > self.most_work:
            raise OutOfWork
        if not node.visited:
            node.visited = True
            self.looked.append(node)
        if question is getattr and args == ("turn",):
            self.asked_turn.add(node)
        return question(node.position, *args)

    def read(self, node: Node, value: Any) -> Any:
        self.every_read.append(node)
        return value

    def recognise(self, *equal_nodes: Node) -> None:
        self.recalled.update(equal_nodes)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files:
            return None
        if code.co_name not in self.reads_before:
            self.reads_before[code.co_name] = len({*self.every_read})
        above = frame.f_back
        while above and above not in self._frames:
            above = above.f_back
        caller, level = self._frames[above] if above else (-1, 0)
        if level > self.deepest:
            raise RecursionError
        if len(self._frames) > self.most_work:  # Calls can multiply without asking anything new.
            raise OutOfWork
        node = None if code.co_name[0] == "<" else node_argument(frame, self.cursor)
        if node and frame not in self._frames:  # A generator is called at each step.
            given = [*frame.f_locals.values()]
            given += [end for v in given if type(v) is tuple and len(v) == 2 for end in v]
            numbers = tuple(float(v) for v in given if issubclass(type(v), _REAL))
            line = above.f_lineno if above else 0
            self.calls.append(Call(code.co_name, node, numbers, caller, line))
            caller = len(self.calls) - 1
        self._frames[frame] = caller, level + 1
        return self._on_line if self._lines else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.work += 1
        if self.work > self.most_work:
            raise OutOfWork
        return self._on_line
