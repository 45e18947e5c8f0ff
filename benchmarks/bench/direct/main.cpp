// direct_ENGINE SCENE [VARIANT]: prints the state hash at the end of a scene.
#include <cstdio>
#include <string>

#include "direct.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/support/state_hash.hpp"

int main(int argc, char** argv) {
  using namespace physbench;
  if (argc < 2) return 2;
  const SceneFile file = find_scenes({argv[1]}).at(0);
  const Scene scene = file.instantiate(file.variants().at(argc > 2 ? std::stoul(argv[2]) : 0));
  std::printf("%s\n", state_hash(run_directly(scene.world, scene.steps)).c_str());
}
