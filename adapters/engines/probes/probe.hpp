// For an engine's footprint/probe.cpp: a small program that steps a scene with that engine alone.
// `physbench footprint` weighs the file, and reads its memory at two sizes of the scene.
#pragma once

#include <unistd.h>

#include <cstdlib>

namespace physbench::probe {

constexpr double kDt = 1.0 / 60;
constexpr int kSteps = 2;

// Balls stand on a grid above a floor, each just touching its four neighbors.
constexpr double kRadius = 0.25;
constexpr int kRows = 50;
constexpr double x_of(int ball) {
  const int column = ball / kRows;
  return 0.499 * column;
}
constexpr double y_of(int ball) { return 1 + 0.499 * (ball % kRows); }

/// The first argument. With none, there is one.
inline int body_count(char** arguments) {
  return arguments[1] != nullptr ? std::atoi(arguments[1]) : 1;
}

/// Says hello as a worker does, and stays until its input ends. Returns main()'s exit code.
inline int wait_to_be_measured(bool something_moved) {
  constexpr char kHello[] = "{\"protocol\":1,\"name\":\"probe\"}\n";
  if (write(STDOUT_FILENO, kHello, sizeof kHello - 1) < 0) return 1;
  for (char ignored = 0; read(STDIN_FILENO, &ignored, 1) > 0;) continue;
  return something_moved ? 0 : 1;
}

}  // namespace physbench::probe
