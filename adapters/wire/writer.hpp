// Writes messages straight into text, without a JSON tree.
#pragma once

#include <concepts>
#include <cstring>
#include <span>
#include <string>

#include "messages.hpp"

namespace physbench::wire {

/// Which keys are written though they have their defaults.
enum class Defaults { All, OfFirstRelease, None };

/// Appends one line to a string: member() for each key, then end().
class Writer {
 public:
  explicit Writer(std::string& text, Defaults written = Defaults::All)
      : text_(text), written_(written) {
    text_ += '{';
  }

  template <class T>
  Writer& member(std::string_view key, const T& value) {
    separate();
    write(key);
    text_ += ':';
    write(value);
    return *this;
  }

  template <class T>
  Writer& members(const T& object) {
    [[maybe_unused]] static const T defaults{};
    keys(Of<T>{}, [&](std::string_view key, auto field, Since since = {}) {
      const bool always = written_ == Defaults::All || (written_ != Defaults::None && !since.later);
      if (always || !identical(object.*field, defaults.*field)) member(key, object.*field);
    });
    return *this;
  }

  void end() { text_ += "}\n"; }

 private:
  // By bits, since −0 equals 0.
  static bool identical(double a, double b) { return std::memcmp(&a, &b, sizeof a) == 0; }
  static bool identical(Vec2 a, Vec2 b) { return identical(a.x, b.x) && identical(a.y, b.y); }
  template <class T>
  static bool identical(const std::vector<T>& a, const std::vector<T>& b) {
    return a.empty() && b.empty();
  }
  template <class T>
  static bool identical(const T& a, const T& b) {
    if constexpr (std::equality_comparable<T>) return a == b;
    return false;
  }

  void separate() {
    if (text_.back() != '{' && text_.back() != '[') text_ += ',';
  }

  void write(bool value) { text_ += value ? "true" : "false"; }
  void write(double value);
  void write(std::string_view value);
  void write(const std::string& value) { write(std::string_view(value)); }
  void write(Vec2 value);
  void write(const SettingValue& value);
  void write(const Settings& settings);

  template <class T>
  void write(const std::optional<T>& value) {
    if (value) {
      write(*value);
    } else {
      text_ += "null";
    }
  }

  template <class T>
  void write(std::span<const T> values) {
    text_ += '[';
    for (const T& value : values) {
      separate();
      write(value);
    }
    text_ += ']';
  }

  template <class T>
  void write(const std::vector<T>& values) {
    write(std::span<const T>(values));
  }

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      write(name_of(value));
    } else if constexpr (std::is_integral_v<T>) {
      text_ += std::to_string(value);
    } else {
      text_ += '{';
      members(value);
      text_ += '}';
    }
  }

  std::string& text_;
  Defaults written_;
};

}  // namespace physbench::wire
