#include "files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iterator>

#include "error.hpp"

namespace physbench {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    units.push_back(static_cast<char16_t>(high << 8 | low));
  }
  if (bytes.size() % 2 != 0) throw InputError({file}, "the UTF-16 text is cut short");
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    throw InputError({file}, "the file is not valid UTF-16; save it as UTF-8");
  }
  return text;
}

// Returns 0, or the errno of the first failure.
int write_and_close(int descriptor, std::string_view contents, bool sync) {
  int error = 0;
  while (!contents.empty() && error == 0) {
    const ssize_t written = write(descriptor, contents.data(), contents.size());
    if (written >= 0) {
      contents.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && sync && fsync(descriptor) != 0) error = errno;
  if (close(descriptor) != 0 && error == 0) error = errno;
  return error;
}

// Returns 0 or an errno.
int replace_file(const std::filesystem::path& path, std::string_view contents) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // A pipe or a device is written in place.
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, contents, false);
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
  if (target.has_parent_path()) {
    fs::create_directories(target.parent_path(), error);
    if (error) return error.value();
  }
  const std::string draft = fmt::format("{}.{}.tmp", target.string(), getpid());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return errno;
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
  int failure = write_and_close(descriptor, contents, true);
  if (failure == 0 && rename(draft.c_str(), target.c_str()) != 0) failure = errno;
  if (failure != 0) unlink(draft.c_str());
  return failure;
}

}  // namespace

std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes) {
  const Place place{path.string()};
  const std::string too_large =
      fmt::format("the file is over the limit of {} MiB", max_bytes >> 20);
  std::error_code error;
  if (std::filesystem::is_directory(path, error))
    throw InputError(place, "is a folder, not a file");
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > max_bytes) throw InputError(place, too_large);

  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(place, fmt::format("cannot read it: {}", std::strerror(errno)));
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (file.read(chunk.data(), chunk.size()) || file.gcount() > 0) {  // A pipe has no size.
    bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > max_bytes) throw InputError(place, too_large);
  }
  if (file.bad()) throw InputError(place, fmt::format("cannot read it: {}", std::strerror(errno)));
  return bytes;
}

std::string decode_text(std::string bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE', file);
  } else if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  }
  const auto bad = std::min(utf8::find_invalid(bytes.begin(), bytes.end()),
                            std::find(bytes.begin(), bytes.end(), '\0'));
  if (bad != bytes.end()) {
    const int line = 1 + static_cast<int>(std::count(bytes.begin(), bad, '\n'));
    throw InputError({file, line}, "this is not UTF-8 text; save the file as UTF-8");
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    bytes[kept++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(kept);
  return bytes;
}

std::string read_text(const std::filesystem::path& path, std::size_t max_bytes) {
  return decode_text(read_bytes(path, max_bytes), path.string());
}

void write_atomically(const std::filesystem::path& path, std::string_view contents) {
  if (const int error = replace_file(path, contents); error != 0) {
    throw MeasurementError(fmt::format("cannot write {}: {}", path.string(), std::strerror(error)));
  }
}

}  // namespace physbench
