"""Names a mistake from the catalogue, if that is certain. No name is better than a wrong one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gamesearch._common.arguments import is_number
from gamesearch.diagnosis.behaviour import Behaviour
from gamesearch.diagnosis.halves import UNLIKE
from gamesearch.diagnosis.repair import Repair
from gamesearch.diagnosis.standard import Standard
from gamesearch.diagnosis.trial_trees import Probe, leftmost_leaf
from gamesearch.mistakes.catalogue import MISTAKES, Mistake
from gamesearch.mistakes.mutants import is_faulty, mutants
from gamesearch.position import MAX
from gamesearch.practice.key import Key
from gamesearch.practice.marking import mistaken_keys, window_differences
from gamesearch.search.alphabeta import alphabeta, alphabeta_strict
from gamesearch.search.decision import Search
from gamesearch.tracing.observer import Observer
from gamesearch.tracing.proven_bounds import same
from gamesearch.tracing.watched import estimate
from gamesearch.trees.tree import Tree

Suspects = list[tuple[Mistake, Search]]
_UNDONE_BY = {
    "no-cut-on-tie": {"tie"},
    "cut-on-tie": {"tie"},
    "never-cuts": {"no-cut", "exit"},
    "max-never-cuts": {"no-cut", "exit"},
    "min-never-cuts": {"no-cut", "exit"},
    "never-updates": {"no-update"},
    "window-not-passed": {"not-passed", "passed"},
    "no-deep-cuts": {"not-passed", "keep-best", "passed"},
    "cuts-late": {"order"},
    "returns-in-loop": {"indent"},
    "window-swapped": {"swapped"},
    "wrong-bound": {"compared"},
    "players-swapped": {"player", "equality", "logic"},
    "starts-at-zero": {"start"},
    "keeps-last-value": {"returned", "keep-best", "order"},
    "depth-off-by-one": {"constant", "tie", "step"},
    "returns-nothing": {"no-return"},
}
"""Other slips can behave just as these do. The edit that mends the program tells them apart."""
_POSSIBLE_WITH = {"window-not-passed": {"not-passed"}}
_SWITCHES = {"equality", "condition", "player", "logic"}
"""These only choose another branch, and say nothing of what was wrong with the first."""


def identify(
    standard: Standard, failures: list[Probe], repair: Repair, key: Callable[[Probe], Key]
) -> Mistake | None:
    """The mistake that behaves as the program does on every tree, and that its repair bears out."""
    runs, evidence = [standard.run(probe) for probe in failures], failures
    if any(map(_lacks_a_value, runs)):
        names, is_sure = ["returns-nothing"], all(r.result is None and not r.error for r in runs)
    elif runs[0].error:
        return None
    else:
        suspects, evidence = _suspects(standard, failures)
        names = list(dict.fromkeys(mistake.name for mistake, _ in suspects))
        is_sure = True
    is_meant = is_faulty(standard.shape.program.subject)  # Its author's intention is not in doubt.
    borne_out: list[str] = []
    is_open = not is_meant and any(name in _UNDONE_BY for name in names) and bool(repair.edits)
    if is_open and not repair.by_one_edit:
        # With two slips, one must be the named one. With no repair, it must at least be possible.
        likely = (edit for edit in repair.edits if edit.cost < 1.2)
        kinds = {edit.kind for edit in repair.found or likely}
        needed = _UNDONE_BY if repair.found else _POSSIBLE_WITH
        names = [name for name in names if kinds & needed.get(name, kinds)]
    elif is_open:
        kinds = {edit.kind for edit in repair.by_one_edit}
        undoing = {kind for name in names for kind in _UNDONE_BY.get(name, ())}
        is_telling = repair.at_a_glance and UNLIKE not in kinds  # An unlikely edit proves little.
        if not (kinds <= undoing or is_telling):
            kinds = {edit.kind for edit in repair.by_one_of(undoing, evidence)} or kinds
        borne_out = [name for name in names if kinds <= _UNDONE_BY.get(name, set())]
        if borne_out or not kinds <= _SWITCHES:
            names, is_sure = borne_out, True
    if names[1:] or (names and not borne_out and _shows_in_windows(MISTAKES[names[0]])):
        left = [pair for pair in suspects if pair[0].name in names]
        names = _with_same_windows(left, key) or names * is_meant
    is_sure = bool(names) and (is_meant or (is_sure and not names[1:]))
    return MISTAKES[names[0]] if is_sure else None


def _lacks_a_value(seen: Behaviour) -> bool:
    if seen.error:
        return isinstance(seen.error, TypeError) and "NoneType" in str(seen.error)
    return seen.result is None and seen.shape.form.value_at is not None


def _suspects(standard: Standard, failures: list[Probe]) -> tuple[Suspects, list[Probe]]:
    """The mistaken programs that behave as it does, and the trees on which they do."""
    terms, form = standard.terms, standard.shape.form
    if standard.with_bonus or (form.value_at is None and not terms.prunes):
        return [], []
    # Few failures are looked for, and a search with two faults may not have been given a depth yet.
    passed = [p for p in standard.probes if (p in standard.seen or p.depth) and p.tree.moves()]
    tested = [p for p in dict.fromkeys([*failures, *passed]) if not p.after and not p.is_extreme]
    tested = [p for p in tested if p.depth is None or _counts_as_the_library(standard)]
    # A second mistake may show on the odd trees, so the ordinary ones are tried alone too.
    ordinary = [probe for probe in tested if probe.alternates and probe.depth is None]
    plainest = [p for p in ordinary if p.tree.turn is MAX and not standard.run(p).error]
    programs = mutants(terms.base)
    if terms.base is alphabeta and not terms.same_ties:
        either = [*programs, *mutants(alphabeta_strict)]
        programs = [pair for pair in either if not pair[0].name.endswith("on-tie")]
    if terms.returns != "MAX's value":
        programs = [p for p in programs if p[0].name not in ("returns-move", "value-for-mover")]
    if form.value_at is None:
        programs = [p for p in programs if p[0].name != "returns-nothing"]
    for evidence in (tested, ordinary, plainest):
        # A slip in choosing the move alone leaves the values and the reads as they should be.
        shows = any(standard.fault(probe) not in (None, "wrong-move") for probe in evidence)
        if shows and evidence[0] in failures:
            suspects: Suspects = []
            for mistake, program in programs:
                is_known = sum(mistake is other for other, _ in suspects) > 2
                if not is_known and _acts_like(program, evidence, standard):
                    suspects.append((mistake, program))
            if suspects:
                return suspects, evidence
    return [], []


def _counts_as_the_library(standard: Standard) -> bool:
    return standard.depth_rule[:3] == (1, 0, False) and not standard.evaluates_itself


_evaluate = partial(estimate, evaluate=leftmost_leaf)


def _acts_like(program: Search, evidence: list[Probe], standard: Standard) -> bool:
    for place, probe in enumerate(evidence):
        limits = {} if probe.depth is None else {"depth": probe.depth, "evaluate": _evaluate}
        ours, theirs = (
            standard.run(probe),
            Observer(probe.tree, 10**5).run(partial(program, **limits)),
        )
        if ours.error or theirs.error:
            is_same = bool(ours.error and theirs.error)
        else:
            are_numbers = is_number(ours.value) and is_number(theirs.result)
            is_same = (
                same(ours.value, theirs.result) if are_numbers else ours.value == theirs.result
            )
            is_same |= standard.shape.form.value_at is None
            if standard.terms.prunes and not probe.has_transposition:
                is_same &= ours.reads == [node.path for node in theirs.reads]
        if not is_same:
            evidence.insert(min(place, 1), evidence.pop(place))  # It will tell others apart too.
            return False
    return True


def _with_same_windows(suspects: Suspects, key: Callable[[Probe], Key]) -> list[str]:
    """Mistakes that read the same leaves are told apart by what they do with α and β."""
    ours = key(Probe(Tree([[[3, 5], [6, 9]], [[1, 2], [4, 0]]])))
    work = ours.annotation()
    gaps = [(window_differences(work, run), m.name) for m, run in mistaken_keys(ours, suspects)]
    if not ours.reading.conventions.has_window or not gaps:
        return list(dict.fromkeys(m.name for m, _ in suspects if not _is_about_bounds(m)))
    alike = [name for gap, name in gaps if not gap][:1]  # Any others are one and the same.
    return alike or list(dict.fromkeys(m.name for m, _ in suspects if not _shows_in_windows(m)))


def _shows_in_windows(mistake: Mistake) -> bool:
    return _is_about_bounds(mistake) or "never-cuts" in mistake.name


def _is_about_bounds(mistake: Mistake) -> bool:
    return any(word in mistake.name for word in ("window", "wrong-bound", "updates", "deep"))
