#include "recordings.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "scenarios/support/files.hpp"

namespace physbench {
namespace {

constexpr std::string_view kFolder = "recordings/";
constexpr std::string_view kExtension = ".replay";
constexpr std::size_t kDigits = 16;
constexpr std::size_t kMaxRecordingBytes = std::size_t{256} << 20;

bool is_recording_name(const std::string& name) {
  return name.size() == kFolder.size() + kDigits + kExtension.size() && name.starts_with(kFolder) &&
         name.ends_with(kExtension) &&
         name.find_first_not_of("0123456789abcdef", kFolder.size()) == kFolder.size() + kDigits;
}

}  // namespace

std::string store_recording(const std::filesystem::path& folder, const std::string& bytes) {
  std::string name =
      fmt::format("{}{:016x}{}", kFolder, std::hash<std::string>()(bytes), kExtension);
  static std::mutex one_at_a_time;  // Two rows may record the same bytes.
  const std::scoped_lock lock(one_at_a_time);
  write_atomically(folder / name, bytes);
  return name;
}

void copy_recordings(const Results& results, const std::filesystem::path& from,
                     const std::filesystem::path& to) {
  for (const Row& row : results.rows) {
    std::error_code ignored;
    if (!is_recording_name(row.recording) ||
        !is_regular_file(std::filesystem::symlink_status(from / row.recording, ignored))) {
      continue;
    }
    write_atomically(to / row.recording, read_bytes(from / row.recording, kMaxRecordingBytes));
  }
}

void prune_recordings(const std::filesystem::path& folder, const Results& results) {
  std::set<std::string> wanted;
  for (const Row& row : results.rows) wanted.insert(row.recording);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder / kFolder, ignored)) {
    const std::string name = std::string(kFolder) + entry.path().filename().string();
    if (is_recording_name(name) && !wanted.contains(name)) std::filesystem::remove(entry, ignored);
  }
}

}  // namespace physbench
