#include "benchmarks/footprint/footprint.hpp"

#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "reports/document/document.hpp"
#include "reports/record/json_record.hpp"
#include "reports/summary/units.hpp"

namespace physbench {
namespace {

struct FootprintOptions {
  SimulationOptions simulation;
  std::string format = "text";
};

struct Weighed {
  std::string label;
  std::optional<Footprint> footprint;
  std::string problem;
};

std::vector<Weighed> measure(const SimulationOptions& options) {
  const std::vector<Contender> contenders = options.contenders();
  const Conditions conditions = options.conditions();
  const ProgressLine progress;
  std::vector<Weighed> rows;
  for (const Contender& contender : contenders) {
    progress.show(static_cast<int>(rows.size()), static_cast<int>(contenders.size()),
                  contender.label);
    Weighed& row = rows.emplace_back(Weighed{contender.label});
    try {
      row.footprint = measure_footprint(contender.command, conditions.profile, contender.overrides,
                                        contender.label, conditions.limits);
    } catch (const WorkerError& error) {
      row.problem = error.what();
    }
  }
  return rows;
}

Document document_of(const std::vector<Weighed>& rows) {
  Grid grid{{{"engine", false}, {"size"}, {"start"}, {"per body"}, {"lines"}, {"size is", false}}};
  List problems;
  for (const Weighed& row : rows) {
    if (!row.footprint) {
      problems.items.push_back({row.label, row.problem, Tone::Bad});
      continue;
    }
    const Footprint& f = *row.footprint;
    grid.rows.push_back({{row.label},
                         {f.size ? format_bytes(static_cast<double>(f.size->bytes)) : "-"},
                         {format_seconds(f.startup_seconds)},
                         {f.bytes_per_body ? format_bytes(*f.bytes_per_body) : "-"},
                         {f.source_lines ? format_number(*f.source_lines, 6) : ""},
                         {f.size ? f.size->basis : "unknown", Tone::Faint}});
  }
  Document document{Heading{"Footprint"}};
  if (!grid.rows.empty()) {
    document.emplace_back(grid);
    document.emplace_back(Paragraph{
        "Size is what the engine adds to a small program. Start runs until its worker answers. "
        "Per body is resident memory in a pile of touching circles.",
        Tone::Faint});
  }
  if (!problems.items.empty()) document.emplace_back(problems);
  return document;
}

Node json_of(const std::vector<Weighed>& rows) {
  Node root = table_node();
  root.set("format", encode(1));
  Node& engines = root.set("engines", list_node());
  for (const Weighed& row : rows) {
    Node& table = engines.items.emplace_back(table_node());
    const auto put = [&](const char* key, const auto& value) { table.set(key, encode(value)); };
    put("engine", row.label);
    if (const auto& f = row.footprint) {
      put("version", f->version);
      put("runtime", f->runtime);
      if (f->size) put("bytes", std::uint64_t{f->size->bytes});
      if (f->size) put("basis", f->size->basis);
      put("startup_seconds", f->startup_seconds);
      if (f->bytes_per_body) put("bytes_per_body", *f->bytes_per_body);
      if (f->source_lines) put("source_lines", static_cast<std::uint64_t>(*f->source_lines));
    } else {
      put("reason", row.problem);
    }
  }
  return root;
}

}  // namespace

void define_footprint(CommandLine& line) {
  const auto options = std::make_shared<FootprintOptions>();
  line.describe("Measure each engine's bytes, start-up time and memory per body",
                {"physbench footprint --engine all",
                 "physbench footprint --engine box2d --engine-cmd mine=./my_engine --format json"});
  options->simulation.add_engine_options(line);
  line.choice("--format", options->format, {"text", "md", "json"}, "How to print the table");
  line.on_run([options] {
    const std::vector<Weighed> rows = measure(options->simulation);
    if (options->format == "json") {
      print(json_text(json_of(rows)));
    } else if (options->format == "md") {
      print(markdown_text(document_of(rows)));
    } else {
      print(terminal_text(document_of(rows), use_color()));
    }
    for (const Weighed& row : rows) {
      if (!row.footprint) return kNotMeasured;
    }
    return kDone;
  });
}

}  // namespace physbench
