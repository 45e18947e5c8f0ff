// The judges that sit in every run, each on right and wrong trajectories.
#include <gmock/gmock.h>

#include <set>

#include "made_up.hpp"

namespace physbench::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// One second of a ball of 1 kg at (0, 5).
std::string ball(const std::string& more = "", const std::string& world = "") {
  return "[world]\ngravity = [0, -10]\nsteps = 60\n" + world +
         "\n[[body]]\nname = 'ball'\nposition = [0, 5]\ncircle = 0.25\nmass = 1\n" + more + "\n";
}

const std::string kLedge =
    "[[body]]\nname = 'ledge'\ntype = 'static'\nposition = [5, 4]\nbox = [2, 1]\n";

void fall(Moment& m) {
  m.frame[0].position.y = 5 - 5 * m.time * m.time;
  m.frame[0].velocity.y = -10 * m.time;
}

TEST(Escaped, CountsABodyOnceEvenIfItComesBack) {
  const std::string scene = ball("", "bounds = [-1, -1, 1, 6]");
  EXPECT_EQ(judge(scene, fall)["escaped"], 0);
  const Findings found =
      judge(scene, [](Moment& m) { m.frame[0].position.x = m.step % 20 == 7 ? 1.1 : 0; });
  EXPECT_EQ(found["escaped"], 1);
  EXPECT_EQ(found.measurements.at("escaped").step, 7);
  EXPECT_THAT(found.marks.escaped, ElementsAre());
}

TEST(Escaped, WithoutBoundsMeansFallingFarBelowTheSceneryUntethered) {
  EXPECT_EQ(judge(ball(), fall)["escaped"], 0);
  EXPECT_THAT(judge(ball(kLedge), fall).marks.escaped, ElementsAre(0));
  EXPECT_EQ(judge(ball(kLedge), [](Moment& m) { m.frame[0].position.y = 2; })["escaped"], 0);
  EXPECT_EQ(judge(ball(kLedge + "[[joint]]\nkind = 'distance'\na = 'ledge'\nb = 'ball'"),
                  fall)["escaped"],
            0);
}

TEST(MeanHeight, IsOfDynamicBodiesAboveTheFloor) {
  const std::string scene =
      ball(kLedge + "[[body]]\ncircle = 1\nposition = [3, 2]", "bounds = [-9, -1, 9, 9]");
  EXPECT_NEAR(judge(scene, fall)["mean_height"], 2, 1e-9);
  EXPECT_NEAR(judge(scene)["mean_height"], 4.5, 1e-9);
}

TEST(Rest, CountsFromTheLastStirring) {
  const Findings calm = judge(ball(), [](Moment& m) {
    m.frame[0].velocity.x = m.step == 5 || m.step == 19 ? 1 : 0.01;
    m.frame[0].awake = m.step != 10 && m.step < 50;
  });
  EXPECT_EQ(calm["settle_step"], 20);
  EXPECT_EQ(calm["sleep_step"], 50);
  EXPECT_NEAR(calm["residual_speed"], 0.01, 1e-12);
  const Findings restless = judge(ball(), fall);
  EXPECT_NEAR(restless["residual_speed"], 10, 1e-9);
  EXPECT_FALSE(restless.has("settle_step") || restless.has("sleep_step"));
}

TEST(Energy, IsKeptInAFallAndMeasuredAgainstTheDrop) {
  const Findings kept = judge(ball(), fall);
  EXPECT_NEAR(kept["energy_drift"], 0, 1e-9);
  EXPECT_NEAR(kept.marks.energy, 50, 1e-9);
  const Findings wild = judge(ball(), [](Moment& m) {
    fall(m);
    if (m.step == 30) m.frame[0].angular_velocity = 20;  // ½ · 1/32 · 400 = 6.25 J.
    if (m.step == 31) m.frame[0].angular_velocity = 0;
    if (m.step == 60) m.frame[0].velocity = {};
  });
  EXPECT_NEAR(wild["energy_gain"], 6.25 / 50, 1e-9);
  EXPECT_NEAR(wild["energy_drift"], -1, 1e-9);
}

TEST(Energy, CountsSpringsAndTheCentralForce) {
  const std::string spring = ball(
      "gravity_scale = 0\n[[body]]\nname = 'hook'\ntype = 'static'\n"
      "[[joint]]\nkind = 'spring'\na = 'hook'\nb = 'ball'\nlength = 4\nstiffness = 9");
  const Motion swing = [](Moment& m) {
    m.frame[0].position.y = 4 + std::cos(3 * m.time);
    m.frame[0].velocity.y = -3 * std::sin(3 * m.time);
  };
  EXPECT_NEAR(judge(spring, swing)["energy_drift"], 0, 1e-9);
  EXPECT_NEAR(judge(spring, [](Moment& m) { m.frame[0].position.y = 6; })["energy_gain"], 3, 1e-9);
  // From a circle of 5 m to one of 10 m, half of the binding energy is gone.
  const std::string orbit = ball("gravity_scale = 0\nvelocity = [2, 0]",
                                 "central_force = { center = [0, 0], strength = 20 }");
  const Motion widen = [](Moment& m) { m.frame[0] = {0, {10, 0}, 0, {0, std::sqrt(2)}}; };
  EXPECT_NEAR(judge(orbit, widen)["energy_gain"], 0.5, 1e-9);
}

TEST(Energy, LeavesOutTheWorkOfCommands) {
  const Motion kicked = [](Moment& m) {
    fall(m);
    if (m.step != 9) return;
    m.commands.push_back({CommandKind::Impulse, 0, {5, 0}});
    m.frame[0].velocity.x = 5;
  };
  EXPECT_NEAR(judge(ball(), kicked)["energy_gain"], 0, 1e-9);
}

TEST(Energy, CountsTheDropOfABodyAddedBelowTheOrigin) {
  const Motion added = [](Moment& m) {
    if (m.step == 1) {
      m.commands.push_back({CommandKind::Add, 1});
      m.bodies.push_back(m.bodies[0]);
      m.bodies[1].body.id = 1;
      m.bodies[1].body.position = {0, -5};
      m.frame.push_back({1, {0, -5}});
    }
    if (m.step == 2) m.frame[1].position.y = -15;
  };
  // It lost 100 J. In play were those, and 200 J of the ball 20 m above where it ended.
  EXPECT_NEAR(judge(ball(), added)["energy_drift"], -100.0 / 300, 1e-9);
}

TEST(Jury, NeverCountsZeroForAMisspelledBody) {
  const std::string measure = "[[measure]]\nkind = 'contacts'\nbody = 'bal'\n[[action]]\nkind = ";
  EXPECT_THAT(complaint_about(ball(measure + "'remove'")), HasSubstr("'ball'"));
  EXPECT_FALSE(judge(ball(measure + "'add'")).has("contact_count"));
}

TEST(FallShare, AsksOnlyOfBodiesThatNothingHolds) {
  EXPECT_EQ(judge(ball(), fall)["fall_share"], 1);
  EXPECT_EQ(judge(ball())["fall_share"], 0);
  EXPECT_EQ(judge(ball("[[body]]\ncircle = 1"), fall)["fall_share"], 0.5);
  EXPECT_EQ(
      judge(ball("[[body]]\ntype = 'static'\nposition = [0, 4.24]\nbox = [1, 1]"))["fall_share"],
      1);
  EXPECT_EQ(judge(ball("gravity_scale = 0"))["fall_share"], 1);
  EXPECT_EQ(judge(ball("velocity = [0, 20]"),
                  [](Moment& m) { m.frame[0].position.y += 0.1; })["fall_share"],
            1);
}

Motion flying_at(double speed) {
  return [speed](Moment& m) {
    m.frame[0].velocity.x = speed;
    m.frame[0].position.x += speed * m.dt;
  };
}

TEST(SpeedCap, IsNotMistakenForAHitOrForDrag) {
  const std::string shot = "gravity_scale = 0\nvelocity = [300, 0]\n";
  EXPECT_EQ(judge(ball(shot), flying_at(300))["speed_capped"], 0);
  const Findings capped = judge(ball(shot), flying_at(120));
  EXPECT_EQ(capped["speed_capped"], 1);
  EXPECT_EQ(capped["speed_cap"], 120);
  EXPECT_EQ(judge(ball(shot + "[[body]]\nposition = [4, 5]\ncircle = 0.2"),
                  flying_at(120))["speed_capped"],
            0);
  const Motion drag = [](Moment& m) { flying_at(300 * std::exp(-6 * m.time))(m); };
  EXPECT_FALSE(judge(ball(shot + "linear_damping = 6"), drag).has("speed_cap"));
}

TEST(Probe, ReadsItsBodyAtItsStepUnlessItIsGone) {
  const std::string probe = "[[expect]]\nbody = 'ball'\nquantity = 'vy'\nstep = 30\n";
  const std::string scene = ball(probe + "max = 0\n" + probe + "min = -9");
  EXPECT_NEAR(judge(scene, fall)["ball.vy@30"], -5, 1e-9);
  EXPECT_FALSE(judge(scene, [](Moment& m) { m.frame.clear(); }).has("ball.vy@30"));
}

TEST(Jury, KeepsNamedMeasuresApartAndRejectsBadOnes) {
  const std::string tower = "[[measure]]\nkind = 'tower'\nbody = 'ball'\n";
  const Findings found = judge(ball(tower + tower + "name = 'far'\nideal = [3, 5]"));
  EXPECT_EQ(found["tower_drift"], 0);
  EXPECT_EQ(found["far.tower_drift"], 3);
  EXPECT_THAT(complaint_about(ball(tower + tower)), HasSubstr("give this one a name"));
  EXPECT_THAT(complaint_about(ball(tower + "idea = [0, 0]")), HasSubstr("'ideal'"));
  EXPECT_THAT(complaint_about(ball("[[measure]]\nkind = 'towr'")), HasSubstr(":11:"));
  EXPECT_THAT(complaint_about(ball("[[measure]]\nkind = 'momentum'\nbody = 'bal'")),
              HasSubstr("'ball'"));
}

TEST(Jury, ReportsOnlyFiniteValues) {
  const Findings found = judge(ball(kLedge), [](Moment& m) {
    m.frame[0] = {0, {1e308, -1e308}, 1e300, {1e200, 0}};
  });
  EXPECT_EQ(found["escaped"], 1);
  for (const auto& entry : found.measurements)
    EXPECT_TRUE(std::isfinite(entry.second.value)) << entry.first;
}

TEST(Jury, DescribesEachMetricOnce) {
  std::set<std::string> names;
  for (const MetricInfo& metric : judge_metrics()) {
    EXPECT_TRUE(names.insert(metric.name).second) << metric.name;
    EXPECT_TRUE(!metric.label.empty() && metric.description.ends_with('.')) << metric.name;
  }
}

}  // namespace
}  // namespace physbench::testing
