// What a body touches, and debug drawing. Both work from the present poses, asleep or not.
#include "editing.hpp"

namespace physbench::tuned {

using namespace detail;

namespace {

Vec2 in_world(const State& state, Index body, Vec point) {
  return state.bodies[body].center + rotate(rotation(state.bodies[body].angle), point);
}

/// Fills in the point and the normal, if the shapes are within the slop.
bool locate(const State& state, const Contact& contact, ContactEvent& event) {
  if (contact.sensor) return contact.reported;
  if (contact.passing) return false;
  const auto slop = static_cast<float>(state.settings.slop);
  const auto [a, b] = contact.bodies;
  const Hull& hull = state.hull_of(contact.shapes[0]);
  const Manifold manifold =
      collide(hull, state.hull_of(contact.shapes[1]), state.placement(a, b), slop);
  if (manifold.gaps[manifold.deepest()] > slop) return false;
  if (hull.one_way && !contact.touching) return false;
  const bool flat = std::max(manifold.gaps[0], manifold.gaps[1]) <= slop;
  const Vec point =
      flat ? 0.5F * (manifold.points[0] + manifold.points[1]) : manifold.points[manifold.deepest()];
  const Rotation frame = state.poses[a].rotation;
  event.point = state.bodies[a].center + rotate(frame, point);
  event.normal = Vec2{} + rotate(frame, manifold.normal);
  return true;
}

/// The ends of the lines that show a joint, two for each.
std::vector<Vec2> lines_of(const State& state, const Joint& joint) {
  const auto [a, b] = joint.bodies;
  const Vec2 anchor_a = in_world(state, a, joint.anchors[0]);
  const Vec2 anchor_b = in_world(state, b, joint.anchors[1]);
  switch (joint.kind) {
    case JointKind::Revolute:
    case JointKind::Weld:
      return {anchor_a, anchor_b, anchor_b, state.bodies[b].center};
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
    case JointKind::Wheel:
      return {anchor_a, anchor_b};
    case JointKind::Gear:
      return {state.bodies[a].center, state.bodies[b].center};
    case JointKind::Pulley:
      return {anchor_a, joint.grounds[0], joint.grounds[1], anchor_b};
    case JointKind::Target:
      break;
  }
  return {joint.grounds[1], anchor_b};
}

}  // namespace

void World::touching(BodyId id, std::vector<ContactEvent>& contacts) const {
  const State& state = *simulation_;
  const Index body = find(state, id);
  state.for_each_contact(body, [&](Index index, Index) {
    ContactEvent event = event_of(state, state.contacts[index], ContactPhase::Persist);
    if (!locate(state, state.contacts[index], event)) return;
    if (event.a != id) {
      std::swap(event.a, event.b);
      std::swap(event.tag_a, event.tag_b);
      std::swap(event.shape_a, event.shape_b);
      std::swap(event.shape_tag_a, event.shape_tag_b);
      event.normal = {-event.normal.x, -event.normal.y};
    }
    contacts.push_back(event);
  });
}

void World::draw(const std::function<void(const DebugFigure&)>& draw_figure) const {
  const State& state = *simulation_;
  for (Index index = 0; index < state.shapes.size(); ++index) {
    const Shape& shape = state.shapes[index];
    if (shape.generation % 2 == 0) continue;
    const Hull& hull = state.hull_of(index);
    Vec2 points[kMaxVertices];
    for (int i = 0; i < hull.count; ++i) points[i] = in_world(state, shape.body, hull.vertex(i));
    draw_figure({shape.sensor ? FigureKind::Sensor : FigureKind::Solid,
                 std::span(points, hull.count), hull.radius, state.body_id(shape.body)});
    state.for_each_link(index, [&](Index own, Index other_side) {
      const Contact& contact = state.contacts[own];
      ContactEvent event;
      if (other_side == 1 || contact.sensor || !locate(state, contact, event)) return;
      draw_figure({FigureKind::Contact, {&event.point, 1}, 0, state.body_id(shape.body)});
    });
  }
  for (Index index = 0; index < state.joints.size(); ++index) {
    const Joint& joint = state.joints[index];
    if (joint.generation % 2 == 0) continue;
    const std::vector<Vec2> ends = lines_of(state, joint);
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      draw_figure({FigureKind::Joint, {&ends[i], 2}, 0, state.body_id(joint.bodies[1])});
    }
  }
}

}  // namespace physbench::tuned
