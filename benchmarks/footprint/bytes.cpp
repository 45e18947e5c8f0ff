#include "bytes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "elf.hpp"
#include "footprint.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

/// Every C or C++ program has these anyway.
bool is_runtime(std::string_view soname) {
  const std::string_view stem = soname.substr(0, soname.find(".so"));
  for (const char* known : {"libc", "libm", "libdl", "librt", "libpthread", "libstdc++", "libc++",
                            "libc++abi", "libgcc_s", "libasan", "libubsan"}) {
    if (stem == known) return true;
  }
  return stem.starts_with("ld-");
}

/// Of the libraries that `program` links, found among those that the process has loaded.
std::size_t shared_library_bytes(const ElfSummary& program, int process) {
  std::set<fs::path> loaded;
  std::ifstream maps(fmt::format("/proc/{}/maps", process));
  for (std::string line; std::getline(maps, line);) {
    if (line.find(".so") != line.npos)
      loaded.insert(line.substr(std::min(line.find('/'), line.size())));
  }
  std::size_t total = 0;
  for (const fs::path& path : loaded) {
    const std::optional<ElfSummary> library = summarize_elf(path);
    if (!library) continue;
    const std::string name = library->soname.empty() ? path.filename().string() : library->soname;
    if (!is_runtime(name) && std::count(program.needed.begin(), program.needed.end(), name) > 0) {
      total += library->stripped_bytes;
    }
  }
  return total;
}

fs::path program_of(const Worker& worker) {
  std::error_code empty_if_gone;
  return fs::read_symlink(fmt::format("/proc/{}/exe", worker.process_id()), empty_if_gone);
}

}  // namespace

std::optional<fs::path> probe_of(const Worker& worker) {
  const fs::path probe = program_of(worker).string() + ".probe";
  return summarize_elf(probe) ? std::optional(probe) : std::nullopt;
}

std::optional<EngineBytes> weigh(Worker& worker) {
  if (auto reported = worker.weigh()) return reported;
  if (worker.info().runtime != "native") return std::nullopt;

  const std::optional<fs::path> probe = probe_of(worker);
  const std::optional<ElfSummary> summary = summarize_elf(probe.value_or(program_of(worker)));
  if (!summary) return std::nullopt;

  const fs::path empty_path = worker_folder() / (probe ? "empty.probe" : "empty");
  const std::optional<ElfSummary> empty = summarize_elf(empty_path);
  if (!empty) {
    throw MeasurementError(empty_path.string() + " is missing; build or install physbench again");
  }
  const std::size_t shared = shared_library_bytes(*summary, worker.process_id());
  // A smaller program cannot hold our serve(), so all of it counts.
  if (summary->stripped_bytes < empty->stripped_bytes) {
    return EngineBytes{summary->stripped_bytes + shared, "whole program, stripped"};
  }
  const std::size_t own = summary->stripped_bytes - empty->stripped_bytes;
  if (shared > own) return EngineBytes{own + shared, "whole shared library"};
  const std::string basis = probe ? "stripped" : "stripped, with adapter";
  return EngineBytes{own + shared, shared > 0 ? basis + ", with libraries" : basis};
}

std::optional<EngineBytes> engine_bytes(const std::vector<std::string>& command,
                                        const WorkerLimits& limits) {
  Worker worker(command, limits);
  return weigh(worker);
}

}  // namespace physbench
