// Elementary functions from +, −, ×, ÷ and √ alone. The C library's differ in the last bit between
// platforms, and a chaotic scene would turn that bit into another outcome. These are good to a few
// units in the last place.
#pragma once

#include "physbench/world.hpp"

namespace physbench::portable {

double sin(double x);
double cos(double x);
double atan2(double y, double x);
double exp(double x);
double log(double x);
/// Whole exponents are multiplied out.
double pow(double base, double exponent);
Vec2 rotated(Vec2 point, double angle);

}  // namespace physbench::portable
