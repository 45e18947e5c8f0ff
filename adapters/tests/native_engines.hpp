#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "adapters/harness/registry.hpp"

namespace physbench {

/// The builds of Box2D 3 that CMake found, which may be none.
inline std::vector<std::string> box2d3_engines() {
  std::vector<std::string> names;
  for (const char* name : {"box2d3", "box2d3-next"}) {
    if (find_engine(name).missing.empty()) names.emplace_back(name);
  }
  return names;
}

inline std::vector<std::string> native_peers() {
  std::vector<std::string> names = box2d3_engines();
  names.insert(names.begin(), {"box2d", "chipmunk"});
  return names;
}

inline std::vector<std::string> native_engines() {
  std::vector<std::string> names = native_peers();
  names.insert(names.begin(), {"minimal", "minimal-fixed"});
  return names;
}

inline std::string engine_test_name(const ::testing::TestParamInfo<std::string>& test) {
  std::string name = test.param;
  std::erase(name, '-');
  return name;
}

}  // namespace physbench
