#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "summary.hpp"

namespace physbench {

/// Things by key, in order of first appearance.
template <class T>
class Groups {
 public:
  T& operator[](const std::string& key) {
    const auto [found, added] = positions_.try_emplace(key, groups_.size());
    if (added) groups_.emplace_back();
    return groups_[found->second];
  }

  std::vector<T> take() { return std::move(groups_); }

 private:
  std::map<std::string, std::size_t> positions_;
  std::vector<T> groups_;
};

/// One string for each distinct set of values, whatever characters they hold.
std::string values_key(const Values& values);

/// Of all its variants.
std::vector<const Row*> rows_of(const SceneRows& scene);

/// The parameters that do not have one value in all of the scene's variants.
std::set<std::string> varying_parameters(const SceneRows& scene);

/// Those of the row's parameters that are among `names`.
Values parameters_among(const Row& row, const std::set<std::string>& names);

}  // namespace physbench
