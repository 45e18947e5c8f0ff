// The zlib format, which browsers unpack with DecompressionStream.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace physbench {

std::string deflated(std::string_view bytes);
/// Nothing if the stream is cut short, fails its checksum or unpacks to more than `max_bytes`.
std::optional<std::string> inflated(std::string_view bytes, std::size_t max_bytes);

}  // namespace physbench
