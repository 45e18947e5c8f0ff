// Whatever the reader accepts must render in every format, and be written so that it reads back.
#include <cstdint>
#include <cstdlib>

#include "reports/formats/formats.hpp"
#include "reports/record/results_json.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  Results results;
  try {
    results = parse_results(decode_text({data, data + size}, "fuzz"), "fuzz");
  } catch (const InputError&) {
    return 0;
  }
  for (const std::string& format : report_formats()) render(results, format, {});
  const std::string json = to_json(results);
  if (to_json(parse_results(json, "rewritten")) != json) std::abort();
  return 0;
}
