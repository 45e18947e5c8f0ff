// The URL fragments of scenes, variants and rows. Each is also the id of its element, so that links
// work without JavaScript.
#pragma once

#include <string>

#include "lineup.hpp"
#include "reports/document/document.hpp"

namespace physbench::html {

/// The value of `variant` in a fragment: "plank=free,speed=70".
std::string variant_key(const Contest& contest);

std::string fragment_of(const std::string& scene);
/// That of the scene, if it has no other variant.
std::string fragment_of(const Contest& contest);
std::string fragment_of(const Lineup& lineup, const Link& link);

}  // namespace physbench::html
