"""Time `coloma test` with its default settings, on a quiet Linux or macOS machine with two cores.

Both games must pass, and the false claim of docs/testing.md must be refuted on every seed, each
within the time allowed. Exits with 1 if a target is missed. An argument sets the number of seeds.
"""

from __future__ import annotations

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_SECONDS, SEEDS, SEEDS_FOR_A_PASS = 45, 20, 3
FALSE_CLAIM = """\
variant: A false claim
game: coloma
invariants:
  three_bridges_at_most:
    holds: all(len(p.bridges) <= 3 for p in players)
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def meets_target(title: str, arguments: list[str], wanted: str, seeds: int) -> bool:
    walls, cpus, right = [], [], 0
    for seed in range(seeds):
        command = [sys.executable, "-m", "coloma", "test", *arguments, "--jobs", "2"]
        began, spent = time.perf_counter(), cpu_seconds()
        run = subprocess.run([*command, "--seed", str(seed)], capture_output=True, text=True)
        walls.append(time.perf_counter() - began)
        cpus.append(cpu_seconds() - spent)
        right += wanted in run.stdout
    print(f"{title} on {right} of {seeds} seeds (target: all, each within {MOST_SECONDS} s)")
    for clock, times in (("elapsed", walls), ("CPU", cpus)):
        print(f"  {clock}: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")
    return right == seeds and max(walls) < MOST_SECONDS


def main() -> int:
    seeds = int(sys.argv[1]) if sys.argv[1:] else SEEDS
    met = [
        meets_target(f"{game} passes", [game], "\nPassed.", min(seeds, SEEDS_FOR_A_PASS))
        for game in ("coloma", "carson-city")
    ]
    with tempfile.TemporaryDirectory() as folder:
        variant = Path(folder, "false-claim.yaml")
        variant.write_text(FALSE_CLAIM, encoding="utf-8")
        arguments = ["coloma", "--variant", str(variant), "--save-in", folder]
        refuted = "'three_bridges_at_most' does not hold"
        met.append(meets_target("The false claim is refuted", arguments, refuted, seeds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
