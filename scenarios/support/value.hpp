// Scene parameters and engine settings.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace physbench {

using Value = std::variant<bool, double, std::string>;
using Values = std::map<std::string, Value>;

/// As typed on a command line: true or false, else a finite number, else text.
Value parse_value(std::string_view text);
/// The shortest form that parse_value reads back.
std::string to_text(const Value& value);
/// "count=100, plank=free".
std::string to_text(const Values& values);

}  // namespace physbench
