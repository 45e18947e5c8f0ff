#include "suspect_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/support/text.hpp"
#include "terminal.hpp"

namespace physbench {

void SuspectOptions::add_passes_on(CommandLine& line, const std::string& help) {
  line.text("--passes-on", passes_on_, "ENGINE",
            help + ": a built-in one, or the label of a second --engine or --engine-cmd");
}

Suspects SuspectOptions::suspects() const {
  std::vector<Contender> named = names_engines() ? contenders() : std::vector<Contender>();
  std::optional<Contender> witness;
  if (const auto found = std::ranges::find(named, passes_on_, &Contender::label);
      found != named.end()) {
    witness = *found;
    named.erase(found);
  } else if (!passes_on_.empty()) {
    witness = built_in_contender(passes_on_);
  }
  if (named.size() != 1) {
    throw InputError(fmt::format("name exactly one engine{}, as in --engine box2d",
                                 witness ? " beside that of --passes-on" : ""));
  }
  return {named.front(), witness};
}

void suggest_shrinking(const std::vector<const Row*>& rows) {
  constexpr std::size_t kShown = 3;
  constexpr std::string_view kRun = "physbench run ";
  if (rows.empty()) return;
  tell(rows.size() <= kShown
           ? "to cut a failure down to a small scene:"
           : fmt::format("to cut a failure down to a small scene (the first {} of {}):", kShown,
                         rows.size()));
  for (std::size_t i = 0; i < std::min(kShown, rows.size()); ++i) {
    const std::string& command = rows[i]->command;
    const std::string arguments = printable(command.substr(std::min(kRun.size(), command.size())));
    fmt::print(stderr, "  physbench shrink {} --out small.toml\n", arguments);
  }
}

}  // namespace physbench
