#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  const std::string text(data, data + size);
  try {
    const SceneFile file = SceneFile::parse(text, text.starts_with('{') ? "f.json" : "f.toml");
    fuzz::check_scene(file.instantiate(file.variants().back(), 1, 1));
  } catch (const InputError&) {
  }
  return 0;
}
