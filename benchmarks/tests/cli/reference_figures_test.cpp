// Figures that were measured by driving each engine directly, with no harness.
#include <gtest/gtest.h>

#include <array>
#include <map>

#include "adapters/harness/registry.hpp"
#include "reports/record/results_json.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

constexpr std::array<double, 8> kSpeeds{10, 20, 30, 40, 70, 120, 300, 1000};

/// Plank figures count the balls, of 20, that pass.
struct Reference {
  std::string engine;
  double height_after_a_second = 0;
  std::array<double, kSpeeds.size()> static_plank{};
  double free_plank_at_70 = 0;
  double bullet_at_70 = 0;
  double speed_cap = 1e9;
};

/// Without continuous collision, the share that passes is 1 − 0.35 / (v·dt).
constexpr std::array<double, kSpeeds.size()> kDiscrete{0, 0, 6, 10, 14, 16, 19, 20};

std::vector<Reference> references() {
  std::vector<Reference> all{{"minimal", -4.98167, kDiscrete, 14, 14},
                             {"minimal-fixed", -4.98167, kDiscrete, 14, 14},
                             {"box2d", -4.98167, {}, 14, 0, 120},
                             {"chipmunk", -4.81833, kDiscrete, 14, 14}};
  if (find_engine("box2d3").missing.empty()) all.push_back({"box2d3", -4.92042, {}, 13, 0, 400});
  return all;
}

std::vector<Row> rows_of(const std::string& scene, const std::string& engine) {
  const ScratchDir folder;
  const Outcome outcome =
      run_physbench({"run", scene, "--engine", engine, "--no-timing"}, folder.path());
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return read_results(folder / "physbench-out/results.json").rows;
}

TEST(ReferenceFigures, FreeFall) {
  const ScratchDir folder;
  const std::string scene = folder.write("fall.toml", R"(
    world.steps = 60
    body = [{ name = "ball", circle = 0.25 }]
    expect = [{ body = "ball", quantity = "y", max = 0 }])");
  for (const Reference& reference : references()) {
    EXPECT_NEAR(rows_of(scene, reference.engine).at(0).starts.at(0).metrics.at("ball.y@60"),
                reference.height_after_a_second, 1e-5)
        << reference.engine;
  }
}

TEST(ReferenceFigures, Planks) {
  for (const Reference& reference : references()) {
    SCOPED_TRACE(reference.engine);
    std::map<std::pair<std::string, double>, std::map<std::string, double>> totals;
    for (const Row& row : rows_of("tunneling", reference.engine)) {
      ASSERT_EQ(row.starts.size(), 20U);
      auto& total = totals[{std::get<std::string>(row.parameters.at("target")),
                            std::get<double>(row.parameters.at("speed"))}];
      for (const Start& start : row.starts) {
        for (const auto& [name, value] : start.metrics) total[name] += value;
      }
    }
    for (std::size_t i = 0; i < kSpeeds.size(); ++i) {
      const auto& total = totals.at({"static", kSpeeds[i]});
      EXPECT_NEAR(total.at("tunneled_share"), reference.static_plank[i], 1) << kSpeeds[i];
      EXPECT_EQ(total.at("speed_capped") > 0, kSpeeds[i] > reference.speed_cap) << kSpeeds[i];
    }
    EXPECT_NEAR(totals.at({"free", 70}).at("tunneled_share"), reference.free_plank_at_70, 1);
    EXPECT_NEAR(totals.at({"bullet", 70}).at("tunneled_share"), reference.bullet_at_70, 1);
  }
}

TEST(ReferenceFigures, NoEngineIsFailedOnAnImpulseThatItDoesNotGive) {
  for (const char* engine : {"box2d3", "box2d3-next", "box2d3-wasm", "matter"}) {
    if (!find_engine(engine).missing.empty()) continue;
    const Row row = rows_of("contact_impulse", engine).at(0);
    const bool estimated = std::ranges::any_of(
        row.approximations, [](const std::string& text) { return text.starts_with("contacts:"); });
    EXPECT_EQ(row.status, estimated ? Status::Unsupported : Status::Ok) << engine;
    EXPECT_NE(row.verdict, Verdict::Fail) << engine;
  }
}

}  // namespace
}  // namespace physbench::testing
