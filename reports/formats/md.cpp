// Markdown, with the scorecard first.
#include "formats.hpp"
#include "reports/views/views.hpp"

namespace physbench {

std::string render_md(const Results& results, const RenderOptions& /*options*/) {
  const Context& context = results.context;
  Document document = run_document(results, Depth::Full);
  List method{{
      {"system", context.system + " " + context.architecture},
      {"harness", context.compiler + " " + context.build_type + " " + context.flags},
      {"run",
       context.date + ", seed " + std::to_string(context.seed),
       Tone::Plain,
       {},
       context.command},
  }};
  document.emplace_back(Heading{"Method"});
  document.emplace_back(std::move(method));
  return markdown_text(document);
}

}  // namespace physbench
