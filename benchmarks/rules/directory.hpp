// Finds a run's bodies and joints by selector, in a time that does not grow with the world.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// It learns of new bodies and joints from the moments that it is asked about, which must be of one
/// run and in order.
class Directory {
 public:
  /// In order of id. Those of the frame, and then those entered ahead of it.
  const std::vector<BodyId>& bodies(const Moment& moment, std::string_view selector);
  /// Likewise.
  const std::vector<JointId>& joints(const Moment& moment, std::string_view selector);

  /// Enters the body that will have the next id. If its name is taken or empty, it becomes
  /// "name#id". Either way the name becomes a tag.
  BodyId enter_body(const Moment& moment, BodyLabel& label);
  /// Likewise, but a joint may stay without a name.
  JointId enter_joint(const Moment& moment, std::string& name);

 private:
  struct Index {
    void add(const std::string& name, const std::vector<std::string>& selectors);
    std::vector<std::uint32_t>& at(std::string_view selector);

    std::map<std::string, std::vector<std::uint32_t>, std::less<>> ids;
    std::set<std::string> names;
    std::uint32_t count = 0;
  };

  void catch_up(const Moment& moment);

  Index bodies_;
  Index joints_;
};

}  // namespace physbench
