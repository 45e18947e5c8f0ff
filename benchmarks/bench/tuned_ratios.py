#!/usr/bin/env python3
"""Prints as Markdown how many times as fast `tuned` is as each peer in a run's results.

The last line sets `tuned` against the fastest peer of each scene.
"""

import argparse
import json
import statistics
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def heading(engine: Row) -> str:
    checked = engine.get("build_type") == "debug" or "assertions on" in engine.get("flags", "")
    return engine["label"] + (", with assertions" if checked else "")


def cell(row: Row | None, tuned: Row) -> str:
    if row is None:
        return ""
    seconds = row["timing"]["step_seconds"]
    ratio = seconds / tuned["timing"]["step_seconds"]
    time = f"{1e3 * seconds:.2f} ms" if seconds >= 1e-3 else f"{1e6 * seconds:.1f} µs"
    parts = [time if row is tuned else f"{ratio:.2f}×"]
    if row["metrics"].get("end_overlap"):
        parts.append(f"{1e3 * row['metrics']['end_overlap']:.1f} mm")
    if row["verdict"] == "fail":
        parts.append("fails")
    return ", ".join(parts)


def lead(by_engine: dict[str, Row]) -> float:
    seconds = {engine: row["timing"]["step_seconds"] for engine, row in by_engine.items()}
    own = seconds.pop("tuned")
    return min(seconds.values()) / own


def summary(scenes: dict[str, dict[str, Row]], engines: list[str]) -> str:
    leads = [lead(by_engine) for by_engine in scenes.values()]
    failures = []
    for engine in engines:
        verdicts = [each[engine]["verdict"] for each in scenes.values() if engine in each]
        failures.append(f"`{engine}` {verdicts.count('fail')} of {len(verdicts)}")
    return (
        f"Over {len(leads)} scenes, `tuned` is **{statistics.geometric_mean(leads):.2f}×** as fast "
        f"as the fastest peer of each (geometric mean; {min(leads):.2f}× to {max(leads):.2f}×). "
        f"It loses {sum(each < 1 for each in leads)}. Scenes failed: {', '.join(failures)}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--rows", choices=["all", "losses", "none"], default="all")
    options = parser.parse_args()
    results = json.loads(options.results.read_text(encoding="utf-8"))
    rows = [row for row in results["results"] if row.get("timing")]
    headings = {engine["label"]: heading(engine) for engine in results["context"]["engines"]}
    engines = list(dict.fromkeys(["tuned", *(row["engine"] for row in rows)]))
    scenes: dict[str, dict[str, Row]] = {}
    for row in rows:
        name = " ".join([row["scenario"], *(f"{k}={v}" for k, v in row["parameters"].items())])
        scenes.setdefault(name, {})[row["engine"]] = row
    scenes = {name: each for name, each in scenes.items() if "tuned" in each and len(each) > 1}

    shown = {name: each for name, each in scenes.items() if options.rows == "all" or lead(each) < 1}
    if shown and options.rows != "none":
        print("| Scene |", " | ".join(headings[engine] for engine in engines), "|")
        print("|---" * (len(engines) + 1) + "|")
        for name, by_engine in shown.items():
            cells = (cell(by_engine.get(engine), by_engine["tuned"]) for engine in engines)
            print(f"| `{name}` |", " | ".join(cells), "|")
        print()
    print(summary(scenes, engines))


if __name__ == "__main__":
    main()
