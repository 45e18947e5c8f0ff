#include "reference_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scenarios/document/toml_writer.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "scene_source.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostBodies = 20;  // For each variant, so that the tables can still be read.
constexpr std::size_t kMostWaypoints = 30;
constexpr std::string_view kReferenceBegin = "# Written by `physbench reference`, which replaces";
constexpr std::string_view kReferenceEnd = "# End of the reference.\n";
constexpr std::string_view kReferenceReason = "Unrelated engines at high effort agree on this.";

// Of each body its last waypoint, and where there is room, those that show its way.
std::vector<Waypoint> readable_choice(const Scene& scene, const std::vector<Waypoint>& all) {
  std::map<BodyId, std::vector<Waypoint>> paths;
  for (const Waypoint& waypoint : all) {
    // A body that is added later has no name in the file.
    if (waypoint.body < scene.labels.size()) paths[waypoint.body].push_back(waypoint);
  }
  const std::size_t bodies = std::min(paths.size(), kMostBodies);
  std::vector<Waypoint> chosen;
  std::size_t rank = 0;
  for (const auto& [body, path] : paths) {
    // Evenly spread, and with the last, which is often the top of a stack or the end of a rope.
    if (++rank * bodies % paths.size() >= bodies) continue;
    const std::size_t room = std::min<std::size_t>(kMostWaypoints / bodies, 4);
    const std::size_t stride = (path.size() + room - 1) / room;
    chosen.push_back(path.back());
    for (std::size_t back = stride; back < path.size(); back += stride) {
      const Waypoint& earlier = path[path.size() - 1 - back];
      if (length(earlier.position - chosen.back().position) > earlier.tolerance) {
        chosen.push_back(earlier);
      }
    }
  }
  std::stable_sort(chosen.begin(), chosen.end(), [](const Waypoint& a, const Waypoint& b) {
    return std::pair(a.body, a.step) < std::pair(b.body, b.step);
  });
  return chosen;
}

// To two digits of the tolerance.
Node rounded_node(double value, double tolerance) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(tolerance)));
  return number_node(scale >= 1 ? std::round(value * scale) / scale + 0.0 : std::round(value));
}

std::string condition_for(const Values& parameters) {
  std::vector<std::string> terms;
  for (const auto& [key, value] : parameters) {
    const char* quote = std::holds_alternative<std::string>(value) ? "'" : "";
    terms.push_back(fmt::format("{0} == {2}{1}{2}", key, to_text(value), quote));
  }
  return join(terms, " && ");
}

void add_expect_tables(const Scene& scene, const VariantWaypoints& variant, Node& root) {
  const Units& units = scene.units;
  const std::vector<Waypoint> chosen = readable_choice(scene, variant.waypoints);
  for (const Waypoint& waypoint : chosen) {
    const auto add = [&](const char* key, Node value, double tolerance) {
      Node table = table_node();
      if (!variant.parameters.empty())
        table.set("when", text_node(condition_for(variant.parameters)));
      table.set("body", text_node(scene.labels[waypoint.body].name));
      table.set("step", number_node(waypoint.step));
      if (!value.is(Node::Kind::List)) table.set("quantity", text_node("angle"));
      table.set(key, std::move(value));
      table.set("tolerance", rounded_node(tolerance, tolerance));
      table.set("reason", text_node(std::string(kReferenceReason)));
      root.append("expect", std::move(table));
    };
    const double tolerance = waypoint.tolerance / units.meters;
    const Vec2 place = Units{1 / units.meters, units.y_down}.vector(waypoint.position);
    add("position", list_node({rounded_node(place.x, tolerance), rounded_node(place.y, tolerance)}),
        tolerance);
    if (waypoint.angle && waypoint.step == scene.steps && 2 * chosen.size() <= kMostWaypoints) {
      add("value", rounded_node(units.angle(*waypoint.angle), waypoint.angle_tolerance),
          waypoint.angle_tolerance);
    }
  }
}

// Empty if the scene did not come from TOML text that tables can be added to.
std::string extensible_text(const SceneFile& file) {
  const SceneAbout& about = file.about();
  const bool is_toml = lowercase(about.origin).ends_with(".toml");
  std::string text = !about.suite.empty() ? std::string(built_in_text(about.name))
                     : is_toml            ? read_text(about.origin, limits::kFileBytes)
                                          : "";
  const bool is_inline = file.source().document->root.find("expect") != nullptr &&
                         text.find("[[expect]]") == std::string::npos;
  if (is_inline) return "";
  const std::size_t begin = text.find(kReferenceBegin);
  if (const std::size_t end = text.find(kReferenceEnd, begin); end != std::string::npos) {
    text.erase(begin, end + kReferenceEnd.size() - begin);
  }
  return text;
}

}  // namespace

std::string scene_with_reference(const SceneFile& file,
                                 const std::vector<VariantWaypoints>& variants) {
  Node root = file.source().document->root;
  std::string text = extensible_text(file);
  Node added = table_node();
  std::string comments;
  for (const VariantWaypoints& variant : variants) {
    add_expect_tables(file.instantiate(variant.parameters), variant, added);
    comments +=
        fmt::format("# {}{}.\n",
                    variant.parameters.empty() ? "" : printable(to_text(variant.parameters)) + ": ",
                    printable(variant.remark));
  }
  const bool says_laws = root.find("laws") != nullptr;
  if (text.empty()) {
    if (!says_laws) root.set("laws", boolean_node(true));
    if (Node* earlier = root.find("expect")) {
      std::erase_if(earlier->items, [](const Node& table) {
        const Node* reason = table.find("reason");
        return reason != nullptr && reason->text == kReferenceReason;
      });
    }
    for (const Node& list : added.items) {
      for (const Node& table : list.items) root.append("expect", table);
    }
    return comments + to_toml(root);
  }
  text.erase(text.find_last_not_of('\n') + 1);
  text += '\n';
  std::size_t first_key = 0;  // After the opening comment.
  while (first_key < text.size() && text[first_key] == '#')
    first_key = text.find('\n', first_key) + 1;
  if (!says_laws) text.insert(first_key, "laws = true\n");
  return fmt::format("{}\n{} all down to its last line.\n{}{}\n{}", text, kReferenceBegin, comments,
                     to_toml(added), kReferenceEnd);
}

}  // namespace physbench
