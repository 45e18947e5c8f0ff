#pragma once

#include <string>
#include <string_view>

namespace physbench {

/// Refuses TOML or JSON that nests too deeply or holds too many values, before a parser can spend
/// its stack, memory or time on it.
void check_document_size(std::string_view text, const std::string& file);

}  // namespace physbench
