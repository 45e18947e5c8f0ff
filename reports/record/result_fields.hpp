// The JSON fields of the parts of a result that other files, such as baselines, also hold.
#pragma once

#include "json_record.hpp"
#include "results.hpp"

namespace physbench {

/// A field that is written only when it is not at its default.
template <class T>
void unless_default(JsonFields& fields, std::string_view key, T& field, T usual) {
  if (fields.reading() || field != usual) fields.optional(key, field);
}

std::span<const std::string_view> names_of(Status);
std::span<const std::string_view> names_of(Verdict);

void describe(JsonFields& fields, Cost& cost);
void describe(JsonFields& fields, Memory& memory);
void describe(JsonFields& fields, Sensitivity& sensitivity);

}  // namespace physbench
