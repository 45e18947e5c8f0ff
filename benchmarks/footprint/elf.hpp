#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace physbench {

struct ElfSummary {
  /// Of the sections that are loaded: what `strip` keeps, less headers and padding.
  std::size_t stripped_bytes = 0;
  std::string soname;               ///< Of a shared library.
  std::vector<std::string> needed;  ///< The sonames of the libraries that it links.
};

/// Nothing if the file is not a whole ELF file for this machine's word size.
std::optional<ElfSummary> summarize_elf(const std::filesystem::path& path);

}  // namespace physbench
