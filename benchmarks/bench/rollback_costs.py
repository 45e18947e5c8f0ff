#!/usr/bin/env python3
"""rollback_costs.py RESULTS.json: each engine's drift and costs under the rule `rollback`."""

import json
import sys
from pathlib import Path

# Title, metric after "rollback_", factor from SI, decimals.
COLUMNS = [
    ("differ", "mismatches", 1, 0),
    ("drift mm", "drift", 1e3, 0),
    ("bytes", "bytes", 1, 0),
    ("save µs", "save_time", 1e6, 1),
    ("restore µs", "restore_time", 1e6, 1),
    ("replay µs", "replay_time", 1e6, 0),
]


def line(engine: str, cells: list[str]) -> str:
    return f"{engine:<14}" + "".join(f"{cell:>11}" for cell in cells)


def main() -> None:
    print(line("engine", [title for title, *_ in COLUMNS]))
    for row in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["results"]:
        cells = []
        for _, name, factor, decimals in COLUMNS:
            value = row["metrics"].get(f"rollback_{name}")
            cells.append("-" if value is None else f"{value * factor:,.{decimals}f}")
        print(line(row["engine"], cells))


if __name__ == "__main__":
    main()
