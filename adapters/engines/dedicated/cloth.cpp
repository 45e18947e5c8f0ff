#include "mesh_engine.hpp"

int main() {
  physbench::MeshEngine engine(physbench::Weave::Cloth);
  return physbench::serve(engine);
}
