#include "mesh_engine.hpp"

int main() {
  physbench::MeshEngine engine(physbench::Weave::Rope);
  return physbench::serve(engine);
}
