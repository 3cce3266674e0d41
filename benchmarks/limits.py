"""What it costs to be refused at each limit, and how loading grows with the number of cards.

    python benchmarks/limits.py [WORD]

Each refusal is one `coloma` process, measured in CPU seconds and peak memory. It is tried as a
variant of Coloma and, where JSON can say the same, as the rules inside a save. Damaged saves
follow. Then come sheets. WORD picks cases by name: `damaged` those saves, `sheet` the sheets, and
`cards` the loading times.
"""

import io
import json
import random
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl

import coloma
from coloma.engine.saves import checksum
from coloma.loading.origin import load_rules

SECONDS, MEGABYTES = 2, 300


class Case(NamedTuple):
    name: str
    refusal: str
    """Part of the message."""
    changes: dict[str, Any] | str
    """A variant's entries, or its YAML where JSON cannot say it."""

    def variant(self) -> str:
        if isinstance(self.changes, str):
            return f"variant: Too much\n{self.changes}\n"
        changes = dict(self.changes)
        if "play" in changes:
            changes["play"] = {"before 1": changes["play"]}
        return json.dumps({"variant": "Too much"} | changes, separators=(",", ": "))


def _steps(*steps: Any, **sections: Any) -> dict[str, Any]:
    state = {"game": {"n": {"type": "number", "start": 2}, "heap": "list of numbers"}}
    return {"state": state, "play": list(steps), **sections}


def _acting(*steps: Any) -> dict[str, Any]:
    return {"as": "players[0]", "do": list(steps)}


def cases() -> Iterator[Case]:
    yield Case("file size", "larger than the limit", {"about": "x" * 11_000_000})
    yield Case("nesting", "nested", "lab: " + "[" * 500_000)
    yield Case("nesting, closed", "nested", {"lab": {"x": json.loads("[" * 200 + "]" * 200)}})
    doubling = "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    yield Case("aliases", "aliases written out", f"lab:\n  a0: &a0 [x]\n{doubling}")
    long_text = f"lab:\n  a: &a {'x' * 1_000_000}\n  b: [{'*a, ' * 50_000}]"
    yield Case("aliases of a long text", "aliases written out", long_text)
    yield Case("values", "values", {"lab": {"x": [0] * 300_000}})
    yield Case("number", "limit", f"lab: {{x: {'9' * 1_000_000}}}")
    yield Case("number in an expression", "at most", _steps({"set": {"n": "1 + " + "9" * 900}}))
    yield Case("expression length", "longer than", _steps({"set": {"n": "1 + " * 200_000 + "1"}}))
    yield Case("text length", "longer than", _steps({"say": "word " * 200_000}))
    named = {f"x{n + 1}": {"is": f"x{n} + x{n}"} for n in range(40)} | {"x0": {"is": "n"}}
    yield Case("definitions written out", "parts", _steps({"set": {"n": "x40"}}, definitions=named))
    named = named | {"x0": {"is": 0}}
    yield Case("fixed definitions", "parts", _steps({"set": {"n": "x40"}}, definitions=named))
    verbs = {f"v{n + 1}": {"does": [f"v{n}"] * 2} for n in range(40)}
    yield Case("verbs written out", "parts", _steps("v40", verbs=verbs | {"v0": {"does": []}}))
    counting = {"v0": {"does": [{"change": {"n": 1}}]}}
    yield Case("steps written out", "parts", _steps("v40", verbs=verbs | counting))
    for name, step in {
        "sums written out": {"set": {"n": " + ".join("1" * 200)}},
        "texts written out": {"say": "{1 + 1 + 1 + 1}" * 500},
        "loops written out": {"set": {"heap": "[a + 1 for a in d6 * 50]"}},
    }.items():
        some = {f"v{n}": verbs[f"v{n}"] for n in range(1, 13)} | {"v0": {"does": [step]}}
        yield Case(name, "parts", _steps("v12", verbs=some))
    twice = {"twice": {"takes": {"do": "effects"}, "does": [{"run": "do"}] * 2}}
    step = json.loads('{"twice": [' * 25 + "]}" * 25)
    yield Case("effects written out", "parts", _steps(step, verbs=twice))
    chain = {f"v{n}": {"does": [f"v{n + 1}"]} for n in range(500)} | {"v500": {"does": []}}
    yield Case("depth of verbs", "deep", _steps("v0", verbs=chain))
    grid = {"field": {"grid": {"width": 26, "height": 26}}}
    state = {"field": {f"n{n}": "number" for n in range(200)}}
    yield Case("state", "state has more", {"tables": grid, "state": state})
    grids = {f"g{n}": {"grid": {"width": 26, "height": 26, "edges": f"e{n}"}} for n in range(2000)}
    yield Case("grids", "cells", {"tables": grids})
    columns = {f"c{n}": {"type": "number", "default": 0} for n in range(5000)}
    rows = {f"r{n}": {} for n in range(20_000)}
    yield Case("cells", "cells", {"tables": {"wide": {"columns": columns}}, "wide": rows})
    columns = {"price": "amounts of wide"}
    rows = {f"r{n}": {"price": {}} for n in range(20_000)}
    yield Case("amounts", "cells", {"tables": {"wide": {"columns": columns}}, "wide": rows})
    copies = [{"set": {"heap": f"[{n}] * 1999"}} for n in range(8_000)]
    yield Case("fixed lists", "parts", _steps(*copies))
    priced = {"kinds": {}, "wide": {"columns": {"price": "amounts of kinds"}}}
    content = {"kinds": {f"k{n}": {} for n in range(400)}, "wide": {"one": {"price": {}}}}
    sums = [{"let": {"x": "one.price * n + one.price * n"}}] * 2_000
    yield Case("sums of amounts", "parts", _steps(*sums, tables=priced, **content))
    formula = {"type": "number formula", "default": " + ".join(["this.number"] * 70)}
    tables = {"wide": {"columns": {"worth": formula}}}
    yield Case("formulas", "parts", {"tables": tables, "wide": {f"r{n}": {} for n in range(9_000)}})
    yield Case("verb that uses itself", "circle", _steps("v", verbs={"v": {"does": ["v"]}}))
    picks = {"choose": dict.fromkeys("abcd", "range(100)")}
    yield Case("actions", "different actions", _steps(_acting(picks)))
    rows = {f"row_{n}": {"next": f"rwo_{n}"} for n in range(5_000)}
    linked = {"chain": {"columns": {"next": "one of chain"}}}
    yield Case("faults", "Too many faults", {"tables": linked, "chain": rows})
    yield Case("endless loop", "steps", _steps({"repeat": [{"set": {"n": "3 - n % 2"}}]}))
    costly = {"set": {"n": "sum(a * n % 7 for a in range(n % 2 + 1900)) % 5"}}
    yield Case("endless costly loop", "steps", _steps({"repeat": [costly]}))
    full, sorting = {"set": {"heap": "range(1900)"}}, {"set": {"heap": "sorted(reversed(heap))"}}
    yield Case("endless sorting", "steps", _steps(full, {"repeat": [sorting]}))
    longest = {"set": {"heap": "range(9900)"}}
    yield Case("endless sorting, long", "steps", _steps(longest, {"repeat": [sorting]}))
    searching = {"set": {"n": "1 if n + 2000 in heap else 2"}}
    yield Case("endless searching", "steps", _steps(full, {"repeat": [searching]}))
    yield Case("endless shuffling", "steps|moves", _steps(full, {"repeat": [{"shuffle": "heap"}]}))
    long_body = [{"set": {"n": "(n * 3 + 1) % 7"}}] * 1_500
    yield Case("endless long loop", "steps", _steps({"repeat": long_body}))
    columns = {
        f"f{n}": {
            "type": "number formula",
            "default": f"(this.f{n - 1} + b.f{n - 1}) % 5" if n else "n",
        }
        for n in range(40)
    }
    tables, rows = {"wide": {"columns": columns}}, {"a": {}, "b": {}}
    yield Case(
        "formulas of formulas", "steps", _steps({"set": {"n": "a.f39"}}, tables=tables, wide=rows)
    )
    ranges = "len([range(a, a + 1900) for a in range(n + 1900)][n])"
    yield Case("list of lists", "more than|steps", _steps({"set": {"n": ranges}}))
    cube = "[[[{}] * 1900] * 1900] * 1900".format
    same = {"if": f"{cube('n')} == {cube('3 - 1')}", "then": [{"set": {"n": 1}}]}
    yield Case("lists that share items", "more than|steps", _steps(same))
    nested = "sum(a + b + c + n for a in range(1900) for b in range(1900) for c in range(1900))"
    yield Case("loops in an expression", "steps", _steps({"set": {"n": nested}}))
    fixed = "sum(sum(a + b + c for a in range(1900)) for b in range(1900) for c in range(1900))"
    yield Case("loops in a fixed value", "more than|steps", _steps({"set": {"n": fixed}}))
    endless = {"menu": {"on": {"do": [{"repeat": [{"require": "n"}]}]}, "off": {}}}
    yield Case("endless look-ahead", "steps", _steps(_acting(endless)))
    tables, rows = (
        {"wide": {"columns": {"go": "effects"}}},
        {"one": {"go": [{"run": "one.go"}] * 2}},
    )
    yield Case("row that runs itself", "steps", _steps({"run": "one.go"}, tables=tables, wide=rows))
    dice = {"repeat": [{"chance": "face", "from": "d6"}]}
    yield Case("endless chance", "steps|moves", _steps(dice))
    work = {"set": {"n": "len(sorted(reversed(heap))[n:]) % 3"}}
    rolling = {"repeat": [*[work] * 20, {"chance": "face", "from": "d6"}]}
    yield Case("endless costly chance", "steps", _steps(full, rolling))
    forced = {"repeat": [*[work] * 20, _acting({"menu": {"on": {}}})]}
    yield Case("endless forced moves", "steps", _steps(full, forced))
    growing = {"repeat": [{"set": {"heap": "heap + heap + [1]"}}]}
    yield Case("list growing in play", "list of more", _steps(growing))
    yield Case(
        "number growing in play",
        "past its max",
        _steps({"repeat": [{"set": {"n": "n * n"}}]}),
    )


def _merged(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return changes + base if isinstance(base, list) else changes


def as_save(save: dict[str, Any], changes: dict[str, Any]) -> str:
    """A save, with no moves yet, whose rules have these changes."""
    save = save | {"rules": _merged(save["rules"], changes) | {"source": "stand-in"}, "moves": []}
    return json.dumps(save | {"checksum": checksum(save)})


def damaged_saves(save: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """The name, the refusal and the text of each. `save` is a whole game."""
    text, moves = json.dumps(save), save["moves"]
    yield "cut short", "cut short", text[: len(text) // 2]
    yield "cut short, large", "cut short", text[:-1] + ', "seats": ["' + "x" * 9_000_000
    yield "changed rule", "damaged", text.replace('"bridges": 4', '"bridges": 5')
    yield "last move lost", "damaged", json.dumps(save | {"moves": moves[:-1]})
    yield "moves after the end", "after the end", json.dumps(save | {"moves": moves * 20})
    fullest = {"moves": moves[-1:] * 50_000, "seats": ["human"] * 120_000}
    yield "most values", "damaged", json.dumps(save | fullest)
    yield "deep", "nested", "[" * 300_000
    rolling = {"repeat": [_acting({"menu": {"on": {}, "off": {}}})]}
    endless = json.loads(as_save(save, _steps(rolling)))
    endless["moves"] = [{"seat": 0, "move": "on"}] * 60_000
    yield "too many moves", "50,000", json.dumps(endless | {"checksum": checksum(endless)})


def _workbook(rows: str = "", more_parts: int = 0, tabs: int = 1) -> bytes:
    """One with a heading, and then this XML."""
    book, plain, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Name"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode().replace("</sheetData>", f"{rows}</sheetData>")
            new.writestr(name, re.sub("<sheet [^>]*>", lambda tab: tab[0] * tabs, text))
        for number in range(more_parts):
            new.writestr(f"{number}.xml", "")
    return packed.getvalue()


def sheets() -> Iterator[tuple[str, str, str, bytes]]:
    """The name, the refusal, the file's suffix and its content."""
    yield "size", "larger than the limit", "csv", b"Name\n" + b"x" * 30_000_000
    yield "rows", "100,000 values", "csv", b"Name\n" + b"x\n" * 990_000
    yield "columns", "100,000 values", "csv", b"Name" + b",x" * 990_000
    yield "empty rows", "empty", "csv", b",\n" * 990_000
    yield "one long cell", "longer than", "csv", b'Name\n"' + b"x" * 1_900_000
    yield (
        "steps in cells",
        "values",
        "csv",
        b"Name,Go\n" + b"".join(b"r%d,%s\n" % (number, b"a;" * 50_000) for number in range(15)),
    )
    yield "zip bomb", "Unpacked", "xlsx", _workbook(" " * 200_000_000)
    yield "elements", "Unpacked", "xlsx", _workbook("<row/>" * 1_000_000)
    yield "parts", "parts", "xlsx", _workbook(more_parts=100_000)
    yield "far row", "empty ones", "xlsx", _workbook('<row r="99999999999"><c><v>1</v></c></row>')
    yield "far columns", "empty ones", "xlsx", _workbook('<row><c r="XFD2"/></row>' * 100_000)
    yield "cells", "values", "xlsx", _workbook(f"<row>{'<c><v>1</v></c>' * 10}</row>" * 12_000)
    yield "tabs of one part", "not a whole", "xlsx", _workbook("<row/>" * 100_000, tabs=1_000)


# A child starts with its parent's peak memory, so a small process stands between.
_METER = """
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
status = subprocess.call([sys.executable, "-m", "coloma", *sys.argv[1:]], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, status)
"""


def _run(*arguments: str) -> tuple[float, float, int, str]:
    command = [sys.executable, "-c", _METER, *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    seconds, megabytes, status = done.stdout.split()
    return float(seconds), float(megabytes), int(status), done.stderr


def _refused(name: str, refusal: str, file: Path, text: str) -> bool:
    """Print what the refusal of this variant or save costs, and say whether that is in bounds."""
    file.write_text(text, encoding="utf-8")
    command = ["replay"] if file.stem == "save" else ["check", "--variant"]
    seconds, megabytes, status, message = _run(*command, str(file))
    refused = status == 1 and "Traceback" not in message and bool(re.search(refusal, message))
    good = refused and seconds <= SECONDS and megabytes <= MEGABYTES
    verdict = "" if good else "OVER" if refused else f"NOT REFUSED {message[:200]!r}"
    print(f"{name:<26}{file.stem:<9}{seconds:5.2f} s{megabytes:5.0f} MB  {verdict}", flush=True)
    return good


def refusals(folder: Path, word: str) -> bool:
    variant, saved = folder / "variant.yaml", folder / "save.json"
    state, chooser = coloma.load("coloma").new(players=5, seed=1), random.Random(1)
    while not state.over:
        state.apply(chooser.choice(state.legal_actions()))
    state.save(saved)
    save = json.loads(saved.read_text(encoding="utf-8"))
    seconds, megabytes, _, _ = min(_run("check") for _ in range(3))
    print(f"A sound game is checked in {seconds:.2f} s and {megabytes:.0f} MB.")
    results = []
    for case in (case for case in cases() if word in case.name):
        results.append(_refused(case.name, case.refusal, variant, case.variant()))
        if isinstance(case.changes, dict):
            results.append(_refused(case.name, case.refusal, saved, as_save(save, case.changes)))
    for name, refusal, text in damaged_saves(save):
        if word in f"damaged: {name}":
            results.append(_refused(name, refusal, saved, text))
    for name, refusal, suffix, content in sheets() if word in "sheet" else ():
        (folder / f"rows.{suffix}").write_bytes(content)
        table = {"sheet": f"rows.{suffix}", "columns": {"go": {"type": "effects", "default": []}}}
        text = Case(name, refusal, {"tables": {"wide": table}}).variant()
        results.append(_refused(f"sheet: {name}", refusal, variant, text))
    return all(results)


def scaling(folder: Path) -> bool:
    cards = list(load_rules("coloma").document["buildings"].plain().values())
    times = []
    for copies in (1, 10, 100):
        more = {f"card_{n}": card for n, card in enumerate(cards * (copies - 1))}
        path = folder / f"cards-{copies}.yaml"
        path.write_text(json.dumps({"variant": "Cards", "buildings": more}), encoding="utf-8")
        start = time.process_time()
        coloma.load("coloma", [path])
        times.append(time.process_time() - start)
        ratio = f", {times[-1] / times[-2]:.1f} times the last" if times[1:] else ""
        print(f"{len(cards) * copies:>5} cards load in {times[-1]:.2f} s{ratio}")
    return all(after <= 10 * before for before, after in pairwise(times))


if __name__ == "__main__":
    wanted = "".join(sys.argv[1:2])
    with tempfile.TemporaryDirectory() as scratch:
        results = [refusals(Path(scratch), wanted), wanted not in "cards" or scaling(Path(scratch))]
    sys.exit(not all(results))
