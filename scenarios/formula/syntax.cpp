#include "syntax.hpp"

#include "expression.hpp"

namespace physbench {
namespace {

enum class Opening { None, Group, Call, Choice };

bool is_operand(const std::string& token) {
  return token.find_first_of("+-*/^%<>=!&|?:),") != 0;  // Or the opening of one.
}

FormulaError misplaced(const std::string& token) {
  return FormulaError("'" + token + "' is out of place");
}

// Takes a token that follows a value, and returns whether another value must come.
bool take_operator(const std::string& token, std::vector<Opening>& open) {
  const Opening inner = open.back();
  if (is_operand(token)) throw FormulaError("an operator is missing between two values");
  if (token == ")" || token == "," || token == ":") {
    if ((token == ":") != (inner == Opening::Choice)) throw FormulaError("each ? needs one :");
    if (token == "," && inner != Opening::Call) {
      throw FormulaError("write numbers with a decimal point, not a comma");
    }
    if (inner == Opening::None) throw misplaced(token);
    if (token != ",") open.pop_back();
  }
  if (token == "!") throw misplaced(token);
  if (token == "?") open.push_back(Opening::Choice);
  return token != ")";
}

}  // namespace

void check_syntax(const std::vector<std::string>& tokens) {
  if (tokens.empty()) throw FormulaError("it is empty");
  std::vector<Opening> open = {Opening::None};
  bool wants_value = true;
  bool after_sign = false;
  for (const std::string& token : tokens) {
    const bool sign = wants_value && (token == "-" || token == "+" || token == "!");
    if (!wants_value) {
      wants_value = take_operator(token, open);
    } else if (token.ends_with('(')) {
      open.push_back(token == "(" ? Opening::Group : Opening::Call);
    } else if (is_operand(token)) {
      wants_value = false;
    } else if (!sign || after_sign) {
      throw misplaced(token);
    }
    after_sign = sign;
  }
  if (wants_value) throw FormulaError("it ends too early");
  if (open.back() == Opening::Choice) throw FormulaError("each ? needs one :");
  if (open.back() != Opening::None) throw FormulaError("a parenthesis is not closed");
}

}  // namespace physbench
