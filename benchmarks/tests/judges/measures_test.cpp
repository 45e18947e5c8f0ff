// The judges that a [[measure]] seats, each on right and wrong trajectories.
#include <gmock/gmock.h>

#include <numbers>

#include "made_up.hpp"

namespace physbench::testing {
namespace {

using std::numbers::pi;
using ::testing::HasSubstr;

/// Two frictionless balls of 1 and 3 kg and a wall, for 2 s without gravity.
std::string measuring(const std::string& measure, const std::string& more = "") {
  return R"(
world = { steps = 120, gravity = [0, 0] }
defaults = { friction = 0 }
body = [
  { name = "ball", position = [-2, 0], velocity = [4, 0], circle = 0.25, mass = 1 },
  { name = "other", position = [-2, 1], circle = 0.25, mass = 3 },
  { name = "wall", type = "static", box = [0.1, 4] },
]
measure = [{ )" +
         measure + " }]\n" + more;
}

Motion along_x(const std::function<double(double)>& x) {
  return [x](Moment& m) { m.frame[0].position.x = x(m.time); };
}

TEST(Tunneling, TellsStoppedBouncedPassedAndFrozenApart) {
  const std::string scene = measuring("kind = 'tunneling', body = 'ball', wall = 'wall'");
  const auto outcome = [&](const Motion& motion) {
    const Findings found = judge(scene, motion);
    return std::pair(found["reached_share"], found["tunneled_share"]);
  };
  EXPECT_EQ(outcome(along_x([](double t) { return std::min(4 * t - 2, -0.3); })),
            std::pair(1.0, 0.0));
  EXPECT_EQ(outcome(along_x([](double t) { return -0.3 - std::abs(70 * t - 1.7); })),
            std::pair(1.0, 0.0));
  EXPECT_EQ(outcome(along_x([](double t) { return 70 * t - 2; })), std::pair(1.0, 1.0));
  EXPECT_EQ(outcome({}), std::pair(0.0, 0.0));
  const Motion pushing = [](Moment& m) {
    m.frame[0].position.x = 4 * m.time - 2;
    m.frame[2].position.x = std::max(0.0, m.frame[0].position.x + 0.3);
  };
  EXPECT_EQ(outcome(pushing), std::pair(1.0, 0.0));
  const std::string both = measuring("kind = 'tunneling', body = ['ball', 'other'], wall = 'wall'");
  EXPECT_EQ(judge(both, along_x([](double) { return 1; }))["tunneled_share"], 0.5);
  EXPECT_THAT(complaint_about(measuring("kind = 'tunneling', body = 'ball', wall = 'other'")),
              HasSubstr("a box"));
}

TEST(Tower, MeasuresTheEndAndTheFirstSecond) {
  const std::string scene = measuring("kind = 'tower', body = 'other', ideal = [-2, 0.9]");
  const Findings standing = judge(scene, [](Moment& m) { m.frame[1].position.y = 0.9; });
  EXPECT_EQ(standing["tower_drift"], 0);
  EXPECT_EQ(standing["tower_height_error"], 0);
  const Findings fallen = judge(scene, [](Moment& m) {
    m.frame[1].position = m.step < 90 ? Vec2{-2, 0.8} : Vec2{-5, 0};
  });
  EXPECT_NEAR(fallen["tower_drop"], 0.2, 1e-12);
  EXPECT_NEAR(fallen["tower_drift"], 3, 1e-12);
  EXPECT_NEAR(fallen["tower_height_error"], -0.9, 1e-12);
}

TEST(Formula, FindsTheLargestErrorInItsWindow) {
  const std::string scene =
      measuring("kind = 'formula', x = 'x0 + vx0 * t', y = 'index', until = 60");
  const Findings right = judge(scene, along_x([](double t) { return t < 1.01 ? 4 * t - 2 : 99; }));
  EXPECT_NEAR(right["x_error"], 0, 1e-12);
  EXPECT_EQ(right["y_error"], 0);
  EXPECT_FALSE(right.has("speed_error"));
  const Findings frozen = judge(scene);
  EXPECT_NEAR(frozen["x_error"], 4, 1e-9);
  EXPECT_EQ(frozen.measurements.at("x_error").step, 60);
  EXPECT_FALSE(judge(measuring("kind = 'formula', x = 0, from = 9"), [](Moment& m) {
                 m.frame.clear();
               }).has("x_error"));
  EXPECT_THAT(complaint_about(measuring("kind = 'formula', body = 'ball'")),
              HasSubstr("needs a formula"));
  EXPECT_THAT(complaint_about(measuring("kind = 'formula', x = 'log(t)'")), HasSubstr("finite"));
}

TEST(Formula, TakesTheFilesUnitsAndKnowsTheUnclampedClock) {
  const std::string scene = R"(
units = { pixels_per_meter = 100, y_down = true }
world = { dt = 0.1, steps = 10, max_dt = 0.05 }
body = [{ position = [0, 100], circle = 5 }]
measure = [{ kind = "formula", y = "y0 + 200 * t", x = "100 * clock" }])";
  const Findings found = judge(scene, [](Moment& m) {
    m.frame[0].position = {m.time, -1 - 2 * m.time};
  });
  EXPECT_NEAR(found["y_error"], 0, 1e-12);
  EXPECT_NEAR(found["x_error"], 0.5, 1e-12);
}

TEST(Oscillation, FindsThePeriodAndTheLastSwing) {
  const std::string scene = measuring(
      "kind = 'oscillation', body = 'ball', quantity = 'x', center = -1, amplitude = 1, period = "
      "0.5");
  const Findings right = judge(scene, along_x([](double t) { return -1 - std::cos(4 * pi * t); }));
  EXPECT_NEAR(right["period_error"], 0, 1e-6);
  EXPECT_NEAR(right["amplitude_error"], 0, 1e-6);
  const Findings wrong = judge(
      scene, along_x([](double t) { return -1 - (t < 1 ? 1 : 0.6) * std::cos(4 * pi * t / 1.1); }));
  EXPECT_NEAR(wrong["period_error"], 0.1, 1e-3);
  EXPECT_NEAR(wrong["amplitude_error"], -0.4, 5e-3);
  EXPECT_FALSE(judge(scene).has("period_error"));
  EXPECT_EQ(judge(scene)["amplitude_error"], -1);
}

TEST(Peaks, ComparesEachAndCountsAMissingOne) {
  const std::string scene =
      measuring("kind = 'peaks', body = 'other', peaks = 3, y = '0.5^n', time = 'n / 2'");
  const auto bouncing = [](double ratio, int bounces) -> Motion {
    return [=](Moment& m) {
      const double n = std::round(2 * m.time);
      m.frame[1].position.y =
          n > bounces ? 0 : std::pow(ratio, n) * std::abs(std::cos(2 * pi * m.time));
    };
  };
  EXPECT_NEAR(judge(scene, bouncing(0.5, 9))["peak_error"], 0, 1e-9);
  EXPECT_NEAR(judge(scene, bouncing(0.5, 9))["peak_time_error"], 0, 1e-9);
  EXPECT_NEAR(judge(scene, bouncing(0.8, 9))["peak_error"], 0.39, 1e-9);
  EXPECT_NEAR(judge(scene, bouncing(0.5, 1))["peak_error"], 0.25, 1e-9);
  EXPECT_NEAR(judge(scene, bouncing(0.5, 1))["peak_time_error"], 1, 1e-9);
  EXPECT_FALSE(judge(scene).has("peak_error"));
}

TEST(Momentum, IsKeptByEqualAndOppositeImpulses) {
  const auto after_hit = [](double other_vx) {
    return judge(measuring("kind = 'momentum'"), [=](Moment& m) {
      m.frame[0].velocity.x = 1;
      m.frame[1].velocity.x = other_vx;
    })["momentum_error"];
  };
  EXPECT_NEAR(after_hit(1), 0, 1e-12);
  EXPECT_NEAR(after_hit(0), 0.75, 1e-12);
}

/// The gap and twist when "other", 1 m above "ball", is moved and turned.
Vec2 strain(const std::string& joint, Vec2 move, double turn) {
  const Findings found =
      judge(measuring("kind = 'joints'", "joint = [{ a = 'ball', b = 'other', " + joint + " }]"),
            [=](Moment& m) {
              m.frame[1].position = Vec2{-2, 1} + move;
              m.frame[1].angle = turn;
            });
  EXPECT_EQ(found["stretch"], found["joint_gap"]);
  return {std::round(1e6 * found["joint_gap"]) / 1e6, std::round(1e6 * found["joint_twist"]) / 1e6};
}

TEST(Joints, AllowEachKindItsOwnFreedomOnly) {
  EXPECT_EQ(strain("kind = 'revolute'", {}, 2), (Vec2{0, 0}));
  EXPECT_EQ(strain("kind = 'revolute', limit = [-1, 1]", {0.3, 0.4}, -1.5), (Vec2{0.5, 0.5}));
  EXPECT_EQ(strain("kind = 'weld'", {0.3, 0}, 0.2), (Vec2{0.3, 0.2}));
  EXPECT_EQ(strain("kind = 'distance'", {1, -1}, 1), (Vec2{0, 0}));
  EXPECT_EQ(strain("kind = 'distance'", {0, -0.25}, 0), (Vec2{0.25, 0}));
  EXPECT_EQ(strain("kind = 'distance', limit = [0, 1]", {0, -0.25}, 0), (Vec2{0, 0}));
  EXPECT_EQ(strain("kind = 'spring', stiffness = 1", {0, 3}, 0), (Vec2{0, 0}));
  EXPECT_EQ(strain("kind = 'prismatic'", {5, 0}, 0), (Vec2{0, 0}));
  EXPECT_EQ(strain("kind = 'prismatic', limit = [0, 1]", {1.3, 0.4}, 0.1), (Vec2{0.5, 0.1}));
  EXPECT_THAT(complaint_about(measuring("kind = 'joints'")), HasSubstr("no joint"));
}

/// The ball bounces off the wall in step 30, and the log gives that this impulse.
Motion hit_logged_as(std::optional<double> impulse) {
  return [impulse](Moment& m) {
    ContactEvent contact{.a = 0, .b = 2, .normal = {1, 0}, .impulse = impulse, .approach_speed = 4};
    if (m.step == 30) m.frame[0].velocity.x = -4;
    if (m.step == 31) contact.phase = ContactPhase::End;
    if (m.step == 30 || m.step == 31) m.contacts.push_back(contact);
  };
}

TEST(Contacts, CountsOnlyTheChosenPairs) {
  const Findings found =
      judge(measuring("kind = 'contacts', body = 'wall', with = 'ball'"), hit_logged_as(8));
  EXPECT_EQ(found["contact_count"], 1);
  EXPECT_EQ(found["approach_speed"], 4);
  EXPECT_NEAR(found["contact_force"], 4, 1e-9);
  EXPECT_EQ(judge(measuring("kind = 'contacts', body = 'ball', with = 'other'"),
                  hit_logged_as(8))["contact_count"],
            0);
  EXPECT_FALSE(judge(measuring("kind = 'contacts'"), hit_logged_as({})).has("contact_force"));
  EXPECT_TRUE(Jury(parse_scene(measuring("kind = 'contacts'"))).needs_contacts());
  EXPECT_FALSE(Jury(parse_scene(measuring("kind = 'momentum'"))).needs_contacts());
}

TEST(Impulse, EqualsMassTimesTheChangeInVelocity) {
  const std::string scene = measuring("kind = 'impulse', body = 'ball'");
  EXPECT_EQ(judge(scene, hit_logged_as(8))["impulse_error"], 0);
  EXPECT_EQ(judge(scene, hit_logged_as(2))["impulse_error"], 0.75);
  EXPECT_FALSE(judge(scene, hit_logged_as({})).has("impulse_error"));
  EXPECT_THAT(complaint_about(measuring("kind = 'impulse', body = 'wall'")), HasSubstr("dynamic"));
}

TEST(Region, CountsEachBodyThatEverLeft) {
  const std::string scene = measuring("kind = 'region', bounds = [-3, -2, 0, 2]");
  EXPECT_EQ(judge(scene, along_x([](double t) { return t / 2 - 2; }))["outside"], 0);
  EXPECT_EQ(judge(scene, along_x([](double t) { return 3 * std::sin(pi * t) - 2; }))["outside"], 1);
  EXPECT_THAT(complaint_about(measuring("kind = 'region', bounds = [0, 0, 0, 1]")),
              HasSubstr("area"));
}

TEST(Removal, NotesWhenTheLastOneWent) {
  const std::string scene = measuring("kind = 'removal'");
  const Findings found = judge(scene, [](Moment& m) {
    if (m.step == 10 || m.step == 20) m.frame.erase(m.frame.begin());
  });
  EXPECT_EQ(found["removed"], 2);
  EXPECT_EQ(found["removal_step"], 20);
  EXPECT_EQ(judge(scene)["removed"], 0);
  EXPECT_FALSE(judge(scene).has("removal_step"));
}

/// Two rods of 1 m at these angles from straight down, with bobs of 1 kg, for 30 s.
std::string double_pendulum(const std::string& inner, const std::string& outer,
                            const std::string& tolerance) {
  return "parameters = { inner = " + inner + ", outer = " + outer + ", tolerance = " + tolerance +
         R"toml( }
world = { steps = 1800 }
body = [
  { name = "tip", position = ["sin(inner) + sin(outer)", "-cos(inner) - cos(outer)"], circle = 0.1, mass = 1 },
  { name = "elbow", position = ["sin(inner)", "-cos(inner)"], circle = 0.1, mass = 1 },
  { name = "pivot", type = "static" },
]
joint = [{ kind = "distance", a = "pivot", b = "elbow" }, { kind = "distance", a = "tip", b = "elbow" }]
measure = [{ kind = "double_pendulum", body = "tip", tolerance = "tolerance" }])toml";
}

TEST(DoublePendulum, TheTruthFollowsTheSlowNormalMode) {
  const std::string scene = double_pendulum("0.01", "0.0141421356", "0.0005");
  const auto swinging = [](double rate) {
    return along_x([rate](double t) { return 0.0241421356 * std::cos(rate * t); });
  };
  const double slow_rate = std::sqrt(9.8 * (2 - std::numbers::sqrt2));
  EXPECT_NEAR(judge(scene, swinging(slow_rate))["tracking_time"], 30, 1e-9);
  EXPECT_LT(judge(scene, swinging(1.01 * slow_rate))["tracking_time"], 2);
}

TEST(DoublePendulum, ChaosEndsTheTruth) {
  const Findings frozen = judge(double_pendulum("2.5", "2.5", "0.2"));
  EXPECT_GT(frozen["truth_horizon"], 2);
  EXPECT_LT(frozen["truth_horizon"], 15);
  EXPECT_LT(frozen["tracking_time"], 0.5);
  EXPECT_THAT(complaint_about(measuring("kind = 'double_pendulum', body = 'ball', tolerance = 1")),
              HasSubstr("must hang"));
}

}  // namespace
}  // namespace physbench::testing
