#include "probe.hpp"

#include <vector>

#include "custom_engine/dedicated/double_pendulum.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using physbench::dedicated::DoublePendulum;
  const DoublePendulum raised{.state = {1, 1, 0, 0}};
  std::vector<DoublePendulum> pendulums((body_count(arguments) + 1) / 2, raised);
  for (DoublePendulum& pendulum : pendulums) {
    for (int i = 0; i < kSteps; ++i) pendulum.step(kDt);
  }
  return wait_to_be_measured(pendulums.back().state != raised.state);
}
