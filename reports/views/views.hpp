// Every table and list of a report, built once. The terminal, Markdown and the page only arrange
// them. Links lead into the Results given.
#pragma once

#include "reports/document/document.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {

/// A terminal is read at a glance, Markdown has room for the evidence, and the page for everything.
enum class Depth { Brief, Full, Whole };

// cells.cpp: what all tables share.

/// "pass", "overlap 346 mm", "crashed" or "not judged", with a link to the row.
GridCell verdict_cell(const Results& results, const Row& row);
/// The label, and beside it what sets the build apart: "wasm, 4 threads".
GridCell engine_cell(const Results& results, const std::string& label);
GridColumn engine_column(const Results& results, const std::string& label);
Item engine_item(const std::string& label, std::string text, Tone tone = Tone::Plain);

// overview.cpp and engines.cpp: the whole run.

/// The date, the profile and the machine.
std::vector<std::string> provenance_of(const Results& results);
/// That the run is not whole, or that an engine is a debug build.
Document cautions_view(const Results& results);
/// A sentence or two: who passes most, and who is fastest. May be empty.
std::string run_answer(const Results& results);
/// For each engine, the best first: what it passes, how often it is fastest, and what it fails.
List totals_list(const Results& results);
Grid scorecard_grid(const Results& results);
/// What the scorecard leaves out, and whose engines are in it. May be empty.
std::string scorecard_footnote(const Results& results);
/// The same cells by scene, for the scenes in which a cure was looked for.
Grid cures_grid(const Results& results);
/// Each scene's fastest passing engine. In brief, only the timed scenes and without a sentence.
Grid winners_grid(const Results& results, Depth depth);
/// What ran and what it approximated; in full, also its build and settings.
List engines_list(const Results& results, Depth depth);

// contest.cpp: one variant.

/// "100 bodies, 600 steps, 5 starts".
std::string size_of(const Contest& contest);
/// Engines by verdict, time and checks.
Grid results_grid(const Results& results, const SceneRows& scene, const Contest& contest,
                  Depth depth);
/// Every metric by engine.
Grid measurements_grid(const Results& results, const Contest& contest);
/// What a reader must know of each row: the whole story of a failure, warnings and remarks.
List notes_list(const Results& results, const std::vector<const Row*>& rows, Depth depth);
/// Every time, for every variant.
Grid times_grid(const Results& results, const SceneRows& scene);

// sweep.cpp: a scene of several variants.

/// Variants by engines: once for behavior, and once for time if any was taken.
Document sweep_view(const Results& results, const SceneRows& scene);
/// In brief, without the thresholds, which can be read from the table.
List studies_list(const Results& results, const SceneRows& scene, Depth depth);

// text_report.cpp: how the terminal and Markdown arrange all that.

Document run_document(const Results& results, Depth depth);

// recommendation.cpp

/// A heading, the answer, and then the evidence. The results must have a recommendation.
Document recommendation_view(const Results& results);

// changes.cpp

struct Comparison;
struct RowComparison;

/// The changes by severity, then the state hashes, then each row's old outcome beside its new one.
Document comparison_view(const Comparison& comparison, Depth depth);
/// One row's changes, of which it must have some.
Item changes_item(const RowComparison& pair, Depth depth);

}  // namespace physbench
