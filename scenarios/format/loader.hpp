// From names and files to scenes. Everything here throws InputError on bad input.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scenarios/model/scene.hpp"

namespace physbench {

/// A parsed scene file, cheap to copy and safe to share between threads.
class SceneFile {
 public:
  /// `file` names it in messages, and its extension chooses between TOML and JSON.
  static SceneFile parse(std::string_view text, const std::string& file);

  const SceneAbout& about() const;
  std::vector<std::string> parameter_names() const;

  /// The parameters of each variant, in the order of the sweep. An override pins its parameter;
  /// one that this scene lacks is passed over.
  std::vector<Values> variants(const Values& overrides = {}) const;

  /// One start of a variant's ensemble. `seed` is the run's; with any, start 0 has no jitter.
  Scene instantiate(const Values& variant, std::uint64_t seed = 0, int start = 0) const;

  struct Source;  ///< Defined by the loader.
  explicit SceneFile(std::shared_ptr<const Source> source);
  const Source& source() const { return *source_; }

 private:
  std::shared_ptr<const Source> source_;
};

/// Each selector is a built-in scene, a suite, a file or a folder; none means the suite "core".
/// "all" is every suite but those that exist only for timing. No scene is returned twice, and two
/// different scenes of one name are an error.
std::vector<SceneFile> find_scenes(const std::vector<std::string>& selectors);

/// Suite by suite, "core" first.
std::vector<SceneFile> built_in_scenes();

/// The first variant of a TOML text, as written.
Scene parse_scene(std::string_view toml);

// For actions and rules, whose tables hold bodies, shapes and joints too.

/// A table with the keys of a [[body]]. Its id is left 0.
LabeledBody read_body(const Table& table, const Units& units);

/// The body with the [[body.shape]] tables under the key `shape` in place of its own shapes. They
/// take the surface of its first solid shape where they give none.
LabeledBody read_new_shapes(const Table& table, const Units& units, LabeledBody body);

/// What a [[query]] table asks, in the frame that it is written in.
Query read_query(const Table& table, const Units& units);
/// Whether that depends on any of the variables.
bool query_uses(const Table& table, const std::vector<std::string>& variables);

/// Finds what the keys of a joint's table name.
class JointFinder {
 public:
  virtual ~JointFinder() = default;
  /// Where it is now. It need not have its shapes.
  virtual const Body& body(const Table& table, std::string_view key) = 0;
  virtual const Body& body(BodyId id) = 0;
  virtual std::pair<JointId, Joint> joint(const Table& table, std::string_view key) = 0;
};

/// A table with the keys of a [[joint]].
Joint read_joint(const Table& table, const Units& units, JointFinder& finder);
/// Its `speed` and `max_force` in SI units, from a file's. Fails at `table` if they are too large.
JointMotor motor_in_si(const Table& table, const Units& units, JointKind kind, JointMotor motor);

}  // namespace physbench
