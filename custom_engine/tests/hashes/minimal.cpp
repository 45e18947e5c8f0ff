// Prints the state hash of a chaotic pile, in fixed point or, with WITH_DOUBLES, in doubles.
#include <bit>
#include <cinttypes>
#include <cstdio>

#include "physbench/fixed.hpp"
#include "physbench/minimal.hpp"

using namespace physbench::minimal;

#ifdef WITH_DOUBLES
using Real = double;
#else
using Real = Fixed;
#endif

int main() {
  World<Real> world;
  world.gravity = {Real(0), Real(-9.8)};
  world.bounds = {{Real(0), Real(0)}, {Real(4), Real(12)}};
  world.options.max_speed = Real(8);
  for (int i = 0; i < 40; ++i) {
    const Real x = Real(60 * (i % 5 + 1) + 7 * i % 11) / Real(100);
    const int row = i / 5;
    Body<Real>& body = create_body(world, {x, Real(20 + 6 * row) / Real(10)});
    body.radius = Real(20 + i % 7) / Real(100);
    body.mass = Real(1 + i % 3);
    body.air_drag = Real(i % 2) / Real(500);
    body.is_static = i == 2;
  }
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a, a word at a time.
  for (int frame = 0; frame < 600; ++frame) {
    apply_force(world.bodies[static_cast<std::size_t>(frame % 40)], {Real(90), Real(200)});
    step(world, Real(1) / Real(60));
    for (const Body<Real>& body : world.bodies) {
      for (const Real value :
           {body.position.x, body.position.y, body.velocity.x, body.velocity.y}) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001b3;
        hash ^= hash >> 32;
      }
    }
  }
  std::printf("%016" PRIx64 "\n", hash);
}
