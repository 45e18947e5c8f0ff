// What the names that authors give to layers, objects and tiles suggest.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace physbench {

enum class Sense {
  Unknown,
  Collision,   ///< "colliders", "solid".
  OneWay,      ///< "one_way", "jumpThrough".
  Wall,        ///< "walls", "platforms": what a level is built of.
  Prop,        ///< "trees", "pipes": solid where a shape is drawn for it.
  Ground,      ///< "floor": stood on in a side view, and walked over in a view from above.
  Hindrance,   ///< "door", "water": a zone, unless it is in a collision layer.
  Zone,        ///< "exit", "spikes", "ladder".
  Marker,      ///< "spawn", "enemies", "camera".
  Decoration,  ///< "details", "foreground": solid only where a tile has a collision shape.
  Backdrop,    ///< "background", "sky": never solid.
};

/// A name taken apart: "BGWall_2" has the words "bg" and "wall".
class Words {
 public:
  explicit Words(std::string_view name);

  /// Whether it has any of these space-separated words, or its plural, or spells one with two words
  /// in a row. A `*` at either end of a pattern stands for any letters.
  bool has(std::string_view patterns) const;
  bool empty() const { return words_.empty(); }
  Sense sense() const;

 private:
  bool matches(std::string_view pattern) const;

  std::vector<std::string> words_;
  std::vector<std::string> forms_;  // The words, their singulars, and neighbors joined.
};

}  // namespace physbench
