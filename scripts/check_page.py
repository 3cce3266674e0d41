"""Type-check and lint the pages' scripts, with pinned tools from npm. `--fix` formats them too."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).parent / "page-tools"
PACKAGE = TOOLS.parent.parent / "coloma"
PAGES = [PACKAGE / "table" / "page", PACKAGE / "playable" / "page"]


def main() -> int:
    if not (npm := shutil.which("npm")):
        sys.exit("Checking the page needs Node.js and npm.")
    fix = ["--write"] * ("--fix" in sys.argv)
    # The scripts are checked against the types of the very packages that a playable site gets.
    lock = json.loads((PACKAGE / "playable" / "pins" / "package-lock.json").read_bytes())
    shipped = [
        f"{place.removeprefix('node_modules/')}@{package['version']}"
        for place, package in lock["packages"].items()
        if place
    ]
    quietly = ["--no-save", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    lint = ["biome", "check", "--error-on-warnings", "--config-path=.", *fix]
    commands = [
        [npm, "install", *quietly, *shipped],
        [npm, "exec", "--", *lint, *map(str, PAGES)],
        [npm, "exec", "--", "tsc", "--project", "."],
    ]
    return max(subprocess.run(command, cwd=TOOLS, check=False).returncode for command in commands)


if __name__ == "__main__":
    sys.exit(main())
