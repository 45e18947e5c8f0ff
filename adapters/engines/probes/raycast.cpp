#include "probe.hpp"

#include <vector>

#include "custom_engine/dedicated/raycast_character.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using physbench::dedicated::RaycastCharacter;
  std::vector<RaycastCharacter::Edge> floor(body_count(arguments));
  for (int i = 0; i < std::ssize(floor); ++i) floor[i] = {{i + 1.0, -1}, {i + 0.0, -1}};
  RaycastCharacter character;
  character.half_size = {kRadius, kRadius};
  character.velocity = {1, 0};
  for (int i = 0; i < kSteps; ++i) character.step(floor, 9.8, kDt);
  return wait_to_be_measured(character.position.x > 0);
}
