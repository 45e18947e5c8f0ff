// One engine's run, quantized for the replay. docs/html-report.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// Whole numbers over a run of frames. One that never changes holds a single value.
class Channel {
 public:
  Channel() = default;
  explicit Channel(std::vector<std::int64_t> values);

  std::int64_t operator[](std::size_t i) const { return values_[values_.size() == 1 ? 0 : i]; }
  const std::vector<std::int64_t>& values() const { return values_; }
  friend bool operator==(const Channel&, const Channel&) = default;

 private:
  std::vector<std::int64_t> values_{0};
};

/// The bits of Track::marks.
enum Mark : std::uint8_t {
  kAsleep = 1,
  kOverlapping = 2,
  kEscaped = 4,
  kStatic = 8,
  kKinematic = 16,
  kUnknown = 32  ///< Of a right place, in the frames between those for which a formula gave it.
};
/// After a body's shapes have changed, the marks from this bit up hold their outline, plus 1.
constexpr int kOutlineShift = 8;

/// Tracks with ids from here on are no bodies. This plus a joint's id is that joint's target.
constexpr BodyId kFirstTarget = 1U << 30;
/// This plus a body's id is where that body should be.
constexpr BodyId kFirstRightPlace = 1U << 31;

/// One body, over the frames in which it exists.
struct Track {
  BodyId id = 0;
  std::string name;
  bool wall = false;
  std::size_t outline = 0;              ///< Its true shapes, in Recording::outlines.
  std::optional<std::size_t> stand_in;  ///< What the engine simulated in their place.
  std::size_t first_frame = 0;
  std::size_t frames = 0;
  int angle_bits = 0;  ///< A turn is 2^angle_bits units of `angle`.
  Channel x;           ///< In quanta.
  Channel y;
  Channel angle;
  Channel marks;

  bool is_body() const { return id < kFirstTarget; }
  bool exists_in(std::size_t frame) const {
    return frame >= first_frame && frame - first_frame < frames;
  }
  friend bool operator==(const Track&, const Track&) = default;
};

/// Of the joint, only the kind, the bodies, the anchors and a pulley's grounds are kept.
struct RecordedJoint : Joint {
  int first_step = 0;
  int last_step = 0;
  friend bool operator==(const RecordedJoint&, const RecordedJoint&) = default;
};

struct RecordedFrame {
  int step = 0;
  std::int64_t microseconds = 0;  ///< Of simulated time.
  std::int64_t overlap = 0;       ///< The worst, in fine quanta.
  friend bool operator==(const RecordedFrame&, const RecordedFrame&) = default;
};

/// One step, or in a long run several.
struct SeriesPoint {
  int step = 0;       ///< The last of them.
  float seconds = 0;  ///< Their mean time in the judged pass.
  float energy = 0;   ///< After the last, J.
  float overlap = 0;  ///< The worst in any of them, m.
  friend bool operator==(const SeriesPoint&, const SeriesPoint&) = default;
};

struct Recording {
  /// Outlines, anchors and overlaps are this many times finer than positions.
  static constexpr int kFinePerQuantum = 16;

  int start = 0;
  int planned_steps = 0;     ///< The last frame falls short of it if the run failed.
  int stride = 1;            ///< Steps between frames, apart from a few frames of note.
  int quantum_exponent = 0;  ///< Positions are rounded to multiples of 2^this meters.
  std::optional<Bounds> bounds;
  std::vector<std::vector<Shape>>
      outlines;                       ///< Geometry, sensors, one-way and running surfaces only.
  std::vector<RecordedJoint> joints;  ///< By id.
  std::vector<RecordedFrame> frames;  ///< In order of step; never empty in a file.
  std::vector<Track> tracks;          ///< In order of id.
  std::vector<SeriesPoint> series;

  double quantum() const;  ///< m.
  /// The track must exist in the frame. Velocities are not recorded.
  BodyState state(const Track& track, std::size_t frame) const;
  /// Its true shapes in that frame, in which it must exist.
  const std::vector<Shape>& shapes(const Track& track, std::size_t frame) const;
  /// Null if there is none, or if it does not exist in that frame.
  const Track* find(BodyId id, std::size_t frame) const;
  /// The last frame at or before the step.
  std::size_t frame_at(int step) const;
  friend bool operator==(const Recording&, const Recording&) = default;
};

/// Keeps the frames at multiples of `stride`, the last, and the first at or after each `pinned`
/// step.
Recording thinned(const Recording& recording, int stride, const std::vector<int>& pinned);

std::string encode(const Recording& recording);
/// Throws InputError with the cause.
Recording decode_recording(std::string_view bytes);

/// Reads the file that a row names. Throws InputError if it is missing, damaged, or anywhere but
/// inside `folder`.
Recording read_recording(const std::filesystem::path& folder, const std::string& name);

}  // namespace physbench
