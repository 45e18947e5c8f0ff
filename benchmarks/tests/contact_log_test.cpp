#include "benchmarks/runner/contact_log.hpp"

#include <gtest/gtest.h>

namespace physbench {
namespace {

// A ball, id 1, coming down at 3 m/s on a floor, id 0.
class ContactLog : public ::testing::Test {
 protected:
  ContactLog() {
    moment.bodies = {{{.id = 0, .type = BodyType::Static}}, {{.id = 1}}};
    moment.frame = {{0}, {1, {0, 1}, 0, {0, -3}}};
    moment.previous = moment.frame;
  }

  const std::vector<ContactEvent>& step(const std::vector<Contact>& touching) {
    return moment.contacts = contact_events(touching, moment);
  }

  Moment moment;
  const Contact touch{0, 1, {0, 0}, {0, 1}, 2.0};
};

TEST_F(ContactLog, APairBeginsPersistsAndEndsOnce) {
  EXPECT_EQ(step({touch}).at(0).phase, ContactPhase::Begin);
  EXPECT_EQ(step({touch}).at(0).phase, ContactPhase::Persist);
  EXPECT_EQ(step({}).at(0).phase, ContactPhase::End);
  EXPECT_TRUE(step({}).empty());
}

TEST_F(ContactLog, PointsOfOnePairAddUpInEitherOrder) {
  const auto& events = step({touch, {1, 0, {0, 0}, {0, -1}, 5.0}});
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].impulse, 7);
  EXPECT_EQ(events[0].normal.y, 1);
  EXPECT_EQ(events[0].approach_speed, 3);
}

TEST_F(ContactLog, ApproachSpeedIncludesSpinAndTheLastCommands) {
  moment.commands = {{CommandKind::SetVelocity, 1, {0, -1}, -2}};
  EXPECT_EQ(step({{0, 1, {0.5, 0}, {0, 1}}}).at(0).approach_speed, 1 + 2 * 0.5);
}

TEST_F(ContactLog, ShapesGoByTheirNamesAndNotTheirPlaces) {
  const auto touching = [&](ShapeIndex shape) {
    return moment.shape_contacts =
               shape_contact_events({{.a = 1, .b = 0, .shape_a = shape}}, moment);
  };
  moment.bodies[1].label.shape_names = {"", "foot"};
  EXPECT_EQ(touching(1).at(0).shape_b, "foot");
  moment.bodies[1].label.shape_names = {"foot"};
  EXPECT_EQ(touching(0).at(0).phase, ContactPhase::Persist);
  const std::vector<ContactEvent> events = touching(7);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].phase, ContactPhase::Begin);
  EXPECT_EQ(events[1].phase, ContactPhase::End);
}

TEST_F(ContactLog, FallingAsleepIsNotParting) {
  step({touch});
  moment.frame[1].awake = false;
  EXPECT_EQ(step({}).at(0).phase, ContactPhase::Persist);
  EXPECT_FALSE(moment.contacts[0].impulse);
  moment.frame.pop_back();
  EXPECT_EQ(step({}).at(0).phase, ContactPhase::End);
}

}  // namespace
}  // namespace physbench
