#include "xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "scenarios/support/error.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

class Converter {
 public:
  Converter(std::string_view text, const std::string& file) : file_(file) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') line_ends_.push_back(static_cast<std::uint32_t>(i));
    }
  }

  int line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<int>(std::lower_bound(line_ends_.begin(), line_ends_.end(), offset) -
                                line_ends_.begin());
  }

  Node convert(const pugi::xml_node& element, int depth) {
    Node table = table_node(line_at(element.offset_debug()));
    if (depth > limits::kNesting) {
      throw InputError({file_, table.line},
                       fmt::format("the nesting is over the limit of {} levels", limits::kNesting));
    }
    count(table, 1);
    for (const pugi::xml_attribute& attribute : element.attributes()) {
      if (table.items.size() > kMostAttributes)
        throw InputError({file_, table.line}, "too many attributes");
      table.set(attribute.name(), text_node(attribute.value()));
      count(table, 1);
    }
    for (const pugi::xml_node& child : element.children()) {
      if (child.type() == pugi::node_element) add_child(element.name(), child, table, depth + 1);
    }
    return table;
  }

 private:
  static constexpr std::size_t kMostAttributes = 100;

  void count(const Node& at, int values) {
    values_ += values;
    if (values_ <= limits::kValues) return;
    throw InputError({file_, at.line},
                     fmt::format("the file is over the limit of {} values", limits::kValues));
  }

  // "x,y x,y" as a list of points.
  Node points(const pugi::xml_node& element) {
    Node list = list_node();
    list.line = line_at(element.offset_debug());
    std::string_view rest = element.attribute("points").value();
    while (rest.find_first_not_of(' ') != std::string_view::npos) {
      rest.remove_prefix(rest.find_first_not_of(' '));
      const std::string_view pair = rest.substr(0, rest.find(' '));
      const std::size_t comma = pair.find(',');
      Node& point = list.items.emplace_back(table_node());
      point.set("x", text_node(std::string(pair.substr(0, comma))));
      if (comma != pair.npos) point.set("y", text_node(std::string(pair.substr(comma + 1))));
      rest.remove_prefix(pair.size());
      count(list, 3);
    }
    return list;
  }

  // The text of <data> or <chunk>. Tiles given as elements become CSV.
  Node tile_data(const pugi::xml_node& element) const {
    Node data = text_node(element.child("tile") ? "" : element.child_value());
    data.line = line_at(element.offset_debug());
    for (const pugi::xml_node& tile : element.children("tile")) {
      data.text.append(tile.attribute("gid").as_string("0")).append(",");
    }
    return data;
  }

  void add_data(const pugi::xml_node& data, Node& layer, int depth) {
    for (const char* key : {"encoding", "compression"}) {
      layer.set(key, text_node(data.attribute(key).value()));
    }
    if (!data.child("chunk")) layer.set("data", tile_data(data));
    for (const pugi::xml_node& element : data.children("chunk")) {
      Node chunk = convert(element, depth);
      chunk.set("data", tile_data(element));
      layer.append("chunks", std::move(chunk));
    }
  }

  void add_properties(const pugi::xml_node& properties, Node& owner, int depth) {
    for (const pugi::xml_node& element : properties.children("property")) {
      Node property = convert(element, depth);
      if (!property.find("value")) property.set("value", text_node(element.child_value()));
      owner.append("properties", std::move(property));
    }
  }

  void add_child(std::string_view parent, const pugi::xml_node& child, Node& table, int depth) {
    const std::string_view name = child.name();
    if (name == "properties") {
      add_properties(child, table, depth);
    } else if (name == "data" && parent == "layer") {
      add_data(child, table, depth);
    } else if (is_one_of(name, {"polygon", "polyline"})) {
      table.set(name, points(child));
    } else if (is_one_of(name, {"ellipse", "capsule", "point", "text", "animation"})) {
      table.set(name, boolean_node(true));
    } else if (name == "image") {
      table.set("image", text_node(child.attribute("source").value()));
      for (const std::string side : {"width", "height"}) {
        const pugi::xml_attribute size = child.attribute(side.c_str());
        if (size) table.set("image" + side, text_node(size.value()));
      }
    } else if (name == "tileoffset" || parent == "template" ||
               (name == "objectgroup" && parent == "tile")) {
      if (is_one_of(name, {"tileoffset", "tileset", "object", "objectgroup"})) {
        table.set(name, convert(child, depth));
      }
    } else if (is_one_of(name, {"layer", "objectgroup", "imagelayer", "group"})) {
      Node layer = convert(child, depth);
      layer.set("type", text_node(name == "layer" ? "tilelayer" : std::string(name)));
      table.append("layers", std::move(layer));
    } else if (is_one_of(name, {"tileset", "object"}) || (name == "tile" && parent == "tileset")) {
      table.append(std::string(name) + "s", convert(child, depth));
    }
  }

  const std::string& file_;
  std::vector<std::uint32_t> line_ends_;
  int values_ = 0;
};

}  // namespace

Node parse_tiled_xml(std::string_view text, const std::string& file) {
  Converter converter(text, file);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const bool cut = parsed.offset + 1 >= std::ssize(text);
    throw InputError(
        {file, converter.line_at(parsed.offset)},
        cut ? "the XML is cut short" : "not valid XML: " + lowercase(parsed.description()));
  }
  const std::string name = document.document_element().name();
  if (!is_one_of(name, {"map", "tileset", "template"})) {
    throw InputError({file}, fmt::format("this is not a Tiled map: its root element is <{}>",
                                         printable(first_bytes(name, 40))));
  }
  Node root = converter.convert(document.document_element(), 0);
  root.set("type", text_node(name));
  return root;
}

}  // namespace physbench
