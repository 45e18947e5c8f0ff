// The worker's decoder.
#pragma once

#include <optional>
#include <streambuf>

#include "adapters/wire/messages.hpp"

namespace physbench::wire {

/// Reads one line, or nothing at the end of input. Throws Malformed.
std::optional<Request> read_request(std::streambuf& input);

}  // namespace physbench::wire
