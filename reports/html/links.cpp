#include "links.hpp"

#include <fmt/core.h>

#include "scenarios/support/text.hpp"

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

std::string fragment_of(const Lineup& lineup, const Link& link) {
  const auto [contest, row] = lineup.places.at(link.row);
  if (link.to == Link::To::Scene) return fragment_of(row->scenario);
  return fragment_of(*contest) +
         (link.to == Link::To::Row ? "&engine=" + percent_encoded(row->engine) : "");
}

}  // namespace physbench::html
