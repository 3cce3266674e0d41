"""Type-check and lint the table's page, with pinned tools from npm. `--fix` formats it too."""

import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).parent / "page-tools"
PAGE = TOOLS.parent.parent / "coloma" / "table" / "page"


def main() -> int:
    if not (npm := shutil.which("npm")):
        sys.exit("Checking the page needs Node.js and npm.")
    fix = ["--write"] * ("--fix" in sys.argv)
    commands = [
        [npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"],
        [
            npm,
            "exec",
            "--",
            "biome",
            "check",
            "--error-on-warnings",
            "--config-path=.",
            *fix,
            str(PAGE),
        ],
        [npm, "exec", "--", "tsc", "--project", "."],
    ]
    return max(subprocess.run(command, cwd=TOOLS, check=False).returncode for command in commands)


if __name__ == "__main__":
    sys.exit(main())
