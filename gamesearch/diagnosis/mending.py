"""Finds the line at fault in any program, by the small edits after which it passes a test."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow, processor_time
from gamesearch.diagnosis.expression_edits import expression_edits
from gamesearch.diagnosis.halves import UNLIKE
from gamesearch.diagnosis.passages import Edit, Passage, edited, passages_of
from gamesearch.diagnosis.scopes import Scope, Sightings, scopes_of
from gamesearch.diagnosis.statement_edits import statement_edits
from gamesearch.tracing.observer import OutOfWork
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.shape import Shape

Test = Callable[[Program], bool]
MoreEdits = Callable[[Scope], Iterable[Edit]]


def passages_in_use(shape: Shape, seen: Sightings) -> list[Passage]:
    """Of the functions that ran or could have, but for those that a stand-in leaves idle."""

    def reached(names: Iterable[str]) -> set[str]:
        return {each for name in names for each in (name, *shape.program.reaches.get(name, ()))}

    running = seen.functions | (reached(seen.functions) - reached(shape.replaced))
    return list(passages_of(shape.program, running))


def edits_of(scopes: list[Scope], more: MoreEdits) -> list[Edit]:
    """Every small edit once, the likeliest first."""
    unique: dict[object, Edit] = {}
    for scope in scopes:
        for edit in (*expression_edits(scope), *statement_edits(scope), *more(scope)):
            key = edit.passage, *edit.passage.mended(edit.patches).items()
            if edit.patches:
                twins = unique.get(key, edit), edit
                # Any other kind says more of what is wrong.
                best = min(twins, key=lambda each: (each.kind == UNLIKE, each.cost))
                unique[key] = best._replace(cost=min(each.cost for each in twins))
    return sorted(unique.values(), key=lambda edit: edit.cost)


def mending_edits(
    shape: Shape,
    exercise: Callable[[], object],
    passes: Test,
    seconds: float,
    more: MoreEdits,
    cost: Callable[[Edit], float] = lambda edit: edit.cost,
) -> Iterator[Edit]:
    """For each line that has one, the likeliest edit that passes, until the time is used up.

    `exercise` runs the program as it is, to show what its variables hold. `more` adds edits, and
    `cost` puts them in order.
    """
    deadline, program = processor_time() + seconds, shape.program

    def attempt(action: Callable[[], Any]) -> Any:
        with suppress(Exception, SystemExit, OutOfWork, TooSlow):
            return contained(seconds, action)

    seen = Sightings(program.files, lambda: attempt(exercise))
    mended: set[object] = set()
    passages = passages_in_use(shape, seen)

    def mends(edit: Edit) -> bool:
        return bool(attempt(lambda: passes(edited(program, passages, [edit]))))

    for edit in sorted(edits_of(scopes_of(passages, shape, seen), more), key=cost):
        if processor_time() > deadline:
            return
        line = edit.passage, edit.line
        if line not in mended and mends(edit):
            mended.add(line)
            yield edit


@contextmanager
def lines_limited(program: Program, most: int) -> Iterator[None]:
    """Raises OutOfWork in any one call of the program that runs more lines than this."""
    outermost, left = None, most

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        nonlocal outermost, left
        if frame.f_code.co_filename not in program.files:
            return None
        if outermost is None:
            outermost, left = frame, most
        return on_line

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal outermost, left
        if event == "return" and frame is outermost:
            outermost = None
        if (left := left - 1) < 0:
            raise OutOfWork
        return on_line

    previous = sys.gettrace()
    try:
        if program.may_loop:
            sys.settrace(on_call)
        yield
    finally:
        sys.settrace(previous)
