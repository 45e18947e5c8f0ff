#include "adapters/conformance/conformance.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::HasSubstr;
using ::testing::UnorderedElementsAreArray;

std::vector<std::string> names_with(const ConformanceReport& report, Conformity conformity) {
  std::vector<std::string> names;
  for (const CheckResult& check : report.checks) {
    if (check.conformity == conformity) names.push_back(check.name);
  }
  return names;
}

std::string failures_of(const ConformanceReport& report) {
  std::string text;
  for (const CheckResult& check : report.checks) {
    if (check.conformity == Conformity::Failed) text += check.name + ": " + check.detail + '\n';
  }
  return text;
}

CheckResult result_named(const ConformanceReport& report, const std::string& name) {
  for (const CheckResult& check : report.checks) {
    if (check.name == name) return check;
  }
  throw std::runtime_error("no check is named " + name);
}

std::string identifier(std::string name) {
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

std::vector<std::string> installed_engines() {
  std::vector<std::string> names;
  for (const RegisteredEngine& engine : registered_engines()) {
    if (engine.missing.empty()) names.push_back(engine.name);
  }
  return names;
}

class EveryEngine : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryEngine, ConformsOrDeclaresWhyNot) {
  const RegisteredEngine& engine = find_engine(GetParam());
  const ConformanceReport report = check_conformance(engine.command);
  EXPECT_EQ(failures_of(report), "");
  EXPECT_EQ(report.not_run, 0);
  if (engine.role == EngineRole::Dedicated) return;
  const ConformanceReport shipped =
      check_conformance(engine.command, {.profile = Profile::Default});
  EXPECT_EQ(failures_of(shipped), "");
  for (const ConformanceReport* each : {&report, &shipped}) {
    for (const CheckResult& check : each->checks)
      EXPECT_TRUE(check.conformity != Conformity::Declared || check.bounded) << check.detail;
  }
  // A general engine cannot get by on declaring or declining everything.
  EXPECT_THAT(names_with(report, Conformity::Passed),
              ::testing::IsSupersetOf({"initial state", "coasting", "gravity", "mass", "circle"}));
}

INSTANTIATE_TEST_SUITE_P(Conformance, EveryEngine, ::testing::ValuesIn(installed_engines()),
                         [](const auto& test) { return identifier(test.param); });

TEST(Conformance, ThePeersLackOnlyWhatTheirLibrariesLack) {
  using Names = std::vector<std::string>;
  struct Lacks {
    Names declared;
    Names unsupported;
  };
  const Lacks box2d_3_2{{}, {"gear", "rack and pinion", "pulley", "slack pulley"}};
  std::map<std::string, Lacks> lacks{
      {"2.4", {{"slack pulley"}, {"snapshots", "rolling resistance"}}},
      {"7.0",
       {{"target joint"},
        {"bullet", "snapshots", "rolling resistance", "rack and pinion", "pulley", "slack pulley",
         "shape cast"}}},
      {"3.1", box2d_3_2},
      {"3.2", box2d_3_2}};
  lacks["3.1"].unsupported.emplace_back("snapshots");
  for (const std::string name : {"box2d", "chipmunk", "box2d3", "box2d3-next"}) {
    if (name.starts_with("box2d3") && !find_engine(name).missing.empty()) continue;
    for (const double substeps : {1.0, 3.0}) {
      SCOPED_TRACE(name + " with " + std::to_string(substeps) + " substeps");
      const ConformanceReport report =
          check_conformance(find_engine(name).command, {.overrides = {{"substeps", substeps}}});
      const std::string version = report.engine.version.substr(0, 3);
      EXPECT_EQ(failures_of(report), "");
      Names declared = names_with(report, Conformity::Declared);
      // Box2D 3.1 has no exact total of a contact's impulses.
      if (version == "3.1" && substeps > 1) std::erase(declared, "impact impulse");
      EXPECT_EQ(declared, lacks.at(version).declared);
      EXPECT_THAT(names_with(report, Conformity::Unsupported),
                  UnorderedElementsAreArray(lacks.at(version).unsupported));
    }
  }
}

TEST(Conformance, TheMinimalEngineDeclaresNoMoreThanItLacks) {
  for (const double substeps : {1.0, 3.0}) {
    const ConformanceReport report =
        check_conformance(find_engine("minimal").command, {.overrides = {{"substeps", substeps}}});
    EXPECT_EQ(failures_of(report), "");
    EXPECT_THAT(names_with(report, Conformity::Passed),
                ::testing::IsSupersetOf({"restitution, the larger", "offset circle", "chain loop",
                                         "turning kinematic body", "set pose", "snapshots"}));
  }
}

TEST(Conformance, ChipmunkConformsWithItsSpatialHash) {
  EXPECT_EQ(failures_of(check_conformance(find_engine("chipmunk").command,
                                          {.overrides = {{"broad_phase", std::string("hash")}}})),
            "");
}

struct Mistake {
  std::string name;
  std::string caught_by;
  std::string explanation;
};

ConformanceReport check_wrong(const std::string& mistake, const std::string& declaration = "") {
  return check_conformance({testing::tool_path("wrong_worker"), mistake, declaration});
}

class WrongEngine : public ::testing::TestWithParam<Mistake> {};

TEST_P(WrongEngine, IsCaughtAndExplained) {
  const CheckResult result = result_named(check_wrong(GetParam().name), GetParam().caught_by);
  EXPECT_EQ(result.conformity, Conformity::Failed);
  EXPECT_THAT(result.detail, HasSubstr(GetParam().explanation));
}

INSTANTIATE_TEST_SUITE_P(
    Conformance, WrongEngine,
    ::testing::ValuesIn(std::vector<Mistake>{
        {"flipped-gravity", "gravity", "gravity points up: is your y axis flipped?"},
        {"friction-product", "friction, the geometric mean", "takes the product"},
        {"restitution-min", "restitution, the larger", "takes the smaller"},
        {"always-sleep", "sleep", "on by default"},
        {"no-central-force", "central force", "toward the center"},
        {"unit-mass", "mass", "set each mass as given"},
        {"fourfold-inertia", "inertia", "inertia in kg·m² is 1"},
        {"centered-mass", "center of mass", "was not set"},
        {"default-drag", "coasting", "drag on by default"},
        {"one-damping", "angular damping", "no angular damping"},
        {"no-gravity-scale", "gravity scale", "gravity_scale"},
        {"free-rotation", "fixed rotation", "must not turn"},
        {"no-bullets", "bullet", "claims bullets"},
        {"first-shape-only", "several shapes", "second shape"},
        {"no-kinematics", "kinematic body", "must move by its velocity"},
        {"diameter", "circle", "radius"},
        {"one-sided", "two-sided chain", "both sides"},
        {"two-sided", "one-sided chain", "from the left was stopped"},
        {"plain-chains", "friction of a chain", "its own friction"},
        {"no-loops", "chain loop", "joins its first"},
        {"solid-sensors", "sensor", "pushes nothing"},
        {"no-groups", "positive groups", "always collide"},
        {"no-masks", "filter masks", "mask"},
        {"no-limits", "prismatic limit", "bounds the travel"},
        {"no-reference-angle", "weld joint", "reference angle"},
        {"jointed-collide", "jointed collision", "only then"},
        {"stiff-springs", "spring", "N/m"},
        {"reversed-motors", "revolute motor", "runs backward"},
        {"no-torque", "torque", "N·m"},
        {"force-as-impulse", "force", "newtons"},
        {"reversed-normals", "contact point and normal", "from a to b"},
        {"doubled-impulses", "resting impulse", "counted twice"},
        {"fixed-dt", "uneven steps", "whatever dt"},
        {"shallow-snapshots", "snapshots", "another way"},
    }),
    [](const auto& test) { return identifier(test.param.name); });

TEST(Conformance, TheWrongWorkerIsRightWithoutAMistake) {
  EXPECT_EQ(failures_of(check_wrong("none")), "");
}

TEST(Conformance, ADeclarationExcusesOnlyItsOwnTopic) {
  const auto gravity_with = [](const std::string& declaration) {
    return result_named(check_wrong("flipped-gravity", declaration), "gravity");
  };
  const CheckResult declared = gravity_with("gravity: upside down");
  EXPECT_EQ(declared.conformity, Conformity::Declared);
  EXPECT_EQ(declared.detail, "gravity: upside down");
  EXPECT_EQ(gravity_with("gravity scale: ignored").conformity, Conformity::Failed);
}

TEST(Conformance, ADeclarationExcusesNoMoreThanItsBound) {
  const auto impulses_with = [](const std::string& declaration) {
    return result_named(check_wrong("doubled-impulses", declaration), "impact impulse");
  };
  const CheckResult unbounded = impulses_with("contacts: rough");
  EXPECT_EQ(unbounded.conformity, Conformity::Declared);
  EXPECT_FALSE(unbounded.bounded);
  EXPECT_NEAR(unbounded.error, 1, 0.05);
  EXPECT_EQ(impulses_with("contacts: rough (within 110%)").conformity, Conformity::Declared);
  const CheckResult beyond = impulses_with("contacts: rough (within 25%)");
  EXPECT_EQ(beyond.conformity, Conformity::Failed);
  EXPECT_THAT(beyond.detail, HasSubstr("beyond what it declared"));
}

TEST(Conformance, DragThatIsDeclaredExcusesEveryCheckThatItUpsets) {
  EXPECT_EQ(failures_of(check_wrong("default-drag", "drag: 1% a step")), "");
}

TEST(Conformance, GivesUpOnAWorkerThatKeepsDying) {
  const ConformanceReport report = check_conformance({testing::tool_path("faulty_worker"), "exit"});
  EXPECT_EQ(report.checks.front().conformity, Conformity::Passed);
  EXPECT_EQ(names_with(report, Conformity::Failed).size(), 3U);
  EXPECT_GT(report.not_run, 50);
}

}  // namespace
}  // namespace physbench
