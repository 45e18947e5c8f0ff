#!/usr/bin/env python3
"""Runs scenes, and prints as Markdown how many times as fast `tuned` is as each peer.

Usage: ratios.py [--losses] ARGUMENT...

The arguments go to `physbench run`. With --losses, only rows in which some peer is faster appear.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def run(arguments: list[str]) -> Row:
    with tempfile.TemporaryDirectory() as out:
        command = ["physbench", "run", *arguments, "--out", out]
        if status := subprocess.run(command, check=False, stdout=subprocess.DEVNULL).returncode:
            sys.exit(status)
        return json.loads((Path(out) / "results.json").read_text(encoding="utf-8"))


def heading(engine: Row) -> str:
    checked = engine.get("build_type") == "debug" or "assertions on" in engine.get("flags", "")
    return engine["label"] + (", with assertions" if checked else "")


def cell(row: Row | None, tuned: Row) -> str:
    if row is None:
        return ""
    seconds = row["timing"]["step_seconds"]
    ratio = seconds / tuned["timing"]["step_seconds"]
    parts = [f"{1e6 * seconds:.1f} µs" if row is tuned else f"{ratio:.2f}×"]
    if row["metrics"].get("end_overlap"):
        parts.append(f"{1e3 * row['metrics']['end_overlap']:.1f} mm")
    if row["verdict"] == "fail":
        parts.append("fails")
    return ", ".join(parts)


def main(arguments: list[str]) -> None:
    results = run([argument for argument in arguments if argument != "--losses"])
    rows = [row for row in results["results"] if row.get("timing")]
    headings = {engine["label"]: heading(engine) for engine in results["context"]["engines"]}
    engines = list(dict.fromkeys(["tuned", *(row["engine"] for row in rows)]))
    scenes: dict[str, dict[str, Row]] = {}
    for row in rows:
        name = " ".join([row["scenario"], *(f"{k}={v}" for k, v in row["parameters"].items())])
        scenes.setdefault(name, {})[row["engine"]] = row

    print("| Scene |", " | ".join(headings[engine] for engine in engines), "|")
    print("|---" * (len(engines) + 1) + "|")
    for name, by_engine in scenes.items():
        tuned = by_engine.get("tuned")
        fastest = min(by_engine.values(), key=lambda row: row["timing"]["step_seconds"])
        if tuned is None or ("--losses" in arguments and fastest is tuned):
            continue
        print(f"| `{name}` |", " | ".join(cell(by_engine.get(e), tuned) for e in engines), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
