#include "formats.hpp"
#include "reports/html/page.hpp"

namespace physbench {

std::string render_html(const Results& results, const RenderOptions& options) {
  return results_page(results, options.folder);
}

}  // namespace physbench
