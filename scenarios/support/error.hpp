// The two kinds of failure that reach the user.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace physbench {

/// Where something stands in the user's input. Parts that do not apply are empty or 0.
struct Place {
  std::string file;
  int line = 0;
  std::string key;
};

/// Bad usage or input: exit code 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// Reads "file:line: key: cause".
  InputError(const Place& place, std::string_view cause);
};

/// The measurement could not be made or stored: exit code 3.
class MeasurementError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// "unknown engine 'box3d'; did you mean 'box2d'?", or the choices if none is near.
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known);

}  // namespace physbench
