#include <bit>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Smaller groups are in the cache whatever their order.
constexpr Index kSortedSize = 256;
/// With their rows and bodies, these fill several megabytes.
constexpr Index kCachedBatches = 8192;

/// Calls visit(one array of `from`, the same array of `to`) for all that a lane holds.
template <class Visit>
void for_each_field(ContactBatch& from, PairBatch& from_pair, ContactBatch& to, PairBatch& to_pair,
                    Visit visit) {
  for (const auto field : {&ContactBatch::a, &ContactBatch::b}) visit(from.*field, to.*field);
  for (int i = 0; i < 2; ++i) visit(from.impulses[i], to.impulses[i]);
  for (const auto field : {&ContactBatch::friction_impulse, &ContactBatch::friction}) {
    visit(from.*field, to.*field);
  }
  for (const auto field : {&PairBatch::contacts, &PairBatch::hull_a, &PairBatch::hull_b}) {
    visit(from_pair.*field, to_pair.*field);
  }
  for (const auto field :
       {&PairBatch::radius_a, &PairBatch::radius_b, &PairBatch::restitution,
        &PairBatch::pressed_time, &PairBatch::preload, &PairBatch::excused,
        &PairBatch::surface_speed, &PairBatch::rolling_arm, &PairBatch::rolling_impulse}) {
    visit(from_pair.*field, to_pair.*field);
  }
}

/// Calls visit(one value of slot `from`, the same value of slot `to`).
template <class Visit>
void for_each_value(ContactGraph& graph, const Group& group, Index from, Index to, Visit visit) {
  const Index source = group.first + from / kLanes;
  const Index target = group.first + to / kLanes;
  for_each_field(graph.batches[source], graph.pairs[source], graph.batches[target],
                 graph.pairs[target],
                 [&](auto& one, auto& other) { visit(one[from % kLanes], other[to % kLanes]); });
}

Index& contact_at(ContactGraph& graph, const Group& group, Index slot) {
  return graph.pairs[group.first + slot / kLanes].contacts[slot % kLanes];
}

/// Makes room by moving all later groups back.
void enlarge(ContactGraph& graph, int group) {
  const Index end = graph.groups[group + 1].first;
  const Index added = 1 + (end - graph.groups[group].first) / 2;
  if (const std::size_t size = graph.batches.size() + added; size > graph.batches.capacity()) {
    graph.batches.reserve(size + size / 4);
    graph.pairs.reserve(size + size / 4);
  }
  graph.batches.insert(graph.batches.begin() + end, added, ContactBatch{});
  graph.pairs.insert(graph.pairs.begin() + end, added, PairBatch{});
  for (std::size_t later = group + 1; later < graph.groups.size(); ++later) {
    graph.groups[later].first += added;
  }
}

int take_color(Body& a, Body& b) {
  int first = 0;
  int last = kFirstKinematicColor - 1;
  if (a.type != BodyType::Dynamic) {
    first = a.type == BodyType::Static ? kFirstStaticColor : kFirstKinematicColor;
    last = (a.type == BodyType::Static ? kColors : kFirstStaticColor) - 1;
  }
  const int color = std::min(std::countr_one(a.colors | b.colors | ((1U << first) - 1)), last);
  if (shared(color)) return color;
  if (a.type == BodyType::Dynamic) a.colors |= 1U << color;
  b.colors |= 1U << color;
  return color;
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

void enter_group(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  ContactGraph& graph = sim.graph;
  Body& body_a = sim.bodies[contact.bodies[0]];
  Body& body_b = sim.bodies[contact.bodies[1]];
  const Shape& a = sim.shapes[contact.shapes[0]];
  const Shape& b = sim.shapes[contact.shapes[1]];
  const float friction = mix(sim.settings.friction_mixing, a.friction, b.friction);
  const float rolling = std::max(a.rolling_resistance, b.rolling_resistance);
  if (contact.kind != Kind::General) {
    contact.kind = friction + rolling > 0 ? Kind::Rolling : Kind::Sliding;
  }
  contact.restitution = mix(sim.settings.restitution_mixing, a.restitution, b.restitution);
  contact.group = static_cast<std::uint8_t>(group_of(contact.kind, take_color(body_a, body_b)));
  Group& group = graph.groups[contact.group];
  if (group.first + group.count / kLanes == graph.groups[contact.group + 1].first) {
    enlarge(graph, contact.group);
  }
  contact.slot = group.count++;
  ++group.arrivals;

  const auto [at, lane] = sim.lane_of(contact);
  ContactBatch& batch = graph.batches[at];
  batch.a[lane] = contact.bodies[0];
  batch.b[lane] = contact.bodies[1];
  for (int i = 0; i < 2; ++i) batch.impulses[i][lane] = contact.impulses[i];
  batch.friction_impulse[lane] = contact.friction_impulse;
  batch.friction[lane] = friction;
  PairBatch& pair = graph.pairs[at];
  pair.contacts[lane] = index;
  pair.hull_a[lane] = a.hull;
  pair.hull_b[lane] = b.hull;
  pair.radius_a[lane] = sim.hulls[a.hull].radius;
  pair.radius_b[lane] = sim.hulls[b.hull].radius;
  pair.restitution[lane] = contact.restitution;
  pair.pressed_time[lane] = 0;
  pair.preload[lane] = contact.preload;
  pair.excused[lane] = 0;
  pair.surface_speed[lane] = a.surface_speed + b.surface_speed;
  pair.rolling_arm[lane] = rolling * std::max(pair.radius_a[lane], pair.radius_b[lane]);
  pair.rolling_impulse[lane] = 0;

  const auto [light, heavy] = std::minmax(body_a.mass, body_b.mass);
  if (body_a.type == BodyType::Dynamic && heavy > kLopsided * light) {
    sim.lopsided_contacts.insert(index);
  }
}

void leave_group(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  ContactGraph& graph = sim.graph;
  const auto [at, lane] = sim.lane_of(contact);
  for (int i = 0; i < 2; ++i) contact.impulses[i] = graph.batches[at].impulses[i][lane];
  contact.friction_impulse = graph.batches[at].friction_impulse[lane];
  contact.preload = graph.pairs[at].preload[lane];
  for (const Index body : contact.bodies) {
    sim.bodies[body].colors &= ~(1U << color_of(contact.group));
  }
  sim.lopsided_contacts.erase(index);

  Group& group = graph.groups[contact.group];
  const Index last = --group.count;
  sim.contacts[contact_at(graph, group, last)].slot = contact.slot;
  for_each_value(graph, group, last, contact.slot, [](auto& from, auto& to) {
    to = from;
    from = 0;
  });
}

/// Neighboring lanes then reach neighboring bodies, and each thread keeps to its own.
void sort_group(Simulation& sim, Group& group) {
  ContactGraph& graph = sim.graph;
  // No body is the second of two contacts in one color, so a table by body is a sort.
  std::vector<Index>& slot_of = sim.groups;
  std::fill(slot_of.begin(), slot_of.end(), kNone);
  for (Index slot = 0; slot < group.count; ++slot) {
    slot_of[graph.batches[group.first + slot / kLanes].b[slot % kLanes]] = slot;
  }
  Index place = 0;
  for (const Index slot : slot_of) {
    if (slot == kNone) continue;
    if (slot != place) {
      for_each_value(graph, group, slot, place, [](auto& a, auto& b) { std::swap(a, b); });
      slot_of[graph.batches[group.first + slot / kLanes].b[slot % kLanes]] = slot;
    }
    sim.contacts[contact_at(graph, group, place)].slot = place;
    ++place;
  }
  group.arrivals = 0;
}

}  // namespace

void enter_graph(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  const Index hull_a = sim.shapes[contact.shapes[0]].hull;
  const Index hull_b = sim.shapes[contact.shapes[1]].hull;
  const bool one_way = sim.hulls[hull_a].one_way;
  const bool round = sim.hulls[hull_a].centered_circle() && sim.hulls[hull_b].centered_circle();
  contact.kind = round && !one_way ? Kind::Rolling : Kind::General;
  if (contact.touching) return enter_group(sim, index);
  contact.slot = static_cast<Index>(sim.graph.near_pairs.size());
  append(sim.graph.near_pairs) = {.a = contact.bodies[0],
                                  .b = contact.bodies[1],
                                  .contact = index,
                                  .shape_a = contact.shapes[0],
                                  .shape_b = contact.shapes[1],
                                  .hull_a = hull_a,
                                  .hull_b = hull_b,
                                  .kind = contact.kind,
                                  .may_pass = one_way || contact.passing};
}

void leave_graph(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  if (contact.slot == kNone) return;
  if (contact.touching) {
    leave_group(sim, index);
  } else {
    std::vector<NearPair>& pairs = sim.graph.near_pairs;
    sim.contacts[pairs.back().contact].slot = contact.slot;
    pairs[contact.slot] = pairs.back();
    pairs.pop_back();
  }
  contact.slot = kNone;
}

void reenter_graph(Simulation& sim, Index body) {
  sim.for_each_contact(body, [&](Index index, Index) {
    if (sim.contacts[index].slot == kNone) return;
    leave_graph(sim, index);
    enter_graph(sim, index);
  });
}

void set_touching(Simulation& sim, Index index, bool touching) {
  leave_graph(sim, index);
  Contact& contact = sim.contacts[index];
  contact.touching = touching;
  contact.impulses[0] = contact.impulses[1] = contact.friction_impulse = contact.preload = 0;
  enter_graph(sim, index);
}

void lay_out_rows(Simulation& sim) {
  ContactRows& rows = sim.rows;
  auto& groups = sim.graph.groups;
  rows.colors = 0;
  rows.outgrows_cache = groups.back().first > kCachedBatches;
  for (int index = 0; index < kKinds * kColors; ++index) {
    Group& group = groups[index];
    if (group.count == 0) continue;
    rows.colors |= 1U << color_of(index);
    if (group.count > kSortedSize && group.arrivals > group.count / 2 && !shared(color_of(index))) {
      sort_group(sim, group);
    }
  }
  make_room(rows.normals, groups.back().first);
  make_room(rows.notes, groups.back().first);
  make_room(rows.turning, groups[group_of(Kind::Sliding, 0)].first);
  make_room(rows.seconds, groups[group_of(Kind::Rolling, 0)].first);
  if (sim.settings.report_contacts) make_room(rows.step_impulses, groups.back().first);
}

void sweep_contacts(Simulation& sim, ContactKernel kernel) {
  const auto& groups = sim.graph.groups;
  for (std::uint32_t colors = sim.rows.colors; colors != 0; colors &= colors - 1) {
    const int color = std::countr_zero(colors);
    std::size_t total = 0;
    for (int group = color; group < kKinds * kColors; group += kColors) {
      total += groups[group].batches();
    }
    const auto run = [&sim, &groups, kernel, color, total](std::size_t begin, std::size_t end,
                                                           int) {
      for (int group = color; group < kKinds * kColors; group += kColors) {
        const std::size_t count = groups[group].batches();
        if (count == 0) continue;
        const auto batch = [&](std::size_t at) {
          const std::size_t part = at == 0 ? 0 : at == total ? count : count * at / total;
          return groups[group].first + static_cast<Index>(part);
        };
        kernel(sim, group, batch(begin), batch(end));
      }
    };
    sim.team.split(total, shared(color) ? total : kBatchGrain, run);
  }
}

SplitBodies::SplitBodies(BodyAccess& access) : original_(access) {
  static constexpr Index kOwn[2 * kLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  for (int lane = 0; lane < kLanes; ++lane) {
    copies_[lane] = access.base[access.a[lane]];
    copies_[kLanes + lane] = access.base[access.b[lane]];
  }
  access.base = copies_;
  access.a = kOwn;
  access.b = kOwn + kLanes;
}

void SplitBodies::merge(bool average) const {
  Lanes counts[2];
  count(original_, counts);
  Motion changes[2][kLanes];
  const Index* const bodies[] = {original_.a, original_.b};
  const unsigned written[] = {original_.written_a, original_.written_b};
  for (int side = 0; side < 2; ++side) {
    for (int lane = 0; lane < kLanes; ++lane) {
      changes[side][lane] = (average ? 1 / counts[side][lane] : 1) *
                            (copies_[side * kLanes + lane] - original_.base[bodies[side][lane]]);
    }
  }
  for (int side = 0; side < 2; ++side) {
    for (unsigned lanes = written[side]; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      Motion& motion = original_.base[bodies[side][lane]];
      motion = motion + changes[side][lane];
    }
  }
}

void SplitBodies::count(const BodyAccess& access, Lanes (&copies)[2]) {
  for (int side = 0; side < 2; ++side) {
    const Index* const own = side == 0 ? access.a : access.b;
    int counts[kLanes] = {};
    for (int other = 0; other < kLanes; ++other) {
      for (int lane = 0; lane < kLanes; ++lane) {
        counts[lane] += (own[lane] == access.a[other]) + (own[lane] == access.b[other]);
      }
    }
    for (int lane = 0; lane < kLanes; ++lane) copies[side][lane] = static_cast<float>(counts[lane]);
  }
}

}  // namespace physbench::tuned::detail
