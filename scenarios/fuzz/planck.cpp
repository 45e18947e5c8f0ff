#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  physbench::fuzz::check_import({data, data + size}, "planck.json");
  return 0;
}
