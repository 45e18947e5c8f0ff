#pragma once

#include <memory>
#include <string>
#include <utility>

#include "description.hpp"
#include "world.hpp"

namespace physbench {

template <class Real>
class MinimalEngine final : public Engine {
 public:
  MinimalEngine(std::string name, int float_bits)
      : name_(std::move(name)), float_bits_(float_bits) {}

  EngineInfo info() const override { return minimal_info(name_, float_bits_); }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    differences = minimal_differences(world);
    try {
      return std::make_unique<MinimalWorld<Real>>(world, settings);
    } catch (const std::overflow_error& error) {
      throw Unsupported(error.what());
    }
  }

 private:
  std::string name_;
  int float_bits_;
};

}  // namespace physbench
