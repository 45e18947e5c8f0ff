#include "out_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <vector>

#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

// The lock is on the folder itself, so it leaves no file behind, even after a kill.
class Claim {
 public:
  explicit Claim(const std::filesystem::path& folder) {
    std::error_code error;
    for (auto made = folder; made.has_relative_path() && !exists(made, error);
         made = made.parent_path()) {
      made_.push_back(made);
    }
    std::filesystem::create_directories(folder, error);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0 || access(folder.c_str(), W_OK) != 0) {
      throw MeasurementError(fmt::format("cannot write to {}: {}", folder.string(),
                                         error ? error.message() : std::strerror(errno)));
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw InputError({folder.string()},
                       "another physbench is writing here; give this one another --out");
    }
  }
  // Folders that a failed command left empty go again.
  ~Claim() {
    for (const std::filesystem::path& made : made_) rmdir(made.c_str());
    close(descriptor_);
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

 private:
  std::vector<std::filesystem::path> made_;  ///< The innermost first.
  int descriptor_ = -1;
};

void refuse_a_strangers(const std::filesystem::path& report, std::string_view mark) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(report, ignored)) return;
  std::string beginning(1024, '\0');
  beginning.resize(static_cast<std::size_t>(
      std::ifstream(report).read(beginning.data(), std::ssize(beginning)).gcount()));
  if (beginning.empty() || beginning.find(mark) != std::string::npos) return;
  throw InputError(
      {report.string()},
      "physbench did not write this file, and would replace it; move it, or give another --out");
}

}  // namespace

void claim_out_folder(const std::filesystem::path& folder) {
  static std::map<std::filesystem::path, Claim> claims;
  if (!claims.try_emplace(folder, folder).second) return;
  refuse_a_strangers(folder / "report.md", "# physbench");
  refuse_a_strangers(folder / "report.html", "<title>physbench");
}

}  // namespace physbench
