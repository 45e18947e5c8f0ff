// Keeps a contact for each pair of shapes whose fat AABBs overlap.
#include <algorithm>
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// A box covers this many steps of its body's present motion.
constexpr float kLookahead = 2.5;
/// ...but no more than this many times the body's thickness. Beyond, stop_tunneling() takes over.
constexpr float kLongestSweep = 32;
constexpr std::size_t kShapeGrain = 64;

BoxTree& tree_of(State& state, const Shape& shape) {
  return state.bodies[shape.body].type == BodyType::Static ? state.static_tree : state.moving_tree;
}

void queue(State& state, Index index) {
  if (!state.shapes[index].queued) state.moved_shapes.push_back(index);
  state.shapes[index].queued = true;
}

Box resting_box(const State& state, const Shape& shape) {
  const auto margin = static_cast<float>(2 * state.settings.slop);
  const Box tight = bounds(state.hulls[shape.hull], state.poses[shape.body].rotation);
  return placed(grown(tight, margin), state.bodies[shape.body].center);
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

void create_contact(Simulation& sim, Index first, Index second) {
  const auto rank = [&](Index shape) {
    const int firmness = sim.dynamic(sim.shapes[shape].body)       ? 2
                         : sim.hull_of(shape).form == Form::Convex ? 1
                                                                   : 0;
    return std::pair(firmness, shape);
  };
  if (rank(second) < rank(first)) std::swap(first, second);
  sim.paired.insert(first, second);
  const Index index = sim.contacts.acquire();
  Contact& contact = sim.contacts[index] = Contact{};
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
    contact.sensor |= shape.sensor;
  }
  if (!contact.sensor && !sim.awake(contact.bodies[0]) && !sim.awake(contact.bodies[1])) return;
  sim.active_contacts.insert(index);
  if (!contact.sensor) enter_graph(sim, index);
}

/// Lists a moved shape's new pairs. Of two shapes that have both moved, the first does so.
void find_pairs(const Simulation& sim, Index index, Share& share) {
  const Shape& shape = sim.shapes[index];
  const auto search = [&](const BoxTree& tree) {
    std::span<Index> found = tree.query(shape.box, share.tree);
    // Without a branch on each item, since none could be predicted.
    const auto keep = [&found](auto wanted) {
      std::size_t count = 0;
      for (const Index other : found) {
        found[count] = other;
        count += wanted(other) ? 1 : 0;
      }
      found = found.first(count);
    };
    keep([&](Index other) { return (other > index) | (sim.moved[other] == 0); });
    keep([&](Index other) { return !sim.paired.contains(index, other); });
    keep([&](Index other) { return may_collide(sim, shape, sim.shapes[other]); });
    // The tree's order depends on the standard library that sorted it.
    if (found.size() > 1) std::sort(found.begin(), found.end());
    for (const Index other : found) share.pairs.emplace_back(index, other);
  };
  if (shape.filter.group > 0 || (shape.filter.mask & sim.moving_categories) != 0) {
    search(sim.moving_tree);
  }
  if (sim.bodies[shape.body].type != BodyType::Static) search(sim.static_tree);
}

/// A stale pair does no harm, so while few shapes move they are looked for only now and then.
void drop_stale_pairs(Simulation& sim) {
  const std::vector<NearPair>& pairs = sim.graph.near_pairs;
  if (sim.steps % 16 != 0 && 16 * sim.moved_shapes.size() <= pairs.size()) return;
  sim.team.split(pairs.size(), kBodyGrain, [&](std::size_t begin, std::size_t end, int own) {
    std::vector<Index>& stale = sim.shares[own].found;
    make_room(stale, end - begin);
    std::size_t count = 0;
    for (const NearPair& pair : std::span(pairs).subspan(begin, end - begin)) {
      const Box& a = sim.shapes[pair.shape_a].box;
      const Box& b = sim.shapes[pair.shape_b].box;
      stale[count] = pair.contact;
      count +=
          (a.low.x > b.high.x) | (b.low.x > a.high.x) | (a.low.y > b.high.y) | (b.low.y > a.high.y);
    }
    stale.resize(count);
  });
  for (Share& share : sim.shares) {
    for (const Index contact : share.found) destroy_contact(sim, contact);
    share.found.clear();
  }
}

}  // namespace

void destroy_contact(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  if (contact.reported) report_end(sim, contact, sim.ended);
  leave_graph(sim, index);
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
  sim.paired.erase(contact.shapes[0], contact.shapes[1]);
  sim.active_contacts.erase(index);
  sim.contacts.release(index);
}

bool may_collide(const State& state, const Shape& a, const Shape& b) {
  if (a.body == b.body) return false;
  const bool same_group = a.filter.group != 0 && a.filter.group == b.filter.group;
  const bool masks_agree =
      (a.filter.category & b.filter.mask) != 0 && (b.filter.category & a.filter.mask) != 0;
  if (same_group ? a.filter.group < 0 : !masks_agree) return false;
  if (a.sensor || b.sensor) {
    return a.sensor != b.sensor && state.settings.report_contacts &&
           (state.hulls[a.hull].form == Form::Convex || state.hulls[b.hull].form == Form::Convex);
  }
  const bool from_a = state.dynamic(a.body);
  if (!from_a && !state.dynamic(b.body)) return false;
  bool allowed = true;
  // A static body may hold very many joints, so the list of the dynamic one is searched.
  state.for_each_joint(from_a ? a.body : b.body, [&](Index joint, Index other) {
    if (other == (from_a ? b.body : a.body) && !state.joints[joint].collide) allowed = false;
  });
  return allowed;
}

void enter_broad_phase(Simulation& sim, Index index) {
  Shape& shape = sim.shapes[index];
  Body& body = sim.bodies[shape.body];
  shape.box = resting_box(sim, shape);
  tree_of(sim, shape).insert(index, shape.box, sim.shares[0].tree);
  if (body.type != BodyType::Static) sim.moving_categories |= shape.filter.category;
  queue(sim, index);
  body.slack = 0;
  body.placed = sim.steps;
}

void leave_broad_phase(Simulation& sim, Index index) {
  sim.for_each_link(index, [&](Index contact, Index) { destroy_contact(sim, contact); });
  tree_of(sim, sim.shapes[index]).erase(index);
  sim.shapes[index].queued = false;
}

void refilter(Simulation& sim, Index body) {
  sim.for_each_contact(body, [&](Index index, Index) {
    const auto [a, b] = sim.contacts[index].shapes;
    if (!may_collide(sim, sim.shapes[a], sim.shapes[b])) destroy_contact(sim, index);
  });
  sim.for_each_shape(body, [&](Index shape) {
    if (sim.bodies[body].type != BodyType::Static) {
      sim.moving_categories |= sim.shapes[shape].filter.category;
    }
    queue(sim, shape);
  });
  sim.bodies[body].placed = sim.steps;
}

void reset_boxes(Simulation& sim, Index body) {
  sim.for_each_shape(body, [&](Index index) {
    Shape& shape = sim.shapes[index];
    shape.box = resting_box(sim, shape);
    tree_of(sim, shape).move(index, shape.box);
    queue(sim, index);
  });
  sim.bodies[body].slack = 0;
  sim.bodies[body].placed = sim.steps;
}

void refresh_boxes(Simulation& sim, Index index, std::vector<Index>& moved) {
  Body& body = sim.bodies[index];
  const Tuning& tuning = sim.tuning;
  const float spin = sim.spin(index);
  const float longest = kLongestSweep * body.thickness;
  Vec travel = tuning.dt * sim.velocities[index].linear();
  if (body.type == BodyType::Dynamic && !body.bullet) travel = shortened(travel, longest);
  const Vec ahead = taxicab(travel) > longest ? travel : shortened(kLookahead * travel, longest);
  body.slack = kHuge;
  sim.for_each_shape(index, [&](Index i) {
    Shape& shape = sim.shapes[i];
    const Hull& hull = sim.hulls[shape.hull];
    const Box tight = bounds(hull, sim.poses[index].rotation);
    const Box now = placed(grown(tight, 0.5F * tuning.margin), body.center);
    const Box needed = grown(swept(now, travel), spin);
    const float room = std::clamp(0.25F * hull.thickness, 4 * tuning.slop, 20 * tuning.slop);
    const Box fat = grown(swept(now, ahead), spin + room);
    const bool too_large =
        taxicab(shape.box.high - shape.box.low) > taxicab(fat.high - fat.low) + 2 * room;
    if (clearance(shape.box, needed) < 0 || too_large) {
      shape.box = fat;
      moved.push_back(i);
    }
    body.slack = std::min(body.slack, clearance(shape.box, now));
  });
}

void commit_boxes(Simulation& sim) {
  std::size_t count = 0;
  for (const Share& share : sim.shares) count += share.found.size();
  const bool many = count > sim.moving_tree.size() / 8;
  for (Share& share : sim.shares) {
    for (const Index shape : share.found) {
      sim.moving_tree.move(shape, sim.shapes[shape].box, many);
      queue(sim, shape);
    }
    share.found.clear();
  }
  sim.moving_tree.tidy(sim.shares[0].tree);
}

void update_pairs(Simulation& sim) {
  drop_stale_pairs(sim);
  std::vector<Index>& moved = sim.moved_shapes;
  if (moved.empty()) return;
  sim.static_tree.tidy(sim.shares[0].tree);
  make_room(sim.moved, sim.shapes.size());
  // Some may have been removed since, or be listed twice.
  std::erase_if(moved, [&](Index i) { return !std::exchange(sim.shapes[i].queued, false); });
  for (const Index index : moved) sim.moved[index] = 1;
  sim.team.split(moved.size(), kShapeGrain, [&](std::size_t begin, std::size_t end, int own) {
    for (std::size_t i = begin; i < end; ++i) find_pairs(sim, moved[i], sim.shares[own]);
  });
  for (const Index index : moved) sim.moved[index] = 0;
  moved.clear();
  for (Share& share : sim.shares) {
    for (const auto& [first, second] : share.pairs) create_contact(sim, first, second);
    share.pairs.clear();
  }
}

}  // namespace physbench::tuned::detail
