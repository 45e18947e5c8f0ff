// Snapshots as bytes.
#include <gmock/gmock.h>

#include <stdexcept>

#include "fixtures.hpp"
#include "random_world.hpp"

namespace physbench::tuned {
namespace {

struct Bytes : testing::Test {
  void SetUp() override {
    player.play(world, 50);
    Snapshot snapshot;
    world.save(snapshot);
    bytes = snapshot.serialize();
  }
  static void expect_refused(std::span<const std::byte> given, const char* cause) {
    EXPECT_THAT([&] { Snapshot::deserialize(given); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  }
  World world{reporting()};
  Player player{world, 5, 60};
  std::vector<std::byte> bytes;
};

TEST_F(Bytes, ResumeBitForBitInAnotherWorld) {
  World loaded;
  loaded.restore(Snapshot::deserialize(bytes));
  Player copy = player;
  copy.play(loaded, 100);
  player.play(world, 100);
  EXPECT_EQ(copy.hash, player.hash);
}

TEST_F(Bytes, AreRefusedWhenDamagedOrOfAnotherVersion) {
  expect_refused({}, "not a snapshot");
  expect_refused(std::span(bytes).first(bytes.size() - 1), "damaged");
  for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 4) {
    bytes[at] ^= std::byte{4};
    expect_refused(bytes, at < 8 ? "not a snapshot" : at < 16 ? "another version" : "damaged");
    bytes[at] ^= std::byte{4};
  }
  bytes.emplace_back();
  expect_refused(bytes, "damaged");
}

}  // namespace
}  // namespace physbench::tuned
