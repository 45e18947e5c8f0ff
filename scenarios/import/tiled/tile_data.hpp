#pragma once

#include <cstdint>
#include <vector>

#include "scenarios/import/field.hpp"

namespace physbench::tiled {

/// Exactly `count` global tile ids, with their flip bits, from the data of a layer or a chunk: a
/// list, CSV, or base64 that may be compressed with zlib, gzip or zstd.
std::vector<std::uint32_t> read_tile_ids(const Field& layer, const Field& data, std::size_t count);

}  // namespace physbench::tiled
