#!/usr/bin/env python3
"""Prints metrics of one scene as Markdown: a line for each variant, a column for each engine.

usage: metric_table.py METRIC[,METRIC...] SCENE [OPTIONS OF physbench run]

A cell holds the metrics in that order, with a dash for one that was not measured, and is bold if
the row fails. The metrics step_us and worst_step_us are times; without them nothing is timed.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Row = dict[str, Any]
TIMES = {"step_us": "step_seconds", "worst_step_us": "worst_seconds"}


def run(arguments: list[str], timed: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--out", folder] + ([] if timed else ["--no-timing"])
        subprocess.run(["physbench", "run", *arguments, *options], stdout=sys.stderr, check=True)
        results = json.loads(Path(folder, "results.json").read_text(encoding="utf-8"))
    return [row for row in results["results"] if row["status"] == "ok"]


def figure(row: Row, metric: str) -> str:
    value = row["timing"][TIMES[metric]] * 1e6 if metric in TIMES else row["metrics"].get(metric)
    if value is None:
        return "–"
    return f"{value:.0f}" if abs(value) >= 100 else f"{round(value, 3):.3g}"


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    metrics = sys.argv[1].split(",")
    rows = run(sys.argv[2:], timed=any(metric in TIMES for metric in metrics))
    engines = list(dict.fromkeys(row["engine"] for row in rows))
    lines: dict[str, dict[str, str]] = {}
    for row in rows:
        settings = [f"{key}={json.dumps(value)}" for key, value in row["parameters"].items()]
        variant = ", ".join(settings).replace('"', "") or row["scenario"]
        cell = " / ".join(figure(row, metric) for metric in metrics)
        failed = row["verdict"] == "fail"
        lines.setdefault(variant, {})[row["engine"]] = f"**{cell}**" if failed else cell
    print(f"| {' / '.join(metrics)} | {' | '.join(engines)} |")
    print("|---" * (len(engines) + 1) + "|")
    for variant, cells in lines.items():
        print(f"| {variant} | {' | '.join(cells.get(engine, '') for engine in engines)} |")


if __name__ == "__main__":
    main()
