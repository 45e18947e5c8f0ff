#include "tile_data.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>

#include "scenarios/support/text.hpp"

namespace physbench::tiled {
namespace {

constexpr std::string_view kSpace = " \t\n\r";

std::vector<std::uint32_t> from_csv(const Field& data) {
  std::vector<std::uint32_t> ids;
  const std::string& text = data.node()->text;
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    if (*next == ',' || kSpace.find(*next) != std::string_view::npos) {
      ++next;
      continue;
    }
    const auto parsed = std::from_chars(next, end, ids.emplace_back());
    if (parsed.ec != std::errc()) data.fail(fmt::format("tile {} is not a tile id", ids.size()));
    next = parsed.ptr;
  }
  return ids;
}

std::string from_base64(const Field& data) {
  constexpr std::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t pending = 0;
  int bits = 0;
  for (const char letter : data.node()->text) {
    const std::size_t digit = kAlphabet.find(letter);
    if (digit == std::string_view::npos) {
      if (letter == '=' || kSpace.find(letter) != std::string_view::npos) continue;
      data.fail("this is not valid base64");
    }
    pending = (pending & 0xFF) << 6 | static_cast<std::uint32_t>(digit);
    bits += 6;
    if (bits >= 8) bytes += static_cast<char>(pending >> (bits -= 8));
  }
  return bytes;
}

// Never yields more than `size` bytes, however well the data is packed.
std::string decompress(const Field& layer, const Field& data, std::string packed,
                       std::size_t size) {
  const std::string method = lowercase(layer["compression"].text());
  if (method.empty()) return packed;
  std::string bytes(size, '\0');
  bool whole = false;
  if (method == "zstd") {
    size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    whole = ZSTD_isError(size) == 0;
  } else if (method == "zlib" || method == "gzip") {
    constexpr int kEitherHeader = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    whole =
        inflateInit2(&stream, kEitherHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  } else {
    layer["compression"].fail(
        unknown_name("compression", printable(method), {"zlib", "gzip", "zstd"}));
  }
  if (!whole)
    data.fail(fmt::format("the {} data is damaged, cut short or larger than the layer", method));
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::vector<std::uint32_t> read_tile_ids(const Field& layer, const Field& data, std::size_t count) {
  const std::string encoding = lowercase(layer["encoding"].text());
  std::vector<std::uint32_t> ids;
  if (!data.is(Node::Kind::Text)) {
    for (const Field& id : data.items()) {
      ids.push_back(static_cast<std::uint32_t>(id.integer(0, 0xFFFFFFFF)));
    }
  } else if (encoding.empty() || encoding == "csv") {
    ids = from_csv(data);
  } else if (encoding == "base64") {
    const std::string bytes = decompress(layer, data, from_base64(data), 4 * count);
    ids.resize(bytes.size() / 4);
    for (std::size_t i = 0; i < 4 * ids.size(); ++i) {
      ids[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * (i % 4));
    }
  } else {
    layer["encoding"].fail(unknown_name("encoding", printable(encoding), {"csv", "base64"}));
  }
  if (ids.size() != count) {
    data.fail(fmt::format("holds {} tiles, but its size calls for {}", ids.size(), count));
  }
  return ids;
}

}  // namespace physbench::tiled
