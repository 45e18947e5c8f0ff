// Include before Highway. Batches are 8 wide, so wider and scalable vectors would add nothing.
#pragma once

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// Falls back to one lane rather than four emulated ones, which Clang is slow to compile.
#define HWY_BROKEN_EMU128 1
