#include "import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "box2d_joints.hpp"
#include "importers.hpp"
#include "scenarios/document/node.hpp"
#include "scenarios/document/toml_writer.hpp"
#include "scenarios/format/scene_source.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "terrain.hpp"

namespace physbench {
namespace {

namespace fs = std::filesystem;

/// Beyond these shares of solid area, a map has probably been misread.
constexpr double kMostSolid = 0.85;
constexpr double kLeastSolid = 0.01;

// A project often has a title screen or a blank level, which is passed over.
struct NothingSolid : InputError {
  using InputError::InputError;
};

// One of the levels in a file.
struct Choice {
  std::size_t index = 0;
  std::string name;  // Empty for a file that is one level.
};

struct Conversion {
  Document scene;
  std::size_t own_bodies = 0;
  std::vector<Bounds> left_out;
};

Level read_level(const Document& document, const Choice& choice, const ImportOptions& options,
                 const FileReader& read_file) {
  const Field root(document.root, document.file);
  const Place place{document.file};
  const DocumentKind kind = kind_of(document.root);
  const bool map_options = options.pixels_per_meter || !options.solid.empty() ||
                           !options.fuse_tiles || !options.sensors.empty() ||
                           !options.solid_tiles.empty();
  if (map_options && (kind == DocumentKind::Rube || kind == DocumentKind::Planck)) {
    throw InputError(place,
                     "pixels per meter, solids, sensors and tiles apply only to Tiled and LDtk");
  }
  switch (kind) {
    case DocumentKind::Tiled:
      return read_tiled(root, options, read_file);
    case DocumentKind::Ldtk:
      return read_ldtk(root, choice.index, options, read_file);
    case DocumentKind::Rube:
      return read_rube(root);
    case DocumentKind::Planck:
      return read_planck(root);
    case DocumentKind::RubeProject:
      throw InputError(place, "this is a R.U.B.E. project (metaworld); export its scene as JSON");
    case DocumentKind::TiledPart:
      throw InputError(place, "this is a Tiled tileset or template; name the map that uses it");
    case DocumentKind::LdtkLevel:
      throw InputError(
          place, fmt::format("this is one level of an LDtk project; name it as PROJECT.ldtk#{}",
                             printable(first_bytes(root["identifier"].text(), 80))));
    case DocumentKind::Scene:
      throw InputError(place, "this is a scene already, and needs no import");
    case DocumentKind::Other:
      break;
  }
  throw unread_kind(document.file, foreign_kind(document.root));
}

// The level of this name, or else all.
std::vector<Choice> choose_levels(const Document& document, const std::string& wanted) {
  if (kind_of(document.root) != DocumentKind::Ldtk) {
    if (wanted.empty()) return {{}};
    throw InputError({document.file}, "only an LDtk project has levels to choose with #");
  }
  const std::vector<std::string> names = ldtk_level_names(Field(document.root, document.file));
  std::vector<Choice> choices;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!wanted.empty() && lowercase(names[i]) == lowercase(wanted)) return {{i, names[i]}};
    choices.push_back({i, names[i]});
    shown.push_back(printable(names[i]));
  }
  if (wanted.empty()) return choices;
  throw InputError({document.file}, unknown_name("level", printable(wanted), shown));
}

std::string origin_of(const Document& document, const Choice& choice) {
  return choice.name.empty() ? document.file : document.file + "#" + choice.name;
}

// Around `bounds`, in whole thousandths of the level's unit.
Node bounds_node(const Bounds& bounds, const Level& level) {
  const auto edge = [&](double meters, bool vertical) {
    const double sign = vertical && level.y_down ? -1 : 1;
    return number_node(std::round(sign * meters * level.pixels_per_meter * 1e3) / 1e3);
  };
  return list_node({edge(bounds.left, false), edge(bounds.bottom, true), edge(bounds.right, false),
                    edge(bounds.top, true)});
}

void doubt_solids(Level& level, const Terrain& terrain) {
  const double share = terrain.solid_share();
  const bool art = !level.drawing.floor.empty() || !level.drawing.painted.empty();
  if (!level.area || (share <= kMostSolid && (share >= kLeastSolid || !art))) return;
  level.notes.push_back(fmt::format(
      "doubtful: {}{:.0f}% of the level is solid; `import --solid NAME` or `--solid-tiles 1,5-9` "
      "says what is",
      share > kMostSolid ? "" : "only ", 100 * share));
}

// For a map, which does not say.
void guess_gravity(Level& level, const Terrain& terrain) {
  const View view = terrain.guess_view();
  const char* status = view.close_call ? "doubtful" : "assumed";
  if (view.from_above) {
    level.gravity = Vec2{};
    level.notes.push_back(fmt::format(
        "{}: seen from above, with no gravity, as {}; `import --gravity 9.8` makes it a side view",
        status, view.signs));
  } else {
    level.notes.push_back(fmt::format(
        "{}: seen from the side, with gravity; `import --gravity 0` makes it a view from above",
        status));
  }
}

Conversion convert(const Document& document, const Choice& choice, const ImportOptions& options,
                   const FileReader& read_file) {
  Level level = read_level(document, choice, options, read_file);
  make_presentable(level);
  const bool map = !level.gravity;
  if (std::ranges::none_of(level.bodies,
                           [&](const LevelBody& body) { return !map || body.blocks(); })) {
    std::vector<std::string> causes = map ? level.layers : level.losses.notes();
    causes.resize(std::min<std::size_t>(causes.size(), 20));
    causes.insert(causes.begin(), "the level holds nothing solid");
    if (map) causes.emplace_back("`import --solid NAME` names a solid layer or class");
    throw NothingSolid({origin_of(document, choice)}, join(causes, "; "));
  }
  std::string name = fs::path(document.file).stem().string();
  if (!choice.name.empty()) name += "." + choice.name;
  name = first_bytes(printable(name), limits::kNameBytes);
  if (options.gravity) {
    level.gravity = Vec2{0, *options.gravity * level.pixels_per_meter * (level.y_down ? 1 : -1)};
  }
  World world = make_scene_file({document.file, to_document(level, name)}).instantiate({}).world;
  match_box2d_springs(level, world);
  const Terrain terrain(level, world);
  doubt_solids(level, terrain);
  if (!level.gravity) guess_gravity(level, terrain);
  if (level.gravity == Vec2{}) world.gravity = {};

  Conversion result{.own_bodies = level.bodies.size()};
  for (const Bounds& box : level.drawing.left_out) result.left_out.push_back(level.in_meters(box));
  const auto moves = [](const Body& body) { return body.type == BodyType::Dynamic; };
  std::optional<Bounds> container;
  if (options.test_bodies ? *options.test_bodies > 0 : std::ranges::none_of(world.bodies, moves)) {
    container = add_test_bodies(level, world, terrain, options);
    make_names_unique(level.bodies);
  }
  Node root = to_document(level, name);
  if (container) root.find("world")->set("bounds", bounds_node(*container, level));
  for (const auto& notes : {level.layers, level.losses.notes(), level.notes}) {
    for (const std::string& note : notes) root.append("notes", text_node(note));
  }
  result.scene = {document.file, std::move(root)};
  return result;
}

// Calls `take` with each level that holds anything solid, for as long as it returns true. Returns
// the names of those passed over.
template <typename Take>
std::vector<std::string> for_each_solid_level(const std::vector<Choice>& choices, Take take) {
  std::vector<std::string> blank;
  std::optional<NothingSolid> first;
  for (const Choice& choice : choices) {
    try {
      if (!take(choice)) break;
    } catch (const NothingSolid& error) {
      if (!first) first = error;
      blank.push_back("'" + printable(choice.name) + "'");
    }
  }
  if (first && blank.size() == choices.size()) throw InputError(first->what());
  return blank;
}

std::string listed(std::vector<std::string> names) {
  constexpr std::size_t kMostShown = 12;
  if (names.size() > kMostShown) {
    names.resize(kMostShown);
    names.emplace_back("...");
  }
  return join(names, ", ");
}

}  // namespace

std::optional<std::string> read_referenced_file(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  return read_bytes(path, limits::kFileBytes);
}

fs::path referenced_path(const Field& reference) {
  std::string relative = reference.text();
  std::ranges::replace(relative, '\\', '/');
  return fs::path(reference.file()).parent_path() / relative;
}

LevelAddress address_of(const std::string& text) {
  std::error_code error;
  const std::size_t mark = text.rfind('#');
  if (mark == std::string::npos || fs::exists(text, error) ||
      !fs::exists(text.substr(0, mark), error)) {
    return {text};
  }
  return {text.substr(0, mark), text.substr(mark + 1)};
}

std::vector<SceneFile> load_levels(const Document& document, std::string_view text,
                                   const std::string& level) {
  const ImportOptions options = options_for(document.file);
  const std::string kept = document.file + std::string(kKeptOptionsSuffix);
  const std::uint64_t digest = Hasher().text(text).digest();
  std::vector<std::pair<Document, SceneFile::Source>> converted;
  const auto blank =
      for_each_solid_level(choose_levels(document, level), [&](const Choice& choice) {
        // Of the texts alone, and in no order, so that no change in a reader alters it.
        std::uint64_t sum = digest;
        const FileReader read_file = [&](const fs::path& path) {
          std::optional<std::string> bytes = read_referenced_file(path);
          if (bytes) sum += Hasher().text(decode_text(*bytes, path.string())).digest();
          return bytes;
        };
        Document scene = convert(document, choice, options, read_file).scene;
        if (read_file(kept))
          scene.root.append("notes", text_node("options are kept in " + printable(kept)));
        converted.emplace_back(std::move(scene),
                               SceneFile::Source{.about = {.origin = origin_of(document, choice)},
                                                 .source_hash = Hasher().integer(sum).hex()});
        return true;
      });
  if (!blank.empty()) {
    converted[0].first.root.append(
        "notes", text_node("left out: levels with nothing solid: " + listed(blank)));
  }
  std::vector<SceneFile> scenes;
  for (auto& [scene, from] : converted) {
    auto source = std::make_shared<SceneFile::Source>(make_scene_file(std::move(scene)).source());
    source->about.origin = from.about.origin;
    source->source_hash = from.source_hash;
    scenes.emplace_back(std::move(source));
  }
  return scenes;
}

ImportedScene import_document(const Document& document, const ImportOptions& options,
                              const FileReader& read_file, const std::string& level) {
  const std::vector<Choice> choices = choose_levels(document, level);
  Conversion conversion;
  for_each_solid_level(choices, [&](const Choice& choice) {
    conversion = convert(document, choice, options, read_file);
    std::vector<std::string> others;
    for (const Choice& other : choices) {
      if (&other != &choice) others.push_back(printable(other.name));
    }
    if (!others.empty()) {
      conversion.scene.root.append(
          "notes",
          text_node(fmt::format("assumed: the level {}; `import FILE#LEVEL` takes another: {}",
                                printable(choice.name), listed(others))));
    }
    return false;
  });
  ImportedScene imported{to_toml(conversion.scene.root),
                         make_scene_file(conversion.scene).instantiate({}), conversion.own_bodies,
                         std::move(conversion.left_out)};
  if (imported.toml.size() > limits::kFileBytes) {
    throw InputError({document.file}, fmt::format("its scene would be over the limit of {} MiB",
                                                  limits::kFileBytes >> 20));
  }
  check_document_size(imported.toml, "the scene of " + document.file);
  return imported;
}

ImportedScene import_scene(const std::string& level, const ImportOptions& options) {
  const LevelAddress address = address_of(level);
  const std::string file = address.file.string();
  std::string bytes = read_level_bytes(file);
  Document document;
  try {
    document = parse_document(std::move(bytes), file);
  } catch (const InputError& error) {
    // Whatever is of no known kind was tried as a scene.
    const bool as_scene =
        std::string_view(error.what()).find("not valid TOML") != std::string_view::npos;
    if (as_scene && !lowercase(file).ends_with(".toml")) throw unread_kind(file, "");
    throw;
  }
  return import_document(document, options, read_referenced_file, address.level);
}

}  // namespace physbench
