// Decides, on one thread, which contacts begin and cease to touch.
#include <bit>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

void update_passing(Simulation& sim, const Meeting& meeting) {
  Contact& contact = sim.contacts[meeting.contact];
  NearPair& pair = sim.graph.near_pairs[contact.slot];
  if (!pair.may_pass) return;
  if (sim.hulls[pair.hull_a].one_way) {
    // What rests on a surface sinks in a little, and may slide from there onto a one-way one.
    contact.passing = meeting.separation < (contact.passing ? 0 : -sim.tuning.deepest_dent);
  } else {
    pair.may_pass = contact.passing = meeting.touches || meeting.separation < 0;
  }
}

void meet(Simulation& sim, const Meeting& meeting) {
  Contact& contact = sim.contacts[meeting.contact];
  if (!meeting.touches || contact.passing) return;
  NearPair& pair = sim.graph.near_pairs[contact.slot];
  if (pair.may_pass && passes_through(sim, contact.bodies[1], contact.shapes[0])) return;
  if (!filter_allows(sim, contact.shapes[0], contact.shapes[1], meeting.normal)) {
    pair.may_pass = contact.passing = true;
    return;
  }
  set_touching(sim, meeting.contact, true);
  if (meeting.separation < -2 * sim.tuning.slop && sim.just_placed(contact)) {
    const auto [batch, lane] = sim.lane_of(contact);
    sim.graph.pairs[batch].excused[lane] = kFar;
    if (sim.parting_time == 0) sim.parting_time = kExcuseTime;
  }
  for (const Index body : contact.bodies) {
    if (!sim.awake(body) && sim.dynamic(body)) sim.sleepers.push_back(body);
  }
}

}  // namespace

bool find_meetings(Simulation& sim) {
  bool wakes = false;
  for (std::size_t screened = 0; screened < sim.graph.near_pairs.size();) {
    screen_near_pairs(sim, screened);
    for (const Share& share : sim.shares) {
      for (const Meeting& meeting : share.meetings) update_passing(sim, meeting);
    }
    for (Share& share : sim.shares) {
      for (const Meeting& meeting : share.meetings) meet(sim, meeting);
      share.meetings.clear();
    }
    // Waking adds the sleepers' own near pairs at the end.
    screened = sim.graph.near_pairs.size();
    wakes |= !sim.sleepers.empty();
    for (const Index body : sim.sleepers) wake(sim, body);
    sim.sleepers.clear();
  }
  return wakes;
}

void read_notes(Simulation& sim) {
  sim.excuses = false;
  for (const Group& group : sim.graph.groups) {
    for (Index batch = group.first; batch < group.first + group.batches(); ++batch) {
      const BatchNotes notes = sim.rows.notes[batch];
      const Index* const contacts = sim.graph.pairs[batch].contacts;
      sim.excuses |= notes.excused != 0;
      for (unsigned lanes = notes.parted; lanes != 0; lanes &= lanes - 1) {
        sim.parted.push_back(contacts[std::countr_zero(lanes)]);
      }
      for (unsigned lanes = notes.bouncy; lanes != 0; lanes &= lanes - 1) {
        watch(sim, contacts[std::countr_zero(lanes)]);
      }
    }
  }
}

void drop_parted(Simulation& sim) {
  for (const Index contact : sim.parted) set_touching(sim, contact, false);
  sim.parted.clear();
}

bool passes_through(const State& state, Index body, Index shape) {
  bool passes = false;
  state.for_each_contact(body, [&](Index index, Index) {
    const Contact& contact = state.contacts[index];
    if (!contact.passing) return;
    for (const Index piece : contact.shapes) {
      passes |= state.shapes[piece].head == state.shapes[shape].head;
    }
  });
  return passes;
}

bool filter_allows(Simulation& sim, Index shape_a, Index shape_b, Vec normal) {
  if (!sim.filter) return true;
  try {
    return sim.filter(sim.shape_id(shape_a), sim.shape_id(shape_b), Vec2{} + normal);
  } catch (...) {
    if (!sim.error) sim.error = std::current_exception();
    return true;
  }
}

}  // namespace physbench::tuned::detail
