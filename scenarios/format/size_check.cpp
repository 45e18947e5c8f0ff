#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "generator.hpp"
#include "readers.hpp"
#include "scenarios/support/limits.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

double plain_number(const Node& table, std::string_view key, double fallback) {
  const Node* node = table.find(key);
  return node != nullptr && node->is(Node::Kind::Number) ? node->number : fallback;
}

// As far as plain numbers tell. What formulas add is counted as the bodies are made.
double declared_vertices(const Node& node) {
  double each = 0;
  if (node.is(Node::Kind::List)) {
    for (const Node& item : node.items) each += declared_vertices(item);
    return each;
  }
  for (const char* key : {"polygon", "chain", "regular_polygon"}) {
    if (const Node* outline = node.find(key)) {
      each += plain_number(*outline, "sides", plain_number(*outline, "count", 0));
      if (outline->is(Node::Kind::List)) each += static_cast<double>(outline->items.size());
    }
  }
  if (const Node* shapes = node.find("shape")) each += declared_vertices(*shapes);
  return each * plain_number(node, "count", 1);
}

// As written, and none for what is no text.
std::vector<std::string> plain_texts(const Table& table, std::string_view key) {
  std::vector<std::string> texts;
  const Node* node = table.source().find(key);
  if (node == nullptr) return texts;
  if (node->is(Node::Kind::Text)) texts.push_back(node->text);
  for (const Node& item : node->items) texts.push_back(item.text);
  return texts;
}

}  // namespace

double check_declared_work(const Table& root, const Scene& scene) {
  const Generators bodies(root, "body", limits::kBodies);
  std::map<std::string, double> named;
  for (const auto& [table, size] : bodies.sizes()) {
    for (const char* key : {"name", "tags"}) {
      for (const std::string& selector : plain_texts(table, key)) named[selector] += size;
    }
  }
  double targets = 0;
  for (const auto& [table, size] : Generators(root, "action", limits::kActions).sizes()) {
    double each = table.has("body") || table.has("joint") ? 0 : bodies.size();
    for (const std::string& selector : plain_texts(table, "body")) each += named[selector];
    targets += size * std::max(1.0, each);
    if (targets <= limits::kActionTargets) continue;
    table.fail("body",
               fmt::format("actions × the bodies that they name is over the limit of {:.3g}; "
                           "--any-size lifts it",
                           limits::kActionTargets));
  }
  return 1.0 * read_ensemble(root, scene.units).size * bodies.size() * scene.steps;
}

void check_declared_size(const Table& root) {
  // Each fails if it is over its limit.
  const Generators bodies(root, "body", limits::kBodies);
  const Generators joints(root, "joint", limits::kJoints);
  const Generators expectations(root, "expect", limits::kExpectations);
  if (root.has("body") && declared_vertices(*root.source().find("body")) > limits::kVertices) {
    root.fail("body", fmt::format("the scene is over the limit of {} vertices", limits::kVertices));
  }
}

}  // namespace physbench
