#include "transcript.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

namespace physbench::transcript {
namespace {

struct Book {
  std::map<std::string, std::string> names;
  std::map<std::string, int> variables;  // How many there are of each stem.
  std::map<std::string, int> locals;
  std::vector<std::string> prepared;
  std::optional<std::string> in_callback;  // Its statements so far.
};

Book& book() {
  static Book one;
  return one;
}

// Each line is flushed, since the engine's next call may be its last.
void write_line(const std::vector<std::string_view>& fields) {
  static std::FILE* const file = [] {
    const char* path = std::getenv("PHYSBENCH_TRANSCRIPT");
    return path != nullptr ? std::fopen(path, "a") : nullptr;
  }();
  if (file == nullptr) return;
  fmt::print(file, "{}\n", fmt::join(fields, "\t"));
  std::fflush(file);
}

// "body" for "b2Body*", "cpBody*" and "b2BodyId".
std::string stem_of(std::string type) {
  if (type.starts_with("b2") || type.starts_with("cp")) type.erase(0, 2);
  std::erase_if(type, [](char letter) { return letter == '*' || letter == ' '; });
  if (type.ends_with("Id")) type.resize(type.size() - 2);
  type[0] = static_cast<char>(std::tolower(type[0]));
  return type;
}

template <class Number>
std::string literal_of(Number value, const char* suffix) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value > 0 ? "INFINITY" : "-INFINITY";
  const std::string text = fmt::format("{}", value + Number{0});
  return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix;
}

}  // namespace

Prelude::Prelude(std::string_view build, std::string_view includes, std::string_view state_of) {
  write_line({"build", build});
  write_line({"state", "state_of($body)"});
  const auto write_each = [](const char* kind, std::string_view text) {
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) write_line({kind, line});
  };
  write_each("import", includes);
  write_each("helper", state_of);
}

void prepare(std::string line) { book().prepared.push_back(std::move(line)); }

void say(const std::string& statement) {
  std::vector<std::string> lines = std::exchange(book().prepared, {});
  book().locals.clear();
  const bool block = !lines.empty();
  lines.push_back(statement);
  if (std::optional<std::string>& statements = book().in_callback) {
    for (const std::string& line : lines) *statements += "\t" + line;
    return;
  }
  if (block) write_line({"do", "{"});
  for (const std::string& line : lines) write_line({"do", block ? "  " + line : line});
  if (block) write_line({"do", "}"});
}

void mention_body(const std::string& name) {
  if (!book().in_callback) write_line({"body", name});
}

std::string new_variable(const std::string& type) {
  const std::string stem = stem_of(type);
  std::string name = stem + std::to_string(++book().variables[stem]);
  write_line({"global", fmt::format("static {} {};", type, name)});
  return name;
}

std::string new_local(const std::string& type) {
  const std::string stem = type.ends_with("Def") ? "def" : stem_of(type);
  return stem + std::string(static_cast<std::size_t>(book().locals[stem]++), '_');
}

void bind(const std::string& key, std::string name) { book().names[key] = std::move(name); }

std::string name_of(const std::string& key) {
  const auto found = book().names.find(key);
  return found != book().names.end() ? found->second : "";
}

void declare_callback(std::string_view name, std::string_view opening, std::string_view otherwise,
                      std::string_view closing) {
  write_line({"callback", name, opening, otherwise, closing});
}

CallbackRun::CallbackRun(std::string name, std::string condition)
    : name_(std::move(name)), condition_(std::move(condition)) {
  book().in_callback = "";
}

CallbackRun::~CallbackRun() {
  write_line({"call", name_, condition_ + std::exchange(book().in_callback, {}).value_or("")});
}

std::string number_text(float value) { return literal_of(value, "f"); }
std::string number_text(double value) { return literal_of(value, ""); }

std::string joined(const std::vector<std::string>& parts) {
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string argument_in(std::string_view pretty_function) {
  constexpr std::string_view kOurNamespace = "physbench::tuned::";
  pretty_function.remove_prefix(pretty_function.find(" = ") + 3);
  if (pretty_function.starts_with(kOurNamespace))
    pretty_function.remove_prefix(kOurNamespace.size());
  return std::string(pretty_function.substr(0, pretty_function.find_first_of(";]")));
}

}  // namespace physbench::transcript
