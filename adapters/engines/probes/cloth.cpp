#include "probe.hpp"

#include "custom_engine/dedicated/spring_mesh.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  physbench::dedicated::SpringMesh cloth;
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    const std::size_t knot = cloth.knots.size();
    cloth.knots.push_back({x_of(i), y_of(i)});
    if (i % kRows > 0) cloth.springs.push_back({knot - 1, knot, 0.5, 100});
    if (i >= kRows) cloth.springs.push_back({knot - kRows, knot, 0.5, 100});
  }
  for (int i = 0; i < kSteps; ++i) cloth.step(kDt);
  return wait_to_be_measured(cloth.knots.back().vy < 0);
}
