#include "probe.hpp"

#include "custom_engine/dedicated/spring_mesh.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  physbench::dedicated::SpringMesh mesh;
  mesh.knots.push_back({.inverse_mass = 0});
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    mesh.springs.push_back({mesh.knots.size() - 1, mesh.knots.size(), 1, 100});
    mesh.knots.push_back({.x = i + 1.0});
  }
  for (int i = 0; i < kSteps; ++i) mesh.step(kDt);
  return wait_to_be_measured(mesh.knots.back().vy < 0);
}
