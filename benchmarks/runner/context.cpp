#include "context.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>

#include "build_facts.hpp"
#include "parallel.hpp"

namespace physbench {
namespace {

// "AMD EPYC (family 26, model 2)": cloud machines give many generations one name.
std::string cpu_name() {
  std::map<std::string, std::string> facts;
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    facts[line.substr(0, line.find_first_of("\t:"))] = line.substr(colon + 2);
  }
  if (facts.contains("CPU part")) {
    return fmt::format("Arm (implementer {}, part {})", facts["CPU implementer"],
                       facts["CPU part"]);
  }
  if (!facts.contains("cpu family")) return facts["model name"];
  return fmt::format("{} (family {}, model {})", facts["model name"], facts["cpu family"],
                     facts["model"]);
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts);
  return text.data();
}

std::map<std::string, std::string> runtime_libraries() {
  std::map<std::string, std::string> libraries;
#ifdef _CS_GNU_LIBC_VERSION
  std::array<char, 64> text{};
  confstr(_CS_GNU_LIBC_VERSION, text.data(), text.size());
  libraries["libc"] = text.data();
#endif
#ifdef _GLIBCXX_RELEASE
  libraries["libstdc++"] = std::to_string(_GLIBCXX_RELEASE);
#elif defined(_LIBCPP_VERSION)
  libraries["libc++"] = std::to_string(_LIBCPP_VERSION);
#endif
#if defined(__x86_64__)
  // The C library picks its sine and memcpy by these. Valgrind hides anything newer.
  libraries["libc variant"] = fmt::format("{}{}", __builtin_cpu_supports("avx2") ? "avx2" : "sse2",
                                          __builtin_cpu_supports("fma") ? " fma" : "");
#endif
  return libraries;
}

}  // namespace

std::string physbench_version() { return build_facts::kVersion; }

Context current_context() {
  utsname system{};
  uname(&system);
  Context context;
  context.version = physbench_version();
  context.date = utc_now();
  context.cpu = cpu_name();
  context.cores = usable_cores();
  context.system = fmt::format("{} {}", system.sysname, system.release);
  context.architecture = system.machine;
  context.compiler = build_facts::kCompiler;
  context.flags = build_facts::kFlags;
  context.build_type = build_facts::kBuildType;
  context.libraries = runtime_libraries();
  return context;
}

EngineRecord engine_record(const Contender& contender, const Worker& worker) {
  const EngineInfo& info = worker.info();
  EngineRecord record;
  record.label = contender.label;
  record.name = contender.name.empty() ? info.name : contender.name;
  record.version = info.version;
  record.runtime = info.runtime;
  record.build_type = info.build_type;
  record.compiler = info.compiler;
  record.flags = info.flags;
  record.instruction_set = info.instruction_set;
  record.threads = threads_of(info, contender.overrides);
  record.threads_asked = contender.threads_asked;
  record.position_bits = info.position_bits;
  record.float_bits = info.float_bits;
  // Callgrind collects only on the thread that calls the step.
  record.countable = worker.countable() && record.threads <= std::max(1, info.threads);
  record.ours = !contender.name.empty() && find_engine(contender.name).ours;
  record.dedicated =
      !contender.name.empty() && find_engine(contender.name).role == EngineRole::Dedicated;
  record.by_default =
      contender.label == contender.name && find_engine(contender.name).role == EngineRole::General;
  record.all_pairs = info.all_pairs;
  return record;
}

}  // namespace physbench
