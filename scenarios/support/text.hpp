// Keeps users' text as text in terminals and printed commands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace physbench {

/// Valid UTF-8 in which control characters, line ends too, are written out as \xNN.
std::string printable(std::string_view text);

/// The start of UTF-8 text: at most `bytes` of it, and no part of a character.
std::string first_bytes(std::string_view text, std::size_t bytes);

/// A command line that a POSIX shell splits back into exactly these words.
std::string shell_join(const std::vector<std::string>& words);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// ASCII only, whatever the locale.
std::string lowercase(std::string_view text);

}  // namespace physbench
