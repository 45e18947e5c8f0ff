// Containers addressed by index, so that copying them copies a world exactly. Each lists its
// members in parts(), from which snapshots are measured, written and read.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace physbench::tuned::detail {

using Index = std::uint32_t;
inline constexpr Index kNone = 0xFFFFFFFF;

/// Like emplace_back(), but a long vector grows by an eighth and so holds little in reserve.
template <class T>
T& append(std::vector<T>& items) {
  const std::size_t size = items.size();
  if (size == items.capacity()) items.reserve(size + (size < 256 ? size + 1 : size / 8));
  return items.emplace_back();
}

/// Items that keep their index for life. A released slot keeps its contents until it is reused.
template <class T>
class Pool {
 public:
  Index acquire() {
    if (free_.empty()) {
      append(items_);
      free_.reserve(items_.capacity());
      return size() - 1;
    }
    const Index index = free_.back();
    free_.pop_back();
    return index;
  }
  void release(Index index) { free_.push_back(index); }

  T& operator[](Index index) { return items_[index]; }
  const T& operator[](Index index) const { return items_[index]; }
  /// Counts released slots too.
  Index size() const { return static_cast<Index>(items_.size()); }
  static void parts(auto& self, auto&& visit) { visit(self.items_, self.free_); }

 private:
  std::vector<T> items_;
  std::vector<Index> free_;
};

/// A slot with default contents and a new generation. A generation is odd while its item lives.
template <class Item>
Index create(Pool<Item>& pool) {
  const Index index = pool.acquire();
  const std::uint32_t generation = pool[index].generation + 1;
  pool[index] = Item{};
  pool[index].generation = generation;
  return index;
}

template <class Item>
void destroy(Pool<Item>& pool, Index index) {
  ++pool[index].generation;
  pool.release(index);
}

template <class Item, class Id>
bool lives(const Pool<Item>& pool, Id id) {
  return id.generation % 2 == 1 && id.index < pool.size() &&
         pool[id.index].generation == id.generation;
}

/// Like resize(), but never shrinks, and grows in a few large strides.
template <class T>
void make_room(std::vector<T>& items, std::size_t size, const T& filler = {}) {
  if (items.capacity() < size) items.reserve(size + size / 4);
  if (items.size() < size) items.resize(size, filler);
}

/// Union-find with path halving.
inline Index root(std::vector<Index>& parents, Index item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

/// A set that is visited in ascending order, and skips 64 absent indices at a time.
class IndexSet {
 public:
  void insert(Index index) {
    if (index / 64 >= words_.size()) words_.resize(index / 64 + 1);
    words_[index / 64] |= bit(index);
  }
  void erase(Index index) {
    if (index / 64 < words_.size()) words_[index / 64] &= ~bit(index);
  }
  bool contains(Index index) const {
    return index / 64 < words_.size() && (words_[index / 64] & bit(index)) != 0;
  }

  /// `visit` must not change the set.
  template <class Visit>
  void for_each(Visit visit) const {
    Index base = 0;
    for (std::uint64_t word : words_) {
      for (; word != 0; word &= word - 1) visit(base + std::countr_zero(word));
      base += 64;
    }
  }
  static void parts(auto& self, auto&& visit) { visit(self.words_); }

 private:
  static std::uint64_t bit(Index index) { return std::uint64_t{1} << (index % 64); }

  std::vector<std::uint64_t> words_;
};

/// Unordered pairs of different indices, by open addressing with linear probing.
class PairSet {
 public:
  bool contains(Index a, Index b) const { return keys_[slot_of(key_of(a, b))] != 0; }

  void insert(Index a, Index b) {
    if (3 * ++count_ > keys_.size()) {
      std::vector<std::uint64_t> old(2 * keys_.size());
      old.swap(keys_);
      for (const std::uint64_t key : old) keys_[slot_of(key)] = key;
    }
    keys_[slot_of(key_of(a, b))] = key_of(a, b);
  }

  /// Moves later keys of the run back into the hole, if that is not before their home.
  void erase(Index a, Index b) {
    const std::size_t mask = keys_.size() - 1;
    std::size_t hole = slot_of(key_of(a, b));
    for (std::size_t slot = (hole + 1) & mask; keys_[slot] != 0; slot = (slot + 1) & mask) {
      if (((slot - home_of(keys_[slot])) & mask) < ((slot - hole) & mask)) continue;
      keys_[hole] = keys_[slot];
      hole = slot;
    }
    keys_[hole] = 0;
    --count_;
  }

  static void parts(auto& self, auto&& visit) { visit(self.keys_, self.count_); }

 private:
  static std::uint64_t key_of(Index a, Index b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  }
  /// Fibonacci hashing: the multiplier is 2⁶⁴ / φ.
  std::size_t home_of(std::uint64_t key) const {
    return (key * 0x9E3779B97F4A7C15) >> (64 - std::countr_zero(keys_.size()));
  }
  /// Where the key is, or would go.
  std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = home_of(key);
    while (keys_[slot] != key && keys_[slot] != 0) slot = (slot + 1) & (keys_.size() - 1);
    return slot;
  }

  std::vector<std::uint64_t> keys_ = std::vector<std::uint64_t>(16);  ///< 0 where there is none.
  std::size_t count_ = 0;
};

}  // namespace physbench::tuned::detail
