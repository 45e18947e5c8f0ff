// The terminal's report.
#include "formats.hpp"
#include "reports/views/views.hpp"

namespace physbench {

std::string render_text(const Results& results, const RenderOptions& options) {
  return terminal_text(run_document(results, Depth::Brief), options.color);
}

}  // namespace physbench
