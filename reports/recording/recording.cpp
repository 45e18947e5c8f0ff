#include "recording.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenarios/support/error.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {
namespace {

constexpr std::size_t kMaxFileBytes = 64 << 20;

Channel pick(const Channel& channel, const std::vector<bool>& keep, std::size_t first_frame) {
  if (channel.values().size() == 1) return channel;
  std::vector<std::int64_t> values;
  for (std::size_t i = 0; i < channel.values().size(); ++i) {
    if (keep[first_frame + i]) values.push_back(channel[i]);
  }
  return Channel(std::move(values));
}

}  // namespace

Channel::Channel(std::vector<std::int64_t> values) {
  if (values.empty()) return;
  if (std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) == values.end()) {
    values_[0] = values[0];
  } else {
    values_ = std::move(values);
  }
}

double Recording::quantum() const { return std::ldexp(1.0, quantum_exponent); }

BodyState Recording::state(const Track& track, std::size_t frame) const {
  const std::size_t i = frame - track.first_frame;
  const double turns = std::ldexp(static_cast<double>(track.angle[i]), -track.angle_bits);
  return {.id = track.id,
          .position = {static_cast<double>(track.x[i]) * quantum(),
                       static_cast<double>(track.y[i]) * quantum()},
          .angle = 2 * std::numbers::pi * turns,
          .awake = (track.marks[i] & kAsleep) == 0};
}

const std::vector<Shape>& Recording::shapes(const Track& track, std::size_t frame) const {
  const auto changed =
      static_cast<std::size_t>(track.marks[frame - track.first_frame]) >> kOutlineShift;
  return outlines[changed > 0 ? changed - 1 : track.outline];
}

const Track* Recording::find(BodyId id, std::size_t frame) const {
  const auto found = std::partition_point(tracks.begin(), tracks.end(),
                                          [&](const Track& track) { return track.id < id; });
  return found != tracks.end() && found->id == id && found->exists_in(frame) ? &*found : nullptr;
}

std::size_t Recording::frame_at(int step) const {
  const auto after = std::partition_point(
      frames.begin(), frames.end(), [&](const RecordedFrame& frame) { return frame.step <= step; });
  return after == frames.begin() ? 0 : static_cast<std::size_t>(after - frames.begin()) - 1;
}

Recording thinned(const Recording& recording, int stride, const std::vector<int>& pinned) {
  std::vector<bool> keep;
  for (const RecordedFrame& frame : recording.frames) keep.push_back(frame.step % stride == 0);
  keep.front() = keep.back() = true;
  for (const int step : pinned) {
    const std::size_t before = recording.frame_at(step);
    const bool early = recording.frames[before].step < step && before + 1 < keep.size();
    keep[before + (early ? 1 : 0)] = true;
  }

  Recording thin = recording;
  thin.stride = std::max(stride, recording.stride);
  thin.frames.clear();
  std::vector<std::size_t> kept_before;
  for (std::size_t frame = 0; frame < keep.size(); ++frame) {
    kept_before.push_back(thin.frames.size());
    if (keep[frame]) thin.frames.push_back(recording.frames[frame]);
  }
  kept_before.push_back(thin.frames.size());
  for (Track& track : thin.tracks) {
    for (Channel* channel : {&track.x, &track.y, &track.angle, &track.marks}) {
      *channel = pick(*channel, keep, track.first_frame);
    }
    track.frames = kept_before[track.first_frame + track.frames] - kept_before[track.first_frame];
    track.first_frame = kept_before[track.first_frame];
  }
  std::erase_if(thin.tracks, [](const Track& track) { return track.frames == 0; });
  return thin;
}

Recording read_recording(const std::filesystem::path& folder, const std::string& name) {
  namespace fs = std::filesystem;
  const auto leaves = [](const fs::path& relative) {
    return relative.empty() || relative.is_absolute() || *relative.begin() == "..";
  };
  const InputError outside("the recording lies outside the folder of the results");
  if (leaves(fs::path(name).lexically_normal())) throw InputError(outside);

  // Symbolic links are resolved too: results may come from someone else.
  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  const fs::path file = error ? root : fs::canonical(root / name, error);
  if (error || !fs::is_regular_file(file, error)) throw InputError("the recording is missing");
  if (leaves(file.lexically_relative(root))) throw InputError(outside);
  return decode_recording(read_bytes(file, kMaxFileBytes));
}

}  // namespace physbench
