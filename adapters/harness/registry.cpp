#include "registry.hpp"

#include <unistd.h>

#include <algorithm>

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"
#include "web_engines.hpp"

namespace physbench {
namespace {

/// One call of physbench_add_engine.
struct Entry {
  int order;
  const char* name;
  EngineRole role;
  const char* description;
  const char* missing;
  std::string_view npm_package;
  bool ours;
};

RegisteredEngine locate(const Entry& entry) {
  RegisteredEngine engine{entry.name, entry.description, entry.role, {}, entry.missing, entry.ours};
  if (!entry.npm_package.empty()) {
    engine.command = web_engine_command(entry.name);
    engine.missing = web_engine_needs(entry.npm_package);
    return engine;
  }
  const std::string program = worker_folder() / entry.name;
  engine.command = {program};
  if (engine.missing.empty() && access(program.c_str(), X_OK) != 0) {
    engine.missing = program + " is missing; build or install physbench again";
  }
  return engine;
}

}  // namespace

const std::filesystem::path& worker_folder() {
  static const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / WORKER_SUBDIR;
  return folder;
}

const std::vector<RegisteredEngine>& registered_engines() {
  static const std::vector<RegisteredEngine> engines = [] {
    std::vector<Entry> entries{
#include "engines.inc"
    };
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.order < b.order; });
    std::vector<RegisteredEngine> located;
    for (const Entry& entry : entries) located.push_back(locate(entry));
    return located;
  }();
  return engines;
}

int threads_of(const EngineInfo& info, const Settings& settings) {
  const auto found = settings.find(kThreadsSetting);
  const double* count = found == settings.end() ? nullptr : std::get_if<double>(&found->second);
  return count != nullptr ? static_cast<int>(std::clamp(*count, 1.0, 1e6)) : info.threads;
}

const RegisteredEngine& find_engine(std::string_view name) {
  std::vector<std::string> names;
  for (const RegisteredEngine& engine : registered_engines()) {
    if (engine.name == lowercase(name)) return engine;
    names.push_back(engine.name);
  }
  throw InputError(unknown_name("engine", name, names));
}

}  // namespace physbench
