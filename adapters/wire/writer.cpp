#include "writer.hpp"

#include <charconv>
#include <cmath>

namespace physbench::wire {

void Writer::write(double value) {
  if (std::isnan(value)) {
    text_ += "\"NaN\"";
  } else if (std::isinf(value)) {
    text_ += value > 0 ? "\"Infinity\"" : "\"-Infinity\"";
  } else if (value == 0 && std::signbit(value)) {
    text_ += "-0.0";  // Parsers take "-0" for an integer, and lose its sign.
  } else {
    char digits[32];
    text_.append(digits, std::to_chars(digits, std::end(digits), value).ptr);
  }
}

void Writer::write(std::string_view value) {
  text_ += '"';
  for (const char c : value) {
    if (c == '"' || c == '\\') {
      text_ += {'\\', c};
    } else if (static_cast<unsigned char>(c) < ' ') {
      text_ += {'\\', 'u', '0', '0', c < 16 ? '0' : '1', "0123456789abcdef"[c % 16]};
    } else {
      text_ += c;
    }
  }
  text_ += '"';
}

void Writer::write(Vec2 value) {
  text_ += '[';
  write(value.x);
  text_ += ',';
  write(value.y);
  text_ += ']';
}

void Writer::write(const SettingValue& value) {
  std::visit([this](const auto& held) { this->write(held); }, value);
}

void Writer::write(const Settings& settings) {
  text_ += '{';
  for (const auto& [key, value] : settings) member(key, value);
  text_ += '}';
}

}  // namespace physbench::wire
