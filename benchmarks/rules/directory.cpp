#include "directory.hpp"

#include <fmt/core.h>

#include "scenarios/support/selectors.hpp"

namespace physbench {

void Directory::Index::add(const std::string& name, const std::vector<std::string>& selectors) {
  names.insert(name);
  ids[name].push_back(count);
  for (const std::string& selector : selectors) {
    std::vector<std::uint32_t>& list = ids[selector];
    if (list.empty() || list.back() != count) list.push_back(count);
  }
  ++count;
}

std::vector<std::uint32_t>& Directory::Index::at(std::string_view selector) {
  const auto found = ids.find(selector);
  return found != ids.end() ? found->second : ids[std::string(selector)];
}

void Directory::catch_up(const Moment& moment) {
  while (bodies_.count < moment.bodies.size()) {
    const BodyLabel& label = moment.bodies[bodies_.count].label;
    bodies_.add(label.name, label.tags);
  }
  while (joints_.count < moment.joints.size()) {
    const std::string& name = moment.joints[joints_.count].name;
    joints_.add(name, selectors_of_joint(name));
  }
}

const std::vector<BodyId>& Directory::bodies(const Moment& moment, std::string_view selector) {
  catch_up(moment);
  std::vector<BodyId>& ids = bodies_.at(selector);
  std::erase_if(ids, [&](BodyId id) {
    return id < moment.bodies.size() && find_body(moment.frame, id) == nullptr;
  });
  return ids;
}

const std::vector<JointId>& Directory::joints(const Moment& moment, std::string_view selector) {
  catch_up(moment);
  std::vector<JointId>& ids = joints_.at(selector);
  std::erase_if(ids,
                [&](JointId id) { return id < moment.joints.size() && !moment.joints[id].alive; });
  return ids;
}

BodyId Directory::enter_body(const Moment& moment, BodyLabel& label) {
  catch_up(moment);
  const BodyId id = bodies_.count;
  if (!label.name.empty()) label.tags.push_back(label.name);
  if (label.name.empty() || bodies_.names.contains(label.name))
    label.name += fmt::format("#{}", id);
  bodies_.add(label.name, label.tags);
  return id;
}

JointId Directory::enter_joint(const Moment& moment, std::string& name) {
  catch_up(moment);
  const JointId id = joints_.count;
  if (!name.empty() && joints_.names.contains(name)) name += fmt::format("#{}", id);
  joints_.add(name, selectors_of_joint(name));
  return id;
}

}  // namespace physbench
