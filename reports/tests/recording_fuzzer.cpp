// Whatever a recording holds, the page and the pictures are drawn or it is refused.
#include <cstdint>

#include "reports/recording/deflate.hpp"
#include "reports/svg/filmstrip.hpp"
#include "reports/svg/plots.hpp"
#include "scenarios/support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  // The input is what the zlib stream holds: no mutation of a stream would pass its checksum.
  const std::string stream = deflated({reinterpret_cast<const char*>(data), size});
  for (const char* signature : {"PBREC\1", "PBREC\2"}) {
    try {
      const Results results{.rows = {Row{}}};
      const html::Lineup lineup(results, {});
      const std::vector<html::Take> takes = {
          {&results.rows[0], decode_recording(signature + stream)}};
      filmstrip(lineup, takes, {});
      run_plots(lineup, takes);
      encode(thinned(*takes[0].recording, 3, {1}));
    } catch (const InputError&) {
    }
  }
  return 0;
}
