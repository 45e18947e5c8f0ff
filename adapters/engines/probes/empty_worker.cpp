// Keeps the scene and simulates nothing: the size and memory that every C++ worker starts from.
#include "physbench/engine.hpp"

namespace physbench {
namespace {

class EmptyWorld final : public WorldHandle {
  void step(double) override {}
  void read(std::vector<BodyState>&) const override {}
};

class EmptyEngine final : public Engine {
  EngineInfo info() const override { return {.name = "empty"}; }
  std::unique_ptr<WorldHandle> build(const World&, const Settings&, Differences&) override {
    return std::make_unique<EmptyWorld>();
  }
};

}  // namespace
}  // namespace physbench

int main() {
  physbench::EmptyEngine engine;
  return physbench::serve(engine);
}
