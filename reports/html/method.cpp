// What was measured, on what, and how.
#include "scenarios/support/text.hpp"
#include "sections.hpp"

namespace physbench::html {
namespace {

Markup fact(std::string_view term, const std::string& text) {
  return text.empty() ? Markup() : markup("<dt>{}<dd>{}", term, text);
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
  return markup(R"(<section class="view" id="method">{}{}<h2>Engines</h2>{}{}</section>)",
                source_file("method.html"), machines,
                list_markup(lineup, engines_list(lineup.results, Depth::Whole)),
                metrics_section(lineup.results));
}

}  // namespace physbench::html
