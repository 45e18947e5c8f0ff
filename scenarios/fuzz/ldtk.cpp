#include "checks.hpp"

// The input is a project. After a form feed comes the level file that it may refer to.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(data, data + size);
  const std::size_t feed = input.find('\f');
  const auto read_file = [&](const std::filesystem::path&) -> std::optional<std::string> {
    return feed != std::string::npos ? std::optional(input.substr(feed + 1)) : std::nullopt;
  };
  physbench::fuzz::check_import(input.substr(0, feed), "world.ldtk", {}, read_file);
  return 0;
}
