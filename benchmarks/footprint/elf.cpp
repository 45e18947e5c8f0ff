#include "elf.hpp"

#include <link.h>

#include <cstring>
#include <fstream>

namespace physbench {
namespace {

template <class T>
T read_at(std::ifstream& file, std::size_t offset) {
  T value{};
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

std::string text_at(std::ifstream& file, std::size_t offset) {
  char text[256] = {};
  file.seekg(static_cast<std::streamoff>(offset));
  file.get(text, sizeof text, '\0');
  return text;
}

}  // namespace

std::optional<ElfSummary> summarize_elf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const auto header = read_at<ElfW(Ehdr)>(file, 0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_shentsize != sizeof(ElfW(Shdr)) || header.e_shnum == 0) {
    return std::nullopt;
  }
  const auto section_at = [&](std::size_t index) {
    return read_at<ElfW(Shdr)>(file, header.e_shoff + index * header.e_shentsize);
  };

  ElfSummary summary;
  for (std::size_t i = 0; file && i < header.e_shnum; ++i) {
    const ElfW(Shdr) section = section_at(i);
    if ((section.sh_flags & SHF_ALLOC) != 0 && section.sh_type != SHT_NOBITS) {
      summary.stripped_bytes += section.sh_size;
    }
    if (section.sh_type != SHT_DYNAMIC) continue;
    const std::size_t names = section_at(section.sh_link).sh_offset;
    for (std::size_t at = 0; file && at < section.sh_size; at += sizeof(ElfW(Dyn))) {
      const auto entry = read_at<ElfW(Dyn)>(file, section.sh_offset + at);
      const std::size_t name = names + entry.d_un.d_val;
      if (entry.d_tag == DT_SONAME) summary.soname = text_at(file, name);
      if (entry.d_tag == DT_NEEDED) summary.needed.push_back(text_at(file, name));
    }
  }
  return file ? std::optional(summary) : std::nullopt;
}

}  // namespace physbench
