// The JSON of results and baselines: a tree that remembers its lines, and a layout for people.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace physbench {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{128} << 20;
inline constexpr std::size_t kMaxRecordValues = 5'000'000;
inline constexpr int kMaxRecordDepth = 32;

struct JsonValue {
  using Array = std::vector<JsonValue>;
  using Object = std::vector<std::pair<std::string, JsonValue>>;  ///< In the order written.

  /// Whole numbers from 0 up are kept exactly, since seeds and counts exceed a double's 53 bits.
  std::variant<std::monostate, bool, std::uint64_t, double, std::string, Array, Object> held;
  int line = 0;
};

/// Throws InputError for bad syntax, a repeated key or input past the limits above.
JsonValue parse_json_value(std::string_view text, const std::string& file);

/// Indented, with short flat arrays and objects on one line. Numbers read back exactly.
std::string json_text(const JsonValue& value);

}  // namespace physbench
