// The parts of the terminal and Markdown reports.
#pragma once

#include "reports/document.hpp"
#include "reports/summary.hpp"

namespace physbench {

/// A terminal is read at a glance; a file has room for the evidence.
enum class Depth { Brief, Full };

/// The date, the machine, and whether the run is whole.
void add_opening(Document& document, const Results& results);
/// A table for each variant, or one matrix for a sweep, then the studies and the sentence.
void add_scene(Document& document, const Results& results, const SceneRows& scene, Depth depth);
void add_sweep(Document& document, const Results& results, const SceneRows& scene, Depth depth);
/// What ran, what it approximated, and the meaning of the marks.
void add_engines(Document& document, const Results& results, Depth depth);
void add_scorecard(Document& document, const Results& results, Depth depth);

/// The label with its marks: ~ approximated, † debug build, ? has warnings.
std::string marked_label(const Results& results, const std::vector<const Row*>& rows);
/// "wasm×4": the runtime and its threads. In brief, nothing if every engine is "native×1".
std::string runtime_label(const Results& results, const std::string& engine, Depth depth);
Tone tone_of(const Row& row);

}  // namespace physbench
