// The parts of instantiating a scene, in order. Each takes the file's top-level table.
#pragma once

#include "scenarios/model/scene.hpp"

namespace physbench {

/// Refuses a scene that is plainly over the limits, before any of it is made.
void check_declared_size(const Table& root);
/// Refuses more actions × bodies than is usual. Returns starts × bodies × steps, once the time is
/// read.
double check_declared_work(const Table& root, const Scene& scene);
/// The step, the number of steps and their lengths.
void read_time(const Table& root, Scene& scene);
/// The rest of [world], but for the container's walls.
void read_world(const Table& root, Scene& scene);
/// The scene's own bodies, then the walls.
void read_bodies(const Table& root, Scene& scene);
void read_joints(const Table& root, Scene& scene);
void read_expectations(const Table& root, Scene& scene);
/// Also adds a note for each waiver, and for a scene that has nothing else to be judged by.
void read_laws(const Table& root, Scene& scene);

struct Ensemble {
  int size = 1;
  double jitter = 0;  ///< m.
  bool shuffle = false;
  bool mirror = false;
};
Ensemble read_ensemble(const Table& root, const Units& units);
/// Moves the bodies of any start but the first, and chooses its arrangement.
void vary_start(const Ensemble& ensemble, Scene& scene);

/// Sets both of its hashes. `parameters` are all of them, resolved.
void hash_scene(const Table& root, const Values& parameters, Scene& scene);

/// The key `name` of a body, shape or joint; empty if it has none.
std::string read_name(const Table& table);
/// A generator's item is called "name_index", unless its name is made by a formula.
std::string numbered(std::string name, const Table& table, int index);

/// Finds bodies by name.
class BodyNames {
 public:
  explicit BodyNames(const Scene& scene);
  /// The body that a key names. Fails if there is none, suggesting the nearest.
  BodyId at(const Table& table, std::string_view key) const;

 private:
  std::map<std::string_view, BodyId> ids_;
};

}  // namespace physbench
