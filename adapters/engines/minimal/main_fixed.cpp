#include "engine.hpp"
#include "physbench/fixed.hpp"

int main() {
  // It has no floats, and so no width of them.
  physbench::MinimalEngine<physbench::minimal::Fixed> engine("minimal-fixed", 0);
  return physbench::serve(engine);
}
