// Snapshots, in memory and as bytes: a Header, then the state's parts as they lie in memory.
#include <cstring>
#include <type_traits>

#include "editing.hpp"

namespace physbench::tuned {

using namespace detail;

namespace {

constexpr std::uint32_t kFormat = 1;

/// Tells apart builds whose records differ in size.
constexpr std::uint32_t layout() {
  std::uint32_t sum = 0;
  for (const std::size_t size :
       {sizeof(Settings), sizeof(Body), sizeof(Shape), sizeof(Hull), sizeof(Contact),
        sizeof(PairBatch), sizeof(NearPair), sizeof(Joint), sizeof(ContactEvent)}) {
    sum = sum * 1021 + static_cast<std::uint32_t>(size);
  }
  return sum;
}

struct Header {
  char magic[8] = {'p', 'b', '-', 't', 'u', 'n', 'e', 'd'};
  std::uint32_t format = kFormat;
  std::uint32_t records = layout();
  std::uint64_t size = 0;  ///< Of what follows.
  std::uint64_t checksum = 0;
};

/// FNV-1a, which any change to one byte alters.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  std::uint64_t sum = 0xCBF29CE484222325;
  for (const std::byte byte : bytes) sum = (sum ^ static_cast<std::uint64_t>(byte)) * 0x100000001B3;
  return sum;
}

/// Takes a value apart into runs of plain memory, for archive.plain(address, size). Before a
/// vector's items, it calls archive.count(vector).
template <class Value, class Archive>
void walk(Value& value, Archive& archive) {
  using Type = std::remove_const_t<Value>;
  if constexpr (std::is_trivially_copyable_v<Type>) {
    archive.plain(&value, sizeof(Type));
  } else if constexpr (requires { typename Type::value_type; }) {
    static_assert(std::is_trivially_copyable_v<typename Type::value_type>);
    archive.count(value);
    if (!value.empty()) archive.plain(value.data(), value.size() * sizeof(value[0]));
  } else {
    Type::parts(value, [&](auto&... parts) { (walk(parts, archive), ...); });
  }
}

/// With no place to write to, it only counts.
struct Writer {
  void plain(const void* from, std::size_t bytes) {
    if (start != nullptr) std::memcpy(start + size, from, bytes);
    size += bytes;
  }
  void count(const auto& items) {
    const std::uint64_t number = items.size();
    plain(&number, sizeof(number));
  }

  std::byte* start = nullptr;
  std::size_t size = 0;
};

constexpr const char* kDamaged = "the snapshot is damaged";

struct Reader {
  void plain(void* to, std::size_t bytes) {
    require(bytes <= rest.size(), kDamaged);
    std::memcpy(to, rest.data(), bytes);
    rest = rest.subspan(bytes);
  }
  void count(auto& items) {
    std::uint64_t number = 0;
    plain(&number, sizeof(number));
    require(number <= rest.size() / sizeof(items[0]), kDamaged);
    items.resize(number);
  }

  std::span<const std::byte> rest;
};

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

std::size_t Snapshot::bytes() const {
  Writer counter;
  if (state_) walk(*state_, counter);
  return counter.size;
}

std::vector<std::byte> Snapshot::serialize() const {
  require(state_ != nullptr, "nothing has been saved in the snapshot");
  Header header;
  header.size = bytes();
  std::vector<std::byte> all(sizeof(Header) + header.size);
  Writer writer{all.data() + sizeof(Header)};
  walk(*state_, writer);
  header.checksum = checksum_of(std::span(all).subspan(sizeof(Header)));
  std::memcpy(all.data(), &header, sizeof(Header));
  return all;
}

Snapshot Snapshot::deserialize(std::span<const std::byte> bytes) {
  const Header expected;
  Header header;
  Reader reader{bytes};
  require(bytes.size() >= sizeof(Header) &&
              std::memcmp(bytes.data(), expected.magic, sizeof(expected.magic)) == 0,
          "the bytes are not a snapshot");
  reader.plain(&header, sizeof(Header));
  require(header.format == expected.format && header.records == expected.records,
          "the snapshot is of another version of the engine");
  require(header.size == reader.rest.size() && header.checksum == checksum_of(reader.rest),
          kDamaged);
  Snapshot snapshot;
  snapshot.state_ = std::make_unique<State>();
  walk(*snapshot.state_, reader);
  require(reader.rest.empty(), kDamaged);
  return snapshot;
}

void World::save(Snapshot& snapshot) const {
  require(!simulation_->stepping, "a world cannot be saved from within its step");
  if (!snapshot.state_) snapshot.state_ = std::make_unique<State>();
  *snapshot.state_ = *simulation_;
}

void World::restore(const Snapshot& snapshot) {
  require(snapshot.state_ != nullptr, "nothing has been saved in the snapshot");
  Simulation& sim = edit(simulation_);
  static_cast<State&>(sim) = *snapshot.state_;
  sim.plan.stale = true;
  // A world that has diverged may have left NaN in these.
  sim.shifts.clear();
  sim.unsupported.clear();
}

}  // namespace physbench::tuned
