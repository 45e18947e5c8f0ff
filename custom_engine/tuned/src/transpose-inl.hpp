// Moves 16-byte records between memory and SIMD lanes with plain loads and shuffles, which are
// faster than gather instructions. Highway includes this once for each instruction set.
#if defined(PHYSBENCH_TUNED_TRANSPOSE) == defined(HWY_TARGET_TOGGLE)
#ifdef PHYSBENCH_TUNED_TRANSPOSE
#undef PHYSBENCH_TUNED_TRANSPOSE
#else
#define PHYSBENCH_TUNED_TRANSPOSE
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Wide = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr int kWidth = static_cast<int>(hn::MaxLanes(kTag));

/// The four fields of one record for each lane.
struct Fields {
  Wide x, y, z, w;
};

#if HWY_TARGET == HWY_SCALAR

template <class Address>
HWY_INLINE Fields load_records(Address address) {
  const float* record = address(0);
  return {hn::Set(kTag, record[0]), hn::Set(kTag, record[1]), hn::Set(kTag, record[2]),
          hn::Set(kTag, record[3])};
}

template <class Address>
HWY_INLINE void store_records(const Fields& fields, Address address) {
  float* record = address(0);
  for (const Wide field : {fields.x, fields.y, fields.z, fields.w}) *record++ = hn::GetLane(field);
}

#else

/// Transposes the 4 × 4 matrix in each 128-bit block.
HWY_INLINE Fields transposed(const Fields& in) {
  const hn::Repartition<double, Tag> pairs;
  const auto xy_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, in.x, in.y));
  const auto zw_low = hn::BitCast(pairs, hn::InterleaveLower(kTag, in.z, in.w));
  const auto xy_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, in.x, in.y));
  const auto zw_high = hn::BitCast(pairs, hn::InterleaveUpper(kTag, in.z, in.w));
  return {hn::BitCast(kTag, hn::InterleaveLower(pairs, xy_low, zw_low)),
          hn::BitCast(kTag, hn::InterleaveUpper(pairs, xy_low, zw_low)),
          hn::BitCast(kTag, hn::InterleaveLower(pairs, xy_high, zw_high)),
          hn::BitCast(kTag, hn::InterleaveUpper(pairs, xy_high, zw_high))};
}

/// The record of one lane, and with eight lanes that of the lane four further on.
template <class Address>
HWY_INLINE Wide load_blocks(Address address, int lane) {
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
  hn::Store(hn::LowerHalf(half, blocks), half, address(lane));
  hn::Store(hn::UpperHalf(half, blocks), half, address(lane + 4));
#else
  hn::Store(blocks, kTag, address(lane));
#endif
}

/// `address(lane)` is where that lane's record starts.
template <class Address>
HWY_INLINE Fields load_records(Address address) {
  return transposed({load_blocks(address, 0), load_blocks(address, 1), load_blocks(address, 2),
                     load_blocks(address, 3)});
}

template <class Address>
HWY_INLINE void store_records(const Fields& fields, Address address) {
  const Fields records = transposed(fields);
  store_blocks(records.x, address, 0);
  store_blocks(records.y, address, 1);
  store_blocks(records.z, address, 2);
  store_blocks(records.w, address, 3);
}

#endif

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
