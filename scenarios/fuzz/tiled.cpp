#include "checks.hpp"

// The input is a map. After form feeds come the tileset and the template that it may refer to.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace physbench;
  std::vector<std::string> files(1);
  for (const char letter : std::string(data, data + size)) {
    if (letter == '\f') {
      files.emplace_back();
    } else {
      files.back() += letter;
    }
  }
  const auto read_file = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    const std::size_t index = path.extension() == ".tx" ? 2 : 1;
    return index < files.size() ? std::optional(files[index]) : std::nullopt;
  };
  fuzz::check_import(files[0], "map.tmx", {.fuse_tiles = size % 2 == 0}, read_file);
  return 0;
}
