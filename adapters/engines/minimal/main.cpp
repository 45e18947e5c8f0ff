#include "engine.hpp"

int main() {
  physbench::MinimalEngine<double> engine("minimal", 64);
  return physbench::serve(engine);
}
