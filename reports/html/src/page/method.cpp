// What was measured, on what, and how.
#include <algorithm>

#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/grouping.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench::html {
namespace {

Markup engine_section(const Lineup& lineup, const std::string& label) {
  Groups<std::pair<const Values*, std::size_t>> settings;
  Groups<std::pair<std::string, const Row*>> approximations;
  std::size_t rows = 0;
  for (const Row& row : lineup.results.rows) {
    if (row.engine != label) continue;
    for (const std::string& how : row.approximations) {
      if (approximations[how].second == nullptr) approximations[how] = {how, &row};
    }
    if (row.settings.empty()) continue;
    auto& [values, uses] = settings[values_key(row.settings)];
    values = &row.settings;
    ++uses;
    ++rows;
  }

  Markup facts;
  if (const EngineRecord* engine = engine_record(lineup.results, label)) {
    facts.add("{}{}{}{}{}", fact("Version", engine_summary(*engine)),
              fact("Build", engine->build_type), fact("Compiler", engine->compiler),
              fact("Flags", engine->flags), fact("Instruction set", engine->instruction_set));
  }
  if (const auto used = settings.take(); !used.empty()) {
    const auto& [usual, uses] = *std::max_element(
        used.begin(), used.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
    facts += fact("Settings",
                  to_text(*usual) +
                      (uses == rows ? ""
                                    : fmt::format(" (in {} of {} rows; each scene gives its own)",
                                                  uses, rows)));
  }
  Markup items;
  for (const auto& [how, row] : approximations.take()) {
    items.add(R"(<li>{} (<a href="#{}">{}</a>))", how, fragment_of(row->scenario), row->scenario);
  }
  if (!items.empty()) facts.add("<dt>Approximates<dd><ul>{}</ul>", items);
  return markup(R"(<section class="card"><h3>{}</h3><dl class="facts">{}</dl></section>)",
                engine_name(lineup.looks.at(label)), facts);
}

Markup metrics_section(const Results& results) {
  Markup facts;
  for (const auto& [name, metric] : results.metrics) {
    if (!metric.description.empty())
      facts.add("<dt><code>{}</code><dd>{}", name, metric.description);
  }
  return facts.empty() ? facts : markup(R"(<h2>Metrics</h2><dl class="facts">{}</dl>)", facts);
}

}  // namespace

Markup machine_section(const std::string& heading, const Context& context) {
  std::vector<std::string> libraries;
  for (const auto& [name, version] : context.libraries) libraries.push_back(name + " " + version);
  std::vector<std::string> build = {context.version, context.build_type, context.compiler,
                                    context.flags};
  std::erase(build, "");
  return markup(R"(<h2>{}</h2>{}<dl class="facts">{}{}{}{}{}{}{}{}</dl>)", heading,
                command_block(context.command), fact("Date", context.date),
                fact("Processor", context.cpu),
                fact("Cores", context.cores > 0 ? std::to_string(context.cores) : ""),
                fact("System", context.system), fact("Architecture", context.architecture),
                fact("physbench", join(build, ", ")), fact("Libraries", join(libraries, ", ")),
                fact("Seed", std::to_string(context.seed)));
}

Markup method_view(const Lineup& lineup, const Markup& machines) {
  Markup engines;
  for (const std::string& label : lineup.engines) engines += engine_section(lineup, label);
  return markup(
      R"(<section class="view" id="method">{}{}<h2>Engines</h2><div class="cards">{}</div>{}</section>)",
      source_file("method.html"), machines, engines, metrics_section(lineup.results));
}

}  // namespace physbench::html
