// What an importer reads: a scene in the source's own units, not yet checked.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scenarios/document/node.hpp"
#include "scenarios/model/scene.hpp"

namespace physbench {

/// Counts what could not be carried over as it was, by kind.
class Losses {
 public:
  /// `name` is that of the thing concerned, if it has one.
  void left_out(const std::string& what, const std::string& name = "", int count = 1);
  void changed(const std::string& what, const std::string& name = "");
  /// One for each kind, such as "left out: gear joint (2: 'a', 'b')".
  std::vector<std::string> notes() const;

 private:
  struct Tally {
    std::int64_t count = 0;
    std::vector<std::string> names;
  };
  void add(const std::string& kind, const std::string& name, int count);

  std::map<std::string, Tally> tallies_;
};

struct LevelShape {
  Shape shape;  ///< A polygon may be any outline.
  double density = 1;
};

struct LevelBody {
  std::string name;  ///< Need not be unique.
  std::vector<std::string> tags;
  int line = 0;
  Body body;  ///< Its mass properties and shapes are unused.
  std::vector<LevelShape> shapes;
  std::optional<double> mass;
  std::optional<double> inertia;  ///< About the center of mass.
  std::optional<Vec2> center_of_mass;

  /// Whether it has a shape that is no sensor.
  bool blocks() const;
};

struct LevelJoint {
  std::string name;  ///< Need not be unique.
  int line = 0;
  /// Its bodies are indices into Level::bodies, and a gear's joints are their `id`s.
  Joint joint;
  JointId id = 0;        ///< Its place in the source.
  double frequency = 0;  ///< Of a spring, Hz. Unused once the joint has a stiffness.
  double damping_ratio = 0;
};

/// What a map shows beside its solids, which tells how it is played.
struct Drawing {
  std::vector<Bounds> floor;     ///< Tiles that are not solid, and are named as a floor.
  std::vector<Bounds> painted;   ///< Those whose names say nothing.
  std::vector<Bounds> placed;    ///< Small objects that are not solid: characters and pickups.
  std::vector<Bounds> left_out;  ///< All objects that became no body.
  std::set<std::string> names;   ///< Of the layers and classes in use.
};

struct Level {
  std::string source;  ///< "a Tiled map".
  double pixels_per_meter = 1;
  bool y_down = false;
  std::optional<Vec2> gravity;  ///< A map has none.
  double hz = 60;
  bool sleep = true;
  double feature_size = 1;     ///< Of a tile or a typical body, m.
  std::optional<Bounds> area;  ///< The rectangle that the editor shows.
  std::vector<LevelBody> bodies;
  std::vector<LevelJoint> joints;
  std::vector<Node> actions;  ///< As a scene has them.
  Drawing drawing;
  std::vector<std::string> layers;  ///< What became of each, and why.
  std::vector<std::string> notes;
  Losses losses;

  Units units() const { return {1 / pixels_per_meter, y_down}; }
  Bounds in_meters(const Bounds& box) const;
};

/// Mends or drops what a scene cannot hold, counting it among the losses, and makes names unique.
void make_presentable(Level& level);
/// Numbers the bodies that share a name.
void make_names_unique(std::vector<LevelBody>& bodies);

/// The scene's top-level table, without notes. The level must be presentable.
Node to_document(const Level& level, const std::string& name);
Node body_node(const LevelBody& entry);
/// A text in which braces stand for themselves.
Node literal_node(std::string_view text);
Node vector_node(Vec2 value);

}  // namespace physbench
