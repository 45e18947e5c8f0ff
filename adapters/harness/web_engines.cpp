#include "web_engines.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <optional>
#include <sstream>

#include "process.hpp"
#include "registry.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

fs::path scripts() { return worker_folder() / "web"; }

bool present(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

/// One folder for each version of physbench, since each pins its own packages.
std::optional<fs::path> user_folder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  const char* home = std::getenv("HOME");
  const fs::path below = "physbench/engines-" PHYSBENCH_VERSION;
  if (data != nullptr && data[0] == '/') return data / below;
  if (home != nullptr && home[0] == '/') return home / (".local/share" / below);
  return std::nullopt;
}

/// Those beside the scripts, as in a checkout, come before the user's.
fs::path packages() {
  const fs::path beside = scripts() / "node_modules";
  return present(beside) || !user_folder() ? beside : *user_folder() / "node_modules";
}

bool on_path(const char* program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((fs::path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

/// npm stays in our process group, so Ctrl-C reaches it. No package's own scripts are run.
void run_npm_in(const fs::path& folder) {
  const char* command[] = {"npm",        "ci",        "--omit=dev",       "--ignore-scripts",
                           "--no-audit", "--no-fund", "--loglevel=error", nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t npm = 0;
  const int error =
      posix_spawnp(&npm, command[0], &actions, nullptr, const_cast<char**>(command), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw MeasurementError(std::string("cannot start npm: ") + std::strerror(error));
  int status = 0;
  while (waitpid(npm, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) throw MeasurementError("npm " + describe_end(status));
}

}  // namespace

std::vector<std::string> web_engine_command(std::string_view name) {
  // With one thread, garbage collection and compilation are on the worker's clock.
  return {"node", "--single-threaded", scripts() / "src/worker.js", packages(), std::string(name)};
}

std::string web_engine_needs(std::string_view package) {
  if (!on_path("node")) return "needs Node 18 or later and npm, then: physbench install-engines";
  if (present(packages() / package / "package.json")) return "";
  return "needs the npm package " + std::string(package) + ": run physbench install-engines";
}

fs::path install_web_engines() {
  if (!on_path("node") || !on_path("npm")) {
    throw MeasurementError("the web engines need Node 18 or later and npm (Debian: nodejs npm)");
  }
  const std::optional<fs::path> folder = user_folder();
  if (!folder) throw MeasurementError("set HOME or XDG_DATA_HOME to say where the engines go");
  const fs::path draft = folder->string() + ".partial";
  try {
    fs::remove_all(draft);
    fs::create_directories(draft);
    for (const char* file : {"package.json", "package-lock.json"}) {
      fs::copy_file(scripts() / file, draft / file);
    }
    run_npm_in(draft);
    fs::remove_all(*folder);
    fs::rename(draft, *folder);
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw MeasurementError("cannot install into " + folder->string() + ": " + error.what());
  }
  return *folder;
}

}  // namespace physbench
