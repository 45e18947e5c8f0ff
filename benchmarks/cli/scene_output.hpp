#pragma once

#include <string>
#include <string_view>

#include "command.hpp"

namespace physbench {

/// Throws InputError if `path` is a folder or, without `force`, a file.
void require_writable(const std::string& path, bool force);

/// --out and --force, for commands that write a scene.
class SceneOutput {
 public:
  void add_to(CommandLine& line);
  /// The file's name without its extension, or `fallback` for standard output.
  std::string stem(const std::string& fallback) const;
  /// Throws InputError if the file exists and --force was not given.
  void require_free() const;
  /// Throws likewise.
  void write(std::string_view toml) const;

 private:
  std::string path_;
  bool force_ = false;
};

}  // namespace physbench
