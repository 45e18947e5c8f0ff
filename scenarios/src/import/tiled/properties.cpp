#include "import/tiled/properties.hpp"

#include <set>

#include "scenarios/text.hpp"

namespace physbench::tiled {
namespace {

// "bodyType", "body_type" and "Body Type" are one name.
std::string plain_name(const std::string& name) {
  std::string plain = lowercase(first_bytes(name, 40));
  std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  return plain;
}

std::optional<BodyType> type_named(const std::string& name) {
  const std::string plain = plain_name(name);
  if (plain == "static") return BodyType::Static;
  if (plain == "kinematic") return BodyType::Kinematic;
  if (plain == "dynamic") return BodyType::Dynamic;
  return std::nullopt;
}

const std::set<std::string> kNames = {
    "density",      "mass",          "friction",      "restitution",
    "sensor",       "solid",         "category",      "mask",
    "group",        "material",      "bullet",        "vx",
    "vy",           "fixedrotation", "lineardamping", "angulardamping",
    "gravityscale", "pixelspermeter"};

// Our name for a property; empty if it means nothing here.
std::string own_name(const std::string& plain) {
  static const std::map<std::string, std::string> kSynonyms = {
      {"bounce", "restitution"}, {"bounciness", "restitution"}, {"elasticity", "restitution"},
      {"issensor", "sensor"},    {"collides", "solid"},         {"collision", "solid"},
      {"collidable", "solid"},   {"categorybits", "category"},  {"maskbits", "mask"},
      {"groupindex", "group"},   {"velocityx", "vx"},           {"velocityy", "vy"}};
  if (const auto found = kSynonyms.find(plain); found != kSynonyms.end()) return found->second;
  return kNames.contains(plain) ? plain : "";
}

double amount(const Field& field, double fallback) {
  const double value = field.number(fallback);
  if (value < 0) field.fail("must not be negative");
  return value;
}

}  // namespace

Properties::Properties(const Field& owner, Losses& losses) {
  for (const char* key : {"type", "class"}) {
    if (const auto type = type_named(owner[key].text())) type_ = type;
  }
  add_all(owner, losses);
}

Properties Properties::from_table(const Field& table, Losses& losses) {
  Properties properties;
  properties.add("", table, losses);
  return properties;
}

void Properties::add_all(const Field& owner, Losses& losses) {
  const Field properties = owner["properties"];
  for (const Field& property : properties.items()) {
    if (properties.is(Node::Kind::Table)) {  // Before Tiled 1.2.
      add(std::string(property.key()), property, losses);
    } else if (property["properties"]) {  // A class's members, in XML.
      add_all(property, losses);
    } else {
      add(property["name"].text(), property["value"], losses);
    }
  }
}

void Properties::add(const std::string& name, const Field& value, Losses& losses) {
  if (value.is(Node::Kind::Table)) {  // A class's members, in JSON.
    for (const Field& member : value.items()) add(std::string(member.key()), member, losses);
    return;
  }
  if (!value || value.is(Node::Kind::List)) return losses.left_out("custom property", name);
  const std::string plain = plain_name(name);
  const std::string own = own_name(plain);
  const bool word = std::holds_alternative<std::string>(parse_value(value.text()));
  // Games use these names for other things too, as in collision = "water" or group = "enemies".
  const bool ambiguous = own == "solid" || own == "group" || own == "category" || own == "mask";
  if (plain == "bodytype" || ((plain == "body" || plain == "type") && type_named(value.text()))) {
    type_ = type_named(value.text());
    if (type_) return;
    value.named("bodyType")
        .fail(
            unknown_name("body type", printable(value.text()), {"static", "kinematic", "dynamic"}));
  } else if (type_named(plain) && !word) {
    if (value.boolean()) type_ = type_named(plain);
    if (!value.boolean() && plain == "static") type_ = BodyType::Dynamic;
  } else if (own.empty() || (ambiguous && word)) {
    losses.left_out("custom property", name);
  } else {
    values_[own] = value.named(*kNames.find(own));
  }
}

Field Properties::operator[](const std::string& name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : Field();
}

Properties Properties::under(const Properties& nearer) const {
  Properties both = nearer;
  both.values_.insert(values_.begin(), values_.end());
  if (!both.type_) both.type_ = type_;
  return both;
}

std::optional<bool> Properties::solid() const {
  if (const Field field = (*this)["solid"]) return field.boolean();
  return type_ ? std::optional(true) : std::nullopt;
}

std::optional<double> Properties::pixels_per_meter() const {
  const Field field = (*this)["pixelspermeter"];
  if (field && !(field.number() >= 1e-6)) field.fail("must be positive");
  return field ? std::optional(field.number()) : std::nullopt;
}

void Properties::apply(LevelShape& part) const {
  const Properties& self = *this;
  Shape& shape = part.shape;
  part.density = amount(self["density"], part.density);
  shape.friction = amount(self["friction"], shape.friction);
  shape.restitution = amount(self["restitution"], shape.restitution);
  shape.sensor = self["sensor"].boolean();
  shape.filter = {static_cast<std::uint16_t>(self["category"].integer(-0x8000, 0xFFFF, 1)),
                  static_cast<std::uint16_t>(self["mask"].integer(-0x8000, 0xFFFF, 0xFFFF)),
                  static_cast<std::int16_t>(self["group"].integer(-0x8000, 0x7FFF, 0))};
}

void Properties::apply(LevelBody& entry) const {
  const Properties& self = *this;
  Body& body = entry.body;
  body.type = type_.value_or(BodyType::Static);
  body.velocity = {self["vx"].number(0), self["vy"].number(0)};
  body.linear_damping = amount(self["lineardamping"], 0);
  body.angular_damping = amount(self["angulardamping"], 0);
  body.gravity_scale = self["gravityscale"].number(1);
  body.fixed_rotation = self["fixedrotation"].boolean();
  body.bullet = self["bullet"].boolean();
  if (amount(self["mass"], 0) > 0) entry.mass = self["mass"].number();
  if (self["material"]) entry.tags.push_back(first_bytes(self["material"].text(), 200));
}

}  // namespace physbench::tiled
