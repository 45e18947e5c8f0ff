#pragma once

#include <string>
#include <vector>

namespace physbench {

/// Throws FormulaError unless the tokens form one expression. A function's name and its opening
/// parenthesis are one token. muparser takes some malformed input, such as "2 ^ * 3", and then
/// reads outside its stack.
void check_syntax(const std::vector<std::string>& tokens);

}  // namespace physbench
