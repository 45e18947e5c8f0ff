#include "names.hpp"

#include <algorithm>
#include <utility>

#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// The first row that fits wins, so "background walls" are a backdrop, "kill floor" is a zone and
// "end wall" is a wall.
constexpr std::pair<Sense, std::string_view> kVocabulary[] = {
    {Sense::Backdrop, "nocoll* noncoll* nonsolid no non not empty air void none"},
    {Sense::OneWay, "oneway* jumpthrough jumpthru semisolid passthrough dropthrough fallthrough"},
    {Sense::Zone,
     "*trigger* sensor kill* death* deadly damage* hurt* hazard* danger* *spike* lava acid ladder"},
    {Sense::Marker, "*spawn* camera waypoint patrol*"},
    {Sense::Collision,
     "*collis* *collid* colis* kollis* solid* physic* blocker blocked blocking impassable "
     "unwalkable obstacle barrier hitbox"},
    {Sense::Ground, "belowplayer"},
    {Sense::Backdrop,
     "*background* bg bgd backdrop back behind wallpaper sky cloud parallax shadow shading overlay "
     "fog above over below light lighting fondo fundo fond hintergrund"},
    {Sense::Decoration, "deco* detail* ornament scenery"},
    {Sense::Zone,
     "exit portal warp teleport* transition checkpoint savepoint goal finish trap coin pickup item "
     "gem collect* fruit key powerup potion loot"},
    {Sense::Wall,
     "*wall* *platform* block brick bound boundary boundaries border ledge ramp slope ceiling "
     "plataforma pared parede mur wand"},
    {Sense::Prop,
     "pipe crate barrel box rock stone cliff fence tree bridge building house furniture"},
    {Sense::Decoration, "*foreground* fg fgd front fringe"},
    {Sense::Ground,
     "*ground* *floor* *terrain* land dirt grass road walkable suelo sol chao boden"},
    {Sense::Hindrance, "door gate *water* liquid pit hole"},
    {Sense::Zone, "*zone area region end chest sign switch button lever"},
    {Sense::Marker,
     "player hero start begin actor enemy enemies npc mob monster boss character path text label "
     "sound music "
     "marker"},
};

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

Words::Words(std::string_view name) {
  name = name.substr(0, limits::kNameBytes);
  const auto at = [&](std::size_t i) { return i < name.size() ? name[i] : ' '; };
  const auto is_letter = [](char c) { return is_lower(c) || is_upper(c) || (c & 0x80) != 0; };
  for (std::size_t start = 0, i = 0; i <= name.size(); ++i) {
    const bool capital = is_upper(at(i)) && (is_lower(at(i - 1)) || is_lower(at(i + 1)));
    if (is_letter(at(i)) && !capital) continue;
    if (i > start) words_.push_back(lowercase(name.substr(start, i - start)));
    start = capital ? i : i + 1;
  }
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::string& word = words_[i];
    forms_.push_back(word);
    if (word.ends_with('s')) forms_.push_back(word.substr(0, word.size() - 1));
    if (word.ends_with("es")) forms_.push_back(word.substr(0, word.size() - 2));
    if (i > 0) forms_.push_back(words_[i - 1] + word);
    if (i > 0 && word.ends_with('s')) forms_.push_back(words_[i - 1] + forms_[forms_.size() - 2]);
  }
}

bool Words::matches(std::string_view pattern) const {
  const bool any_start = pattern.starts_with('*');
  const bool any_end = pattern.ends_with('*');
  pattern.remove_prefix(any_start ? 1 : 0);
  pattern.remove_suffix(any_end ? 1 : 0);
  return std::ranges::any_of(forms_, [&](const std::string& form) {
    if (any_start && any_end) return form.find(pattern) != std::string::npos;
    return any_end     ? form.starts_with(pattern)
           : any_start ? form.ends_with(pattern)
                       : form == pattern;
  });
}

bool Words::has(std::string_view patterns) const {
  for (std::size_t start = 0; !empty() && start < patterns.size();) {
    const std::size_t end = std::min(patterns.find(' ', start), patterns.size());
    if (matches(patterns.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

Sense Words::sense() const {
  for (const auto& [sense, patterns] : kVocabulary) {
    if (has(patterns)) return sense;
  }
  return Sense::Unknown;
}

}  // namespace physbench
