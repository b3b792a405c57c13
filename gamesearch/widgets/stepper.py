"""Steps through any search function, beside the tree that it walks."""

import html
import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache, partial
from types import CodeType
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, String

from gamesearch._common.files import PathLike, write_atomically
from gamesearch.diagnosis.second_opinion import parting_of
from gamesearch.drawing.nodes import edge_label, node_art
from gamesearch.drawing.picture import Picture
from gamesearch.drawing.step_pages import step_pdf
from gamesearch.drawing.trees import draw
from gamesearch.position import MAX, MIN, Position
from gamesearch.tracing.foresight import check_not_too_large, is_hopeless
from gamesearch.tracing.recorder import LimitReached, Limits, own_code, record
from gamesearch.tracing.records import Trace
from gamesearch.tracing.slide_form import OPTIONAL, Lines, slide_lines
from gamesearch.tracing.source import numbered_source
from gamesearch.tracing.story import Story, forget_peeks
from gamesearch.trees.outline import MAX_SPOTS, Spot
from gamesearch.widgets.base import View, module, stylesheet
from gamesearch.widgets.payload import tree_payload
from gamesearch.widgets.sight import first_viewer, has_views, spots_as_seen

STEPPER_LIMITS = Limits(nodes=MAX_SPOTS, steps=60_000, stop_after_steps=True)
_TOKEN_CLASSES = {
    Keyword: "keyword",
    Comment: "comment",
    String: "string",
    Number: "number",
    Name.Function: "definition",
}

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 1200px; margin: 16px auto; padding: 0 12px }}
body.gs-dark {{ background: #111 }}
{style}
</style>
<body>
<div id="stepper"></div>
<script type="application/json" id="data">{data}</script>
<script type="module">
document.body.classList.toggle("gs-dark", matchMedia("(prefers-color-scheme: dark)").matches);
const {{ code, state }} = JSON.parse(document.getElementById("data").textContent);
const widget = await import("data:text/javascript," + encodeURIComponent(code));
const model = {{ get: () => state, on() {{}}, off() {{}}, send() {{}} }};
widget.default.render({{ model, el: document.getElementById("stepper") }});
</script>
</html>
"""


class Stepper(View):
    """Step through `function(position, *args, **kwargs)`, by node or by line.

    The function is run once, unchanged, and may have any shape. If it raises, the steps lead up
    to the error. Where its run parts from a right search, both are shown. A child that it only
    peeks at, to order the moves, counts as not searched.
    The stepper keeps the first 5,000 nodes or 60,000 steps, and refuses a search that could
    never end.

    >>> from gamesearch import Tree, alphabeta
    >>> Stepper(alphabeta, Tree([[3, 12], [2, 8]])).trace.pruned
    [(2, 2)]
    """

    _script = "stepper"

    def __init__(
        self, function: Callable[..., Any], position: Position, *args: Any, **kwargs: Any
    ) -> None:
        self.trace = record(function, position, args, kwargs, STEPPER_LIMITS)
        check_not_too_large(self.trace)
        if isinstance(self.trace.error, LimitReached) and is_hopeless(self.trace, Limits.nodes):
            raise ValueError(
                f"This search could never end, and a stepper stops at {self.trace.error}. Give it "
                "a small depth and an evaluation, as in Stepper(search, position, 3, evaluate)."
            )
        super().__init__()
        forget_peeks(self.trace)
        story = Story(self.trace)
        self._parting = parting_of(story)
        frame, parting = self._parting or (None, None)
        at = next((n for n, each in enumerate(story.frames) if each is frame), None)
        self.state = story_payload(story) | {"parting": parting and [at, *parting]}

    def picture(self) -> Picture:
        """The tree as it stands at the end of the run."""
        return draw(self.trace, windows=True, principal=not (self.trace.error or self._parting))

    def _still(self) -> Picture:
        return self.picture().captioned("Run this cell to step through.")

    def save(self, path: PathLike) -> None:
        """Write one `.html` file that steps with no kernel, or a `.pdf` with a page a step."""
        if str(path).lower().endswith(".pdf"):
            write_atomically(path, step_pdf(Story(self.trace)))
            return
        if not str(path).lower().endswith((".html", ".htm")):
            raise ValueError(
                f"A stepper is saved as .html or .pdf. For {path}, use picture().save(...)."
            )
        data = json.dumps({"code": module("stepper"), "state": self.state}, separators=(",", ":"))
        title = html.escape(f"{self.state['title']}, step by step")
        style = stylesheet("stepper")
        write_atomically(
            path, _PAGE.format(title=title, style=style, data=data.replace("<", r"\u003c"))
        )


def story_payload(story: Story) -> dict[str, Any]:
    """Everything that the browser needs to step without asking the kernel again."""
    first = own_code(story.trace.function)
    codes: dict[CodeType | None, int] = {first: 0}
    texts: dict[Hashable, int] = {}
    calls: dict[int, int] = {}
    call_table: list[list[int | None]] = []
    written: dict[tuple[Spot, str], set[Any]] = defaultdict(set)
    frames = []
    source = cache(partial(_source, story.trace))
    left_out = cache(lambda code: dict(numbered_source(code)).keys() - dict(source(code)).keys())
    for frame in story.frames:
        is_idle = frame.kind == "line" and not frame.changes
        if is_idle and frame.code and frame.line in left_out(frame.code):
            continue
        caller = None
        if frame.stack and id(frame.stack[-1]) in calls:
            caller = calls[id(frame.stack[-1])]
        else:
            for call in frame.stack:
                if id(call) not in calls:
                    calls[id(call)] = len(call_table)
                    code = codes.setdefault(call.code, len(codes))
                    call_table.append([caller, code, story.spot(call.node).index])
                caller = calls[id(call)]
        for spot, look, value in frame.changes:
            written[spot, look].add(tuple(value) if isinstance(value, list) else value)
        frames.append(
            [
                frame.kind,
                frame.spot.index,
                codes.setdefault(frame.code or first, len(codes)),
                frame.line,
                caller,
                texts.setdefault(frame.sentence, len(texts)),
                [texts.setdefault(item, len(texts)) for item in frame.variables.items()],
                [[spot.index, look, value] for spot, look, value in frame.changes],
            ]
        )

    def drawn(spots: list[Spot]) -> dict[str, Any]:
        art = {
            spot: node_art(seen, written[spot, "value"], written[spot, "window"])
            for spot, seen in zip(story.outline.spots, spots, strict=True)
        }
        tree = tree_payload(story.outline, art)
        for node, seen in zip(tree["nodes"], spots, strict=True):
            node["move"] = edge_label(seen)
        return tree

    start = story.trace.position
    players = (MAX, MIN) if has_views(start) else ()
    conventions = story.reading.conventions
    return {
        "title": first.co_name if first else "search",
        "tree": drawn(story.outline.spots),
        "views": {each.value: drawn(spots_as_seen(story.outline, each)) for each in players},
        "viewer": first_viewer(start).value if players else "",
        "frames": frames,
        "texts": list(texts),
        "calls": call_table,
        "sources": [_highlighted(code, source(code)) for code in codes],
        "implied": bool(story.reading.windows) and not conventions.has_window,
    }


def _source(run: Trace, code: CodeType | None) -> Lines:
    """As a lecture prints it. A run that raised may have stopped in a check, so it shows them."""
    if code is None:
        return []
    if run.error and not isinstance(run.error, LimitReached):
        return numbered_source(code)
    calls = [step.variables for step in run.steps if step.code is code and step.kind == "call"]
    unused = [name for name in OPTIONAL if all(call.get(name) is None for call in calls)]
    return slide_lines(code, unused)


def _highlighted(code: CodeType | None, source: Lines) -> dict[str, Any]:
    """A function's lines, each as its number and its pieces of text with their classes."""
    lexer = PythonLexer(stripnl=False, ensurenl=False)
    lines = []
    for number, line in source:
        pieces = []
        for token, piece in lexer.get_tokens(line):
            kind = next((name for kind, name in _TOKEN_CLASSES.items() if token in kind), "")
            pieces.append([kind, piece])
        lines.append([number, pieces])
    return {"name": code.co_name if code else "search", "lines": lines}
