// Finds the structure of the joint graph. Its nodes are the dynamic bodies, and its edges the
// joints that lock something. A spanning tree of each component is solved exactly, with all its
// joints to the ground. The joints that close loops are colored and solved one by one, and so are
// all of a mesh's, where a tree would make some directions stiffer than others.
#include <bit>
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// A component is a mesh if more than this many of its joints, and more than a quarter, close
/// loops.
constexpr Index kFewLoops = 8;
/// A grove is closed at a multiple of kLanes trees, once it has this many joints.
constexpr Index kGroveSize = 64;

bool in_batches(JointKind kind) {
  switch (kind) {
    case JointKind::Revolute:
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
    case JointKind::Weld:
    case JointKind::Wheel:
      return true;
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      break;
  }
  return false;
}

class Planner {
 public:
  explicit Planner(Simulation& sim) : sim_(sim), plan_(sim.plan), batched_(sim.sleepers) {}

  void run() {
    list_joints();
    find_components();
    assign_runs();
    list_limbs();
    peel_trees();
    lay_out_batches();
    batched_.clear();
  }

 private:
  using Node = JointPlan::Node;

  bool moves(Index body) const { return sim_.inverse_masses[body].x > 0; }
  static bool locks(const Joint& joint) { return joint.locked[0] || joint.locked[1]; }
  Node& component(const Joint& joint) {
    return plan_.nodes[root(sim_.groups, joint.bodies[moves(joint.bodies[0]) ? 0 : 1])];
  }

  void list_joints() {
    for (auto* list : {&plan_.awake, &plan_.breakable, &plan_.bodies}) list->clear();
    plan_.linkages.clear();
    plan_.nodes.assign(sim_.bodies.size(), {});
    plan_.places.assign(sim_.joints.size(), {});
    plan_.batch_of.assign(sim_.joints.size(), kNone);
    for (std::vector<Motion>& half : plan_.mobilities) half.resize(sim_.bodies.size());
    for (Index index = 0; index < sim_.joints.size(); ++index) {
      const Joint& joint = sim_.joints[index];
      const auto [a, b] = joint.bodies;
      if (joint.generation % 2 == 0) continue;
      if (!(moves(a) && sim_.awake(a)) && !(moves(b) && sim_.awake(b))) continue;
      plan_.awake.push_back(index);
      if (joint.break_force < kHuge) plan_.breakable.push_back(index);
      if (!in_batches(joint.kind)) {
        plan_.linkages.push_back({index});
        continue;
      }
      batched_.push_back(index);
      for (const Index body : joint.bodies) {
        if (!moves(body) || std::exchange(plan_.nodes[body].listed, true)) continue;
        plan_.bodies.push_back(body);
        sim_.groups[body] = body;
      }
    }
  }

  void find_components() {
    for (const Index index : batched_) {
      const Joint& joint = sim_.joints[index];
      if (!locks(joint) || !moves(joint.bodies[0]) || !moves(joint.bodies[1])) continue;
      const Index one = root(sim_.groups, joint.bodies[0]);
      const Index other = root(sim_.groups, joint.bodies[1]);
      const auto [kept, merged] = std::minmax(one, other);
      Node& node = plan_.nodes[kept];
      ++node.links;
      if (kept == merged) {
        ++node.loops;
        plan_.places[index].closes_loop = true;
      } else {
        sim_.groups[merged] = kept;
        node.links += plan_.nodes[merged].links;
        node.loops += plan_.nodes[merged].loops;
      }
    }
  }

  void assign_runs() {
    plan_.run_starts.assign(2, 0);
    Index trees = 0, size = 0, crowded = 0;
    for (const Index index : batched_) {
      const Joint& joint = sim_.joints[index];
      Node& whole = component(joint);
      const bool mesh = whole.loops > kFewLoops && 4 * whole.loops > whole.links;
      if (mesh || !locks(joint) || plan_.places[index].closes_loop) {
        Node& a = plan_.nodes[joint.bodies[0]];
        Node& b = plan_.nodes[joint.bodies[1]];
        const int color = std::countr_one(a.colors | b.colors);
        if (color < 64 && moves(joint.bodies[0])) a.colors |= std::uint64_t{1} << color;
        if (color < 64 && moves(joint.bodies[1])) b.colors |= std::uint64_t{1} << color;
        place(index, color < 64 ? color : 64 + crowded++);
        continue;
      }
      if (whole.grove == kNone) {
        if (trees % kLanes == 0 && size >= kGroveSize) {
          plan_.run_starts.push_back(0);
          size = 0;
        }
        whole.grove = static_cast<Index>(plan_.run_starts.size() - 1);
        whole.tree = trees++;
        size += whole.links + 1;
      }
      plan_.places[index].run = whole.grove;
      if (!moves(joint.bodies[0]) || !moves(joint.bodies[1])) {
        eliminate(index);
        continue;
      }
      for (const Index body : joint.bodies) {
        plan_.nodes[body].edges ^= index;
        ++plan_.nodes[body].degree;
      }
    }
    plan_.trees.assign(trees, {});
  }

  void list_limbs() {
    plan_.limbs.assign(plan_.trees.empty() ? 0 : sim_.bodies.size(), {});
    for (const Index body : plan_.bodies) {
      const Index tree = plan_.nodes[root(sim_.groups, body)].tree;
      if (tree == kNone) continue;
      plan_.limbs[body] = {tree, 1 / sim_.inverse_masses[body].x};
      plan_.trees[tree].mass += plan_.limbs[body].mass;
    }
  }

  /// JointPlan::run_starts counts each run's stages for now.
  void place(Index index, Index stage) {
    JointPlan::Place& own = plan_.places[index];
    own.stage = stage;
    plan_.run_starts[own.run] = std::max(plan_.run_starts[own.run], stage + 1);
  }

  /// Puts a tree joint in the first stage after all earlier joints of its bodies.
  void eliminate(Index index) {
    const Joint& joint = sim_.joints[index];
    const Index stage =
        std::max(plan_.nodes[joint.bodies[0]].stage, plan_.nodes[joint.bodies[1]].stage);
    place(index, stage);
    for (const Index body : joint.bodies) {
      if (!moves(body)) continue;
      Node& node = plan_.nodes[body];
      node.stage = stage + 1;
      node.first = node.first == kNone ? index : node.first;
      node.last = index;
    }
  }

  /// Takes off leaves from all sides in turn, which ends at the middle in the fewest stages.
  void peel_trees() {
    std::vector<Index>& leaves = sim_.stack;
    leaves.clear();
    for (const Index body : plan_.bodies) {
      if (plan_.nodes[body].degree == 1) leaves.push_back(body);
    }
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      const Index leaf = leaves[i];
      if (plan_.nodes[leaf].degree == 0) continue;
      const Index index = plan_.nodes[leaf].edges;
      eliminate(index);
      for (const Index body : sim_.joints[index].bodies) {
        plan_.nodes[body].edges ^= index;
        if (--plan_.nodes[body].degree == 1) leaves.push_back(body);
      }
    }
  }

  /// A counting sort by run and stage, in which each stage starts a new batch.
  void lay_out_batches() {
    std::vector<Index>& starts = plan_.run_starts;
    std::vector<Index>& lanes = plan_.lanes;
    Index stages = 0;
    for (Index& start : starts) stages += std::exchange(start, stages);
    starts.push_back(stages);
    lanes.assign(stages + 1, 0);
    const auto next_lane = [&](Index index) -> Index& {
      return lanes[starts[plan_.places[index].run] + plan_.places[index].stage];
    };
    for (const Index index : batched_) ++next_lane(index);
    Index total = 0;
    for (Index& lane : lanes) total += (std::exchange(lane, total) + kLanes - 1) / kLanes * kLanes;

    plan_.colors.clear();
    plan_.groves.clear();
    const auto between = [&](Index first, Index last) {
      return JointRun{lanes[first] / kLanes, lanes[last] / kLanes};
    };
    for (Index color = 0; color < starts[1]; ++color)
      plan_.colors.push_back(between(color, color + 1));
    for (std::size_t run = 1; run + 1 < starts.size(); ++run) {
      plan_.groves.push_back(between(starts[run], starts[run + 1]));
    }
    plan_.batches.resize(total / kLanes);
    for (JointBatch& batch : plan_.batches) {
      batch.count = 0;
      batch.filled = false;
    }
    for (const Index index : batched_) {
      plan_.batch_of[index] = next_lane(index)++ / kLanes;
      JointBatch& batch = plan_.batches[plan_.batch_of[index]];
      batch.exact = plan_.places[index].run > 0;
      batch.joints[batch.count++] = index;
    }
  }

  Simulation& sim_;
  JointPlan& plan_;
  std::vector<Index>& batched_;
};

void fill_drive(const Drive& drive, DriveLanes& lanes, int lane) {
  lanes.stiffness[lane] = drive.stiffness;
  lanes.damping[lane] = drive.damping;
  lanes.rest[lane] = drive.rest;
  lanes.motor_speed[lane] = drive.motor_speed;
  lanes.motor_force[lane] = drive.motor_force;
  lanes.lower[lane] = drive.lower;
  lanes.upper[lane] = drive.upper;
  for (int i = 0; i < 4; ++i) lanes.impulses[i][lane] = drive.impulses[i];
}

}  // namespace

void plan_joints(Simulation& sim) {
  if (std::exchange(sim.plan.stale, false)) Planner(sim).run();
}

void fill_batch(const Simulation& sim, JointBatch& batch) {
  static constexpr Joint kUnused;
  batch.movable[0] = batch.movable[1] = 0;
  batch.driven[0] = batch.driven[1] = batch.angled = false;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Joint& joint = lane < batch.count ? sim.joints[batch.joints[lane]] : kUnused;
    for (int side = 0; side < 2; ++side) {
      const Index body = batch.bodies[side][lane] = joint.bodies[side];
      const bool moves = sim.inverse_masses[body].x > 0;
      batch.movable[side] |= (moves ? 1 : 0) << lane;
      batch.first[side][lane] = !moves || sim.plan.nodes[body].first == batch.joints[lane] ? 1 : 0;
      batch.last[side][lane] = !moves || sim.plan.nodes[body].last == batch.joints[lane] ? 1 : 0;
      batch.anchor_x[side][lane] = joint.anchors[side].x;
      batch.anchor_y[side][lane] = joint.anchors[side].y;
    }
    for (int i = 0; i < 2; ++i) {
      fill_drive(joint.drives[i], batch.drives[i], lane);
      batch.driven[i] |= joint.drives[i].acts();
    }
    for (int row = 0; row < 3; ++row) {
      batch.locked[row][lane] = joint.locked[row] ? 1 : 0;
      batch.locks[row][lane] = joint.locks[row];
    }
    batch.on_axis[lane] = joint.aim == Aim::Axis ? 1 : 0;
    batch.on_span[lane] = joint.aim == Aim::Span ? 1 : 0;
    batch.local_axis_x[lane] = joint.axis.x;
    batch.local_axis_y[lane] = joint.axis.y;
    batch.start_angle[lane] = 0;
    batch.reference_angles[lane] = joint.reference;
    batch.angled |= joint.locked[2] || joint.drives[1].acts();
  }
  batch.filled = true;
}

void store_batch(Simulation& sim, const JointBatch& batch) {
  const float rate = 1 / sim.tuning.dt;
  for (int lane = 0; lane < batch.count; ++lane) {
    Joint& joint = sim.joints[batch.joints[lane]];
    for (int row = 0; row < 3; ++row) joint.locks[row] = batch.locks[row][lane];
    joint.force = rate * Vec{batch.step_impulse[0][lane] + batch.applied[0][lane],
                             batch.step_impulse[1][lane] + batch.applied[1][lane]};
    for (int i = 0; i < 2; ++i) {
      if (!batch.driven[i]) continue;
      for (int k = 0; k < 4; ++k) joint.drives[i].impulses[k] = batch.drives[i].impulses[k][lane];
    }
  }
}

}  // namespace physbench::tuned::detail
