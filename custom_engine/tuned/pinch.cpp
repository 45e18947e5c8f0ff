// A pass over the contacts hands a heavy body only as much impulse as the light one under it can
// take, so a mass ratio of 1,000 needs about 1,000 passes. Small groups of such contacts are
// instead solved to convergence: a pass finds the rows that bear load, and conjugate gradients
// solve for those (Silcowitz, Niebe and Erleben, "Projected Gauss-Seidel Subspace Minimization",
// 2010). That also lets them be as stiff as the heavy body needs.
#include <bit>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// The work grows with the square of this. A larger group is a pile, and stays soft.
constexpr std::size_t kMaxContacts = 16;
constexpr std::size_t kMaxRows = 3 * kMaxContacts;
constexpr std::size_t kMaxBodies = kMaxContacts + 1;
/// A pinched contact gives as an ordinary one does under this mass ratio.
constexpr float kApparentRatio = 8;
/// Every row resists a change of its impulse by this share of its softness, which keeps redundant
/// rows solvable and changes no solution.
constexpr double kSteadying = 0.02;
/// Friction's bounds follow the normal impulses one round late.
constexpr int kRounds = 3;

/// Collects the contacts of all light bodies that `seed` reaches through others. Scratch::groups
/// names the seed from which each body was reached. Returns whether they are a pinch.
bool gather(Simulation& sim, Index seed, Index heavy) {
  std::vector<Index>& contacts = sim.pinches.contacts;
  const float light = sim.bodies[heavy].mass / kApparentRatio;
  contacts.clear();
  sim.stack.assign(1, seed);
  sim.groups[seed] = seed;
  bool backed = false;
  bool fits = true;
  Index anchor = kNone;
  for (std::size_t i = 0; i < sim.stack.size() && fits; ++i) {
    sim.for_each_contact(sim.stack[i], [&](Index index, Index other) {
      if (!fits || !sim.contacts[index].solved()) return;
      if (std::find(contacts.begin(), contacts.end(), index) != contacts.end()) return;
      contacts.push_back(index);
      fits = contacts.size() <= kMaxContacts;
      if (!sim.dynamic(other)) {
        // Between two bodies that no force stops there may be no solution.
        if (anchor != kNone && anchor != other && (sim.awake(anchor) || sim.awake(other))) {
          fits = false;
        }
        if (anchor == kNone || sim.awake(other)) anchor = other;
        backed = true;
      } else if (sim.bodies[other].mass > light) {
        backed |= other != heavy;
      } else if (sim.groups[other] == kNone) {
        sim.groups[other] = seed;
        sim.stack.push_back(other);
      } else if (sim.groups[other] != seed) {
        fits = false;
      }
    });
  }
  return fits && backed;
}

void add_pinch(Simulation& sim, float heavy_mass) {
  Pinches& pinches = sim.pinches;
  Pinch pinch{static_cast<Index>(pinches.bodies.size()), 0,
              static_cast<Index>(pinches.rows.size())};
  const auto local = [&](Index body) {
    const auto first = pinches.bodies.begin() + pinch.first_body;
    const auto index = static_cast<Index>(std::find(first, pinches.bodies.end(), body) - first);
    if (index == pinch.body_count) {
      pinches.bodies.push_back(body);
      ++pinch.body_count;
    }
    return index;
  };
  // In the order of their colors, so that static bodies have the last word here too.
  const auto order = [&](Index index) {
    return std::pair(color_of(sim.contacts[index].group), index);
  };
  std::sort(pinches.contacts.begin(), pinches.contacts.end(),
            [&](Index a, Index b) { return order(a) < order(b); });

  for (const Index index : pinches.contacts) {
    const Contact& contact = sim.contacts[index];
    const Touch touch = sim.touch(contact);
    const auto [at, lane] = sim.lane_of(contact);
    ContactBatch& batch = sim.graph.batches[at];
    const Motion& inverse_a = sim.inverse_masses[contact.bodies[0]];
    const Motion& inverse_b = sim.inverse_masses[contact.bodies[1]];
    float& keep = sim.rows.normals[at].keep[lane];
    const float ratio = heavy_mass * std::max(inverse_a.x, inverse_b.x);
    const float compliance = std::max((1 / keep - 1) * kApparentRatio / ratio, 1e-7F);
    keep = 1 / (1 + compliance);

    const auto add = [&](const Row& row, float& impulse) -> PinchRow& {
      PinchRow& added = pinches.rows.emplace_back();
      added = {row, local(contact.bodies[0]), local(contact.bodies[1]), &impulse};
      added.response = row.response(row, inverse_a, inverse_b);
      added.softness = compliance * added.response;
      ++pinch.row_count;
      return added;
    };
    Index points = 0;
    for (int i = 0; i < 2; ++i) {
      if (!touch.has(i)) continue;
      PinchRow& row = add(touch.normal_row(i), batch.impulses[i][lane]);
      row.closing = &(i == 0 ? sim.rows.normals[at].point : sim.rows.seconds[at].point).bias[lane];
      row.gap = touch.points[i].gap;
      row.rate = sim.tuning.softness_of(contact.group).rate;
      ++points;
    }
    if (points == 0 || batch.friction[lane] == 0) continue;
    PinchRow& row = add(touch.friction_row(), batch.friction_impulse[lane]);
    row.friction = batch.friction[lane];
    row.surface_speed = sim.graph.pairs[at].surface_speed[lane];
    row.points = points;
  }
  pinches.all.push_back(pinch);
}

/// Minimizes the energy of one pinch's impulses within their bounds, in doubles.
class PinchSolver {
 public:
  PinchSolver(Simulation& sim, const Pinch& pinch, Pass pass)
      : sim_(sim),
        bodies_(sim.pinches.bodies.data() + pinch.first_body, pinch.body_count),
        rows_(sim.pinches.rows.data() + pinch.first_row, pinch.row_count),
        tolerance_(0.02 * sim.tuning.slop) {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const Motion& velocity = sim.velocities[bodies_[i]];
      velocities_[i] = {velocity.x, velocity.y, velocity.angle};
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const PinchRow& row = rows_[i];
      impulses_[i] = *row.impulse;
      double bias = row.closing != nullptr ? *row.closing : row.surface_speed;
      double softness = 0;
      if (pass == Pass::Solve && row.closing != nullptr && bias == 0) {
        const float gap =
            row.gap + row.row.along(sim.shifts[bodies_[row.a]], sim.shifts[bodies_[row.b]]);
        bias = std::max(gap * row.rate, -sim.tuning.push_speed);
        softness = row.softness;
      }
      const double steadying = kSteadying * row.softness;
      biases_[i] = bias - steadying * impulses_[i];
      diagonals_[i] = softness + steadying;
    }
  }

  void solve() {
    for (int round = 0; round < kRounds; ++round) {
      if (sweep() < tolerance_) break;
      minimize_free_rows();
    }
    sweep();
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const auto [x, y, angle] = velocities_[i];
      sim_.velocities[bodies_[i]] = {static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(angle)};
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      *rows_[i].impulse = static_cast<float>(impulses_[i]);
    }
  }

 private:
  struct Velocity {
    double x, y, angle;
  };
  using Velocities = Velocity[kMaxBodies];
  using Values = double[kMaxRows];

  static double speed(const PinchRow& own, const Velocities& velocities) {
    const Velocity& a = velocities[own.a];
    const Velocity& b = velocities[own.b];
    const Row& row = own.row;
    return row.axis.x * (b.x - a.x) + row.axis.y * (b.y - a.y) +
           (row.lever_b * b.angle - row.lever_a * a.angle);
  }
  void apply(const PinchRow& own, double impulse, Velocities& velocities) const {
    for (const auto& [body, push] : {std::pair(own.a, own.row.on_a()), {own.b, own.row.on_b()}}) {
      const Motion& inverse = sim_.inverse_masses[bodies_[body]];
      velocities[body].x += impulse * inverse.x * push.x;
      velocities[body].y += impulse * inverse.y * push.y;
      velocities[body].angle += impulse * inverse.angle * push.angle;
    }
  }
  double residual(std::size_t i) const {
    return -(speed(rows_[i], velocities_) + biases_[i] + diagonals_[i] * impulses_[i]);
  }

  /// One pass of projected Gauss-Seidel. Returns the largest change of speed that it made.
  double sweep() {
    double largest = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const PinchRow& row = rows_[i];
      double load = 0;
      for (Index k = 1; k <= row.points; ++k) load += impulses_[i - k];
      highest_[i] = row.closing != nullptr ? kHuge : row.friction * load;
      lowest_[i] = row.closing != nullptr ? 0 : -highest_[i];
      const double wanted = impulses_[i] + residual(i) / (row.response + diagonals_[i]);
      const double impulse = std::max(std::min(wanted, highest_[i]), lowest_[i]);
      apply(row, impulse - impulses_[i], velocities_);
      largest = std::max(largest, std::abs(impulse - impulses_[i]) * row.response);
      impulses_[i] = impulse;
    }
    return largest;
  }

  /// Conjugate gradients over the rows that are off their bounds. A row that reaches one stays
  /// there, and the search starts again without it.
  void minimize_free_rows() {
    const std::size_t count = rows_.size();
    Values direction = {}, residuals;
    bool free[kMaxRows];
    for (std::size_t i = 0; i < count; ++i) {
      free[i] = impulses_[i] > lowest_[i] && impulses_[i] < highest_[i];
    }
    double previous = 0;
    for (std::size_t iteration = 0; iteration < 2 * count; ++iteration) {
      double norm = 0, largest = 0;
      for (std::size_t i = 0; i < count; ++i) {
        residuals[i] = free[i] ? residual(i) : 0;
        norm += residuals[i] * residuals[i] / rows_[i].response;
        largest = std::max(largest, std::abs(residuals[i]));
      }
      if (!(largest > 0.1 * tolerance_)) return;

      const double carried = previous > 0 ? norm / previous : 0;
      Velocities change = {};
      for (std::size_t i = 0; i < count; ++i) {
        direction[i] = residuals[i] / rows_[i].response + carried * direction[i];
        apply(rows_[i], direction[i], change);
      }
      double curvature = 0;
      for (std::size_t i = 0; i < count; ++i) {
        curvature += direction[i] * (speed(rows_[i], change) + diagonals_[i] * direction[i]);
      }
      if (!(curvature > 0)) return;

      double stride = norm / curvature;
      std::size_t blocked = count;
      for (std::size_t i = 0; i < count; ++i) {
        const double room = (direction[i] > 0 ? highest_[i] : lowest_[i]) - impulses_[i];
        if (direction[i] == 0 || room / direction[i] >= stride) continue;
        stride = room / direction[i];
        blocked = i;
      }
      for (std::size_t i = 0; i < count; ++i) impulses_[i] += stride * direction[i];
      for (std::size_t i = 0; i < bodies_.size(); ++i) {
        velocities_[i].x += stride * change[i].x;
        velocities_[i].y += stride * change[i].y;
        velocities_[i].angle += stride * change[i].angle;
      }
      previous = blocked == count ? norm : 0;
      if (blocked < count) free[blocked] = false;
    }
  }

  Simulation& sim_;
  std::span<const Index> bodies_;
  std::span<const PinchRow> rows_;
  double tolerance_;  ///< m/s.
  Velocities velocities_;
  Values impulses_, biases_, diagonals_, lowest_, highest_;
};

}  // namespace

void find_pinches(Simulation& sim) {
  Pinches& pinches = sim.pinches;
  pinches.all.clear();
  pinches.bodies.clear();
  pinches.rows.clear();
  bool marked = false;
  sim.lopsided_contacts.for_each([&](Index index) {
    if (!marked) {
      for (const Index body : sim.awake_list) sim.groups[body] = kNone;
      marked = true;
    }
    auto [light, heavy] = sim.contacts[index].bodies;
    if (sim.bodies[light].mass > sim.bodies[heavy].mass) std::swap(light, heavy);
    // A body with a color for each of so many contacts is in a pile.
    if (std::popcount(sim.bodies[heavy].colors) > static_cast<int>(kMaxContacts)) return;
    if (sim.groups[light] == kNone && gather(sim, light, heavy)) {
      add_pinch(sim, sim.bodies[heavy].mass);
    }
  });
}

void solve_pinches(Simulation& sim, Pass pass) {
  for (const Pinch& pinch : sim.pinches.all) PinchSolver(sim, pinch, pass).solve();
}

}  // namespace physbench::tuned::detail
