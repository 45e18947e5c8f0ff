#include "made_up.hpp"

#include <gmock/gmock.h>

namespace physbench::testing {

Moment start_of(const Scene& scene) {
  Moment moment;
  for (const Body& body : scene.world.bodies) {
    moment.bodies.push_back({body, scene.labels[body.id]});
    moment.frame.push_back(
        {body.id, body.position, body.angle, body.velocity, body.angular_velocity});
  }
  for (const Joint& joint : scene.world.joints) moment.joints.push_back({joint});
  moment.previous = moment.frame;
  return moment;
}

Findings judge(const std::string& toml, const Motion& motion) {
  const Scene scene = parse_scene(toml);
  Jury jury(scene);
  Moment moment = start_of(scene);
  jury.observe(moment);
  while (moment.step < scene.steps) {
    moment.previous = moment.frame;
    moment.commands.clear();
    moment.contacts.clear();
    moment.dt = scene.dt_of(++moment.step);
    moment.time += moment.dt;
    if (motion) motion(moment);
    jury.observe(moment);
  }
  Findings findings{jury.conclude(moment), jury.marks()};
  for (const auto& found : findings.measurements) {
    EXPECT_THAT(jury.metrics(),
                ::testing::Contains(::testing::Field(&MetricInfo::name, found.first)));
  }
  return findings;
}

std::string complaint_about(const std::string& toml) {
  try {
    judge(toml);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace physbench::testing
