#include "html/page.hpp"
#include "reports/formats.hpp"

namespace physbench {

std::string render_html(const Results& results, const RenderOptions& options) {
  return results_page(results, options.folder);
}

}  // namespace physbench
