// Scratch folders, paths and child programs for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace physbench::testing {

std::filesystem::path source_dir();
std::filesystem::path build_dir();
/// The path of a program made by physbench_add_tool.
std::string tool_path(std::string_view name);

std::string read_file(const std::filesystem::path& path);

/// A new folder that is removed, with its contents, at the end of the scope.
class ScratchDir {
 public:
  ScratchDir();
  ~ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ / name; }
  /// Writes a file, making its folders, and returns its path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int exit_code = 0;  ///< 128 + the signal, if one ended the program.
  std::string out;
  std::string err;
};

/// Runs a program to its end, without a shell, in `folder` or else in a scratch folder.
Outcome run_program(const std::vector<std::string>& command,
                    const std::filesystem::path& folder = {});
/// The same for the physbench of this build.
Outcome run_physbench(std::vector<std::string> arguments, const std::filesystem::path& folder = {});

}  // namespace physbench::testing
