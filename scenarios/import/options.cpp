// The options of an import, as they are typed and as they are kept beside a level.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "importers.hpp"
#include "scenarios/document/toml_writer.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMostValues = 200;

const std::vector<std::string> kNames = {"pixels-per-meter", "solid", "solid-tiles",
                                         "sensor",           "tiles", "gravity",
                                         "test-bodies",      "seed",  "still"};

struct Given {
  Place place;
  std::vector<std::string> values;
};

std::filesystem::path kept_path(const std::string& level) {
  return address_of(level).file.concat(kKeptOptionsSuffix);
}

std::map<std::string, Given> gather(const std::string& level, const TypedOptions& typed) {
  std::map<std::string, Given> options;
  const std::string file = kept_path(level).string();
  if (std::optional<std::string> bytes = read_referenced_file(file)) {
    const Node root = parse_toml(decode_text(std::move(*bytes), file), file);
    for (const Field& field : Field(root, file).items()) {
      std::string name(field.key());
      std::ranges::replace(name, '_', '-');
      if (std::ranges::count(kNames, name) == 0)
        field.fail(unknown_name("option", printable(name), kNames));
      Given& given = options[name] = {{file, field.line(), name}};
      for (const Field& value : field.is(Node::Kind::List) ? field.items() : std::vector{field}) {
        given.values.push_back(value.text());
      }
    }
  }
  for (const auto& [name, values] : typed) {
    if (!values.empty()) options[name] = {{.key = "--" + name}, values};
  }
  return options;
}

[[noreturn]] void refuse(const Given& given, std::string_view wanted, std::string_view value) {
  throw InputError(given.place,
                   fmt::format("expected {}, not '{}'", wanted, printable(first_bytes(value, 80))));
}

const std::string& single(const Given& given) {
  if (given.values.size() != 1) throw InputError(given.place, "expected one value");
  return given.values[0];
}

double number_in(const Given& given, double lowest, double highest, const char* what) {
  const Value value = parse_value(single(given));
  const double* number = std::get_if<double>(&value);
  if (number == nullptr || *number < lowest || *number > highest) {
    refuse(given, fmt::format("{} from {} to {}", what, lowest, highest), single(given));
  }
  return *number;
}

template <typename Whole>
std::optional<Whole> whole_number(std::string_view text) {
  Whole value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

std::vector<TileRange> tile_ranges(const Given& given) {
  std::vector<TileRange> ranges;
  std::string text = join(given.values, ",") + ",";
  std::erase(text, ' ');
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = text.find(',', start);
    const std::string part = text.substr(start, end - start);
    const auto first = whole_number<std::uint32_t>(part.substr(0, part.find('-')));
    const auto last = whole_number<std::uint32_t>(part.substr(part.find('-') + 1));
    if (!first || !last || *first > *last) refuse(given, "tile numbers such as 1,5-9", part);
    ranges.push_back({*first, *last});
    if (ranges.size() > 10 * kMostValues)
      throw InputError(given.place, "too many tiles; give ranges such as 5-9");
  }
  return ranges;
}

bool is_second(const Given& given, const char* first, const char* second) {
  const std::string word = lowercase(single(given));
  if (word != first && word != second) refuse(given, fmt::format("{} or {}", first, second), word);
  return word == second;
}

void set_option(const std::string& name, const Given& given, ImportOptions& options) {
  if (name == "solid-tiles") {
    if (!given.values.empty()) options.solid_tiles = tile_ranges(given);
  } else if (name == "solid" || name == "sensor") {
    if (given.values.size() > kMostValues) {
      throw InputError(given.place, fmt::format("over the limit of {} names", kMostValues));
    }
    (name == "solid" ? options.solid : options.sensors) = given.values;
  } else if (name == "pixels-per-meter") {
    options.pixels_per_meter = number_in(given, 0.001, 1e6, "a number");
  } else if (name == "gravity") {
    options.gravity = number_in(given, 0, 1000, "the downward pull in m/s²,");
  } else if (name == "test-bodies") {
    const double count = number_in(given, 0, 10000, "a whole number");
    options.test_bodies = static_cast<int>(count);
    if (count != *options.test_bodies) refuse(given, "a whole number", single(given));
  } else if (name == "seed") {
    const auto seed = whole_number<std::uint64_t>(single(given));
    if (!seed) refuse(given, "a whole number of 0 or more", single(given));
    options.seed = *seed;
  } else if (name == "tiles") {
    options.fuse_tiles = !is_second(given, "fused", "separate");
  } else {
    options.still = is_second(given, "false", "true");
  }
}

// A number or a boolean is written as one, if it reads back the same.
Node value_node(const std::string& text) {
  const Value value = parse_value(text);
  if (to_text(value) != text || std::holds_alternative<std::string>(value)) return text_node(text);
  const double* number = std::get_if<double>(&value);
  if (number == nullptr) return boolean_node(value == Value(true));
  return std::abs(*number) < 1e15 ? number_node(*number) : text_node(text);
}

}  // namespace

ImportOptions options_for(const std::string& level, const TypedOptions& typed) {
  ImportOptions options;
  for (const auto& [name, given] : gather(level, typed)) set_option(name, given, options);
  return options;
}

std::filesystem::path keep_options(const std::string& level, const TypedOptions& typed) {
  Node root = table_node();
  for (const auto& [name, given] : gather(level, typed)) {
    std::vector<Node> values;
    for (const std::string& text : given.values) values.push_back(value_node(text));
    root.set(name, values.size() == 1 ? values[0] : list_node(values));
  }
  std::filesystem::path path = kept_path(level);
  write_atomically(
      path, "# Options of `physbench import`, used wherever the level beside this file is.\n" +
                to_toml(root));
  return path;
}

}  // namespace physbench
