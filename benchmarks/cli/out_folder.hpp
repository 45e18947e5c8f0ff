#pragma once

#include <filesystem>

namespace physbench {

/// Keeps the folder of --out for this process until it ends. Throws MeasurementError if it cannot
/// be written, and InputError if another physbench is writing there or a report in it is not ours.
void claim_out_folder(const std::filesystem::path& folder);

}  // namespace physbench
