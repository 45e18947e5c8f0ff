// Draws an imported level, so that its author sees at a glance what was understood.
#include <fmt/core.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "import.hpp"
#include "raster.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr double kMargin = 16;  // px, as are the next three.
constexpr double kHeader = 64;
constexpr double kLeastWidth = 760;
constexpr double kMostSide = 4000;

struct Look {
  const char* name;
  const char* color;
  const char* opacity;  // Of the fill.
  const char* dashes;
};

// In drawing order. Fill and dashes tell them apart without color too.
enum LookId : std::size_t { kSolid, kOneWay, kSensor, kLeftOut, kMoving, kTest, kJoint };
constexpr std::array<Look, 7> kLooks = {{{"solid", "#3d4654", "0.8", "none"},
                                         {"one-way", "#009e73", "0.5", "none"},
                                         {"sensor", "#e69f00", "0.2", "5 2"},
                                         {"left out", "#8a8f98", "0", "2 2"},
                                         {"moving", "#0072b2", "0.5", "none"},
                                         {"test body", "#d0208a", "1", "none"},
                                         {"joint", "#111111", "0", "none"}}};

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add(pugi::xml_node parent, const char* name, Attributes attributes,
                   const std::string& text = "") {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
  if (!text.empty()) node.text() = text.c_str();
  return node;
}

std::string pixels(double value) { return fmt::format("{:.1f}", value); }

BodyState start_of(const Body& body) { return {body.id, body.position, body.angle}; }

class Preview {
 public:
  explicit Preview(const ImportedScene& imported)
      : imported_(imported), world_(imported.scene.world) {
    for (const Body& body : world_.bodies) {
      if (body.wall) continue;
      box_ = united(box_, body.position);
      for (const Shape& shape : body.shapes) box_ = including(box_, shape, start_of(body));
    }
    if (world_.bounds) box_ = united(box_, *world_.bounds);
    box_ = grown(box_, 0.01);
    const double wide = box_.right - box_.left;
    const double high = box_.top - box_.bottom;
    // A long level gets a wider picture, so that a meter stays visible.
    scale_ = std::min(std::max(std::min(1200 / wide, 800 / high), 8.0),
                      kMostSide / std::max(wide, high));
  }

  std::string svg() {
    const std::string width = pixels(std::max(kLeastWidth, place({box_.right, 0}).x + kMargin));
    const std::string height = pixels(place({0, box_.bottom}).y + kMargin);
    pugi::xml_node root = add(document_, "svg",
                              {{"xmlns", "http://www.w3.org/2000/svg"},
                               {"width", width},
                               {"height", height},
                               {"viewBox", "0 0 " + width + " " + height},
                               {"font-family", "sans-serif"},
                               {"font-size", "13"}});
    add(root, "rect", {{"width", width}, {"height", height}, {"fill", "white"}});
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      const Look& look = kLooks[i];
      groups_[i] = add(root, "g",
                       {{"class", look.name},
                        {"fill", look.color},
                        {"fill-opacity", look.opacity},
                        {"stroke", look.color},
                        {"stroke-dasharray", look.dashes}});
    }
    for (const Body& body : world_.bodies) {
      if (!body.wall) draw(body);
    }
    for (const Joint& joint : world_.joints) draw(joint);
    for (const Bounds& box : imported_.left_out) draw(groups_[kLeftOut], box);
    if (world_.bounds)
      draw(add(root, "g", {{"fill", "none"}, {"stroke", kLooks[kSolid].color}}), *world_.bounds);
    add_header(root);
    std::ostringstream text;
    document_.save(text, " ");
    return text.str();
  }

 private:
  Vec2 place(Vec2 point) const {
    return {kMargin + (point.x - box_.left) * scale_, kHeader + (box_.top - point.y) * scale_};
  }

  std::string path_of(std::span<const Vec2> points) const {
    std::string path;
    for (const Vec2 point : points) {
      path +=
          fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', place(point).x, place(point).y);
    }
    return path;
  }

  LookId look_of(const Body& body, const Shape& shape) const {
    if (body.id >= imported_.own_bodies) return kTest;
    if (shape.sensor) return kSensor;
    if (shape.one_way) return kOneWay;
    return body.type == BodyType::Static ? kSolid : kMoving;
  }

  void draw(const Body& body) {
    std::vector<Vec2> storage;
    for (const Shape& shape : body.shapes) {
      std::string path;
      bool lines = false;
      for_each_part(shape, [&](const Convex& part) {
        lines = part.is_segment();
        path += path_of(boundary_of(placed(part, start_of(body), storage))) + "Z";
      });
      pugi::xml_node node = add(groups_[look_of(body, shape)], "path", {{"d", path}});
      if (lines) node.append_attribute("stroke-width") = 2.5;
      add(node, "title", {}, printable(imported_.scene.labels[body.id].name));
    }
  }

  void draw(const Joint& joint) {
    const std::array ends = {to_world(start_of(world_.bodies[joint.a]), joint.anchor_a),
                             to_world(start_of(world_.bodies[joint.b]), joint.anchor_b)};
    add(groups_[kJoint], "path", {{"d", path_of(ends)}});
    add(groups_[kJoint], "circle",
        {{"cx", pixels(place(ends[1]).x)}, {"cy", pixels(place(ends[1]).y)}, {"r", "2.5"}});
  }

  // At least 5 px wide, so that a point shows.
  void draw(pugi::xml_node group, const Bounds& box) const {
    const Vec2 size{std::max((box.right - box.left) * scale_, 5.0),
                    std::max((box.top - box.bottom) * scale_, 5.0)};
    const Vec2 corner = place(middle_of(box)) - size / 2;
    add(group, "rect",
        {{"x", pixels(corner.x)},
         {"y", pixels(corner.y)},
         {"width", pixels(size.x)},
         {"height", pixels(size.y)}});
  }

  void add_header(pugi::xml_node root) {
    const double gravity = length(world_.gravity);
    add(root, "text", {{"x", pixels(kMargin)}, {"y", "24"}, {"font-weight", "bold"}},
        fmt::format("{}: {:.0f} m by {:.0f} m, {}", printable(imported_.scene.about.name),
                    box_.right - box_.left, box_.top - box_.bottom,
                    gravity > 0 ? fmt::format("gravity {:.3g} m/s²", gravity) : "no gravity"));
    double x = kMargin;
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      if (!groups_[i].first_child()) continue;
      add(groups_[i], "rect", {{"x", pixels(x)}, {"y", "37"}, {"width", "12"}, {"height", "12"}});
      add(root, "text", {{"x", pixels(x + 18)}, {"y", "48"}}, kLooks[i].name);
      x += 100;
    }
  }

  const ImportedScene& imported_;
  const World& world_;
  Bounds box_ = kNoBounds;
  double scale_ = 1;  // px/m.
  pugi::xml_document document_;
  std::array<pugi::xml_node, kLooks.size()> groups_;
};

}  // namespace

std::string preview_svg(const ImportedScene& imported) { return Preview(imported).svg(); }

}  // namespace physbench
