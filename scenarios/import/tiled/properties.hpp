// The custom properties of Tiled that bear on physics.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "scenarios/import/field.hpp"
#include "scenarios/import/level.hpp"

namespace physbench::tiled {

class Properties {
 public:
  /// Those of a map, layer, tileset, tile or object. Others are counted among the losses.
  Properties(const Field& owner, Losses& losses);
  Properties() = default;
  /// From a table of names and values.
  static Properties from_table(const Field& table, Losses& losses);

  /// These, with the nearer ones replacing them.
  Properties under(const Properties& nearer) const;

  /// Whether the body type is dynamic or kinematic.
  bool moves() const { return type_.value_or(BodyType::Static) != BodyType::Static; }
  /// What the property `solid` says; else true if there is a body type or it is one-way.
  std::optional<bool> solid() const;
  /// `name` is our own, such as "oneway".
  bool flag(const std::string& name, bool fallback = false) const {
    return (*this)[name].boolean(fallback);
  }
  /// A class that is given as a property, as in type = "door" or collision = "water".
  std::string label() const { return (*this)["label"].text(); }
  std::optional<double> mass() const;
  /// Only those that bear on a whole body.
  Properties of_body() const;
  std::optional<double> pixels_per_meter() const;

  void apply(LevelShape& part) const;
  void apply(LevelBody& entry) const;

 private:
  void add_all(const Field& owner, Losses& losses);
  void add(const std::string& name, const Field& value, Losses& losses);
  Field operator[](const std::string& name) const;

  std::map<std::string, Field> values_;  // By our own name.
  std::optional<BodyType> type_;
};

}  // namespace physbench::tiled
