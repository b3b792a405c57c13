"""Finds the line at fault, by trying small edits until the program passes everything."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import combinations, islice

from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.diagnosis.behaviour import Behaviour, reference
from gamesearch.diagnosis.candidates import Candidates, Edits, are_apart, cost_of
from gamesearch.diagnosis.halves import UNLIKE
from gamesearch.diagnosis.mending import passages_in_use
from gamesearch.diagnosis.passages import Edit, Passage, edited
from gamesearch.diagnosis.scopes import Sightings, scopes_of
from gamesearch.diagnosis.shared_variables import OVERWRITTEN
from gamesearch.diagnosis.standard import FINDINGS, WRONG_ANSWERS, Standard
from gamesearch.diagnosis.trial_trees import Probe, strangeness
from gamesearch.tracing.observer import Observer
from gamesearch.tracing.shapes.answers import WHOLE, Form
from gamesearch.tracing.shapes.inference import Fit, promises_a_move, tried
from gamesearch.tracing.shapes.shape import Shape
from gamesearch.trees.tree import Tree

# Work is counted, and not timed, so that every machine finds the same line. A unit is about a
# microsecond. The clock only stops what counting cannot, such as a loop inside a library.
_WORK_AT_A_GLANCE, _WORK_FOR_ONE, _WORK_IN_ALL, _SECONDS = 200_000, 750_000, 1_600_000, 6
_A_LINE_COMPILED, _A_RUN, _A_COPY, _A_LOOK = 15, 150, 20, 5
_ANYWHERE = (
    "indent",
    "order",
    "no-return",
    "no-undo",
    "no-update",
    "no-cut",
    "condition",
    "global",
    OVERWRITTEN,
    UNLIKE,
)
_IN_PLACE = (
    "name",
    "passed",
    "compared",
    "mirror",
    "opposite",
    "player",
    "order",
    "indent",
    "loop",
    UNLIKE,
)
_ROUNDS = (1.35, 3), (2.05, 1), (1.35, 7), (2.05, 3), (3, 1), (1.35, 14), (9, 6)
"""Second edits up to this cost are tried on so many of the best first ones."""
_CUT_BELOW_THE_ROOT = [[[3, 5], [6, 9], [1, 0]]], [[[3, [2, 9], [4, 0]]]]
_GRADES = dict(zip(FINDINGS, (0, 0, 0, 1, 2, 4, 4, 4, 5, 5, 5), strict=True)) | {None: 7}


class _Spent(Exception):
    """The work allowed has been done."""


class Repair:
    """Edits are tried on a copy, under the same standard."""

    def __init__(
        self, standard: Standard, failures: list[Probe], fit: Fit, quick: bool = False
    ) -> None:
        self.standard, self.fit, self.quick = standard, fit, quick
        self.knows_form = any(not run.error and run.result is not None for run in fit.runs)
        gives_nothing = all(not run.error and run.result is None for run in fit.runs)
        self.owes_move = promises_a_move(fit.shape.program, gives_nothing)
        self.shown = failures[0]
        self.hard = sorted(failures, key=lambda probe: len(probe.at))
        self.is_about_a_table = all(probe.has_transposition for probe in failures)
        self.work, self.allowed = 0, 0
        program = standard.shape.program
        self.a_run = _A_RUN + _A_COPY * (len(program.functions) + 3 * len(program.classes))
        self.tried: list[tuple[Edits, Standard]] = []
        self.untried = self._alone_and_alike()
        self.killers: list[Probe] = []

    @cached_property
    def at_a_glance(self) -> Edits:
        """By one of the likeliest edits, and quickly enough to be part of the verdict."""
        return self._first(self._singles(), _WORK_AT_A_GLANCE)

    @cached_property
    def by_one_edit(self) -> Edits:
        edits = self.at_a_glance or self._first(self._singles(), _WORK_FOR_ONE)
        adds = all(patch.start == patch.end for edit in edits for patch in edit.patches)
        if edits and adds and edits[0].kind in ("no-update", "no-cut", "no-undo"):
            # A new statement may only make up for one that is wrong, or in the wrong place.
            return self._first(self._in_place(), self.work + _WORK_AT_A_GLANCE) or edits
        return edits or self._first(self._in_other_shapes(), self.work + _WORK_AT_A_GLANCE)

    @cached_property
    def in_part(self) -> Edits:
        """Of several faults: what rids all trees as plain as the one shown of one as grave."""
        plainest = strangeness(self.shown)[:5]
        grade = _GRADES[self.standard.fault(self.shown)]
        # The board comes first, then the answer, then the cuts.
        enough = {1: 2, 5: 7}.get(grade, 5)
        trees = (self.shown, *self.hard, *self.standard.probes, *self.fresh)
        plain = [probe for probe in trees if strangeness(probe)[:5] <= plainest]
        cutting = [Probe(Tree(lists, self.standard.first)) for lists in _CUT_BELOW_THE_ROOT]
        cutting *= enough > 2
        mending = (
            edits
            for edits, mended in self.tried
            if _GRADES[mended.fault(self.shown)] >= enough
            if not any(map(mended.fault, cutting))  # To stop cutting hides any fault in the cuts.
            if _stores(edits[0]) or not self._forgets(mended)
            if all(_GRADES[mended.fault(probe)] >= enough for probe in plain)
        )
        return self._first(mending, self.work + _WORK_AT_A_GLANCE)

    def by_one_of(self, kinds: set[str], among: list[Probe]) -> Edits:
        """An edit of these kinds that mends it on these trees, whatever else may be wrong."""
        failed = [probe for probe in among if probe in self.hard]
        trees = [*failed[:8], *_spread(among, 20)]

        def mends(edits: Edits) -> bool:
            standard = self._edited(edits) if edits[0].kind in kinds else None
            return standard is not None and not any(map(standard.fault, trees))

        return self._first(
            filter(mends, self._alone_and_alike()), self.work + _WORK_AT_A_GLANCE // 2
        )

    @cached_property
    def found(self) -> Edits:
        """The fewest edits that mend the program; or none. A `quick` search tries no pairs."""
        if self.by_one_edit or self.quick:
            return self.by_one_edit
        return self._first(self._pairs(self.in_part), _WORK_IN_ALL)

    def _first(self, mending: Iterator[Edits], allowed: int) -> Edits:
        self.allowed = allowed
        with suppress(_Spent, TooSlow):
            return contained(_SECONDS, lambda: next(mending, ()))
        return ()

    @property
    def edits(self) -> list[Edit]:
        return self.candidates.edits

    @cached_property
    def passages(self) -> list[Passage]:
        return passages_in_use(self.standard.shape, self._sightings)

    def _alone_and_alike(self) -> Iterator[Edits]:
        yield from self.candidates.alone_and_alike

    @cached_property
    def candidates(self) -> Candidates:
        scopes = scopes_of(self.passages, self.standard.shape, self._sightings)
        return Candidates(scopes, self.is_about_a_table)

    @cached_property
    def _sightings(self) -> Sightings:
        shape = self.standard.shape
        lists = [[[1, 4], [2, 3]], [[5, 6], 7], [0, 1]]
        trees = [*(Tree(lists, first) for first in shape.starts), *(p.tree for p in self.witnesses)]
        runs = (partial(Observer(tree, 400).run, shape.run) for tree in trees)
        return Sightings(shape.program.files, *runs)

    def _could_change(self, probe: Probe) -> Callable[[Edit], bool]:
        """An edit to lines that did not run on this tree cannot mend what went wrong there."""
        if probe.after:
            return lambda edit: True
        shape = self.standard.shape
        ran = Sightings(shape.program.files, partial(Behaviour, shape, probe, watched=False)).lines

        def could(edit: Edit) -> bool:
            passage = edit.passage
            if passage.is_constant or edit.kind in _ANYWHERE:
                return True
            nodes = (
                node for node in passage.statements if node.lineno <= edit.line <= node.end_lineno
            )
            innermost = max(nodes, key=lambda node: node.lineno, default=passage.node)
            is_header = isinstance(innermost, ast.FunctionDef)
            return is_header or any(
                (passage.file, n) in ran for n in range(innermost.lineno, edit.line + 1)
            )

        return could

    @cached_property
    def witnesses(self) -> list[Probe]:
        """A few small failures, as different as can be, since each may show another mistake."""
        kinds: dict[object, Probe] = {}
        for probe in self.hard:
            kind = self.standard.fault(probe), probe.tree.turn, probe.height > 1
            kinds.setdefault(kind, probe)
        return list(kinds.values())[:3]

    def _watch(self, shape: Shape, probe: Probe, is_trusted: bool = False) -> Behaviour:
        if self.work > self.allowed + _WORK_AT_A_GLANCE / 2:
            raise _Spent
        seen = Behaviour(shape, probe, watched=not is_trusted)
        self.work += self.a_run + _A_LOOK * (seen.watched.work + 2 * len(seen.watched.calls))
        return seen

    def _edited(self, edits: Edits) -> Standard | None:
        shape = self.standard.shape
        self.work += _A_LINE_COMPILED * sum(len(p.lines) for p in {e.passage for e in edits})
        try:
            shape = replace(shape, program=edited(shape.program, self.passages, edits))
        except Exception:  # The edit makes no sense, or neither does the default that it gives.
            return None
        # If the original never got as far as a result, what it returns is still to be seen.
        if not self.knows_form and self._watch(shape, self.witnesses[0]).result is not None:
            self.work += 15 * self.a_run
            found = tried(shape, 0.3).shape
            form = shape.form if self.owes_move and found.form.move_at is None else found.form
            shape = replace(shape, form=form, starts=found.starts)
        return self.standard.applied_to(shape, self._watch)

    def _grade(self, standard: Standard, probe: Probe) -> float:
        """How near a run is to right: a wrong one gains a little by reading the right leaves."""
        grade: float = _GRADES[standard.fault(probe)]
        if grade < _GRADES[None]:
            wanted = {*reference(standard.terms.like, standard.visible(probe).tree).leaves}
            reads = {*standard.run(probe).reads}
            grade += len(wanted & reads) / len(wanted | reads)
        return grade

    def _passes(self, standard: Standard, failure: Probe) -> bool:
        """Wrong results do not show what they were meant to be, so other readings will do."""
        seen, shape = standard.run(failure), standard.shape
        if not standard.fault(failure):
            if self._passes_as_read(standard):
                return True
            # A fault may hide a bonus for quick wins.
            if self._may_have_bonus and not standard.with_bonus and standard.seems_to_have_bonus():
                return self._passes_with_bonus(shape)
        if seen.error or self.standard.fault(self.witnesses[0]) not in WRONG_ANSWERS:
            return False
        for form in self._other_forms(shape.form, seen.result):
            other = self.standard.applied_to(replace(shape, form=form), self._watch)
            other.seen[failure] = seen.read_as(other.shape)
            is_hopeful = other.shape.form != shape.form and not other.fault(failure)
            if is_hopeful and self._passes_as_read(other):
                return True
        return False

    @cached_property
    def _may_have_bonus(self) -> bool:
        counts = r"(?i)[-+*] *\(?(\w+ - )?(depth|ply|level)\b"
        return bool(re.search(counts, self.standard.shape.program.source))

    def _passes_with_bonus(self, shape: Shape) -> bool:
        standard = Standard(shape, self.standard.terms, self._watch, with_bonus=True)
        return not standard.first_failure([*standard.probes, *standard.chosen(fresh=True)])

    def _other_forms(self, form: Form, result: object) -> list[Form]:
        forms = [form]
        # A recursive one that gives moves in some places may be meant to give values.
        program = self.fit.shape.program
        is_recursive = program.code is not None and program.code.co_name in program.recursive
        if self.fit.score < (0.8 if is_recursive else 0.5) and not self.owes_move:
            places = [(0, 1), (1, 0)] if type(result) is tuple else [(WHOLE, None), (None, WHOLE)]
            forms += [replace(form, value_at=value, move_at=move) for value, move in places]
        either = (
            replace(each, for_mover=for_mover and each.value_at is not None)
            for each in forms
            for for_mover in (False, True)
        )
        return [each for each in dict.fromkeys(either) if each != form]

    def _passes_as_read(self, standard: Standard) -> bool:
        """On every tree, and on fresh ones. Those that have failed other edits go first."""
        quick = [*self.killers, *self.witnesses, *self.hard[:6]]
        if any(map(standard.fault, quick)) or self._forgets(standard):
            return False
        everything = [*self.standard.probes, *self.hard, *self.fresh]
        before = self.work
        self.allowed += _WORK_IN_ALL  # A repair is never lost for want of work to confirm it.
        killer = standard.first_failure(everything)
        self.allowed -= _WORK_IN_ALL
        self.killers[:0] = [killer] if killer else []
        self.work = self.work if killer else before
        return killer is None

    def _forgets(self, mended: Standard) -> bool:
        """To turn a cache off gets round a fault in it, and does not mend it."""
        probe = Probe(Tree([[[1, 2], 3], [[1, 2], 4]], self.standard.first))
        before, again = self.standard.run(probe), (2, 1, 1)
        recalls = before.watched.recalled and (1, 2) in before.reads and again not in before.reads
        return bool(recalls) and again in mended.run(probe).reads

    @cached_property
    def fresh(self) -> list[Probe]:
        return self.standard.chosen(fresh=True)

    def _singles(self) -> Iterator[Edits]:
        first = self.witnesses[0]
        could_change = self._could_change(first) if self.edits else bool
        while self.work < self.allowed and (edits := next(self.untried, ())):
            if any(map(could_change, edits)) and (standard := self._edited(edits)):
                self.tried.append((edits, standard))
                if self._passes(standard, first):
                    yield self._least_of(edits)

    def _least_of(self, edits: Edits) -> Edits:
        """One of a group may be enough, and the others only harmless."""
        alone = ((edit,) for edit in edits if edits[1:])
        return next((each for each in alone if self._mends(each, self.witnesses[0])), edits)

    def _in_place(self) -> Iterator[Edits]:
        first = self.witnesses[0]
        could_change = self._could_change(first)
        for edits in self.untried:
            (edit, *more) = edits
            is_likely = not more and edit.kind in _IN_PLACE and edit.cost < 2.5
            if is_likely and could_change(edit) and self._mends(edits, first):
                yield edits

    def _in_other_shapes(self) -> Iterator[Edits]:
        """The slip may have misled the choice of a shape."""
        for shape in self.fit.rivals if self.fit.score < 0.9 else ():
            standard = Standard(shape, self.standard.terms, self._watch)
            if failures := list(islice(standard.failures(), 6)):
                rival = Repair(standard, failures, self.fit._replace(shape=shape))
                self.allowed += _WORK_AT_A_GLANCE
                yield from filter(None, [rival.at_a_glance])
                self.work += rival.work

    def _pairs(self, partly: Edits) -> Iterator[Edits]:
        """An edit that makes things better, and then a second on top of it."""
        ranked = [(0.0, *pair) for pair in self.tried if pair[0] is partly]
        ranked += self._ranked() if self.edits else []
        likeliest = [edits for _, edits, _ in ranked[:10]]
        for one, other in sorted(
            combinations(likeliest, 2), key=lambda pair: cost_of(pair[0] + pair[1])
        ):
            if self._mends(one + other, self.witnesses[0]):
                yield one + other
        next_failure = cache(self._next_failure)
        seconds = [(edit.cost, (edit,)) for edit in self.edits] + self.candidates.groups
        seconds.sort(key=lambda each: each[0])
        done = set()
        for turn, (most, count) in enumerate(_ROUNDS):
            for _, first, standard in ranked[:count]:
                for cost, second in seconds:
                    if cost < most and (first, second) not in done:
                        done.add((first, second))
                        if self._mends(first + second, next_failure(standard)):
                            yield first + second
            # Two slips can hide each other, so that neither edit is any better alone.
            for pair in combinations(self.edits[:24], 2) if turn == 1 else ():
                if self._mends(pair, self.witnesses[0]):
                    yield pair

    def _mends(self, edits: Edits, failure: Probe) -> bool:
        standard = self._edited(edits) if are_apart(edits) else None
        return standard is not None and self._passes(standard, failure)

    def _next_failure(self, standard: Standard) -> Probe:
        return next(standard.failures([*self.killers, *self.standard.probes]), self.witnesses[0])

    @cached_property
    def sample(self) -> list[Probe]:
        """Small trees of every sort, some that it fails and some that it passes."""
        small = [probe for probe in self.standard.probes if 4 <= len(probe.at) <= 16]
        failed = [probe for probe in self.hard if len(probe.at) <= 20]
        return list(dict.fromkeys([*self.witnesses, *_spread(failed, 6), *_spread(small, 8)]))

    def _ranked(self) -> list[tuple[float, Edits, Standard]]:
        """The edits that make things better, the best first, and no two alike."""
        before = partial(self._grade, self.standard)
        gaining = (
            (edits, standard)
            for edits, standard in self.tried
            if any(
                self._grade(standard, p) > before(p)
                for p in self.witnesses[: 3 if cost_of(edits) < 1.35 else 1]
            )
        )
        ranked: dict[object, tuple[float, Edits, Standard]] = {}
        for edits, standard in islice(gaining, 40):
            grades: list[float] = []
            for probe in self.sample:
                grades.append(self._grade(standard, probe) - before(probe))
                if sum(grade < -1 for grade in grades) > 2:
                    break
            merit = sum(grades) - 3 * cost_of(edits) - 4 * sum(grade < -1 for grade in grades)
            ranked.setdefault((edits[0].line, *grades), (merit, edits, standard))
        return sorted(ranked.values(), key=lambda entry: -entry[0])


def _stores(edit: Edit) -> bool:
    """Whether it is on a line that fills a table, and so may show that what is stored is wrong."""
    return bool(re.match(r"\s*[\w.]+\[.*\] *=[^=]", edit.passage.lines[edit.line]))


def _spread(probes: list[Probe], count: int) -> list[Probe]:
    return probes[:: max(1, len(probes) // count)][:count]
