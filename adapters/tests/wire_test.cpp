// Both ends' encoders and decoders, without a process between them.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <sstream>

#include "adapters/serve/requests.hpp"
#include "adapters/serve/session.hpp"
#include "adapters/tests/workers/ballistic_engine.hpp"
#include "adapters/wire/writer.hpp"
#include "recorded_replies.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::RecordedReplies;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

wire::Request sent(const World& world, bool omit_defaults, const Settings& settings = {}) {
  std::string line;
  wire::Writer(line, omit_defaults ? wire::Defaults::None : wire::Defaults::All)
      .member("op", wire::Op::Build)
      .member("settings", settings)
      .member("world", world)
      .end();
  std::stringbuf input(line);
  return wire::read_request(input).value();
}

std::string answers_to(const std::string& requests) {
  testing::BallisticEngine engine;
  std::stringbuf input(requests);
  std::string output;
  wire::run_session(engine, {}, input, [&](std::string_view bytes) { output += bytes; });
  return output;
}

std::string transcript(const std::string& name) {
  return testing::read_file(testing::source_dir() / "adapters/tests/transcript-1" / name);
}

/// Positional, so that no member keeps its default, and a member without a key is noticed.
World world_without_defaults() {
  const Shape shape{ShapeKind::Chain,
                    {1, 2},
                    3,
                    {{4, 5}, {6, 7}},
                    true,
                    true,
                    8,
                    9,
                    true,
                    {10, 11, -12},
                    13,
                    true,
                    14,
                    15};
  const Body body{
      0,    BodyType::Kinematic, {1, 2}, 3, {4, 5}, 6, 7, 8, {9, 10}, 11, 12, 13, true, true, false,
      true, {shape, Shape{}}};
  Body second = body;
  second.id = 1;
  const Joint joint{JointKind::Weld,
                    1,
                    1,
                    {1, 2},
                    {3, 4},
                    {5, 6},
                    7,
                    8,
                    9,
                    10,
                    JointLimit{11, 12},
                    JointMotor{13, 14},
                    true,
                    AngularSpring{15, 16},
                    17,
                    18,
                    19,
                    20,
                    {21, 22},
                    {23, 24},
                    {25, 26},
                    27};
  return {{1, 2},
          3,
          true,
          Bounds{4, 5, 6, 7},
          Mixing::Average,
          Mixing::Min,
          CentralForce{{8, 9}, 10},
          {body, second},
          {joint, Joint{}},
          true,
          {CommandKind::SetType, CommandKind::Add},
          {second},
          {joint},
          true,
          {QueryKind::ShapeCast}};
}

TEST(Wire, EveryMemberOfAWorldArrives) {
  for (const bool omit_defaults : {false, true}) {
    EXPECT_TRUE(sent(world_without_defaults(), omit_defaults).world == world_without_defaults());
    EXPECT_TRUE(sent(World{}, omit_defaults).world == World{});
  }
}

TEST(Wire, AWorkerWithoutAListIsSentOnlyTheKeysOfTheFirstRelease) {
  std::string line;
  wire::Writer(line, wire::Defaults::OfFirstRelease).members(Shape{}).end();
  EXPECT_EQ(line, R"({"kind":"circle","center":[0,0],"radius":0,"vertices":[],"loop":false,)"
                  R"("one_sided":false,"friction":0.6,"restitution":0,"sensor":false,)"
                  R"("filter":{"category":1,"mask":65535,"group":0}})"
                  "\n");
}

TEST(Wire, AWorldNeedsTheExtensionsThatItUses) {
  using enum Extension;
  EXPECT_THAT(needed_extensions({.bodies = {Body{.shapes = {Shape{}}}}, .joints = {Joint{}}}),
              ElementsAre());
  EXPECT_THAT(needed_extensions(world_without_defaults()),
              ElementsAre(CornerRadius, OneWay, SurfaceSpeed, RollingResistance, AngularSpring,
                          BreakForce, ContactShapes, ShapeCast));
  EXPECT_THAT(needed_extensions({.commands = {CommandKind::SetMotor, CommandKind::Add},
                                 .arrivals = {Body{.shapes = {Shape{ShapeKind::Capsule}}}},
                                 .joint_arrivals = {Joint{JointKind::Pulley}}}),
              ElementsAre(Capsule, Pulley, SetMotor));
}

TEST(Wire, AGreetingMayListMoreThanTheHarnessKnows) {
  RecordedReplies replies(R"({"protocol":1,"name":"x","understands":["ellipse","capsule"]})"
                          "\n");
  EXPECT_THAT(wire::read_greeting(replies).understands, ElementsAre(Extension::Capsule));
}

TEST(Wire, HitsGoToTheirQueries) {
  RecordedReplies replies(
      answers_to(R"({"op":"build","world":{"bodies":[{"id":0},{"id":1}]}})"
                 "\n"
                 R"({"op":"query","queries":[{"ignore":0,"to":[1,2]},{"mask":0},{}]})"));
  wire::read_done(replies);
  EXPECT_THAT(wire::read_hits(replies, wire::Census(2), 3).hits,
              ElementsAre(ElementsAre(Hit{1, 2, 0.5, {1, 2}, {0, 1}}), ElementsAre(),
                          ::testing::SizeIs(2)));
}

TEST(Wire, ContactsNameTheirShapesIfAsked) {
  RecordedReplies replies(answers_to(
      R"({"op":"build","world":{"contacts":true,"contact_shapes":true,"bodies":[{"id":0},{"id":1}]}})"
      "\n"
      R"({"op":"step","script":[{"dt":0}]})"));
  wire::read_done(replies);
  const wire::Census census(World{.bodies = {Body{}, Body{}}, .contact_shapes = true});
  EXPECT_THAT(wire::read_frame(replies, census).contacts,
              ElementsAre(Contact{0, 1, {}, {0, 1}, 0.1, false, 3, 4}));
}

TEST(Wire, SettingsKeepTheirTypesAndText) {
  const Settings settings{{"a", true}, {"b", 2.0}, {"c", std::string("\"\\\n\x01\x1f é NaN")}};
  EXPECT_EQ(sent({}, true, settings).settings, settings);
}

TEST(Wire, NumbersArriveBitForBit) {
  std::vector<double> numbers{-0.0,      5e-324,  1.7976931348623157e308,  0x1p63,
                              0x1p64,    -0x1p63, 123456789012345683968.0, kInfinity,
                              -kInfinity};
  for (std::mt19937_64 random(1); numbers.size() < 2000;) {
    if (const auto number = std::bit_cast<double>(random()); !std::isnan(number))
      numbers.push_back(number);
  }
  World world;
  for (const double number : numbers)
    world.arrivals.push_back({.position = {number, 0}, .angle = number});
  const World arrived = sent(world, true).world;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto bits = std::bit_cast<std::uint64_t>(numbers[i]);
    ASSERT_EQ(std::bit_cast<std::uint64_t>(arrived.arrivals[i].angle), bits) << numbers[i];
    ASSERT_EQ(std::bit_cast<std::uint64_t>(arrived.arrivals[i].position.x), bits) << numbers[i];
  }
  EXPECT_TRUE(std::isnan(sent({.dt = std::nan("")}, true).world.dt));
}

TEST(Wire, AFrameMaySpellNaNAsAnyLanguageDoes) {
  RecordedReplies replies(
      R"({"note":"\"NaN","bodies":[[0,NaN,null,"NaN",-Infinity,"Infinity",-0.0,0]]})"
      "\r\n");
  const BodyState body = wire::read_frame(replies, wire::Census(1)).bodies.at(0);
  EXPECT_TRUE(std::isnan(body.position.x) && std::isnan(body.position.y) && std::isnan(body.angle));
  EXPECT_EQ(body.velocity, (Vec2{-kInfinity, kInfinity}));
  EXPECT_TRUE(std::signbit(body.angular_velocity));
  EXPECT_FALSE(body.awake);
}

template <class Read>
void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases, Read read) {
  for (const auto& bad : cases) {
    RecordedReplies replies(bad.first + "\n");
    try {
      read(replies);
      ADD_FAILURE() << "accepted " << bad.first;
    } catch (const wire::Malformed& error) {
      EXPECT_THAT(error.what(), HasSubstr(bad.second)) << bad.first;
    }
  }
}

TEST(Wire, ABadFrameIsExplained) {
  const std::string two = R"("bodies":[[0,0,0,0,0,0,0,1],[1,0,0,0,0,0,0,1]])";
  expect_refusals(
      {{"", "not a JSON object"},
       {"[1]", "not a JSON object"},
       {R"({"seconds":1})", "\"bodies\" is missing"},
       {R"({"bodies":[]})", "has 0 bodies, and the world has 2"},
       {R"({"bodies":-1})", "bodies: expected a whole number"},
       {R"({"bodies":[[1,0,0,0,0,0,0,1],[0,0,0,0,0,0,0,1]]})", "out of order"},
       {R"({"bodies":[[0.5,0,0,0,0,0,0,1],[]]})", "whole number"},
       {R"({"bodies":[[0,0],[1,0]]})", "8 values"},
       {"{" + two + R"(,"contacts":[[0,2,0,0,0,0,null,0]]})", "contacts: there is no body 2"},
       {"{" + two + R"(,"broken_joints":[0]})", "no joint 0"},
       {"{" + two + R"(,"seconds":-1})", "not a duration"}},
      [](RecordedReplies& replies) { wire::read_frame(replies, wire::Census(2)); });
}

TEST(Wire, MoreContactsThanTheHarnessHoldsAreNoBreachOfTheProtocol) {
  RecordedReplies replies(R"({"bodies":[[0,0,0,0,0,0,0,1]],"contacts":1185484})"
                          "\n");
  EXPECT_THROW(wire::read_frame(replies, wire::Census(1)), wire::Overload);
}

TEST(Wire, BadHitsAreExplained) {
  expect_refusals({{R"({"seconds":0})", "\"hits\" is missing"},
                   {R"({"seconds":0,"hits":1e12})", "too many"},
                   {R"({"seconds":0,"hits":[[1,0,0,0,0,0,0,0]]})", "no query 1"},
                   {R"({"seconds":0,"hits":[[0,2,0,0,0,0,0,0]]})", "no body 2"}},
                  [](RecordedReplies& replies) { wire::read_hits(replies, wire::Census(2), 1); });
}

TEST(Wire, ABadGreetingIsExplained) {
  const std::string start = R"({"protocol":1,"name":"x",)";
  expect_refusals(
      {{R"({"name":"x"})", "\"protocol\" is missing"},
       {start + R"("threads":0})", "at least 1"},
       {start + R"("features":{"joints":1}})", "features: joints: expected true or false"},
       {start + R"("settings":[{"key":"a","shipped":9,"max":8}]})",
        "offers 9, but must be at most 8"},
       {start + R"("settings":[{"key":"a"},{"key":"a"}]})", "declared twice"}},
      [](RecordedReplies& replies) { wire::read_greeting(replies); });
}

TEST(Wire, ABadStandInIsExplained) {
  expect_refusals(
      {{R"({"seconds":0,"stand_ins":[{"body":1}]})", "does not exist"},
       {R"({"seconds":0,"stand_ins":[{"body":0,"shapes":[{"kind":"polygon"}]}]})", "degenerate"},
       {R"({"seconds":0,"stand_ins":[{"body":0,"shapes":[{"radius":null}]}]})", "degenerate"}},
      [](RecordedReplies& replies) { wire::read_built(replies, {.bodies = {Body{}}}); });
}

TEST(Wire, AWorkersTextCannotDriveTheTerminal) {
  RecordedReplies replies(R"({"protocol":1,"name":"\u001b[2J"})"
                          "\n");
  EXPECT_EQ(wire::read_greeting(replies).name.find('\x1b'), std::string::npos);
}

TEST(Wire, AWorkerAnswersABadRequestWithAnError) {
  EXPECT_THAT(answers_to("hello\n"), HasSubstr(R"({"error":"a request is not JSON"})"));
  EXPECT_THAT(answers_to(R"({"op":"dance"})"), HasSubstr("unknown value 'dance'"));
  EXPECT_THAT(answers_to(R"({"op":"read"})"), HasSubstr("no world has been built"));
  EXPECT_THAT(answers_to(R"({"op":"build","world":{"bodies":[{"id":4}]}})"), HasSubstr("count up"));
}

/// The transcript's requests drop a ball from (0, 5) at 2 m/s in steps of 0.25 s, with g = 8.
void expect_the_transcripts_run(std::string output) {
  RecordedReplies replies(std::move(output));
  EXPECT_EQ(wire::read_greeting(replies).name, "ballistic");
  EXPECT_FALSE(wire::read_built(replies, {.bodies = {Body{}, Body{}}}).unsupported);
  wire::Census census(2);
  EXPECT_TRUE(wire::read_frame(replies, census).bodies[1] ==
              (BodyState{1, {0.5, 4.5}, 0.25, {2, -2}, 1}));
  EXPECT_THAT(wire::read_frame(replies, census).contacts,
              ElementsAre(Contact{0, 1, {1, 3.5}, {0, 1}, 0.1}));
  wire::read_done(replies);
  EXPECT_GT(wire::read_done(replies).bytes, 0);
  wire::read_done(replies);
  census.apply({CommandKind::Add, 2});
  census.apply({CommandKind::Remove, 0});
  EXPECT_THAT(
      wire::read_frame(replies, census).bodies,
      ElementsAre(BodyState{1, {1.5, 2}, 0.75, {-1, 0}, 1}, BodyState{2, {7, 6.5}, 0, {0, -2}}));
  wire::read_done(replies);
  EXPECT_TRUE(replies.finished());
}

TEST(FormatOneTranscript, TheHarnessReadsItsTextReplies) {
  expect_the_transcripts_run(transcript("replies.jsonl"));
}

TEST(FormatOneTranscript, TheHarnessReadsItsBinaryReplies) {
  expect_the_transcripts_run(transcript("replies.bin"));
}

TEST(FormatOneTranscript, AWorkerAnswersItsRequests) {
  expect_the_transcripts_run(answers_to(transcript("requests.jsonl")));
}

}  // namespace
}  // namespace physbench
