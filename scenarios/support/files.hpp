// The one way in and the one way out for users' files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace physbench {

/// A file's bytes. Throws InputError if it cannot be read or is larger than `max_bytes`.
std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes);

/// Bytes as UTF-8 with "\n" line ends and no byte-order mark. Takes UTF-8, and UTF-16 with a mark.
/// Throws InputError, naming `file`, for anything else.
std::string decode_text(std::string bytes, const std::string& file);

/// decode_text of read_bytes.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces the file in one step, making its folder if need be: a kill or a full disk leaves the
/// old contents whole. Throws MeasurementError with the path and the system's reason.
void write_atomically(const std::filesystem::path& path, std::string_view contents);

}  // namespace physbench
