#include "draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "scenarios/format/parameters.hpp"
#include "scenarios/format/readers.hpp"
#include "scenarios/format/scene_source.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {

const DraftBody* Draft::find(BodyId id) const {
  const auto found =
      std::ranges::lower_bound(bodies, id, {}, [](const DraftBody& one) { return one.body.id; });
  return found != bodies.end() && found->body.id == id ? &*found : nullptr;
}

DraftBody* Draft::find(BodyId id) {
  return const_cast<DraftBody*>(static_cast<const Draft&>(*this).find(id));
}

void Draft::drop_orphans() {
  const auto too_late = [&](std::optional<int> step) { return step && *step >= scene.steps; };
  std::erase_if(bodies, [&](const DraftBody& one) { return too_late(one.added_at); });
  std::set<JointId> kept;
  for (const DraftJoint& one : joints) {
    const Joint& joint = one.joint;
    const bool driven = joint.kind != JointKind::Gear ||
                        (kept.contains(joint.joint_a) && kept.contains(joint.joint_b));
    if (driven && find(joint.a) && find(joint.b) && !too_late(one.added_at)) kept.insert(one.id);
  }
  std::erase_if(joints, [&](const DraftJoint& one) { return !kept.contains(one.id); });
  std::erase_if(commands, [&](const DraftCommand& one) {
    return too_late(one.step) || !find(one.command.body) ||
           (acts_on_joint(one.command.kind) && !kept.contains(one.command.joint));
  });
  for (DraftCommand& one : commands) one.count = std::min(one.count, scene.steps - one.step);
}

Draft empty_draft() {
  static const Draft kEmpty = draft_of(parse_scene("laws = true"));
  return kEmpty;
}

Draft draft_of(const Scene& scene) {
  Draft draft{scene};
  for (const Body& body : scene.world.bodies) draft.bodies.push_back({body, scene.labels[body.id]});
  for (JointId id = 0; id < scene.world.joints.size(); ++id) {
    draft.joints.push_back({id, scene.world.joints[id], scene.joint_names[id]});
  }
  draft.scene.world.bodies.clear();
  draft.scene.world.joints.clear();
  draft.scene.labels.clear();
  draft.scene.joint_names.clear();
  draft.scene.notes.clear();
  return draft;
}

DraftStarts starts_of(const SceneFile& file, const Scene& scene) {
  const Table root = root_table(file.source().document, 0);
  const Ensemble ensemble =
      read_ensemble(root.with(resolve_parameters(root, scene.parameters)), scene.units);
  return {ensemble.size, ensemble.jitter, ensemble.shuffle, ensemble.mirror};
}

double round_to_digits(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value + 0.0;
}

double density_of(const Body& body) {
  if (std::ranges::none_of(body.shapes, [](const Shape& shape) { return area(shape) > 0; }))
    return 0;
  Body plain = body;
  set_mass_from_shapes(plain, 1);
  return round_to_digits(body.mass / plain.mass, 12);
}

}  // namespace physbench
