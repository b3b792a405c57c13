"""With no repair to go by: the line that a run itself gives away."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Any

from gamesearch.diagnosis.origin import origin
from gamesearch.diagnosis.passages import Passage
from gamesearch.diagnosis.standard import Standard
from gamesearch.diagnosis.trial_trees import Probe
from gamesearch.practice.key import Key
from gamesearch.tracing.records import Node, Step
from gamesearch.tracing.shapes.agent_state import OutOfTurn
from gamesearch.tracing.shapes.vocabulary import meaning

Sign = tuple[str, Passage, int]
"""The key of its idea, and the line."""


class Signs:
    """Of one run, `ours`, on `probe`."""

    def __init__(self, ours: Key, standard: Standard, probe: Probe, passages: list[Passage]):
        self.ours, self.trace, self.standard, self.probe = ours, ours.trace, standard, probe
        self.passages, self.fault = passages, standard.fault(probe)
        self.entries: dict[Node, tuple[Step, Step]] = {}
        """The first call on each node, and the line of its parent's that made it."""
        lines: dict[int, Step] = {}
        for step, stack in ours.reading.steps_with_stacks():
            if step.kind == "line":
                lines[len(stack)] = step
            elif step.kind == "call" and stack[1:] and stack[-2].node is not step.node:
                self.entries.setdefault(step.node, (step, lines.get(len(stack) - 1, stack[-2])))

    def sure(self) -> Sign | None:
        """One that shows a fault, whatever else is wrong."""
        found = self._dropped(), self._out_of_turn(), self._unsearched(), self._skipped()
        return next(chain(*found), None)

    def origin(self, node: Node | None) -> Sign | None:
        """Where this node's wrong value was made, or else the root's wrong move."""
        node = node or self.trace.root
        if node.skipped_moves() or self.fault not in ("wrong-value", "wrong-move"):
            return None
        children, returned = node.visited_children(), self.ours.reading.conventions.returned
        if (
            not children
            and node.parent
            and node.path not in self.standard.visible(self.probe).leaves
        ):
            returns = [s for s in self.trace.steps if s.kind == "return" and s.node is node]
            return next(self._at("recalled", returns[-1]), None) if returns else None
        # A child that was neither read nor searched came from a cache, which may be at fault.
        are_known = all(returned(c) is not None and (c.valued or c.children) for c in children)
        found = children and are_known and origin(self.trace.steps, node, self.passages)
        return ("origin", *found) if found else None

    def _dropped(self) -> Iterator[Sign]:
        """A call that is made for its result alone, as a statement."""
        recursive = self.standard.shape.program.recursive
        has_board = self.standard.run(self.probe).watched.cursor is not None
        for step in {(s.code, s.line): s for s in self.trace.steps if s.kind == "line"}.values():
            for passage, node in self._statements(step):
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                    name = passage.text(node.value.func).split(".")[-1]
                    searches = {name, passage.function_at(step.line)} <= recursive
                    plays = meaning(name) == "play" and not has_board
                    if plays or (searches and self._gives(name)):
                        yield "dropped", passage, step.line

    def _gives(self, name: str) -> bool:
        returns = (step for step in self.trace.steps if step.kind == "return" and step.code)
        return all(s.value is not None for s in returns if s.code and s.code.co_name == name)

    def _out_of_turn(self) -> Iterator[Sign]:
        """The call that hands a state to the wrong agent, or the line that chooses the agent."""
        error = self.trace.error
        if not isinstance(error, OutOfTurn) or self.trace.steps[-1].node not in self.entries:
            return
        call, caller = self.entries[self.trace.steps[-1].node]
        before = list(takewhile(lambda step: step is not call, self.trace.steps))
        for passage, statement in self._statements(caller):
            given = {n.id for n in ast.walk(statement) if isinstance(n, ast.Name)}
            for step in (s for s in reversed(before) if s.node is caller.node and s.kind == "line"):
                for _, each in self._statements(step):
                    name = passage.text(each.targets[0]) if isinstance(each, ast.Assign) else ""
                    is_agent = name in given and re.search("(?i)agent|next|nxt|ind|who", name)
                    if is_agent and caller.variables.get(name) == error.agent:
                        yield "out-of-turn", passage, step.line
            yield "out-of-turn", passage, caller.line

    def _unsearched(self) -> Iterator[Sign]:
        """A node whose children are all scored where they stand, though the game goes on."""
        if self.fault not in ("wrong-value", "wrong-move") or self.trace.error:
            return
        if self.standard.shape.call:  # It may have read the tree before the search began.
            return
        visible, program = self.standard.visible(self.probe), self.standard.shape.program
        searching = {n for n in program.reaches if n in program.recursive or n == program.name}
        for node in self.trace.nodes:
            children = node.visited_children()
            calls = [self.entries[child][0] for child in children if child in self.entries]
            if any(child.children for child in children) or any(
                call.code and call.code.co_name in searching for call in calls
            ):
                continue
            for child in (c for c in children if c.path not in visible.leaves):
                yield from self._at("unsearched", self.trace.steps[child.last_step])

    def _skipped(self) -> Iterator[Sign]:
        """The call on the only child that is searched, in a search that is not meant to cut."""
        if self.fault == "wrong-value" and not self.standard.terms.prunes:
            for node in (node for node in self.trace.nodes if node.skipped_moves()):
                only, *others = node.visited_children()
                if only in self.entries and not others and not self._loops(node):
                    yield from self._at("skipped", self.entries[only][1])

    def _loops(self, node: Node) -> bool:
        steps = (step for step in self.trace.steps if step.node is node)
        ran = (statement for step in steps for _, statement in self._statements(step))
        return any(isinstance(each, ast.For | ast.While) for each in ran)

    def _at(self, idea: str, step: Step) -> Iterator[Sign]:
        return ((idea, passage, step.line) for passage, _ in self._statements(step))

    def _statements(self, step: Step) -> Iterator[tuple[Passage, Any]]:
        """The innermost statement that a step is in, if its text is known."""
        for passage in self.passages:
            if step.code and passage.file == step.code.co_filename:
                around = [n for n in passage.statements if n.lineno <= step.line <= n.end_lineno]
                yield from ((passage, each) for each in around[-1:])
