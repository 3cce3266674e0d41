"""Fetch Pyodide and the editor from npm, as the lock file pins them, and keep what a site needs."""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

from coloma.playable.archives import Files, unzipped, zipped
from coloma.system.cache import cache_folder, note_use, prune, turn_to_make
from coloma.system.temporary import temporary_folder
from coloma.system.writing import write_file

PINS = Path(__file__).with_name("pins")
_PYODIDE = {
    # Some hosts do not know that an .mjs file is a script, and browsers then refuse it.
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
_FOR_NODE_ONLY = ("ws", "@types/emscripten")
_SECONDS, _MOST_CACHED_BYTES = 600, 30_000_000


class NpmError(Exception):
    """The packages cannot be had. The message says what to do."""


def packages() -> Files:
    """Pyodide under `pyodide/`, each of the editor's modules as `editor/NAME.js`, and licences."""
    recipe = (PINS / "package-lock.json").read_bytes() + Path(__file__).read_bytes()
    try:
        kept = cache_folder("npm") / f"{sha256(recipe).hexdigest()[:16]}.zip"
    except OSError as problem:
        raise NpmError(
            f"Cannot keep packages in {problem.filename}: {problem.strerror}."
            " Set COLOMA_CACHE to a folder of your own."
        ) from None
    with turn_to_make(kept):
        with suppress(OSError, BadZipFile):  # A damaged one is fetched again.
            found = unzipped(kept.read_bytes())
            note_use(kept)
            return found
        found = _fetched()
        write_file(kept, zipped(found, compressed=False), "replace")
        prune(kept.parent, _MOST_CACHED_BYTES)
    return found


def _fetched() -> Files:
    if not (npm := shutil.which("npm")):
        raise NpmError(
            "--playable takes Pyodide and an editor from npm, once, and npm is not installed."
            " Install Node.js 18 or later, which comes with it: https://nodejs.org"
        )
    with temporary_folder() as folder:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(PINS / name, folder / name)
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        try:
            done = subprocess.run(
                command, cwd=folder, capture_output=True, timeout=_SECONDS, check=False
            )
            if done.returncode == 0:
                return dict(_needed(folder))
            cause = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[:8])
        except (OSError, subprocess.TimeoutExpired) as problem:
            cause = str(problem)
        raise NpmError(f"npm could not fetch Pyodide and the editor. Are you online?\n{cause}")


def _needed(project: Path) -> Iterator[tuple[str, bytes]]:
    for place in json.loads((project / "package-lock.json").read_bytes())["packages"]:
        name, folder = place.removeprefix("node_modules/"), project / place
        if not name or name in _FOR_NODE_ONLY:
            continue
        about = json.loads((folder / "package.json").read_bytes())
        notice = f"{name} {about['version']}, under the licence {about['license']}.\n"
        notice += f"Source: https://www.npmjs.com/package/{name}\n\n"
        texts = b"".join(path.read_bytes() for path in sorted(folder.glob("LICENSE*")))
        yield f"licences/{name.lstrip('@').replace('/', '-')}.txt", notice.encode() + texts
        if name == "pyodide":
            yield from ((f"pyodide/{to}", (folder / f).read_bytes()) for f, to in _PYODIDE.items())
        else:
            yield f"editor/{name}.js", (folder / about["exports"]["import"]).read_bytes()
