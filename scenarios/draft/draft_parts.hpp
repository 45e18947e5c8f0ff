// The pieces of to_toml(Draft).
#pragma once

#include "draft.hpp"
#include "scenarios/document/node.hpp"

namespace physbench {

Node value_node(const Value& value);
/// A table as it was written, with the variables that it uses under `let`.
Node standalone_node(const Table& table);
/// A table whose formulas are replaced by their values.
Node evaluated_node(const Table& table);

/// The draft with its world, bodies, joints and probes in the units of its scene's file.
Draft in_file_units(Draft draft);

}  // namespace physbench
