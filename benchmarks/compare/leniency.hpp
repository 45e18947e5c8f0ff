// The regressions that a user has chosen to let pass: by their grade, or one by one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reports/record/comparison.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {

/// One [[accept]] table. What it leaves empty matches anything.
struct Acceptance {
  Place place;
  std::string scene;
  Values parameters;
  std::string engine;
  std::string what;             ///< A subject's name, or a metric's.
  std::optional<double> up_to;  ///< The largest loss, as a share.
  std::string reason;
};

struct Leniency {
  Harm fail_on = Harm::Small;  ///< The least that fails.
  std::vector<Acceptance> accepted;
};

/// Both throw InputError, with the line.
std::vector<Acceptance> parse_acceptances(std::string_view toml, const std::string& file);
std::vector<Acceptance> read_acceptances(const std::filesystem::path& path);

/// Turns such regressions into notices, and adds a notice for each entry that matches none.
void let_pass(Comparison& comparison, const Leniency& leniency);

}  // namespace physbench
