// What an engine's probe weighs without the engine.
#include "probe.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  return wait_to_be_measured(body_count(arguments) > 0);
}
