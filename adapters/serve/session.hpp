// The worker's end of the protocol, on any pair of streams.
#pragma once

#include <functional>
#include <streambuf>
#include <string_view>

#include "physbench/engine.hpp"

namespace physbench::wire {

using Output = std::function<void(std::string_view)>;

/// Answers requests until input ends. Returns false after answering one with an error.
bool run_session(Engine& engine, const Compilation& compilation, std::streambuf& input,
                 const Output& output);

}  // namespace physbench::wire
