#include "settings_file.hpp"

#include "reports/record/json_record.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {

void describe(JsonFields& fields, ChosenSettings& chosen) {
  fields.format(1);
  fields.required("engine", chosen.engine);
  fields.required("settings", chosen.settings);
}

ChosenSettings read_settings_file(const std::filesystem::path& path) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
  return parse_record<ChosenSettings>(read_text(path, kMaxBytes), path.string());
}

void write_settings_file(const std::filesystem::path& path, const ChosenSettings& chosen) {
  write_atomically(path, json_text(encode(chosen)));
}

}  // namespace physbench
