"""A trace as a film: frame by frame, what changes on the tree and what to say about it."""

import linecache
import reprlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from traceback import walk_tb
from types import CodeType
from typing import Any

from gamesearch._common.arguments import is_number
from gamesearch.tracing.beats import Beat, find_beats
from gamesearch.tracing.bounded_narrator import BoundedNarrator
from gamesearch.tracing.narrator import Narrator
from gamesearch.tracing.parting import Auditor, Parting
from gamesearch.tracing.reading import Reading
from gamesearch.tracing.recorder import LimitReached, answer_of
from gamesearch.tracing.records import Node, Step, Trace
from gamesearch.tracing.tuple_narrator import TupleNarrator
from gamesearch.tracing.watched import Watched
from gamesearch.trees.numbers import counted, show_number
from gamesearch.trees.outline import MAX_SPOTS, Outline, Spot
from gamesearch.trees.tree import Tree

_PACKAGE = str(Path(__file__).parents[1])
_UNVISITED_OF_A_GAME = 60


@dataclass(slots=True)
class Frame:
    """One stop of the stepper."""

    spot: Spot
    code: CodeType | None
    line: int
    stack: tuple[Step, ...]
    variables: dict[str, str]
    kind: str = "line"
    """The kind of beat, or `line` between beats, or `error`."""
    sentence: str = ""
    changes: list[tuple[Spot, str, Any]] = field(default_factory=list)
    """A node, which of its looks changes, and to what."""


def outline_of(run: Trace) -> Outline:
    """What the run visited, and as much as is useful of what it did not."""
    outline = Outline(run.position)
    outline.reach(run.visited)
    outline.reach({step.node.path: None for step in run.steps if not step.node.visited})
    if isinstance(run.position, Tree):
        outline.grow(MAX_SPOTS)
    elif len(outline.at) < _UNVISITED_OF_A_GAME:
        outline.grow(_UNVISITED_OF_A_GAME, max(spot.depth for spot in outline.at.values()))
    return outline.finish()


def forget_peeks(run: Trace) -> None:
    """Count as unvisited each child that a helper scored, if a sibling was scored and searched."""
    for node in run.nodes:
        children = [child for child in node.visited_children() if child.results]
        orderers = {child.results[0][0] for child in children if child.results[1:]}
        searchers = {child.results[-1][0] for child in children if child.results[1:]}
        for child in children:
            if {code for code, _ in child.results} <= orderers - searchers:
                child.visited = bool(child.visited_children())
    run.nodes = [node for node in run.nodes if node.visited]


class Story:
    """The frames of one run."""

    def __init__(self, run: Trace, outline: Outline | None = None) -> None:
        self.trace, self.reading, self.outline = run, Reading(run), outline or outline_of(run)
        self.frames: list[Frame] = []
        narrator = BoundedNarrator if self.reading.is_bounded else Narrator
        self._narrator = (TupleNarrator if self.reading.shared else narrator)(
            self.reading, self.outline
        )
        self._auditor = Auditor(self._narrator)
        self.parting: tuple[Frame, Parting] | None = None
        """Where the run first parts from a right one, if it does."""
        self._spots: dict[Node, Spot] = {}
        self._windows_shown: dict[Node, Any] = {}
        beats = defaultdict(list)
        for beat in find_beats(self._narrator.books):
            beats[beat.step].append(beat)
        for index, (step, stack) in enumerate(self.reading.steps_with_stacks()):
            if step.kind not in ("visit", "read"):
                self._add_line(step, stack)
            for beat in beats.get(index, ()):
                self._add_beat(beat, step, stack)
        self._add_ending()

    def spot(self, node: Node) -> Spot:
        if node not in self._spots:
            self._spots[node] = self.outline.at[node.path]
        return self._spots[node]

    def _frame(self, step: Step, stack: tuple[Step, ...]) -> Frame:
        shown = {name: self._describe(value) for name, value in step.variables.items()}
        variables = {name: text for name, text in shown.items() if text}
        self.frames.append(Frame(self.spot(step.node), step.code, step.line, stack, variables))
        return self.frames[-1]

    def _add_line(self, step: Step, stack: tuple[Step, ...]) -> None:
        previous = self.frames[-1] if self.frames else None
        frame = self._frame(step, stack)
        name = step.code.co_name if step.code else ""
        if step.kind == "call":
            frame.sentence = f"Call {name} on {frame.spot.label}."
        elif step.kind == "return":
            frame.sentence = f"{name} returns {self._describe(step.value) or 'None'}."
        elif previous and previous.stack is stack:
            changed = [
                item for item in frame.variables.items() if item not in previous.variables.items()
            ]
            frame.sentence = " ".join(f"{name} is now {text}." for name, text in changed)
        self._show_window(frame, step.node, self.reading.conventions.window(step, step.node))

    def _add_beat(self, beat: Beat, step: Step, stack: tuple[Step, ...]) -> None:
        node, narrator = beat.node, self._narrator
        frame = self.frames[-1] if self.frames else None
        if not frame or frame.kind != "line":
            frame = self._frame(step, stack)
        own = stack and stack[-1].node is node and self.reading.conventions.window(step, node)
        frame.spot, frame.kind = self.spot(node), beat.kind
        frame.sentence = narrator.tell(beat, own or None)
        if not self.parting and (found := self._auditor.parting(beat)):
            self.parting = frame, found
        self._show_window(frame, node, narrator.window.get(node))
        if beat.kind == "enter":
            frame.changes.append((frame.spot, "state", "open"))
        elif beat.kind == "update":
            frame.changes.append((frame.spot, "value", narrator.shown[node]))
        elif beat.kind == "cut":
            tried = {child.move for child in node.visited_children()}
            skipped = [child for child in frame.spot.children if child.path[-1] not in tried]
            frame.changes += [(child, "cut", True) for child in skipped]
        else:
            frame.changes += [
                (frame.spot, "state", "done"),
                (frame.spot, "value", narrator.label(node)),
            ]

    def _show_window(self, frame: Frame, node: Node, window: Any) -> None:
        if window and window != self._windows_shown.get(node):
            self._windows_shown[node] = window
            frame.changes.append((self.spot(node), "window", [show_number(end) for end in window]))

    def _add_ending(self) -> None:
        run, root = self.trace, self.outline.root
        last = self.frames[-1] if self.frames else Frame(root, None, 0, (), {})
        if run.error:
            last = self._frame_at_fault() or last
            spot = self.spot(last.stack[-1].node) if last.stack else last.spot
            ending = Frame(spot, last.code, last.line, last.stack, last.variables, "error")
            ending.line = _line_of(run.error, last.code) or last.line
            text = (
                linecache.getline(last.code.co_filename, ending.line).strip() if last.code else ""
            )
            ending.sentence = describe_error(run.error, ending.spot.label, text)
        else:
            ending = Frame(root, last.code, last.line, last.stack, last.variables, "end")
            cuts = f" It cut {counted(len(run.pruned), 'edge')}." if run.pruned else ""
            given = answer_of(run).move if run.shape else None
            chosen = next((child for child in root.children if child.path == (given,)), None)
            move = f": it moves to {chosen.label}" if chosen else ""
            ending.sentence = (
                f"The function returns {reprlib.repr(run.value)}{move}. "
                f"It visited {counted(len(run.nodes), 'node')} "
                f"and read {counted(len(run.leaves), 'leaf', 'leaves')}.{cuts}"
            )
            is_right = run.nodes and self._narrator.is_true_to_leaves(run.nodes[0])
            line = self.reading.principal_line() if is_right else ()
            line = chosen.path if chosen and line[:1] != chosen.path else line
            for length in range(1, len(line) + 1):
                ending.changes.append((self.outline.at[line[:length]], "principal", True))
        self.frames.append(ending)

    def _frame_at_fault(self) -> Frame | None:
        """The latest in the innermost call still open, of the student's own code if any is."""
        calls = self.frames[-1].stack if self.frames else ()
        if calls and self.trace.steps[-1].kind == "return":
            calls = calls[:-1]
        own = [call for call in calls if call.code and _PACKAGE not in call.code.co_filename]
        for call in (own or calls)[-1:]:
            return next(f for f in reversed(self.frames) if f.stack and f.stack[-1] is call)
        return None

    def _describe(self, value: Any, inside: bool = False) -> str:
        """A variable's value in a few characters; nothing for functions and other clutter."""
        if Watched in type(value).__mro__:
            spot = self.outline.at.get(value._watched_node.path)
            return spot.label if spot else "a position"
        if is_number(value):
            return show_number(value)
        if type(value) in (list, tuple):
            items = [self._describe(item, True) for item in value[:6]] if not inside else ["…"]
            text = ", ".join(items + ["…"] * (len(value) > 6 and not inside)) if value else ""
            return f"[{text}]" if type(value) is list else f"({text})"
        if value is None or callable(value) or hasattr(value, "__next__"):
            return "None" if inside and value is None else "…" if inside else ""
        if type(value) in (dict, set):
            return f"{len(value)} entries"
        return (
            reprlib.repr(value) if isinstance(value, str | bool) or hasattr(value, "name") else "…"
        )


def _line_of(error: BaseException, code: CodeType | None) -> int | None:
    """The last line of this code in the traceback: a long statement has several."""
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code is code]
    return lines[-1] if lines else None


def describe_error(error: BaseException, where: str, line: str = "") -> str:
    """Why a run ended early."""
    if isinstance(error, LimitReached):
        return (
            f"The stepper stops after {error}. Give the search a depth or a later position, "
            "or look for a loop that never ends."
        )
    failure = f"At {where} the function raised {type(error).__name__}: {error}"
    return f"{failure.rstrip('.')}. The line is “{line}”." if line else failure
