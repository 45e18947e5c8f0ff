#include "formats.hpp"

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {

#define PHYSBENCH_ENTRY(name) std::string render_##name(const Results&, const RenderOptions&);
#include "formats.inc"
#undef PHYSBENCH_ENTRY

std::vector<std::string> report_formats() {
  return {
#define PHYSBENCH_ENTRY(name) #name,
#include "formats.inc"
#undef PHYSBENCH_ENTRY
  };
}

std::string render(const Results& results, std::string_view format, const RenderOptions& options) {
  const std::string wanted = lowercase(format);
#define PHYSBENCH_ENTRY(name) \
  if (wanted == #name) return render_##name(results, options);
#include "formats.inc"
#undef PHYSBENCH_ENTRY
  throw InputError(unknown_name("format", format, report_formats()));
}

}  // namespace physbench
