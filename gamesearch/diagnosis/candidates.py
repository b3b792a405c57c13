"""The edits that are tried on a search, alone or as a group, and in what order."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations

from gamesearch.diagnosis.halves import Halves
from gamesearch.diagnosis.mending import edits_of
from gamesearch.diagnosis.passages import Edit, Passage
from gamesearch.diagnosis.scopes import Scope
from gamesearch.diagnosis.shared_variables import shared_edits
from gamesearch.diagnosis.table_edits import table_edits, table_lines

Edits = tuple[Edit, ...]


class Candidates:
    """With `of_a_table`, the search goes wrong only where a position comes up again."""

    def __init__(self, scopes: list[Scope], of_a_table: bool) -> None:
        self._halves = Halves(scopes)
        self._suspect = table_lines(scopes) if of_a_table else set()

        def more(scope: Scope) -> Iterator[Edit]:
            yield from (*shared_edits(scope), *table_edits(scope))
            yield from self._halves.edits if scope is scopes[0] else ()

        self._plain = edits_of(scopes, more)
        weighed = (edit._replace(cost=self._cost(edit)) for edit in self._plain)
        self.edits = sorted(weighed, key=lambda edit: edit.cost)

    def _cost(self, edit: Edit) -> float:
        if self._suspect:
            return edit.cost + 1.5 * ((edit.passage, edit.line) not in self._suspect)
        return edit.cost - 0.2 * (edit.cost > 0.7 and bool(_lines(edit) & self._halves.unlike))

    def _cost_alone(self, edit: Edit) -> float:
        """A single slip would have made the two halves unlike."""
        return edit.cost + 0.7 * (edit.cost >= 0.5 and _lines(edit) <= self._halves.mirrored)

    def _cost_together(self, edits: Edits) -> float:
        places = {(edit.passage, edit.line) for edit in edits}
        is_likely = len(places) == 1 or places <= (self._suspect or self._halves.mirrored)
        extra = 0.1 if edits[0].group else 0.4 if is_likely else 1.3
        return min(cost_of(edits) / len(edits) + extra, 2.99)

    @cached_property
    def alone_and_alike(self) -> list[Edits]:
        alone = [(self._cost_alone(edit), (edit,)) for edit in self.edits]
        return [edits for _, edits in sorted([*alone, *self.groups], key=lambda pair: pair[0])]

    @cached_property
    def groups(self) -> list[tuple[float, Edits]]:
        """Edits that undo one slip which was made in several places, with their cost."""
        alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
        for edit in self._plain:
            first = edit.patches[0]
            old = edit.passage.lines[edit.line].encode()[first.start : first.end].decode()
            if edit.kind == "start" and edit.cost < 0.5:
                alike[edit.kind,].append(edit)
            elif edit.group:
                alike[edit.group,].append(edit)
            elif edit.kind == "not-passed" and edit.cost < 2 and first.text.endswith(")"):
                alike[edit.kind, self._sideless(first.text)].append(edit)
            elif edit.cost < 2.5:
                alike[edit.kind, self._sideless(old), self._sideless(first.text)].append(edit)
        found: list[tuple[float, Edits]] = []
        for group in alike.values():
            pairs = combinations(group, 2) if len(group) <= 4 else []
            for edits in filter(are_apart, [*pairs, *([(*group,)] if len(group) > 2 else [])]):
                found.append((self._cost_together(edits), edits))
        return found

    def _sideless(self, text: str) -> str:
        """The same for a piece of MAX's half as for its twin in MIN's."""
        text = re.sub(r"\w+", lambda word: self._halves.sideless.get(word[0], word[0]), text)
        text = re.sub(r"(?i)max|min|alpha|beta|true|false", "_", text.strip())
        return re.sub(r"-(?=inf|math|float)", "", text.replace("<", ">"))


def cost_of(edits: Iterable[Edit]) -> float:
    return sum(edit.cost for edit in edits)


def are_apart(edits: Edits) -> bool:
    return not any(one.clashes(other) for one, other in combinations(edits, 2))


def _lines(edit: Edit) -> set[tuple[Passage, int]]:
    return {(edit.passage, patch.line) for patch in edit.patches}
