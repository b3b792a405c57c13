"""`diagnose` on the programs in programs/unseen. They are model-written and model-labelled, without
sight of the diagnosis' code, and it is not tuned to them. Times are CPU time, and start with no
garbage from the program before. The line's includes the name and the message, which rest on it.

`python bench_diagnosis.py [-v] [FILE ...]` takes other files, and with -v lists each miss.
"""

import gc
import linecache
import sys
import tomllib
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from table import Row, report, timed

import gamesearch
from gamesearch.checks import diagnose

FILES = sorted((Path(__file__).parent / "programs" / "unseen").glob("*.toml"))


class Result(NamedTuple):
    entry: dict
    found: object
    lines: list
    verdict_seconds: float
    line_seconds: float

    @property
    def has_its_line(self):
        """With one mistake, `line` must be right. With two, a line of each must be given."""
        if self.entry["mistakes"] == 1:
            return bool(self.lines) and self.lines[0] in self.entry["lines"][0]
        return all(set(self.lines) & set(acceptable) for acceptable in self.entry["lines"])


def examine(entry, program):
    source, name = program["source"], f"<{entry['id']}>"
    for old, new in entry.get("edits", ()):
        if old not in source:
            raise ValueError(f"{entry['id']}: the program has no {old!r}.")
        source = source.replace(old, new, 1)
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    namespace = {"__name__": "__main__"}
    exec(compile(source, name, "exec"), namespace)
    search, like = eval(program["entry"], namespace), getattr(gamesearch, program["like"])
    gc.collect()
    verdict_seconds, found = timed(partial(diagnose, payoffs=program.get("payoffs")), search, like)
    line_seconds, lines = timed(lambda: found.message and found.lines)
    # Only its words are kept: it holds every edit that was tried, which slows the collector.
    said = SimpleNamespace(
        **{n: getattr(found, n) for n in ("ok", "mistake", "repairs", "message")}
    )
    return Result(entry, said, lines, verdict_seconds, line_seconds)


def rows(files=FILES, verbose=False):
    tables = [tomllib.loads(Path(file).read_text("utf-8")) for file in files]
    programs = {entry["id"]: entry for table in tables for entry in table.get("right", ())}
    if not programs:
        raise ValueError("There are no programs to diagnose.")
    right = [examine(program, program) for program in programs.values()]
    wrong = [examine(e, programs[e["of"]]) for table in tables for e in table.get("wrong", ())]
    single, double = ([r for r in wrong if r.entry["mistakes"] == n] for n in (1, 2))
    for what, results, counts, share, is_most in [
        ("Right programs accused", right, lambda r: not r.found.ok, 0, True),
        ("Wrong programs caught", wrong, lambda r: not r.found.ok, 1, False),
        ("Line found, one mistake", single, lambda r: r.has_its_line, 0.85, False),
        ("Both lines found, two mistakes", double, lambda r: r.has_its_line, 0.5, False),
        ("Wrong names", wrong, lambda r: r.found.mistake not in [None, *r.entry["names"]], 0, True),
    ]:
        count = sum(map(counts, results))
        for result in results if verbose else ():
            if counts(result) == is_most:
                found = result.found
                print(f"{what}: {result.entry['id']}", result.lines, found.mistake, found.repairs)
                print(f"    {found.message}")
        met = count == 0 if is_most else count >= share * len(results)
        ratio = f"{count / max(1, len(results)):.0%}"
        yield Row(what, f"{count} of {len(results)}", "", ratio, f"{share:.0%}", met)
    for what, seconds, most in [
        ("A verdict", [r.verdict_seconds for r in right + wrong], 1),
        ("The line", [r.line_seconds for r in wrong] or [0], 3),
    ]:
        ours = f"{median(seconds):.2f} s, {max(seconds):.2f} s"
        yield Row(f"{what}: median, worst", ours, "", "", f"{most} s", max(seconds) < most)


if __name__ == "__main__":
    given = [each for each in sys.argv[1:] if each != "-v"]
    sys.exit(report(rows(given or FILES, "-v" in sys.argv)))
