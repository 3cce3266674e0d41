"""Write a site into a folder that may also hold a user's own files."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from coloma.system.writing import write_file

MANIFEST = ".coloma-docs.json"
"""Names each file that was written here, with the checksums that it may have."""


class FolderError(Exception):
    """The site cannot be written there."""


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    """Only a file that is exactly as an earlier run left it is ever replaced or deleted."""
    try:
        _publish(files, folder.resolve())
    except (OSError, RuntimeError) as problem:
        where = getattr(problem, "filename", None) or folder
        cause = getattr(problem, "strerror", None) or problem
        raise FolderError(f"Cannot write {where}: {cause}.") from None


def _publish(files: Mapping[str, bytes], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise FolderError(f"{folder} is a file. Give --out a folder.")
    earlier = _manifest(folder / MANIFEST)
    sums = {name: [sha256(content).hexdigest()] for name, content in files.items()}
    found = {name: _checksum(folder, name) for name in earlier | sums}
    for name in files:
        if found[name] and found[name] not in (*sums[name], *earlier.get(name, ())):
            why = "has changed since it was written" if name in earlier else "is not this site's"
            raise FolderError(
                f"{folder / name} {why}, so nothing was written. Move it, or choose another --out."
            )
    folder.mkdir(parents=True, exist_ok=True)
    # Should this run be cut short, the next must know both the old files and the new.
    _note(folder, {n: sorted({*earlier.get(n, ()), *sums.get(n, ())}) for n in earlier | sums})
    for name, content in files.items():
        if found[name] != sums[name][0]:
            _write(folder / name, content, found[name] is not None)
    for name in earlier.keys() - files.keys():
        if found[name] in earlier[name]:
            (folder / name).unlink()
            with suppress(OSError):
                (folder / name).parent.rmdir()
    _note(folder, sums)


def _checksum(folder: Path, name: str) -> str | None:
    """None if nothing is there. A link, or a path that leaves the folder, matches no checksum."""
    path = folder / name
    if path.resolve() != path or not path.is_relative_to(folder):
        return "elsewhere"
    if path.is_file():
        return sha256(path.read_bytes()).hexdigest()
    blocked = path.exists() or any(parent.is_file() for parent in path.parents)
    return "not a file" if blocked else None


def _manifest(path: Path) -> dict[str, list[str]]:
    if not path.exists():
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        listed = json.loads(path.read_bytes())["files"].items()
        return {
            name: [s for s in sums if len(s) == 64] for name, sums in listed if "\0" not in name
        }
    raise FolderError(f"{path} is damaged. Choose another --out, or delete the old site.")


def _note(folder: Path, sums: Mapping[str, list[str]]) -> None:
    content = json.dumps({"format": 1, "files": sums}, indent=1, sort_keys=True)
    if (folder / MANIFEST).is_symlink():  # Never written through: it may lead anywhere.
        (folder / MANIFEST).unlink()
    write_file(folder / MANIFEST, content, "replace")


def _write(path: Path, content: bytes, there: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content, "replace" if there else "refuse")
