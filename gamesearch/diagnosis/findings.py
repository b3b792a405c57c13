"""What `diagnose` gives back, and how it shows itself."""

from __future__ import annotations

import html
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from gamesearch._common.notices import notice
from gamesearch.drawing.picture import Picture
from gamesearch.trees.tree import Tree

Value = TypeVar("Value")
ADAPT = "If it expects some other kind of game, fill in this, which says how to call it:"
_FOLD = '<details><summary style="display:list-item;cursor:pointer">{}</summary>{}</details>'
_CODE = '<pre style="margin:4px 0;padding:4px 8px;overflow-x:auto;white-space:pre">{}</pre>'


class Place(NamedTuple):
    """A line to look at."""

    line: int
    function: str
    text: str
    idea: str = ""
    mended: Mapping[int, str] = {}
    """The new text of each line that its repair changes."""
    opening: str = "Look at"
    """The line may itself be right, if something is missing beside it or went wrong before."""

    def __str__(self) -> str:
        where = f"line {self.line}" + f", in {self.function}" * bool(self.function)
        return f"{self.opening} {where}: “{self.text}”."


class _Later(Generic[Value]):
    """A field that may be given as a function, which is called when the field is first read."""

    def __init__(self, *default: Value) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, owner: object, value: Value | Callable[[], Value]) -> None:
        vars(owner)[self._name] = value

    def __get__(self, owner: object, kind: type) -> Value:
        if owner is None:
            return self._default[0] if self._default else MISSING  # type: ignore[return-value]
        if callable(given := vars(owner)[self._name]):
            vars(owner)[self._name] = given()
        return vars(owner)[self._name]  # type: ignore[no-any-return]


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What `diagnose` found. The line, and the name that rests on it, are sought when asked for."""

    ok: bool
    message: _Later[str] = _Later()
    mistake: _Later[str | None] = _Later(None)
    """The catalogue's name for the mistake, if that is certain."""
    tree: Tree | None = None
    """A small tree on which the function goes wrong."""
    picture: Picture | None = field(default=None, compare=False)
    """The function's run on that tree, beside the right one."""
    called: str = ""
    """How the function was called."""
    finding: str | None = None
    """What was seen, as a short key such as `wrong-move`, whether or not it has a name."""
    remarks: tuple[str, ...] = ()
    """What is worth knowing, and is no fault."""
    _verdict: str = ""
    _unusual_call: str = ""
    _on_the_tree: str = ""
    _lesson: _Later[str] = _Later("")
    _advice: str = ""
    _adapter: str = ""
    _locate: Callable[[], list[Place]] = field(default=list, compare=False)

    @cached_property
    def _places(self) -> list[Place]:
        return self._locate()

    @property
    def line(self) -> int | None:
        """The number of the line at fault, as a traceback would give it. The first, of two."""
        return next(iter(self.lines), None)

    @property
    def lines(self) -> list[int]:
        """One for each slip."""
        return [place.line for place in self._places]

    @property
    def repair(self) -> str | None:
        """What to put in that line's place, if the program then passes everything.

        It has the line's indentation, and is more than one line if a statement was missing.
        """
        repairs = self.repairs
        return repairs[self.line] if self.line and list(repairs) == [self.line] else None

    @property
    def repairs(self) -> dict[int, str]:
        """By number, every line that changes, also where it takes more than one."""
        return dict(sorted(pair for place in self._places for pair in place.mended.items()))

    def hints(self) -> list[str]:
        """In steps: the tree, the line and the idea. None of them gives the mended line."""
        idea = self._lesson or " ".join(dict.fromkeys(place.idea for place in self._places))
        steps = self._on_the_tree, " ".join(map(str, self._places)), idea.strip() or self._advice
        return [step for step in steps if step]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": self.message, "text/html": self._html()}, raw=True)

    def _html(self) -> str:
        said = [self._verdict or self.message, *self.remarks]
        body = "".join(f"<div>{html.escape(text)}</div>" for text in said)
        if self.called:
            body += f'<div style="opacity:.75">It was called {html.escape(self.called)}.</div>'
        if self._adapter:
            body += ADAPT + _CODE.format(html.escape(self._adapter))
        if self.picture:
            body += self.picture._html()
        folded, hints = "", self.hints()
        if self.repairs:
            shown = [f"line {n}:\n{text or '(remove it)'}" for n, text in self.repairs.items()]
            folded = _FOLD.format("Show it mended", _CODE.format(html.escape("\n".join(shown))))
        for number, hint in reversed(list(enumerate(hints, 1))):
            folded = _FOLD.format(f"Hint {number} of {len(hints)}", html.escape(hint) + folded)
        title = "It could not be called" if self.finding == "cannot-call" else "A fault"
        return notice(self.ok, "No fault found" if self.ok else title, body + folded)
