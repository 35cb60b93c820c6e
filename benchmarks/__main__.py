"""Run the benchmarks, and print each as a Markdown table. Exit status 1 means a miss."""

import argparse
import importlib
import inspect
import sys
from pathlib import Path

from harness import Row

from wayout.kernels import compile_from_now

PARTS = (
    "solving", "repeating", "changing", "other_maps", "counting", "generating",
    "reading", "drawing", "replay", "page", "pictures", "commands",
)  # fmt: skip


def amount(value: float, unit: str) -> str:
    if unit == "s":
        scale, unit = next(
            pair
            for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs"))
            if value * pair[0] >= 1 or pair[0] == 1e6
        )
        value *= scale
    return f"{value:.3g} {unit}" if value < 999 else f"{value:,.0f} {unit}"


def line(row: Row) -> str:
    target = "" if row.target is None else f"{row.target:.3g}×" + " **missed**" * row.missed
    ratio = amount(row.ratio, "×").replace(" ", "")
    cells = (
        row.job,
        amount(row.ours, row.unit),
        row.peer,
        amount(row.theirs, row.unit),
        ratio,
        target,
    )
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI .map and .map.scen files")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    compile_from_now()
    results = {}
    for part in options.parts or PARTS:
        rows = importlib.import_module(part).rows
        print(f"\n### {part.capitalize().replace('_', ' ')}\n")
        print("| Job | wayout | Beside | Theirs | Ratio | Target |")
        print("|---|--:|---|--:|--:|--:|")
        results[part] = []
        for row in rows(options.maps) if inspect.signature(rows).parameters else rows():
            print(line(row), flush=True)
            results[part].append(row)
    return int(any(row.missed for rows in results.values() for row in rows))


sys.exit(main())
