// The judges behind the laws, each on motions whose right figure follows from a formula.
#include <gmock/gmock.h>

#include "made_up.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

/// One second without gravity, of a box of 1 m and 1 kg at the origin.
std::string crate(const std::string& more = "", const std::string& gravity = "0") {
  return "[world]\nsteps = 60\ngravity = [0, " + gravity +
         "]\n[[body]]\nname = 'crate'\nbox = [1, 1]\nmass = 1\n" + more + "\n";
}

std::string scenery(const std::string& shape, const std::string& type = "static") {
  return "\n[[body]]\ntype = '" + type + "'\n" + shape + "\n";
}

void coast(Moment& m) {
  for (BodyState& state : m.frame) {
    state.position += m.dt * state.velocity;
    state.angle += m.dt * state.angular_velocity;
  }
}

int first_step_beyond(const Findings& found, const std::string& metric, double limit) {
  for (const Measurement& earlier : found.measurements.at(metric).history) {
    if (earlier.value > limit) return *earlier.step;
  }
  return -1;
}

TEST(SceneryLaw, SeesAWallCreepAndALiftLagButNotACommandedMove) {
  const std::string wall = crate(scenery("position = [5, 0]\nbox = [1, 1]"));
  const Findings creeping = judge(wall, [](Moment& m) { m.frame[1].position.x += 0.011; });
  EXPECT_NEAR(creeping["scenery_drift"], 0.66, 1e-9);
  EXPECT_EQ(first_step_beyond(creeping, "scenery_drift", 0.1), 10);
  const Motion moved = [](Moment& m) {
    if (m.step != 7) return;
    m.commands.push_back({CommandKind::SetPose, 1, {9, 9}});
    m.frame[1].position = {9, 9};
  };
  EXPECT_EQ(judge(wall, moved)["scenery_drift"], 0);

  const std::string lift =
      crate(scenery("position = [5, 0]\nbox = [1, 1]\nvelocity = [0, 2]", "kinematic"));
  EXPECT_EQ(judge(lift, coast)["scenery_drift"], 0);
  EXPECT_NEAR(judge(lift)["scenery_drift"], 2 * 0.98, 1e-9);
}

TEST(JointLaw, MeasuresAGapAgainstTheShorterBodyAndNamesTheJoint) {
  const std::string pair = crate(
      "[[body]]\nname = 'ball'\nposition = [1, 0]\ncircle = 0.25\n"
      "[[joint]]\nkind = 'weld'\na = 'crate'\nb = 'ball'\nanchor = [1, 0]");
  const Findings found = judge(pair, [](Moment& m) { m.frame[1].position.x += 0.01; });
  EXPECT_NEAR(found["joint_opening"], 0.6 / 0.5, 1e-9);
  EXPECT_EQ(first_step_beyond(found, "joint_opening", 0.25), 13);
  EXPECT_EQ(found.measurements.at("joint_opening").joint, 0U);
  EXPECT_NEAR(judge(pair, [](Moment& m) { m.frame[1].angle = 0.7; })["joint_bend"], 0.7, 1e-9);
  EXPECT_FALSE(judge(crate()).has("joint_opening"));
}

TEST(JointLaw, LeavesAGapThatTheSceneMadeToTheScene) {
  const std::string open = crate(
      "[[body]]\nname = 'ball'\nposition = [3, 0]\ncircle = 0.25\n"
      "[[joint]]\nkind = 'distance'\na = 'crate'\nb = 'ball'\nlength = 1");
  EXPECT_EQ(judge(open)["joint_opening"], 0);
}

TEST(SolidLaw, CountsWhatComesOutAtTheFarSideInOneStepOrMany) {
  for (const std::string solid : {"position = [3, 0]\nbox = [0.2, 4]",
                                  "position = [3, 0]\ncircle = 1", "chain = [[3, -2], [3, 2]]"}) {
    for (const std::string speed : {"5", "500"}) {
      const Findings found = judge(crate("velocity = [" + speed + ", 0]" + scenery(solid)), coast);
      EXPECT_EQ(found["passed_through"], 1) << solid << " at " << speed;
      EXPECT_EQ(found.measurements.at("passed_through").other, 1U);
    }
  }
  const std::string tiles = scenery("count = 3\nposition = ['2 + i', 0]\nbox = [1, 1]");
  EXPECT_EQ(judge(crate("velocity = [7, 0]" + tiles), coast)["passed_through"], 1);
}

TEST(SolidLaw, SparesAClippedCornerABounceAndWhatShouldNotCollide) {
  const std::string wall = scenery("position = [3, 0]\nbox = [1, 4]");
  EXPECT_EQ(judge(crate("velocity = [270, 180]" + wall), coast)["passed_through"], 0);
  const Motion in_and_back = [](Moment& m) { m.frame[0].position.x += m.step <= 30 ? 0.1 : -0.1; };
  EXPECT_EQ(judge(crate(wall), in_and_back)["passed_through"], 0);
  for (const std::string ghost : {"sensor = true", "mask = 0"}) {
    EXPECT_EQ(judge(crate("velocity = [9, 0]" + wall + ghost), coast)["passed_through"], 0);
  }
  const auto through_chain = [](const std::string& points) {
    return judge(crate("velocity = [200, 0]" + scenery("one_sided = true\nchain = " + points)),
                 coast)["passed_through"];
  };
  EXPECT_EQ(through_chain("[[3, -2], [3, 2]]"), 0);
  EXPECT_EQ(through_chain("[[3, 2], [3, -2]]"), 1);
}

TEST(JumpLaw, SeesATeleportButNotSpeed) {
  EXPECT_EQ(judge(crate("velocity = [300, 0]"), coast)["jump"], 0);
  const Motion teleport = [](Moment& m) { m.frame[0].position.x += m.step == 20 ? 2 : 0; };
  EXPECT_NEAR(judge(crate(), teleport)["jump"], 2 * 0.98, 1e-9);
  const Findings resting = judge(crate(scenery("position = [0, -1]\nbox = [20, 1]")), teleport);
  EXPECT_NEAR(resting["jump"], 2, 0.05);
  EXPECT_EQ(resting.measurements.at("jump").step, 20);
  EXPECT_GT(judge(crate("velocity = [3, 0]"))["jump"], 2.9);
}

TEST(FlightLaw, AllowsForGravityDampingAndCommands) {
  const Motion right = [](Moment& m) {
    BodyState& state = m.frame[0];
    if (m.step == 9) m.commands.push_back({CommandKind::Impulse, 0, {5, 0}, 1});
    if (m.step == 9) state.velocity.x += 5, state.angular_velocity += 6;
    state.velocity = (state.velocity + Vec2{0, -10 * m.dt}) / (1 + 2 * m.dt);
    coast(m);
  };
  const Findings kept = judge(crate("linear_damping = 2", "-10"), right);
  EXPECT_EQ(kept["free_momentum_error"], 0);
  EXPECT_EQ(kept["free_spin_error"], 0);
  EXPECT_GT(judge(crate("", "-10"))["free_momentum_error"], 1);
  const std::string dormant = "world = { sleep = true }\n[[body]]\ncircle = 1\nawake = false";
  EXPECT_EQ(judge(dormant, [](Moment& m) { m.frame[0].awake = false; })["free_momentum_error"], 0);
}

TEST(FlightLaw, NamesACap) {
  const Findings found = judge(crate("angular_velocity = 500"), [](Moment& m) {
    m.frame[0].angular_velocity = 50;
    coast(m);
  });
  EXPECT_NEAR(found["free_spin_error"], 0.9, 1e-9);
  EXPECT_THAT(found.measurements.at("free_spin_error").detail, HasSubstr("caps spin at 50 rad/s"));
}

TEST(FlightLaw, LetsAJointedGroupTradeMomentumWithinItself) {
  const std::string pair = crate(
      "[[body]]\nname = 'twin'\nposition = [2, 0]\nbox = [1, 1]\nmass = 1\n"
      "[[joint]]\nkind = 'spring'\na = 'crate'\nb = 'twin'\nstiffness = 1");
  const auto pushed = [&](Vec2 first, Vec2 second) {
    return judge(pair,
                 [=](Moment& m) { m.frame[0].velocity = first, m.frame[1].velocity = second; });
  };
  EXPECT_EQ(pushed({-3, 0}, {3, 0})["free_momentum_error"], 0);
  EXPECT_EQ(pushed({-3, 0}, {3, 0})["free_spin_error"], 0);
  EXPECT_NEAR(pushed({0, 0}, {3, 0})["free_momentum_error"], 1.5, 1e-9);
  EXPECT_GT(pushed({0, -3}, {0, 3})["free_spin_error"], 1);
}

TEST(EnergyLaw, CreditsAMotorWithWhatItCanDoAndOnlyWhereItReaches) {
  // It can do 2 N·m × 3 rad/s = 6 W, which is 0.1 J a step. The crate's inertia is 1/6 kg·m².
  const std::string mill = crate(
      "[[body]]\nname = 'far'\nposition = [9, 0]\ncircle = 1\nmass = 1\n"
      "[[body]]\nname = 'post'\ntype = 'static'\n"
      "[[joint]]\nkind = 'revolute'\na = 'post'\nb = 'crate'\nmotor = { speed = 3, max_force = 2 "
      "}");
  const auto at_watts = [](double watts) {
    return [=](Moment& m) { m.frame[0].angular_velocity = std::sqrt(12 * watts * m.time); };
  };
  EXPECT_NEAR(judge(mill, at_watts(6))["energy_gain"], 0, 1e-9);
  EXPECT_NEAR(judge(mill, at_watts(9))["energy_gain"], 3.0 / 6, 1e-9);
  EXPECT_GT(judge(mill, [](Moment& m) { m.frame[1].velocity.x = m.time; })["energy_excess"], 0.4);
}

TEST(EnergyLaw, CreditsAKinematicBodyOnlyWithWhatItTouches) {
  const auto carried_by = [](const std::string& position) {
    const std::string lift =
        scenery("box = [4, 1]\nvelocity = [0, 2]\nposition = " + position, "kinematic");
    return judge(crate(lift, "-10"), [](Moment& m) {
      m.frame[0].velocity.y = 2;
      coast(m);
    })["energy_gain"];
  };
  EXPECT_NEAR(carried_by("[0, -1]"), 0, 1e-9);
  EXPECT_GT(carried_by("[9, -1]"), 1);
}

TEST(OverlapLaw, LeavesTheStartsOverlapAndItsHeightToTheScene) {
  const std::string sunk = crate("[[body]]\nposition = [0, 1]\nbox = [1, 1]\nmass = 1" +
                                     scenery("position = [0, -0.6]\nbox = [9, 1]"),
                                 "-10");
  EXPECT_NEAR(judge(sunk)["relative_overlap"], 0.4, 1e-9);
  EXPECT_NEAR(judge(sunk)["lasting_overlap"], 0, 1e-9);
  const auto raised_by = [&](double meters) {
    return judge(sunk, [=](Moment& m) {
      m.frame[0].position.y = meters;
      m.frame[1].position.y = 1 + meters;
    });
  };
  EXPECT_NEAR(raised_by(0.4)["energy_gain"], 0, 1e-9);
  EXPECT_EQ(raised_by(0.4)["jump"], 0);
  EXPECT_NEAR(raised_by(0.9)["energy_gain"], 0.5, 1e-9);
}

TEST(OverlapLaw, LetsTheStartsOverlapMoveAlongAJointedTrack) {
  const std::string track = crate("[[body]]\nname = 'link'\nposition = [2, 0.4]\nbox = [1, 1]" +
                                  scenery("position = [0, -0.6]\nbox = [9, 1]"));
  const Motion trade = [](Moment& m) { m.frame[0].position.y = 0.4, m.frame[1].position.y = 0; };
  EXPECT_NEAR(judge(track, trade)["lasting_overlap"], 0.4, 1e-9);
  const std::string joint = "[[joint]]\nkind = 'distance'\na = 'crate'\nb = 'link'";
  EXPECT_NEAR(judge(track + joint, trade)["lasting_overlap"], 0, 1e-9);
}

TEST(OverlapLaw, DoesNotExcuseAColumnMadeOfBodiesOnOneSpot) {
  const std::string heap = "world = { steps = 60 }\n[[body]]\ncount = 40\ncircle = 0.25";
  const auto raised = [&](double meters_each, double meters) {
    return judge(heap, [=](Moment& m) {
      for (BodyState& state : m.frame) state.position.y = meters + meters_each * state.id;
    })["energy_excess"];
  };
  EXPECT_EQ(raised(0, 0.5), 0);
  EXPECT_GT(raised(0.5, 0), 10);
}

TEST(OverlapLaw, DatesALastingOverlapFromItsBeginning) {
  const std::string resting = crate(scenery("position = [0, -1]\nbox = [9, 1]"));
  const auto sunk_from = [&](int step) {
    return judge(resting, [=](Moment& m) { m.frame[0].position.y = m.step >= step ? -0.3 : 0; });
  };
  EXPECT_NEAR(sunk_from(20)["lasting_overlap"], 0.3, 1e-9);
  EXPECT_EQ(first_step_beyond(sunk_from(20), "lasting_overlap", 0.2), 20);
  EXPECT_EQ(sunk_from(58)["lasting_overlap"], 0);
}

}  // namespace
}  // namespace physbench::testing
