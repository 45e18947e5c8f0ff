#include "scene_output.hpp"

#include <filesystem>

#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"
#include "terminal.hpp"

namespace physbench {

void require_writable(const std::string& path, bool force) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error))
    throw InputError({path}, "is a folder, not a file");
  if (!force && std::filesystem::is_regular_file(path, error))
    throw InputError({path}, "the file exists; --force replaces it");
}

void SceneOutput::add_to(CommandLine& line) {
  line.text("--out", path_, "SCENE.toml", "The file to write; by default, standard output");
  line.flag("--force", force_, "Replace the file if it exists");
}

std::string SceneOutput::stem(const std::string& fallback) const {
  return path_.empty() ? fallback : std::filesystem::path(path_).stem().string();
}

void SceneOutput::require_free() const {
  if (path_.empty()) return;
  const std::string extension = lowercase(std::filesystem::path(path_).extension().string());
  if (extension == ".json" || extension == ".tmj" || extension == ".tmx") {
    throw InputError({path_}, "the scene is written as TOML; end the name with .toml");
  }
  require_writable(path_, force_);
}

void SceneOutput::write(std::string_view toml) const {
  if (path_.empty()) return print(toml);
  require_free();
  write_atomically(path_, toml);
  tell("wrote " + path_ + "; next: " + shell_join({"physbench", "run", path_}));
}

}  // namespace physbench
