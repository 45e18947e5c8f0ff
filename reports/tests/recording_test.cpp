#include "reports/recording/recording.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "scenarios/support/error.hpp"
#include "scenarios/testing/support.hpp"
#include "thrown_balls.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::record;
using testing::scene_of_balls;
using ::testing::ThrowsMessage;

std::vector<int> steps_of(const Recording& recording) {
  std::vector<int> steps;
  for (const RecordedFrame& frame : recording.frames) steps.push_back(frame.step);
  return steps;
}

void expect_thrown(const Recording& recording, const Track& track) {
  for (std::size_t frame = track.first_frame; track.exists_in(frame); ++frame) {
    const BodyState truth = testing::thrown(track.id, recording.frames[frame].step);
    const BodyState state = recording.state(track, frame);
    ASSERT_NEAR(state.position.x, truth.position.x, recording.quantum() / 2);
    ASSERT_NEAR(state.position.y, truth.position.y, recording.quantum() / 2);
    ASSERT_NEAR(state.angle, truth.angle, std::numbers::pi / (1 << track.angle_bits));
  }
}

TEST(Recording, KeepsEveryStepOfASmallRunWithinHalfAQuantum) {
  Scene scene = scene_of_balls(2, 100);
  scene.world.joints = {{.kind = JointKind::Spring, .a = 0, .b = 1, .anchor_b = {0.125, 0}}};
  scene.world.bounds = Bounds{-1, -2, 3, 4};
  const Recording recording = decode_recording(record(scene, {}, {{2, {Shape{.radius = 0.5}}}}));

  EXPECT_EQ(recording.quantum(), 0.25 / 256);
  ASSERT_EQ(recording.frames.size(), 101);
  EXPECT_EQ(recording.frames[60].microseconds, 1'000'000);
  EXPECT_EQ(recording.joints, (std::vector{RecordedJoint{scene.world.joints[0], 0, 100}}));
  EXPECT_EQ(recording.bounds, scene.world.bounds);
  ASSERT_EQ(recording.tracks.size(), 3);
  EXPECT_EQ(recording.tracks[1].frames, 101);
  expect_thrown(recording, recording.tracks[1]);
  const Track& ground = recording.tracks[2];
  EXPECT_EQ(ground.name, "ground");
  EXPECT_EQ(ground.marks[100], kStatic);
  EXPECT_EQ(recording.outlines[ground.outline], scene.world.bodies[2].shapes);
  EXPECT_EQ(recording.outlines[ground.stand_in.value()][0].radius, 0.5);
  EXPECT_EQ(recording.series[30], (SeriesPoint{30, 1e-3F, 70, 0}));
}

TEST(Recording, FollowsBodiesThatComeGoSleepAndEscape) {
  const Recording recording =
      decode_recording(record(scene_of_balls(3, 20), [](Moment& moment, FrameMarks& marks) {
        moment.frame[2].awake = moment.step < 15;
        if (moment.step == 7) marks.overlapping = marks.escaped = {2};
        if (moment.step == 9) moment.frame[3].position.x = 4;
        if (moment.step < 5) moment.frame.erase(moment.frame.begin() + 1);
        if (moment.step > 10) moment.frame.erase(moment.frame.begin());
      }));
  EXPECT_EQ(recording.tracks[0].frames, 11);
  EXPECT_EQ(recording.tracks[1].first_frame, 5);
  EXPECT_EQ(recording.tracks[1].frames, 16);
  expect_thrown(recording, recording.tracks[1]);
  const Channel& marks = recording.tracks[2].marks;
  EXPECT_THAT((std::vector{marks[6], marks[7], marks[14], marks[15]}),
              ElementsAre(0, kOverlapping | kEscaped, 0, kAsleep));
  EXPECT_EQ(recording.state(recording.tracks[3], 9).position.x, 4);
  EXPECT_EQ(recording.state(recording.tracks[3], 10).position.x, 0);

  const Recording thin = thinned(recording, 8, {7});
  EXPECT_THAT(steps_of(thin), ElementsAre(0, 7, 8, 16, 20));
  EXPECT_EQ(thin.tracks[0].frames, 3);
  EXPECT_EQ(thin.tracks[1].first_frame, 1);
  expect_thrown(thin, thin.tracks[1]);
  EXPECT_EQ(decode_recording(encode(thin)), thin);
}

TEST(Recording, ThinsALongRunButKeepsItsFramesOfNote) {
  const Recording recording =
      decode_recording(record(scene_of_balls(1, 50'001), [](Moment& moment, FrameMarks& marks) {
        if (moment.step == 333) marks.worst_overlap = 0.125;
        if (moment.step >= 777) marks.escaped = {0};
      }));
  EXPECT_EQ(recording.stride, 8);
  EXPECT_EQ(recording.frames.size(), 6251 + 3);
  EXPECT_THAT(steps_of(recording), ::testing::IsSupersetOf({0, 333, 777, 50'000, 50'001}));
  expect_thrown(recording, recording.tracks[0]);
  EXPECT_LE(recording.series.size(), 2001);
  EXPECT_EQ(recording.series[13], (SeriesPoint{338, 1e-3F, -238, 0.125}));
}

TEST(Recording, ThinsALargeRun) {
  EXPECT_EQ(decode_recording(record(scene_of_balls(1000, 450))).stride, 2);
}

TEST(Recording, KeepsCapsulesRoundedCornersAndAChangeOfShape) {
  Scene scene = scene_of_balls(1, 4);
  const Shape capsule{.kind = ShapeKind::Capsule, .radius = 0.25, .vertices = {{0, -1}, {0, 1}}};
  Shape& ground = scene.world.bodies[1].shapes[0];
  ground.corner_radius = 0.125;
  ground.one_way = true;
  ground.surface_speed = -1;
  const Recording recording = decode_recording(record(scene, [&](Moment& moment, FrameMarks&) {
    moment.commands.clear();
    if (moment.step == 3)
      moment.commands.push_back({.kind = CommandKind::SetShapes, .body = 0, .shapes = {capsule}});
  }));
  EXPECT_EQ(recording.shapes(recording.tracks[0], 2), scene.world.bodies[0].shapes);
  EXPECT_EQ(recording.shapes(recording.tracks[0], 4), std::vector{capsule});
  EXPECT_EQ(recording.shapes(recording.tracks[1], 4), std::vector{ground});
}

TEST(Recording, KeepsWhenJointsLiveAndWhereTargetsAndRightPlacesGo) {
  Scene scene = scene_of_balls(2, 10);
  scene.world.joints = {{.kind = JointKind::Pulley, .a = 0, .b = 1, .ground_b = {2, 8}}};
  const Recording recording = decode_recording(record(scene, [](Moment& moment, FrameMarks& marks) {
    moment.joints[0].alive = moment.step < 7;
    if (moment.step == 4) moment.joints.push_back({{.kind = JointKind::Target}});
    if (moment.step >= 4) moment.joints[1].joint.target = {0.5 * moment.step, 1};
    marks.right_places[1] = {3, 0.25 * moment.step};
  }));
  EXPECT_EQ(recording.joints.at(0).last_step, 6);
  EXPECT_EQ(recording.joints[0].ground_b, (Vec2{2, 8}));
  EXPECT_EQ(recording.joints.at(1).first_step, 4);
  EXPECT_EQ(recording.find(kFirstTarget + 1, 3), nullptr);
  EXPECT_EQ(recording.state(*recording.find(kFirstTarget + 1, 6), 6).position, (Vec2{3, 1}));
  EXPECT_EQ(recording.state(*recording.find(kFirstRightPlace + 1, 8), 8).position, (Vec2{3, 2}));
}

TEST(Recording, HoldsABodyThatFliesOutOfRange) {
  const Recording recording =
      decode_recording(record(scene_of_balls(1, 4), [](Moment& moment, FrameMarks& marks) {
        moment.frame[0].position.x = marks.energy = moment.step % 2 == 0 ? 1e300 : -1e300;
      }));
  EXPECT_LT(recording.state(recording.tracks[0], 3).position.x, -1e11);
}

TEST(Recording, RefusesEveryTruncationAndANewerVersion) {
  std::string bytes = record(scene_of_balls(1, 5));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(decode_recording(bytes.substr(0, size)), InputError) << size;
  }
  bytes[5] = 3;
  EXPECT_THAT([&] { decode_recording(bytes); }, ThrowsMessage<InputError>(HasSubstr("version")));
}

// Of browser/yard.toml on the minimal engine. Every later version must read it.
TEST(Recording, OfFormat1IsStillRead) {
  const Recording recording =
      read_recording(testing::source_dir() / "reports/tests/fixtures", "format-1.replay");
  ASSERT_EQ(recording.frames.size(), 121);
  const Track& crate = recording.tracks.at(2);
  EXPECT_EQ(crate.name, "crate");
  EXPECT_EQ(recording.outlines[crate.stand_in.value()][0].radius, 0.5);
  EXPECT_NEAR(recording.state(crate, 30).position.y, 3 - 9.8 * (30 * 31 / 2.0) / 3600, 1e-3);
}

TEST(Recording, IsReadOnlyFromInsideTheFolderOfTheResults) {
  const testing::ScratchDir dir;
  const std::string bytes = record(scene_of_balls(1, 5));
  const std::string outside = dir.write("outside.rec", bytes);
  dir.write("out/replays/inside.rec", bytes);
  std::filesystem::create_symlink(outside, dir / "out/link.rec");

  EXPECT_EQ(read_recording(dir / "out", "replays/inside.rec").frames.size(), 6);
  for (const std::string& name : {outside, std::string("../outside.rec"), std::string("link.rec"),
                                  std::string("replays/../../outside.rec")}) {
    EXPECT_THAT([&] { read_recording(dir / "out", name); },
                ThrowsMessage<InputError>(HasSubstr("outside the folder")));
  }
  EXPECT_THAT([&] { read_recording(dir / "out", "replays"); },
              ThrowsMessage<InputError>(HasSubstr("missing")));
}

}  // namespace
}  // namespace physbench
