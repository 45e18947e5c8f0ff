#include "page/links.hpp"

#include <fmt/core.h>

#include "scenarios/text.hpp"

namespace physbench::html {
namespace {

// Of the text as the page shows it, which is what its script compares with.
std::string percent_encoded(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,=";
  std::string encoded;
  for (const char byte : printable(text)) {
    encoded += kPlain.find(byte) != std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return encoded;
}

}  // namespace

std::string variant_key(const Contest& contest) {
  std::string key = contest.name;
  for (std::size_t at = 0; (at = key.find(", ", at)) != std::string::npos;) key.erase(++at, 1);
  return key;
}

std::string fragment_of(const std::string& scene) { return "scene=" + percent_encoded(scene); }

std::string fragment_of(const Contest& contest) {
  return fragment_of(contest.rows[0]->scenario) +
         (contest.name.empty() ? "" : "&variant=" + percent_encoded(variant_key(contest)));
}

std::string fragment_of(const Contest& contest, const Row& row) {
  return fragment_of(contest) + "&engine=" + percent_encoded(row.engine);
}

std::map<const Row*, std::string> row_fragments(const Lineup& lineup) {
  std::map<const Row*, std::string> fragments;
  for (const SceneRows& scene : lineup.scenes) {
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) fragments[row] = fragment_of(contest, *row);
    }
  }
  return fragments;
}

}  // namespace physbench::html
