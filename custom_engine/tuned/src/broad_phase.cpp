// Keeps a contact for each pair of shapes whose roomy boxes overlap.
#include <algorithm>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// A box covers this many steps of its body's present motion.
constexpr float kLookahead = 2.5;
/// ...but no more than this many times the body's thickness. Beyond, stop_tunneling() takes over.
constexpr float kLongestSweep = 32;

BoxTree& tree_of(State& state, const Body& body) {
  return body.type == BodyType::Static ? state.static_tree : state.moving_tree;
}

void queue(State& state, Index index) {
  if (!state.shapes[index].queued) state.moved_shapes.push_back(index);
  state.shapes[index].queued = true;
}

Box resting_box(const State& state, const Shape& shape) {
  const Pose& pose = state.poses[shape.body];
  const auto margin = static_cast<float>(2 * state.settings.slop);
  return placed(grown(bounds(state.outline(shape), pose.rotation), margin), pose.center);
}

/// The least distance from the inner box to the outer one's sides; negative if it sticks out.
float clearance(const Box& outer, const Box& inner) {
  const Vec low = inner.low - outer.low;
  const Vec high = outer.high - inner.high;
  return std::min(std::min(low.x, low.y), std::min(high.x, high.y));
}

Vec shortened(Vec travel, float longest) {
  const float size = taxicab(travel);
  return size > longest ? (longest / size) * travel : travel;
}

void refresh_boxes(Simulation& sim, Index index, Vec travel, float spin) {
  Body& body = sim.bodies[index];
  const Pose& pose = sim.poses[index];
  const Tuning& tuning = sim.tuning;
  const float longest = kLongestSweep * body.thickness;
  if (body.type == BodyType::Dynamic && !body.bullet) travel = shortened(travel, longest);
  const Vec ahead = taxicab(travel) > longest ? travel : shortened(kLookahead * travel, longest);
  body.slack = kHuge;
  for (Index i = body.first_shape; i != kNone; i = sim.shapes[i].next) {
    Shape& shape = sim.shapes[i];
    const Box tight = bounds(sim.outline(shape), pose.rotation);
    const Box now = placed(grown(tight, 0.5F * tuning.margin), pose.center);
    const Box needed = grown(swept(now, travel), spin);
    const float room = std::clamp(0.25F * shape.radius, 4 * tuning.slop, 20 * tuning.slop);
    const Box roomy = grown(swept(now, ahead), spin + room);
    const bool too_large =
        taxicab(shape.box.high - shape.box.low) > taxicab(roomy.high - roomy.low) + 2 * room;
    if (clearance(shape.box, needed) < 0 || too_large) {
      shape.box = roomy;
      sim.moving_tree.move(i, roomy);
      queue(sim, i);
    }
    body.slack = std::min(body.slack, clearance(shape.box, now));
  }
}

float mix(Mixing rule, float a, float b) {
  switch (rule) {
    case Mixing::GeometricMean:
      return a == b ? a : std::sqrt(a * b);
    case Mixing::Min:
      return std::min(a, b);
    case Mixing::Max:
      return std::max(a, b);
    case Mixing::Multiply:
      return a * b;
    case Mixing::Average:
      break;
  }
  return 0.5F * (a + b);
}

bool centered_circle(const Shape& shape) {
  return shape.form == Form::Circle && shape.center.x == 0 && shape.center.y == 0;
}

void create_contact(Simulation& sim, Index first, Index second) {
  if (std::pair(sim.shapes[first].form, second) < std::pair(sim.shapes[second].form, first)) {
    std::swap(first, second);
  }
  const Index index = sim.contacts.acquire();
  Contact& contact = sim.contacts[index] = Contact{};
  bool torque = false;
  for (Index side = 0; side < 2; ++side) {
    Shape& shape = sim.shapes[contact.shapes[side] = side == 0 ? first : second];
    const Index link = 2 * index + side;
    contact.bodies[side] = shape.body;
    contact.previous[side] = kNone;
    contact.next[side] = shape.first_link;
    if (shape.first_link != kNone) {
      sim.contacts[shape.first_link / 2].previous[shape.first_link % 2] = link;
    }
    shape.first_link = link;
    torque |= !centered_circle(shape) && sim.bodies[shape.body].type != BodyType::Static;
  }
  const Shape& a = sim.shapes[first];
  const Shape& b = sim.shapes[second];
  contact.friction = mix(sim.settings.friction_mixing, a.friction, b.friction);
  contact.restitution = mix(sim.settings.restitution_mixing, a.restitution, b.restitution);
  contact.slides = !torque && contact.friction == 0;
  contact.sensor = a.sensor || b.sensor;
  contact.round = centered_circle(a) && centered_circle(b) && !contact.sensor;
  if (contact.round) contact.range = a.radius + b.radius;
  if (sim.awake(a.body) || sim.awake(b.body)) sim.active_contacts.insert(index);
}

void pair_with_tree(Simulation& sim, Index index, BoxTree& tree) {
  const Shape& shape = sim.shapes[index];
  const std::span<Index> found = tree.query(shape.box, sim.tree);
  std::size_t count = 0;
  for (const Index other : found) {
    found[count] = other;
    count += sim.partner_of[other] != index ? 1 : 0;
  }
  // The tree's order depends on the standard library that sorted it.
  if (count > 1) std::sort(found.data(), found.data() + count);
  for (const Index other : found.first(count)) {
    if (may_collide(sim, shape, sim.shapes[other])) create_contact(sim, index, other);
  }
}

void pair_shape(Simulation& sim, Index index) {
  const Shape& shape = sim.shapes[index];
  std::vector<Index>& partners = sim.stack;
  partners.assign(1, index);
  for (Index link = shape.first_link; link != kNone;) {
    const Index contact = link / 2;
    const Index other = sim.contacts[contact].shapes[1 - link % 2];
    link = sim.contacts[contact].next[link % 2];
    if (overlap(shape.box, sim.shapes[other].box)) {
      partners.push_back(other);
    } else {
      destroy_contact(sim, contact);
    }
  }
  for (const Index other : partners) sim.partner_of[other] = index;
  if (shape.filter.group > 0 || (shape.filter.mask & sim.moving_categories) != 0) {
    pair_with_tree(sim, index, sim.moving_tree);
  }
  if (sim.bodies[shape.body].type != BodyType::Static) pair_with_tree(sim, index, sim.static_tree);
  for (const Index other : partners) sim.partner_of[other] = kNone;
}

}  // namespace

bool may_collide(const State& state, const Shape& a, const Shape& b) {
  if (a.body == b.body || (a.form >= Form::Segment && b.form >= Form::Segment)) return false;
  const bool same_group = a.filter.group != 0 && a.filter.group == b.filter.group;
  const bool masks_agree =
      (a.filter.category & b.filter.mask) != 0 && (b.filter.category & a.filter.mask) != 0;
  if (same_group ? a.filter.group < 0 : !masks_agree) return false;
  if (a.sensor || b.sensor) return a.sensor != b.sensor && state.settings.report_contacts;
  if (!state.dynamic(a.body) && !state.dynamic(b.body)) return false;
  bool allowed = true;
  // A static body may hold very many joints, so the list of the dynamic one is searched.
  const bool from_a = state.dynamic(a.body);
  state.for_each_joint(from_a ? a.body : b.body, [&](Index joint, Index other) {
    if (other == (from_a ? b.body : a.body) && !state.joints[joint].collide) allowed = false;
  });
  return allowed;
}

void enter_broad_phase(Simulation& sim, Index index) {
  Body& body = sim.bodies[index];
  for (Index i = body.first_shape; i != kNone; i = sim.shapes[i].next) {
    Shape& shape = sim.shapes[i];
    shape.box = resting_box(sim, shape);
    tree_of(sim, body).insert(i, shape.box, sim.tree);
    if (body.type != BodyType::Static) sim.moving_categories |= shape.filter.category;
    queue(sim, i);
  }
  body.slack = 0;
}

void leave_broad_phase(Simulation& sim, Index index) {
  sim.for_each_contact(index, [&](Index contact, Index) { destroy_contact(sim, contact); });
  for (Index i = sim.bodies[index].first_shape; i != kNone; i = sim.shapes[i].next) {
    tree_of(sim, sim.bodies[index]).erase(i);
    sim.shapes[i].queued = false;
  }
}

void requeue(Simulation& sim, Index index) {
  for (Index i = sim.bodies[index].first_shape; i != kNone; i = sim.shapes[i].next) queue(sim, i);
}

void reset_boxes(Simulation& sim, Index index) {
  Body& body = sim.bodies[index];
  for (Index i = body.first_shape; i != kNone; i = sim.shapes[i].next) {
    sim.shapes[i].box = resting_box(sim, sim.shapes[i]);
    tree_of(sim, body).move(i, sim.shapes[i].box);
    queue(sim, i);
  }
  body.slack = 0;
}

void destroy_contact(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  if (contact.reported) report_end(sim, contact, sim.ended);
  if (contact.count > 0) clear_points(sim, contact);
  for (int side = 0; side < 2; ++side) {
    const Index before = contact.previous[side];
    const Index after = contact.next[side];
    if (after != kNone) sim.contacts[after / 2].previous[after % 2] = before;
    if (before != kNone) {
      sim.contacts[before / 2].next[before % 2] = after;
    } else {
      sim.shapes[contact.shapes[side]].first_link = after;
    }
  }
  sim.active_contacts.erase(index);
  sim.contacts.release(index);
}

void update_pairs(Simulation& sim) {
  const float dt = sim.tuning.dt;
  for (const Index index : sim.awake_list) {
    const Vec travel = dt * sim.velocities[index].linear();
    const float spin = sim.spin(index);
    if (sim.bodies[index].slack <= taxicab(travel) + spin) refresh_boxes(sim, index, travel, spin);
  }
  for (const Index index : sim.moved_shapes) {
    if (!sim.shapes[index].queued) continue;  // Removed since, or listed twice.
    sim.shapes[index].queued = false;
    pair_shape(sim, index);
  }
  sim.moved_shapes.clear();
}

}  // namespace physbench::tuned::detail
