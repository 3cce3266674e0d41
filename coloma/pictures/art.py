"""Images from a game's folder. Each is decoded and written afresh, so only its pixels go on."""

from __future__ import annotations

import base64
import io
import os
import warnings
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from coloma.document import files
from coloma.document.errors import Location, error, suggest
from coloma.document.texts import ON_DISK
from coloma.loading.origin import Origin
from coloma.system import extras

MOST_BYTES, MOST_PIXELS = 20_000_000, 40_000_000
KEPT_SIDE, ICON_SIDE = 1_200, 192
"""The longest side that is kept, in pixels."""
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_OUTSIDE = "An image must lie in the game's folder, or in a folder inside that."


def art_of(origin: Origin | None) -> Art:
    if origin is None or origin.texts is not ON_DISK:
        return Art(None)
    return Art(origin.game if origin.game.is_dir() else origin.game.parent)


def is_image(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


class Art:
    """Gives images as `data:` addresses. Rules that are not on disk have no `folder`, and none."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._read: dict[tuple[Path, int], str] = {}

    def named(self, name: str, at: Location, side: int = KEPT_SIDE) -> str:
        if not (name and self.folder):
            return ""
        if (inside := files.downwards(name)) is None:
            raise error(at, f"{_OUTSIDE} Give its name there, as in art/ace.png.")
        if not is_image(name):
            raise error(at, f"'{name}' is not a PNG, JPEG or WebP file. Save it as one of them.")
        path = self.folder / inside
        if not files.lies_in(path, self.folder):
            raise error(at, f"{_OUTSIDE} '{name}' is a link that leads out of it.")
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on too long a name)
            cause = f"There is no file '{name}' in the game's folder."
            raise error(at, cause + suggest(name, list(self._in_art.values())))
        if (path, side) not in self._read:
            self._read[path, side] = _pixels_of(path, side, name, at)
        return self._read[path, side]

    def called(self, stems: list[str], at: Location) -> str:
        """The first image in the folder `art` that has one of these names, if there is one."""
        found = (self._in_art.get(_loosely(stem)) for stem in stems)
        name = next(filter(None, found), "")
        return self.named(name, at) if name and find_spec("PIL") else ""

    @cached_property
    def _in_art(self) -> dict[str, str]:
        if not (self.folder and files.lies_in(self.folder / "art", self.folder)):
            return {}
        names = next(os.walk(self.folder / "art"), ("", [], []))[2]
        return {_loosely(Path(n).stem): f"art/{n}" for n in sorted(names) if is_image(n)}


def _loosely(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _pixels_of(path: Path, side: int, name: str, at: Location) -> str:
    extras.require("print", "PIL")
    from PIL import Image, ImageOps

    too_large = error(at, f"'{name}' has more than {MOST_PIXELS:,} pixels. Save it smaller.")
    if path.stat().st_size > MOST_BYTES:
        raise error(at, f"'{name}' has more than {MOST_BYTES:,} bytes. Save it smaller.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=["PNG", "JPEG", "WEBP"]) as opened,
        ):
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            opened.draft("RGB", (side, side))
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # Greys of 16 bits, which `convert` would clip.
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        cause = f"'{name}' cannot be read as a PNG, JPEG or WebP image. Save it again."
        raise error(at, cause) from None
    image.thumbnail((side, side))
    image.info.clear()
    kind = "png" if image.mode == "RGBA" or image.getcolors(256) else "jpeg"
    image.save(written := io.BytesIO(), kind, quality=90)
    return f"data:image/{kind};base64,{base64.b64encode(written.getvalue()).decode()}"
