#include "starter.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "scenarios/document/toml_writer.hpp"
#include "scenarios/support/text.hpp"
#include "scene_source.hpp"

namespace physbench {
namespace {

constexpr std::size_t kCommentWidth = 100;

// Gives the JSON Schema's description of each table and key, once.
class Glossary {
 public:
  Glossary() {
    constexpr std::pair<std::string_view, std::string_view> kFiles[] = {
#include "scene_schema.inc"
    };
    schema_ = parse_json(kFiles[0].second, std::string(kFiles[0].first));
    table_ = &schema_;
  }

  // `path` is a header's, such as "body.shape" or "material.ice".
  std::string enter(const std::string& path) {
    const Node* described = nullptr;
    table_ = &schema_;
    std::istringstream parts(path);
    for (std::string part; table_ != nullptr && std::getline(parts, part, '.');) {
      const Node* known = property(part);
      if (known != nullptr) described = known;
      table_ = contents(known != nullptr ? known : table_->find("additionalProperties"));
    }
    return once(described);
  }

  std::string key(const std::string& name) { return once(property(name)); }

 private:
  const Node* property(const std::string& name) const {
    const Node* properties = table_ != nullptr ? table_->find("properties") : nullptr;
    return properties != nullptr ? properties->find(name) : nullptr;
  }

  // The schema that lists a table's keys, through any list or reference.
  const Node* contents(const Node* schema) const {
    if (schema == nullptr) return nullptr;
    if (const Node* items = schema->find("items")) return contents(items);
    if (const Node* all = schema->find("allOf")) return contents(&all->items[0]);
    const Node* reference = schema->find("$ref");
    if (reference == nullptr) return schema;
    return schema_.find("definitions")
        ->find(reference->text.substr(reference->text.rfind('/') + 1));
  }

  std::string once(const Node* schema) {
    if (schema == nullptr || !told_.insert(schema).second) return "";
    return schema->find("description")->text;
  }

  Node schema_;
  const Node* table_ = nullptr;
  std::set<const Node*> told_;
};

}  // namespace

std::string starter_scene(const std::string& built_in, const std::string& name) {
  std::istringstream lines{std::string(built_in_text(built_in))};
  std::string text = fmt::format(
      "# A copy of the built-in scene {}, to change and to run with `physbench run FILE`.\n"
      "# Meters, kilograms, seconds and radians, with y up. The manual's scenes.md has every "
      "key.\n\n",
      lowercase(built_in));
  Glossary glossary;
  bool top_level = true;
  for (std::string line; std::getline(lines, line);) {
    std::string comment;
    if (line.starts_with('[')) {
      const std::size_t start = line.find_first_not_of('[');
      comment = glossary.enter(line.substr(start, line.find(']') - start));
      top_level = false;
    } else if (const std::size_t equals = line.find(" = "); equals != std::string::npos) {
      comment = glossary.key(line.substr(0, equals));
      if (top_level && line.starts_with("name = ")) {
        Node renamed = table_node();
        renamed.set("name", text_node(printable(name)));
        line = to_toml(renamed);
        line.pop_back();
      }
    }
    const bool beside = !line.starts_with('[') && line.find('#') == std::string::npos &&
                        !line.ends_with("\"\"\"") &&
                        line.size() + comment.size() + 5 <= kCommentWidth;
    if (comment.empty()) {
      text += line + "\n";
    } else {
      text += beside ? line + "  # " + comment + ".\n" : "# " + comment + ".\n" + line + "\n";
    }
  }
  return text;
}

}  // namespace physbench
