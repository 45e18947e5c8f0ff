// Containers addressed by index, so that copying them copies a world exactly.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace physbench::tuned::detail {

using Index = std::uint32_t;
inline constexpr Index kNone = 0xFFFFFFFF;

template <class... T>
std::size_t bytes_of(const std::vector<T>&... vectors) {
  return ((vectors.size() * sizeof(T)) + ...);
}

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
  std::size_t bytes() const { return bytes_of(items_, free_); }

 private:
  std::vector<T> items_;
  std::vector<Index> free_;
};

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
  std::size_t bytes() const { return bytes_of(words_); }

 private:
  static std::uint64_t bit(Index index) { return std::uint64_t{1} << (index % 64); }

  std::vector<std::uint64_t> words_;
};

}  // namespace physbench::tuned::detail
