// The public interface to shapes, and what follows from them for a body.
#include "editing.hpp"

namespace physbench::tuned {
namespace detail {
namespace {

/// Extends a body's measures to one of its hulls.
void include(State& state, Index index, const Hull& hull) {
  Body& body = state.bodies[index];
  float farthest = 0;
  for (int i = 0; i < hull.count; ++i) farthest = std::max(farthest, length(hull.vertex(i)));
  state.poses[index].swing = std::max(state.poses[index].swing, farthest);
  body.extent = std::max(body.extent, farthest + hull.radius);
  body.thickness = std::min(body.thickness, hull.thickness);
}

void measure(State& state, Index index) {
  state.poses[index].swing = state.bodies[index].extent = 0;
  state.bodies[index].thickness = kHuge;
  state.for_each_shape(index, [&](Index shape) { include(state, index, state.hull_of(shape)); });
}

class ShapeBuilder {
 public:
  ShapeBuilder(Simulation& sim, Index body, const ShapeDef& def)
      : sim_(sim), body_(body), def_(def), origin_(Vec2{} + sim.bodies[body].local_center) {}

  Index operator()(const Circle& circle) {
    return add(make_hull({&circle.center, 1}, circle.radius, origin_));
  }
  Index operator()(const Polygon& polygon) {
    return add(make_hull(polygon.vertices, polygon.radius, origin_));
  }
  Index operator()(const Chain& chain) {
    const std::vector<Vec2>& points = chain.points;
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < (chain.loop ? count : count - 1); ++i) {
      const Vec2 ends[] = {points[i], points[(i + 1) % count]};
      const Vec2 ghosts[] = {chain.loop || i > 0 ? points[(i + count - 1) % count] : ends[0],
                             chain.loop || i + 2 < count ? points[(i + 2) % count] : ends[1]};
      Hull hull = make_hull(ends, 0, origin_);
      hull.form = chain.one_sided ? Form::OneSidedSegment : Form::Segment;
      for (int k = 0; k < 2; ++k) {
        hull.x[2 + k] = between(origin_, ghosts[k]).x;
        hull.y[2 + k] = between(origin_, ghosts[k]).y;
      }
      add(hull);
    }
    sim_.shapes[head_].loop = chain.loop;
    return head_;
  }

 private:
  Index add(Hull hull) {
    hull.one_way = def_.one_way;
    const Index index = create(sim_.shapes);
    if (head_ == kNone) head_ = index;
    Shape& shape = sim_.shapes[index];
    shape.body = body_;
    shape.hull = sim_.hulls.acquire(hull);
    shape.head = head_;
    shape.next = sim_.bodies[body_].first_shape;
    shape.filter = def_.filter;
    shape.sensor = def_.sensor;
    shape.friction = static_cast<float>(def_.friction);
    shape.restitution = static_cast<float>(def_.restitution);
    shape.density = static_cast<float>(def_.density);
    shape.surface_speed = static_cast<float>(def_.surface_speed);
    shape.rolling_resistance = static_cast<float>(def_.rolling_resistance);
    shape.tag = def_.tag;
    sim_.bodies[body_].first_shape = index;
    include(sim_, body_, hull);
    enter_broad_phase(sim_, index);
    return index;
  }

  Simulation& sim_;
  Index body_;
  const ShapeDef& def_;
  Vec2 origin_;
  Index head_ = kNone;
};

ShapeDef read_back(const State& state, Index head) {
  const Shape& shape = state.shapes[head];
  const Hull& hull = state.hull_of(head);
  const Vec2 origin = Vec2{} + state.bodies[shape.body].local_center;
  ShapeDef def{Circle{hull.radius, origin + hull.vertex(0)},
               shape.density,
               shape.friction,
               shape.restitution,
               shape.sensor,
               shape.filter,
               hull.one_way,
               shape.surface_speed,
               shape.rolling_resistance,
               shape.tag};
  if (hull.form != Form::Convex) {
    Chain chain{{}, shape.loop, hull.form == Form::OneSidedSegment};
    state.for_each_shape(shape.body, [&](Index piece) {
      if (state.shapes[piece].head != head) return;
      if (chain.points.empty() && !chain.loop) {
        chain.points.push_back(origin + state.hull_of(piece).vertex(1));
      }
      chain.points.push_back(origin + state.hull_of(piece).vertex(0));
    });
    std::reverse(chain.points.begin(), chain.points.end());
    def.geometry = std::move(chain);
  } else if (hull.count > 1) {
    Polygon polygon{{}, hull.radius};
    for (int i = 0; i < hull.count; ++i) polygon.vertices.push_back(origin + hull.vertex(i));
    def.geometry = std::move(polygon);
  }
  return def;
}

/// Those of a body's shapes that have mass, but for one.
std::vector<ShapeDef> solids_of(const State& state, Index body, Index except = kNone) {
  std::vector<ShapeDef> solids;
  state.for_each_shape(body, [&](Index shape) {
    if (shape != except && state.hull_of(shape).form == Form::Convex) {
      solids.push_back(read_back(state, shape));
    }
  });
  return solids;
}

bool weighs_its_shapes(const Body& body) {
  return body.type == BodyType::Dynamic && !body.given_mass;
}

/// Makes a point in the body's frame the one that it turns about, and measures it from there.
void center_on(Simulation& sim, Index index, Vec center) {
  Body& body = sim.bodies[index];
  const Vec offset = center - body.local_center;
  if (taxicab(offset) == 0) return;
  const Vec moved = rotate(rotation(body.angle), offset);
  const Vec carried = sim.velocities[index].angle * left(moved);
  sim.velocities[index] = sim.velocities[index] + Motion{carried.x, carried.y};
  body.local_center = center;
  body.center = body.center + moved;
  body.slack = 0;
  sim.poses[index].center_at(body.center);
  sim.for_each_shape(index, [&](Index shape) {
    Hull hull = sim.hull_of(shape);
    for (float& x : hull.x) x -= offset.x;
    for (float& y : hull.y) y -= offset.y;
    hull.center = hull.center - offset;
    sim.hulls.release(sim.shapes[shape].hull);
    sim.shapes[shape].hull = sim.hulls.acquire(hull);
  });
  measure(sim, index);
  sim.for_each_joint(index, [&](Index joint, Index) {
    Vec& anchor = sim.joints[joint].anchors[sim.joints[joint].side_of(index)];
    anchor = anchor - offset;
  });
}

bool names_shape(const State& state, ShapeId id) {
  return lives(state.shapes, id) && state.shapes[id.index].head == id.index;
}

Index find(const State& state, ShapeId id) {
  require(names_shape(state, id), "the shape handle is stale: no such shape is in this world");
  return id.index;
}

}  // namespace

Index attach_shape(Simulation& sim, Index body, const ShapeDef& def) {
  sim.poses[body].rotation = rotation(sim.bodies[body].angle);
  return std::visit(ShapeBuilder(sim, body, def), def.geometry);
}

void destroy_piece(Simulation& sim, Index piece) {
  leave_broad_phase(sim, piece);
  sim.hulls.release(sim.shapes[piece].hull);
  destroy(sim.shapes, piece);
}

Mass mass_of(const State& state, Index index) {
  const Body& body = state.bodies[index];
  // A level of many shapes is not weighed until it is needed.
  if (!body.given_mass && body.type != BodyType::Dynamic) return mass_of(solids_of(state, index));
  return {body.mass, body.inertia, Vec2{} + body.mass_center};
}

void assign_mass(Simulation& sim, Index index, const Mass& mass) {
  Body& body = sim.bodies[index];
  const bool dynamic = body.type == BodyType::Dynamic;
  body.mass = static_cast<float>(mass.mass);
  body.inertia = static_cast<float>(mass.inertia);
  body.mass_center = narrow(mass.center);
  sim.poses[index].rotation = rotation(body.angle);
  center_on(sim, index, dynamic ? body.mass_center : Vec{});
  sim.inverse_masses[index] =
      dynamic ? Motion{1 / body.mass, 1 / body.mass, body.inverse_inertia()} : Motion{};
  sim.plan.stale |= body.first_joint != kNone;
  reenter_graph(sim, index);
}

}  // namespace detail

using namespace detail;

ShapeId World::add_shape(BodyId body, const ShapeDef& def) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, body);
  check(def, sim.bodies[index].type);
  if (weighs_its_shapes(sim.bodies[index])) {
    std::vector<ShapeDef> solids = solids_of(sim, index);
    solids.push_back(def);
    const Mass mass = mass_of(solids);
    check(mass);
    assign_mass(sim, index, mass);
  }
  wake(sim, index);
  const Index head = attach_shape(sim, index, def);
  if (!sim.dynamic(index) && !def.sensor) {
    // A sleeper that it is put against has no contact with it yet.
    for (Index i = sim.bodies[index].first_shape; i != kNone && sim.shapes[i].head == head;
         i = sim.shapes[i].next) {
      const std::span<Index> found = sim.moving_tree.query(sim.shapes[i].box, sim.shares[0].tree);

      for (const Index other : found) wake(sim, sim.shapes[other].body);
    }
  }
  return sim.shape_id(head);
}

void World::remove_shape(ShapeId id) {
  Simulation& sim = edit(simulation_);
  const Index head = find(sim, id);
  const Index index = sim.shapes[head].body;
  std::optional<Mass> mass;
  if (weighs_its_shapes(sim.bodies[index]))
    check(mass.emplace(mass_of(solids_of(sim, index, head))));
  wake(sim, index);
  for (Index* link = &sim.bodies[index].first_shape; *link != kNone;) {
    const Index piece = *link;
    if (sim.shapes[piece].head != head) {
      link = &sim.shapes[piece].next;
      continue;
    }
    sim.for_each_link(
        piece, [&](Index contact, Index side) { wake(sim, sim.contacts[contact].bodies[side]); });
    *link = sim.shapes[piece].next;
    destroy_piece(sim, piece);
  }
  measure(sim, index);
  if (mass) assign_mass(sim, index, *mass);
}

bool World::contains(ShapeId id) const { return names_shape(*simulation_, id); }

std::vector<ShapeId> World::shapes(BodyId body) const {
  const State& state = *simulation_;
  std::vector<ShapeId> ids;
  state.for_each_shape(find(state, body), [&](Index piece) {
    if (state.shapes[piece].head == piece) ids.push_back(state.shape_id(piece));
  });
  std::reverse(ids.begin(), ids.end());
  return ids;
}

ShapeDef World::shape(ShapeId id) const { return read_back(*simulation_, find(*simulation_, id)); }

BodyId World::body(ShapeId id) const {
  return simulation_->body_id(simulation_->shapes[find(*simulation_, id)].body);
}

void World::set_filter(ShapeId id, Filter filter) {
  Simulation& sim = edit(simulation_);
  const Index head = find(sim, id);
  const Index index = sim.shapes[head].body;
  wake_around(sim, index);
  sim.for_each_shape(index, [&](Index piece) {
    if (sim.shapes[piece].head == head) sim.shapes[piece].filter = filter;
  });
  refilter(sim, index);
}

}  // namespace physbench::tuned
