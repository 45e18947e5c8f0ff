#include "divergence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::array kMilestones = {1e-6, 1e-3, 1e-2, 0.1, 1.0};  // m.

// One side, whose failures carry its label.
class Side {
 public:
  Side(const Scene& scene, const Contender& contender, const Conditions& conditions)
      : label_(contender.label) {
    labeled([&] {
      worker_ = std::make_unique<Worker>(contender.command, conditions.limits);
      simulation_ = std::make_unique<Simulation>(
          *worker_, scene, settings_for(contender, worker_->info(), scene, conditions.profile),
          World{.contacts = Jury(scene).needs_contacts()});
    });
  }

  const std::string& label() const { return label_; }
  const Moment& now() const { return simulation_->now(); }
  const std::vector<std::string>& approximations() const {
    return simulation_->built().differences.approximations;
  }
  void advance() {
    labeled([&] { simulation_->advance(); });
  }

 private:
  template <class Action>
  void labeled(Action action) const {
    try {
      action();
    } catch (const Unsupported& refusal) {
      throw MeasurementError(label_ + " cannot run this scene: " + refusal.what());
    } catch (const Diverged& error) {
      throw Diverged(label_ + ": " + error.what());
    } catch (const WorkerError& error) {
      throw WorkerError(error.fault(), label_ + ": " + error.what());
    }
  }

  std::string label_;
  std::unique_ptr<Worker> worker_;
  std::unique_ptr<Simulation> simulation_;
};

double distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

double largest_part(const Gap& gap) {
  return std::max({gap.position, gap.angle, gap.velocity, gap.angular_velocity});
}

struct WidestGaps {
  Gap overall;
  Gap by_position;
};

WidestGaps widest_gaps(const Side& a, const Side& b) {
  const Moment& now = a.now();
  WidestGaps widest{{now.step, now.time}, {now.step, now.time}};
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const BodyState& body : own->now().frame) {
      if (find_body(other->now().frame, body.id) != nullptr) continue;
      widest.overall.body = own->now().bodies[body.id].label.name;
      widest.overall.only_in = own->label();
      break;
    }
  }
  for (const BodyState& body : now.frame) {
    const BodyState* twin = find_body(b.now().frame, body.id);
    if (twin == nullptr) continue;
    const Gap gap{now.step,
                  now.time,
                  now.bodies[body.id].label.name,
                  distance(body.position, twin->position),
                  std::abs(body.angle - twin->angle),
                  distance(body.velocity, twin->velocity),
                  std::abs(body.angular_velocity - twin->angular_velocity)};
    if (widest.overall.only_in.empty() && largest_part(gap) > largest_part(widest.overall))
      widest.overall = gap;
    if (gap.position > widest.by_position.position) widest.by_position = gap;
  }
  return widest;
}

std::string in_words(const Gap& gap) {
  if (!gap.only_in.empty()) return "it exists only in " + gap.only_in;
  std::vector<std::string> parts;
  const auto add = [&](const char* name, double value, const char* unit) {
    if (value > 0) parts.push_back(fmt::format("{} by {}", name, format_quantity(value, unit)));
  };
  add("position", gap.position, "m");
  add("angle", gap.angle, "rad");
  add("velocity", gap.velocity, "m/s");
  add("angular velocity", gap.angular_velocity, "rad/s");
  return "it differs in " + list_of(parts);
}

}  // namespace

Divergence find_divergence(const Scene& scene, const Contender& a, const Contender& b,
                           const Conditions& conditions, double tolerance) {
  Divergence result{scene.about.name, a.label, b.label, tolerance};
  Side first(scene, a, conditions);
  Side second(scene, b, conditions);
  for (const Side* side : {&first, &second}) {
    for (const std::string& how : side->approximations())
      result.approximations.push_back(side->label() + " approximates " + how);
  }
  auto milestone = kMilestones.begin();
  for (;; ++result.steps) {
    const WidestGaps widest = widest_gaps(first, second);
    if (!result.first &&
        (!widest.overall.only_in.empty() || largest_part(widest.overall) > tolerance))
      result.first = widest.overall;
    const bool last = result.steps == scene.steps;
    const auto reached =
        std::upper_bound(milestone, kMilestones.end(), widest.by_position.position);
    if (result.first && widest.by_position.position > 0 && (reached != milestone || last)) {
      result.growth.push_back(widest.by_position);
      milestone = reached;
    }
    if (last) return result;
    try {
      first.advance();
      second.advance();
    } catch (const Diverged& error) {
      result.ended = error.what();
      return result;
    }
  }
}

Document divergence_document(const Divergence& divergence) {
  Document document = {Heading{divergence.scene, divergence.a + " against " + divergence.b}};
  const std::string steps = count_of(static_cast<std::size_t>(divergence.steps), "step");
  if (const std::optional<Gap>& first = divergence.first) {
    document.emplace_back(
        Paragraph{fmt::format("They part at step {} ({}), at body {}: {}.", first->step,
                              format_seconds(first->time), first->body, in_words(*first))});
  } else if (divergence.tolerance > 0) {
    document.emplace_back(
        Paragraph{fmt::format("They agree to within {} for {}.", divergence.tolerance, steps)});
  } else {
    document.emplace_back(Paragraph{fmt::format("They are identical for {}.", steps)});
  }
  Grid growth{{{"step"}, {"farthest apart", false}, {"position"}, {"angle"}, {"velocity"}}};
  for (const Gap& gap : divergence.growth) {
    growth.rows.push_back({{std::to_string(gap.step)},
                           {gap.body},
                           {format_quantity(gap.position, "m")},
                           {format_quantity(gap.angle, "rad")},
                           {format_quantity(gap.velocity, "m/s")}});
  }
  document.emplace_back(std::move(growth));
  if (!divergence.ended.empty())
    document.emplace_back(Paragraph{"Then they cannot go on. " + divergence.ended, Tone::Bad});
  for (const std::string& line : divergence.approximations)
    document.emplace_back(Paragraph{line, Tone::Faint});
  return document;
}

}  // namespace physbench
