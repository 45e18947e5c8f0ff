// The adapter of SpringMesh, for the engines "rope" and "cloth".
#pragma once

#include "physbench/engine.hpp"

namespace physbench {

/// In a rope no body that moves has more than two joints; in a cloth some body has.
enum class Weave { Rope, Cloth };

class MeshEngine final : public Engine {
 public:
  explicit MeshEngine(Weave weave) : weave_(weave) {}

  EngineInfo info() const override;
  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override;

 private:
  Weave weave_;
};

}  // namespace physbench
