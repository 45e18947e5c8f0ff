// Gives the same bytes to a worker as requests, and to the harness as replies.
#include <cstdint>
#include <sstream>

#include "adapters/harness/registry.hpp"
#include "adapters/serve/session.hpp"
#include "adapters/tests/workers/ballistic_engine.hpp"
#include "recorded_replies.hpp"

namespace physbench {
namespace {

/// A request may ask for two billion steps.
class TiringWorld : public testing::BallisticWorld {
 public:
  using BallisticWorld::BallisticWorld;
  void step(double dt) override {
    if (++steps_ > 20) throw std::runtime_error("enough");
    BallisticWorld::step(dt);
  }

 private:
  int steps_ = 0;
};

class TiringEngine : public testing::BallisticEngine {
  std::unique_ptr<WorldHandle> build(const World& world, const Settings&, Differences&) override {
    return std::make_unique<TiringWorld>(world);
  }
};

/// Goes on after a bad reply, so that every decoder is reached.
void read_as_replies(const std::string& bytes) {
  testing::RecordedReplies replies(bytes);
  const World world{.bodies = {Body{.id = 0}, Body{.id = 1}}};
  const wire::Census census(world.bodies.size());
  const auto attempt = [](auto&& read) {
    try {
      read();
    } catch (const wire::Malformed&) {
    } catch (const wire::Overload&) {
    } catch (const wire::EngineFailure&) {
    }
  };
  attempt([&] { effective_settings(wire::read_greeting(replies), Profile::Matched, {}, "fuzz"); });
  attempt([&] { wire::read_built(replies, world); });
  attempt([&] { wire::read_frame(replies, census); });
  attempt([&] { wire::read_frame(replies, census); });
  attempt([&] { wire::read_hits(replies, census, 2); });
  attempt([&] { wire::read_done(replies); });
  attempt([&] { wire::read_weight(replies); });
}

}  // namespace
}  // namespace physbench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  std::stringbuf requests(bytes);
  physbench::TiringEngine engine;
  physbench::wire::run_session(engine, {}, requests, [](std::string_view) {});
  physbench::read_as_replies(bytes);
  return 0;
}
