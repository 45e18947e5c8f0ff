#include "benchmarks/footprint/footprint.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::Lt;

EngineBytes bytes_of(std::string_view engine) {
  return engine_bytes(find_engine(engine).command).value();
}

/// Text and data, as binutils counts them.
double size_of(const std::string& file) {
  const std::string table = testing::run_program({"size", file}).out;
  std::istringstream row(table.substr(table.find('\n')));
  double text = 0;
  double data = 0;
  row >> text >> data;
  return text + data;
}

TEST(Footprint, AnEnginesBytesAreItsProbesLessAnEmptyOnes) {
  const EngineBytes minimal = bytes_of("minimal");
  EXPECT_EQ(minimal.basis, "stripped");
  EXPECT_EQ(minimal.bytes,
            size_of(worker_folder() / "minimal.probe") - size_of(worker_folder() / "empty.probe"));
}

TEST(Footprint, EveryProbeReallyStepsAScene) {
  int probes = 0;
  for (const RegisteredEngine& engine : registered_engines()) {
    const std::string probe = worker_folder() / (engine.name + ".probe");
    if (!std::filesystem::exists(probe)) continue;
    EXPECT_NO_THROW(Worker({probe, "1"}, {}).finish()) << engine.name;
    ++probes;
  }
  EXPECT_GE(probes, 4);
}

TEST(Footprint, ALibraryThatIsOnlySharedCountsWhole) {
  const std::string probe = worker_folder() / "box2d.probe";
  const std::string links = testing::run_program({"ldd", probe}).out;
  const std::size_t line = links.find("libbox2d");
  double expected = size_of(probe) - size_of(worker_folder() / "empty.probe");
  if (line != std::string::npos) {
    const std::size_t path = links.find('/', line);
    expected += size_of(links.substr(path, links.find(" (", path) - path));
  }
  const EngineBytes box2d = bytes_of("box2d");
  EXPECT_EQ(box2d.bytes, expected);
  EXPECT_EQ(box2d.basis, line != std::string::npos ? "whole shared library" : "stripped");
}

TEST(Footprint, AnAuthorsWorkerIsWeighedAgainstAnEmptyOne) {
  const std::string worker = testing::tool_path("faulty_worker");
  const EngineBytes size = engine_bytes({worker, "none"}).value();
  EXPECT_EQ(size.basis, "stripped, with adapter");
  EXPECT_EQ(size.bytes, size_of(worker) - size_of(worker_folder() / "empty"));
}

TEST(Footprint, AnInterpreterIsNotTakenForTheEngine) {
  EXPECT_FALSE(
      engine_bytes({"python3", testing::source_dir() / "examples/python-engine/engine.py"}));
}

TEST(Footprint, AWasmEngineCountsItsWasm) {
  const std::string wasm =
      testing::source_dir() /
      "adapters/engines/web/node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.wasm";
  const std::size_t gzipped = testing::run_program({"gzip", "-9c", wasm}).out.size();
  EXPECT_THAT(bytes_of("box2d3-wasm").bytes, AllOf(Gt(gzipped + 5'000), Lt(gzipped + 40'000)));
}

TEST(Footprint, MemoryPerBodyLeavesOutTheScene) {
  // The worker keeps each body in a node of a std::map: 32 bytes of links, 80 of data, 16 of heap.
  const Footprint footprint =
      measure_footprint({testing::tool_path("faulty_worker"), "none"}, Profile::Matched, {}, "e");
  EXPECT_NEAR(footprint.bytes_per_body.value(), 128, 50);
  EXPECT_GT(footprint.startup_seconds, 0);
  EXPECT_FALSE(footprint.source_lines);
}

TEST(Footprint, MemoryPerBodyComesFromTheProbeIfThereIsOne) {
  // A box is four doubles.
  const Footprint aabb = measure_footprint(find_engine("aabb").command, Profile::Matched, {}, "e");
  EXPECT_NEAR(aabb.bytes_per_body.value(), 32, 16);
}

TEST(Footprint, SourceLinesAreNeitherBlankNorComments) {
  const std::string header = testing::source_dir() / "custom_engine/include/physbench/minimal.hpp";
  const int expected = std::stoi(testing::run_program({"grep", "-cvE", "^ *(//|$)", header}).out);
  EXPECT_EQ(
      measure_footprint(find_engine("minimal").command, Profile::Matched, {}, "e").source_lines,
      expected);
}

}  // namespace
}  // namespace physbench
