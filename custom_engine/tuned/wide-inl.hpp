// The lanes of a batch that the CPU takes at once, as a number type. Code over Wide reads as code
// over float does, with `mask ? a : b` for a branch. Highway includes this once for each
// instruction set.
#if defined(PHYSBENCH_TUNED_WIDE) == defined(HWY_TARGET_TOGGLE)
#ifdef PHYSBENCH_TUNED_WIDE
#undef PHYSBENCH_TUNED_WIDE
#else
#define PHYSBENCH_TUNED_WIDE
#endif

#include <hwy/highway.h>

#include "containers.hpp"
#include "vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kLanes>;
using Raw = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr int kWidth = static_cast<int>(hn::MaxLanes(kTag));

#if HWY_TARGET == HWY_SCALAR
using Wide = float;
#else
using Wide = float __attribute__((vector_size(kWidth * sizeof(float))));
#endif
using Mask = decltype(Wide{} < Wide{});

/// The four fields of one 16-byte record for each lane. For a Motion, z is the angle.
struct Fields {
  Wide x, y, z, w;
};

template <class F = Wide>
HWY_INLINE F splat(float value) {
  return value - F{};
}
// Written as comparisons, because CPUs' own instructions differ on −0 and NaN.
template <class F>
HWY_INLINE F min(F a, F b) {
  return a < b ? a : b;
}
template <class F>
HWY_INLINE F max(F a, F b) {
  return a > b ? a : b;
}
template <class F>
HWY_INLINE F clamp(F value, F low, F high) {
  return max(min(value, high), low);
}
template <class F>
HWY_INLINE F positive_part(F value) {
  return max(value, F{});
}
template <class F>
HWY_INLINE F inverse_or_zero(F value) {
  return value > 0 ? 1 / value : F{};
}
HWY_INLINE float abs(float value) { return std::abs(value); }
HWY_INLINE float sqrt(float value) { return std::sqrt(value); }
/// Bit k is set where lane k is true.
HWY_INLINE unsigned bits(bool mask) { return mask ? 1 : 0; }

#if HWY_TARGET == HWY_SCALAR

template <class Address>
HWY_INLINE Fields load_records(Address address) {
  const float* record = address(0);
  return {record[0], record[1], record[2], record[3]};
}

template <class Address>
HWY_INLINE void store_records(const Fields& fields, Address address) {
  float* record = address(0);
  for (const float field : {fields.x, fields.y, fields.z, fields.w}) *record++ = field;
}

#else

HWY_INLINE Raw raw(Wide value) { return __builtin_bit_cast(Raw, value); }
HWY_INLINE Wide wide(Raw value) { return __builtin_bit_cast(Wide, value); }
HWY_INLINE Wide abs(Wide value) { return wide(hn::Abs(raw(value))); }
HWY_INLINE Wide sqrt(Wide value) { return wide(hn::Sqrt(raw(value))); }
HWY_INLINE unsigned bits(Mask mask) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(kTag, hn::MaskFromVec(__builtin_bit_cast(Raw, mask)), bytes);
  return bytes[0];
}

/// Transposes the 4 × 4 matrix in each 128-bit block. With plain loads, this is faster than gather
/// instructions.
HWY_INLINE Fields transposed(Raw x, Raw y, Raw z, Raw w) {
  const hn::Repartition<double, Tag> pairs;
  const auto xy_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, x, y));
  const auto zw_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, z, w));
  const auto xy_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, x, y));
  const auto zw_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, z, w));
  return {wide(hn::BitCast(kTag, hn::InterleaveLower(pairs, xy_low, zw_low))),
          wide(hn::BitCast(kTag, hn::InterleaveUpper(pairs, xy_low, zw_low))),
          wide(hn::BitCast(kTag, hn::InterleaveLower(pairs, xy_high, zw_high))),
          wide(hn::BitCast(kTag, hn::InterleaveUpper(pairs, xy_high, zw_high)))};
}

/// The record of one lane, and with eight lanes that of the lane four further on.
template <class Address>
HWY_INLINE Raw load_blocks(Address address, int lane) {
#if HWY_MAX_BYTES > 16
  const hn::Half<Tag> half;
  return hn::Combine(kTag, hn::Load(half, address(lane + 4)), hn::Load(half, address(lane)));
#else
  return hn::Load(kTag, address(lane));
#endif
}

template <class Address>
HWY_INLINE void store_blocks(Wide blocks, Address address, int lane) {
#if HWY_MAX_BYTES > 16
  const hn::Half<Tag> half;
  hn::Store(hn::LowerHalf(half, raw(blocks)), half, address(lane));
  hn::Store(hn::UpperHalf(half, raw(blocks)), half, address(lane + 4));
#else
  hn::Store(raw(blocks), kTag, address(lane));
#endif
}

/// `address(lane)` is where that lane's record starts.
template <class Address>
HWY_INLINE Fields load_records(Address address) {
  return transposed(load_blocks(address, 0), load_blocks(address, 1), load_blocks(address, 2),
                    load_blocks(address, 3));
}

template <class Address>
HWY_INLINE void store_records(const Fields& fields, Address address) {
  const Fields records = transposed(raw(fields.x), raw(fields.y), raw(fields.z), raw(fields.w));
  store_blocks(records.x, address, 0);
  store_blocks(records.y, address, 1);
  store_blocks(records.z, address, 2);
  store_blocks(records.w, address, 3);
}

#endif

/// The kWidth lanes of a batch that start at `first`.
struct Slice {
  int first;

  HWY_INLINE Wide operator()(const Lanes& lanes) const {
    return *reinterpret_cast<const Wide*>(lanes + first);
  }
  HWY_INLINE Wide& operator()(Lanes& lanes) const {
    return *reinterpret_cast<Wide*>(lanes + first);
  }
  /// As bits of the whole batch.
  HWY_INLINE unsigned where(Mask mask) const { return bits(mask) << first; }

  /// Four floats of each lane's item, from its float number `offset` on.
  template <class Item>
  HWY_INLINE Fields gather(const Item* items, const Index* indices, int offset = 0) const {
    const Index* own = indices + first;
    return load_records(
        [=](int lane) { return reinterpret_cast<const float*>(items + own[lane]) + offset; });
  }
  /// Writes only the lanes whose bit is set, so threads never write to a body that they share.
  HWY_INLINE void scatter(const Fields& fields, Motion* items, const Index* indices,
                          unsigned lanes) const {
    constexpr unsigned kAll = (1U << kWidth) - 1;
    const Index* own = indices + first;
    const unsigned chosen = (lanes >> first) & kAll;
    if (chosen == kAll) {
      store_records(fields, [=](int lane) { return reinterpret_cast<float*>(items + own[lane]); });
    } else if (chosen != 0) {
      Motion unused;
      store_records(fields, [&](int lane) {
        return reinterpret_cast<float*>((chosen >> lane & 1) != 0 ? items + own[lane] : &unused);
      });
    }
  }
};

/// Vec, over float or Wide. A rotation is the vector of its cosine and sine.
template <class F>
struct Vector {
  F x, y;
};
using WideVec = Vector<Wide>;

template <class F>
HWY_INLINE Vector<F> operator+(const Vector<F>& a, const Vector<F>& b) {
  return {a.x + b.x, a.y + b.y};
}
template <class F>
HWY_INLINE Vector<F> operator-(const Vector<F>& a, const Vector<F>& b) {
  return {a.x - b.x, a.y - b.y};
}
template <class F>
HWY_INLINE Vector<F> operator-(const Vector<F>& a) {
  return {-a.x, -a.y};
}
template <class K, class F>
HWY_INLINE Vector<F> operator*(K k, const Vector<F>& a) {
  return {k * a.x, k * a.y};
}
template <class F>
HWY_INLINE F dot(const Vector<F>& a, const Vector<F>& b) {
  return a.x * b.x + a.y * b.y;
}
template <class F>
HWY_INLINE F cross(const Vector<F>& a, const Vector<F>& b) {
  return a.x * b.y - a.y * b.x;
}
template <class F>
HWY_INLINE Vector<F> left(const Vector<F>& a) {
  return {-a.y, a.x};
}
template <class F>
HWY_INLINE F length(const Vector<F>& a) {
  return sqrt(dot(a, a));
}
template <class F>
HWY_INLINE F taxicab(const Vector<F>& a) {
  return abs(a.x) + abs(a.y);
}
template <class F>
HWY_INLINE Vector<F> rotate(const Vector<F>& q, const Vector<F>& a) {
  return {q.x * a.x - q.y * a.y, q.y * a.x + q.x * a.y};
}
template <class F>
HWY_INLINE Vector<F> unrotate(const Vector<F>& q, const Vector<F>& a) {
  return {dot(q, a), cross(q, a)};
}
template <class M, class F>
HWY_INLINE Vector<F> select(M mask, const Vector<F>& a, const Vector<F>& b) {
  return {mask ? a.x : b.x, mask ? a.y : b.y};
}
/// `a` divided by its length `size`, or straight up if it has none.
template <class F>
HWY_INLINE Vector<F> direction(const Vector<F>& a, F size) {
  return select(size > 1e-12F, (1 / size) * a, Vector<F>{F{}, splat<F>(1)});
}
HWY_INLINE WideVec linear(const Fields& motion) { return {motion.x, motion.y}; }
/// From one center to another, given the first records of their poses.
HWY_INLINE WideVec between(const Fields& from, const Fields& to) {
  return {(to.x - from.x) + (to.z - from.z), (to.y - from.y) + (to.w - from.w)};
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
