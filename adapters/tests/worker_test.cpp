#include "adapters/worker.hpp"

#include <gmock/gmock.h>

#include "testing/support.hpp"

namespace physbench {
namespace {

TEST(Worker, Steps) {
  Worker worker({testing::tool_path("faulty_worker"), "none"}, {});
  World world;
  world.contacts = true;
  world.bodies = {Body{.id = 0}, Body{.id = 1, .shapes = {Shape{.radius = 1}}}};
  EXPECT_FALSE(worker.build(world, {}).unsupported);
  const Segment script[] = {{.dt = 0.5, .count = 2}};
  const StepReply reply = worker.step(script, StepMode::Frames);
  ASSERT_EQ(reply.frames.size(), 2);
  EXPECT_EQ(reply.frames[1].bodies[1].velocity.y, -9.8);
  EXPECT_EQ(reply.frames[1].contacts.size(), 1);
  worker.finish();
}

}  // namespace
}  // namespace physbench
