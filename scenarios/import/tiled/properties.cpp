#include "properties.hpp"

#include <set>

#include "scenarios/support/text.hpp"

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

const std::set<std::string> kOfShape = {
    "density",      "friction",          "restitution",  "sensor", "solid",
    "walkable",     "category",          "mask",         "group",  "oneway",
    "surfacespeed", "rollingresistance", "cornerradius", "label"};
const std::set<std::string> kOfBody = {
    "mass",          "material",      "bullet",         "vx",           "vy",
    "fixedrotation", "lineardamping", "angulardamping", "gravityscale", "pixelspermeter"};

// Our name for a property; empty if it means nothing here.
std::string_view own_name(std::string plain) {
  static const std::map<std::string, std::string> kSynonyms = {{"bounce", "restitution"},
                                                               {"bounciness", "restitution"},
                                                               {"elasticity", "restitution"},
                                                               {"collides", "solid"},
                                                               {"collide", "solid"},
                                                               {"collider", "solid"},
                                                               {"collision", "solid"},
                                                               {"collidable", "solid"},
                                                               {"blocked", "solid"},
                                                               {"blocking", "solid"},
                                                               {"obstacle", "solid"},
                                                               {"passable", "walkable"},
                                                               {"categorybits", "category"},
                                                               {"maskbits", "mask"},
                                                               {"groupindex", "group"},
                                                               {"velocityx", "vx"},
                                                               {"velocityy", "vy"},
                                                               {"jumpthrough", "oneway"},
                                                               {"jumpthru", "oneway"},
                                                               {"semisolid", "oneway"},
                                                               {"onewayplatform", "oneway"},
                                                               {"conveyorspeed", "surfacespeed"},
                                                               {"tangentspeed", "surfacespeed"}};
  if (plain == "label") return "";
  if (plain.starts_with("is")) plain.erase(0, 2);
  if (const auto found = kSynonyms.find(plain); found != kSynonyms.end()) plain = found->second;
  for (const auto* names : {&kOfShape, &kOfBody}) {
    if (const auto found = names->find(plain); found != names->end()) return *found;
  }
  return "";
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
  const std::string plain = plain_name(name);
  const std::string_view own = own_name(plain);
  if (value.is_null() && !own.empty()) value.named(own).fail("expected a value, not null");
  if (!value || value.is(Node::Kind::List)) return losses.left_out("custom property", name);
  const bool word = std::holds_alternative<std::string>(parse_value(value.text()));
  // Games use these names for other things too, as in group = "enemies".
  const bool ambiguous = own == "solid" || own == "walkable" || own == "oneway" || own == "group" ||
                         own == "category" || own == "mask";
  if (plain == "bodytype" || ((plain == "body" || plain == "type") && type_named(value.text()))) {
    type_ = type_named(value.text());
    if (type_) return;
    value.named("bodyType")
        .fail(
            unknown_name("body type", printable(value.text()), {"static", "kinematic", "dynamic"}));
  } else if (type_named(plain) && !word) {
    if (value.boolean()) type_ = type_named(plain);
    if (!value.boolean() && plain == "static") type_ = BodyType::Dynamic;
  } else if ((plain == "blocked" || plain == "solid") && value.text().empty()) {
    static const Node kTrue = boolean_node(true);  // libGDX's games ask only whether it is there.
    values_["solid"] = Field(kTrue, value.file());
  } else if (word && (own == "solid" || plain == "type" || plain == "class")) {
    values_["label"] = value;
  } else if (own.empty() || (ambiguous && word)) {
    losses.left_out("custom property", name);
  } else {
    values_[std::string(own)] = value.named(own);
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
  if (const Field field = (*this)["walkable"]) return !field.boolean();
  return type_ || flag("oneway") ? std::optional(true) : std::nullopt;
}

std::optional<double> Properties::mass() const {
  const double mass = amount((*this)["mass"], 0);
  return mass > 0 ? std::optional(mass) : std::nullopt;
}

Properties Properties::of_body() const {
  Properties kept = *this;
  std::erase_if(kept.values_, [](const auto& entry) { return !kOfBody.contains(entry.first); });
  return kept;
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
  shape.sensor = flag("sensor", shape.sensor);
  shape.one_way = flag("oneway", shape.one_way);
  shape.surface_speed = self["surfacespeed"].number(0);
  shape.rolling_resistance = amount(self["rollingresistance"], 0);
  if (shape.kind == ShapeKind::Polygon) shape.corner_radius = amount(self["cornerradius"], 0);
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
  entry.mass = mass();
  if (self["material"]) entry.tags.push_back(first_bytes(self["material"].text(), 200));
}

}  // namespace physbench::tiled
