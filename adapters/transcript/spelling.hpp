// Values as C++ source, and calls that spell themselves out. fields.inc, which CMake makes from the
// engine's headers, names the members that a struct may have.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "transcript.hpp"

namespace physbench::transcript {

template <class T>
std::string type_name() {
  return argument_in(__PRETTY_FUNCTION__);
}

template <auto kValue>
std::string constant_name() {
  return argument_in(__PRETTY_FUNCTION__);
}

template <class Enum, int kFrom = 0>
std::string enumerator_name(Enum value) {
  constexpr int kMostEnumerators = 16;
  if constexpr (kFrom < kMostEnumerators &&
                requires { typename std::integral_constant<Enum, static_cast<Enum>(kFrom)>; }) {
    if (static_cast<int>(value) == kFrom) return constant_name<static_cast<Enum>(kFrom)>();
    return enumerator_name<Enum, kFrom + 1>(value);
  } else {
    return type_name<Enum>() + "(" + std::to_string(static_cast<int>(value)) + ")";
  }
}

template <class T>
concept Id = requires(T id) {
  id.generation;
};

/// What is written as a pair of numbers.
template <class T>
concept Pair = requires(T pair) {
  pair.x + pair.y;
}
|| requires(T pair) { pair.c + pair.s; };

template <class T>
std::string key_of(const T& handle) {
  const std::string bytes(reinterpret_cast<const char*>(&handle), sizeof(T));
  return std::is_pointer_v<T> ? bytes : type_name<T>() + bytes;
}

template <class T, class Visit>
void for_each_field([[maybe_unused]] const T& value, [[maybe_unused]] const T& usual,
                    [[maybe_unused]] Visit visit) {
#define FIELD(name) \
  if constexpr (requires { sizeof(value.name); }) visit(#name, value.name, usual.name);
#include "fields.inc"
#undef FIELD
}

template <class T>
std::string spell(const T& value);

/// Prepares the assignments that turn `usual` into `value`.
template <class T>
void assign(const std::string& path, const T& value, const T& usual) {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i)
      assign(path + "[" + std::to_string(i) + "]", value[i], usual[i]);
  } else if constexpr (std::is_class_v<T> && std::is_trivially_copyable_v<T> && !Id<T> &&
                       !Pair<T> && !requires { value.has_value(); }) {
    for_each_field(value, usual, [&](const char* name, const auto& field, const auto& usual_field) {
      assign(path + "." + name, field, usual_field);
    });
  } else if (const std::string text = spell(value); text != spell(usual)) {
    prepare(path + " = " + text + ";");
  }
}

/// A struct as the engine's users start it: the initializer, and what it gives.
template <class T>
std::pair<std::string, T> usual_of(const T& /*value*/) {
  return {"{}", T{}};
}

/// Prepares a local copy, and returns its name.
template <class T>
std::string declare(const T& value) {
  const auto [initializer, usual] = usual_of(value);
  const std::string name = new_local(type_name<T>());
  prepare(type_name<T>() + " " + name + initializer + ";");
  for_each_field(value, usual, [&](const char* key, const auto& field, const auto& usual_field) {
    assign(name + "." + key, field, usual_field);
  });
  return name;
}

/// Prepares a local copy, which stands for `items` in the next statement.
template <class T>
void declare_array(const std::string& name, const T* items, int count) {
  std::vector<std::string> texts;
  for (int i = 0; i < count; ++i) texts.push_back(spell(items[i]));
  prepare(type_name<T>() + " " + name + "[] = {" + joined(texts) + "};");
  bind(key_of(items), name);
}

template <class T>
std::string spell_pointer(T* pointer) {
  // A context is the adapter's own, and the program's callbacks need none.
  if (pointer == nullptr || std::is_void_v<T>) return "nullptr";
  const std::string name = name_of(key_of(pointer));
  // Definitions are passed as constants, and the engine's own objects are not.
  if constexpr (std::is_const_v<T> && std::is_class_v<T> && requires { sizeof(T); }) {
    if (name.empty()) return "&" + declare(*pointer);
  }
  return name.empty() ? "UNKNOWN_POINTER" : name;
}

// With the members that differ from their defaults, in their own order.
template <class T>
std::string spell_struct(const T& value) {
  std::map<const void*, std::string> members;
  for_each_field(value, T{}, [&](const char* name, const auto& field, const auto& usual) {
    if (const std::string text = spell(field); text != spell(usual))
      members[&field] = std::string(".") + name + " = " + text;
  });
  std::vector<std::string> texts;
  for (auto& member : members) texts.push_back(std::move(member.second));
  if (std::is_aggregate_v<T>) return type_name<T>() + "{" + joined(texts) + "}";
  // A struct with a constructor takes no designated initializers.
  std::string body;
  for (const std::string& text : texts) body += " made" + text + ";";
  return "[&] { " + type_name<T>() + " made;" + body + " return made; }()";
}

template <class T>
std::string spell(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_floating_point_v<T>) {
    return number_text(value);
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value) + (std::is_unsigned_v<T> && sizeof(T) >= 4 ? "u" : "");
  } else if constexpr (std::is_enum_v<T>) {
    return enumerator_name(value);
  } else if constexpr (std::is_pointer_v<T>) {
    return spell_pointer(value);
  } else if constexpr (requires { value.x + value.y; }) {
    return "{" + spell(value.x) + ", " + spell(value.y) + "}";
  } else if constexpr (Pair<T>) {
    return "{" + spell(value.c) + ", " + spell(value.s) + "}";
  } else if constexpr (requires { value.has_value(); }) {
    return value ? spell(*value) : "std::nullopt";
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    return std::visit([](const auto& held) { return spell(held); }, value);
  } else if constexpr (requires { std::begin(value); }) {
    std::vector<std::string> texts;
    for (const auto& item : value) texts.push_back(spell(item));
    return "{" + joined(texts) + "}";
  } else if constexpr (Id<T>) {
    const std::string name = name_of(key_of(value));
    return name.empty() ? spell_struct(value) : name;
  } else {
    return spell_struct(value);
  }
}

/// Writes `callee(arguments)`, and then makes the call. What it creates gets a name.
template <class Call, class... Arguments>
auto transcribed(const std::string& callee, Call call, const Arguments&... arguments) {
  using Result = decltype(call());
  const std::string text = callee + "(" + joined({spell(arguments)...}) + ");";
  if constexpr (std::is_pointer_v<Result> || Id<Result>) {
    // Chipmunk's cpSpaceAdd functions give back what they were given.
    if (!callee.starts_with("cpSpaceAdd")) {
      const std::string name = new_variable(type_name<Result>());
      say(name + " = " + text);
      const Result result = call();
      bind(key_of(result), name);
      return result;
    }
  }
  say(text);
  return call();
}

/// Declared under a C function's own name in a namespace around the adapter, it takes its calls.
template <auto kFunction>
struct Function;

template <class Result, class... Parameters, Result (*kFunction)(Parameters...)>
struct Function<kFunction> {
  Result operator()(Parameters... arguments) const {
    return transcribed(
        name, [&] { return kFunction(arguments...); }, arguments...);
  }
  const char* name;
};

}  // namespace physbench::transcript
