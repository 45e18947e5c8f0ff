#include <physbench/engine.hpp>

class DecliningEngine : public physbench::Engine {
  physbench::EngineInfo info() const override { return {"declining", "1"}; }
  std::unique_ptr<physbench::WorldHandle> build(const physbench::World& /*world*/,
                                                const physbench::Settings& /*settings*/,
                                                physbench::Differences& /*differences*/) override {
    throw physbench::Unsupported("simulates nothing");
  }
};

int main() {
  DecliningEngine engine;
  return physbench::serve(engine);
}
