#include "expression.hpp"

#include <fmt/core.h>
#include <muParserBase.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <deque>
#include <memory>
#include <numbers>
#include <unordered_map>

#include "portable_math.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "syntax.hpp"

namespace physbench {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr char kNameLetters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The parser knows only numbers, so a text stands in as a huge one, which arithmetic refuses.
constexpr double kTextCodes = 0x1p1000;
double code_of(std::string_view text) {
  return kTextCodes * (1 + static_cast<double>(derive_seed(0, text) >> 12) * 0x1p-52);
}

double plain(double x) {
  if (x >= kTextCodes && x < 2 * kTextCodes) {
    throw FormulaError("a text can only be compared with == or !=");
  }
  return x;
}

double truth(bool value) { return value ? 1 : 0; }

double equal(double a, double b) {
  if ((a >= kTextCodes) != (b >= kTextCodes)) throw FormulaError("a text is compared to a number");
  return truth(a == b);
}

double modulo(double a, double b) {
  const double rest = std::fmod(plain(a), plain(b));
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

int read_number(const char* text, int* position, double* value) {
  if (*text != '.' && kDigits.find(*text) == std::string_view::npos) return 0;
  const auto parsed = std::from_chars(text, text + std::strlen(text), *value);
  if (parsed.ec != std::errc()) return 0;
  *position += static_cast<int>(parsed.ptr - text);
  return 1;
}

// muparser with our own operators and functions: no assignment, and portable results.
class Grammar final : public mu::ParserBase {
 public:
  Grammar() {
    EnableBuiltInOprt(false);
    EnableOptimizer(false);
    AddValIdent(read_number);
    Init();
  }

  void reseed(std::uint64_t seed) { seed_ = seed; }

 private:
  static double random(void* self, const double* range, int count) {
    std::uint64_t& seed = static_cast<Grammar*>(self)->seed_;
    if (count != 2) throw FormulaError("random takes no arguments, or two");
    seed = derive_seed(seed, 0);
    const double share = static_cast<double>(seed >> 11) * 0x1p-53;
    return plain(range[0]) + (plain(range[1]) - range[0]) * share;
  }

  void InitCharSets() override {
    DefineNameChars(kNameLetters);
    DefineOprtChars("+-*/^%<>=!&|");
    DefineInfixOprtChars("+-!");
  }

  void InitConst() override {}

  void InitFun() override {
    using portable::atan2;
    const auto unary = [&](const char* name, mu::fun_type1 f) { DefineFun(name, f); };
    const auto binary = [&](const char* name, mu::fun_type2 f) { DefineFun(name, f); };
    const auto many = [&](const char* name, mu::multfun_type f) { DefineFun(name, f); };
    unary("abs", [](double x) { return std::abs(plain(x)); });
    unary("sign", [](double x) { return truth(plain(x) > 0) - truth(x < 0); });
    unary("floor", [](double x) { return std::floor(plain(x)); });
    unary("ceil", [](double x) { return std::ceil(plain(x)); });
    unary("round", [](double x) { return std::round(plain(x)); });
    unary("sqrt", [](double x) { return std::sqrt(plain(x)); });
    unary("exp", [](double x) { return portable::exp(plain(x)); });
    unary("log", [](double x) { return portable::log(plain(x)); });
    unary("sin", [](double x) { return portable::sin(plain(x)); });
    unary("cos", [](double x) { return portable::cos(plain(x)); });
    unary("tan", [](double x) { return portable::sin(plain(x)) / portable::cos(x); });
    unary("asin", [](double x) { return atan2(plain(x), std::sqrt((1 - x) * (1 + x))); });
    unary("acos", [](double x) { return atan2(std::sqrt((1 - x) * (1 + x)), plain(x)); });
    unary("atan", [](double x) { return atan2(plain(x), 1); });
    binary("atan2", [](double y, double x) { return atan2(plain(y), plain(x)); });
    binary("hypot", [](double x, double y) { return std::sqrt(plain(x) * x + plain(y) * y); });
    many("min", [](const double* x, int n) {
      plain(*std::max_element(x, x + n));
      return *std::min_element(x, x + n);
    });
    many("max", [](const double* x, int n) { return plain(*std::max_element(x, x + n)); });
    DefineFun(
        "clamp", +[](double x, double low, double high) {
          return std::min(std::max(plain(x), plain(low)), plain(high));
        });
    DefineFunUserData("random", random, this, false);
  }

  void InitOprt() override {
    const auto define = [&](const char* name, unsigned rank, mu::fun_type2 f) {
      DefineOprt(name, f, rank, rank == mu::prPOW ? mu::oaRIGHT : mu::oaLEFT);
    };
    DefineInfixOprt("-", [](double x) { return -plain(x); });
    DefineInfixOprt("+", plain);
    DefineInfixOprt("!", [](double x) { return truth(plain(x) == 0); });
    define("||", mu::prLOR, [](double a, double b) { return truth(plain(a) || plain(b)); });
    define("&&", mu::prLAND, [](double a, double b) { return truth(plain(a) && plain(b)); });
    define("==", mu::prCMP, equal);
    define("!=", mu::prCMP, [](double a, double b) { return 1 - equal(a, b); });
    define("<", mu::prCMP, [](double a, double b) { return truth(plain(a) < plain(b)); });
    define(">", mu::prCMP, [](double a, double b) { return truth(plain(a) > plain(b)); });
    define("<=", mu::prCMP, [](double a, double b) { return truth(plain(a) <= plain(b)); });
    define(">=", mu::prCMP, [](double a, double b) { return truth(plain(a) >= plain(b)); });
    define("+", mu::prADD_SUB, [](double a, double b) { return plain(a) + plain(b); });
    define("-", mu::prADD_SUB, [](double a, double b) { return plain(a) - plain(b); });
    define("*", mu::prMUL_DIV, [](double a, double b) { return plain(a) * plain(b); });
    define("/", mu::prMUL_DIV, [](double a, double b) { return plain(a) / plain(b); });
    define("%", mu::prMUL_DIV, modulo);
    define("^", mu::prPOW, [](double a, double b) { return portable::pow(plain(a), plain(b)); });
  }

  std::uint64_t seed_ = 0;
};

class Compiled {
 public:
  explicit Compiled(std::string_view formula) {
    if (formula.size() > limits::kFormulaBytes) {
      throw FormulaError(fmt::format("over the limit of {} characters", limits::kFormulaBytes));
    }
    std::vector<std::string> tokens;
    while (formula.find_first_not_of(" \t\n") != std::string_view::npos) {
      tokens.push_back(next_token(formula));
    }
    check_syntax(tokens);
    grammar_.SetExpr(join(tokens, " "));
  }

  std::vector<std::string> variables() const {
    std::vector<std::string> names;
    for (const Slot& slot : slots_) {
      if (!slot.variable.empty()) names.push_back(slot.variable);
    }
    return names;
  }

  Value evaluate(const Lookup& lookup, std::uint64_t seed) {
    for (Slot& slot : slots_) {
      if (!slot.variable.empty()) slot.hold(lookup(slot.variable));
    }
    grammar_.reseed(seed);
    const double result = grammar_.Eval();
    for (const Slot& slot : slots_) {
      if (result >= kTextCodes && slot.number == result) return slot.text;
    }
    if (!std::isfinite(result)) throw FormulaError("the result is not a finite number");
    return result;
  }

 private:
  // A variable or a constant, which the parser sees under a made-up name. A parameter can thereby
  // share a function's name.
  struct Slot {
    std::string variable;
    std::string text;
    double number = 0;

    void hold(const Value& value) {
      if (const auto* held = std::get_if<std::string>(&value)) {
        text = *held;
        number = code_of(text);
      } else {
        number = value.index() == 0 ? truth(std::get<bool>(value)) : std::get<double>(value);
      }
    }
  };

  std::string add_slot(const std::string& variable, const Value& constant = 0.0) {
    const std::string alias = fmt::format("v{}", slots_.size());
    slots_.push_back({variable});
    slots_.back().hold(constant);
    grammar_.DefineVar(alias, &slots_.back().number);
    return alias;
  }

  static std::string take(std::string_view& rest, std::size_t count) {
    const std::string taken(rest.substr(0, count));
    rest.remove_prefix(taken.size());
    return taken;
  }

  static bool skip(std::string_view& rest, char wanted) {
    take(rest, rest.find_first_not_of(" \t\n"));
    return rest.starts_with(wanted) && !take(rest, 1).empty();
  }

  std::string function_call(const std::string& name, std::string_view& rest) const {
    if (grammar_.GetFunDef().count(name) == 0) {
      std::vector<std::string> known;
      for (const auto& function : grammar_.GetFunDef()) known.push_back(function.first);
      throw FormulaError(unknown_name("function", name, known));
    }
    return name == "random" && skip(rest, ')') ? "random(0, 1)" : name + "(";
  }

  std::string next_token(std::string_view& rest) {
    if (skip(rest, '\'')) {
      const std::string text = take(rest, rest.find('\''));
      if (!skip(rest, '\'')) throw FormulaError("a quote is not closed");
      return add_slot("", text);
    }
    double number = 0;
    if (int size = 0; read_number(std::string(rest.substr(0, 400)).c_str(), &size, &number) != 0) {
      return take(rest, static_cast<std::size_t>(size));
    }
    if (const std::string name = take(rest, rest.find_first_not_of(kNameLetters)); !name.empty()) {
      if (skip(rest, '(')) return function_call(name, rest);
      if (name == "pi") return add_slot("", std::numbers::pi);
      return is_variable_name(name) ? add_slot(name) : add_slot("", parse_value(name));
    }
    for (const char* pair : {"==", "!=", "<=", ">=", "&&", "||"}) {
      if (rest.starts_with(pair)) return take(rest, 2);
    }
    if (rest[0] == '=') throw FormulaError("a formula cannot assign; compare with ==");
    if (std::string_view("+-*/^%<>!?:(),").find(rest[0]) == std::string_view::npos) {
      throw FormulaError(fmt::format("cannot read '{}'", printable(first_bytes(rest, 12))));
    }
    return take(rest, 1);
  }

  Grammar grammar_;
  std::deque<Slot> slots_;  // The parser holds their addresses.
};

Compiled& compiled(const std::string& formula) {
  constexpr std::size_t kMostKept = 1024;
  thread_local std::unordered_map<std::string, std::unique_ptr<Compiled>> cache;
  if (const auto found = cache.find(formula); found != cache.end()) return *found->second;
  if (cache.size() >= kMostKept) cache.clear();
  return *cache.emplace(formula, std::make_unique<Compiled>(formula)).first->second;
}

FormulaError explain(const mu::ParserError& error) {
  const bool arguments =
      error.GetCode() == mu::ecTOO_MANY_PARAMS || error.GetCode() == mu::ecTOO_FEW_PARAMS;
  return FormulaError(arguments ? "a function has the wrong number of arguments"
                                : "an operator is out of place; try parentheses");
}

}  // namespace

std::vector<std::string> variables_of(const std::string& formula) try {
  return compiled(formula).variables();
} catch (const mu::ParserError& error) {
  throw explain(error);
}

Value evaluate(const std::string& formula, const Lookup& lookup, std::uint64_t seed) try {
  return compiled(formula).evaluate(lookup, seed);
} catch (const mu::ParserError& error) {
  throw explain(error);
}

bool is_variable_name(std::string_view name) {
  const std::string lower = lowercase(name);
  return !name.empty() && name.find_first_not_of(kNameLetters) == std::string_view::npos &&
         kDigits.find(name[0]) == std::string_view::npos && name != "pi" && lower != "true" &&
         lower != "false";
}

}  // namespace physbench
