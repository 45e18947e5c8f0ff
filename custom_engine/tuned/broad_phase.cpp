// Keeps a contact for each pair of shapes whose fat AABBs overlap.
#include <algorithm>
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// A box covers this many steps of its body's present motion, but past the first step it reaches no
/// farther than the body's thickness. In a fast crowd a longer one makes pairs that never touch.
constexpr float kLookahead = 2.5;
/// One step counts for at most this many thicknesses. Beyond, stop_tunneling() takes over.
constexpr float kLongestSweep = 32;
constexpr std::size_t kNodeGrain = 32;

BoxTree& tree_of(State& state, const Shape& shape) {
  return state.bodies[shape.body].type == BodyType::Static ? state.static_tree : state.moving_tree;
}

void note_filter(State& state, const Shape& shape) {
  if (state.bodies[shape.body].type == BodyType::Static) return;
  state.moving_categories |= shape.filter.group > 0 ? 0xFFFF : shape.filter.category;
  state.moving_masks |= shape.filter.group > 0 ? 0xFFFF : shape.filter.mask;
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

void find_pairs(Simulation& sim, const BoxTree& tree, const BoxTree& other, bool yields) {
  if (tree.nodes_to_search() == 0 || other.size() == 0) return;
  sim.team.split(tree.nodes_to_search(), kNodeGrain,
                 [&](std::size_t begin, std::size_t end, int own) {
                   Share& share = sim.shares[own];
                   tree.find_new_pairs(static_cast<Index>(begin), static_cast<Index>(end), other,
                                       yields, share.tree, share.pairs);
                   std::erase_if(share.pairs, [&](std::pair<Index, Index> pair) {
                     return !may_collide(sim, sim.shapes[pair.first], sim.shapes[pair.second]) ||
                            sim.paired.contains(pair.first, pair.second);
                   });
                 });
  for (Share& share : sim.shares) {
    for (const auto& [first, second] : share.pairs) create_contact(sim, first, second);
    share.pairs.clear();
  }
}

/// A stale pair does no harm, so while few shapes move they are looked for only now and then.
void drop_stale_pairs(Simulation& sim) {
  const std::vector<NearPair>& pairs = sim.graph.near_pairs;
  if (sim.steps % 16 != 0 && 16 * std::size_t{sim.moved_count} <= pairs.size()) return;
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
  note_filter(sim, shape);
  body.slack = 0;
  body.placed = sim.steps;
}

void leave_broad_phase(Simulation& sim, Index index) {
  sim.for_each_link(index, [&](Index contact, Index) { destroy_contact(sim, contact); });
  tree_of(sim, sim.shapes[index]).erase(index);
}

void refilter(Simulation& sim, Index body) {
  sim.for_each_contact(body, [&](Index index, Index) {
    const auto [a, b] = sim.contacts[index].shapes;
    if (!may_collide(sim, sim.shapes[a], sim.shapes[b])) destroy_contact(sim, index);
  });
  sim.for_each_shape(body, [&](Index shape) {
    note_filter(sim, sim.shapes[shape]);
    tree_of(sim, sim.shapes[shape]).forget(shape);
  });
  sim.bodies[body].placed = sim.steps;
}

void reset_boxes(Simulation& sim, Index body) {
  sim.for_each_shape(body, [&](Index index) {
    Shape& shape = sim.shapes[index];
    shape.box = resting_box(sim, shape);
    tree_of(sim, shape).move(index, shape.box);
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
  const Vec ahead =
      taxicab(travel) > body.thickness ? travel : shortened(kLookahead * travel, body.thickness);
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
  sim.moved_count += static_cast<std::uint32_t>(count);
  const bool many = count > sim.moving_tree.size() / 8;
  for (Share& share : sim.shares) {
    for (const Index shape : share.found) {
      sim.moving_tree.move(shape, sim.shapes[shape].box, many);
    }
    share.found.clear();
  }
  sim.moving_tree.tidy(sim.shares[0].tree);
}

void update_pairs(Simulation& sim) {
  drop_stale_pairs(sim);
  sim.moved_count = 0;
  sim.static_tree.tidy(sim.shares[0].tree);
  if ((sim.moving_categories & sim.moving_masks) != 0)
    find_pairs(sim, sim.moving_tree, sim.moving_tree, false);
  find_pairs(sim, sim.moving_tree, sim.static_tree, false);
  find_pairs(sim, sim.static_tree, sim.moving_tree, true);
  sim.moving_tree.settle();
  sim.static_tree.settle();
}

}  // namespace physbench::tuned::detail
