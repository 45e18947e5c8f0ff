// The recording's file: a signature, a version, and one zlib stream of variable-length numbers.
// reports/page/recording.js reads the same layout.
#include <limits>

#include "deflate.hpp"
#include "recording.hpp"
#include "scenarios/model/kinds.hpp"
#include "scenarios/support/error.hpp"
#include "varint.hpp"

namespace physbench {
namespace {

constexpr std::string_view kSignature = "PBREC";
constexpr char kVersion = 2;  // 1 lacks the steps and the grounds of joints.
constexpr std::size_t kMaxUnpackedBytes = 64 << 20;
constexpr std::size_t kMaxItems = 1'000'000;  // Of any one list.
constexpr int kMaxInt = std::numeric_limits<int>::max() / 4;
constexpr BodyId kMaxId = std::numeric_limits<BodyId>::max();

enum ShapeFlag { kLoop = 1, kSensor = 2, kOneWay = 4, kRunsClockwise = 8, kRunsBack = 16 };

// One stored radius serves every kind. The page draws a shape from it, its center and its vertices.
template <typename AnyShape>
auto& radius_of(AnyShape& shape) {
  switch (shape.kind) {
    case ShapeKind::Polygon:
      return shape.corner_radius;
    case ShapeKind::Circle:
    case ShapeKind::Chain:
    case ShapeKind::Capsule:
      break;
  }
  return shape.radius;
}

template <typename Kind>
Kind read_kind(VarintReader& in) {
  static const std::size_t kCount = all_values<Kind>().size();
  return static_cast<Kind>(in.count(kCount - 1));
}

class Encoder {
 public:
  explicit Encoder(const Recording& recording)
      : recording_(recording), fine_(recording.quantum() / Recording::kFinePerQuantum) {}

  const std::string& bytes() {
    for (const int value : {recording_.start, recording_.planned_steps, recording_.stride}) {
      out_.count(static_cast<std::uint64_t>(value));
    }
    out_.integer(recording_.quantum_exponent);
    out_.count(recording_.bounds.has_value());
    if (const auto& bounds = recording_.bounds) {
      write(Vec2{bounds->left, bounds->bottom});
      write(Vec2{bounds->right, bounds->top});
    }
    write(recording_.outlines);
    write(recording_.joints);
    write_frames();
    write_tracks();
    write(recording_.series);
    return out_.bytes();
  }

 private:
  template <typename Item>
  void write(const std::vector<Item>& items) {
    out_.count(items.size());
    for (const Item& item : items) write(item);
  }

  void write(Vec2 point) {
    out_.integer(quantize(point.x, fine_));
    out_.integer(quantize(point.y, fine_));
  }

  void write(const Shape& shape) {
    out_.count(static_cast<std::uint64_t>(shape.kind));
    out_.count((shape.loop ? kLoop : 0) | (shape.sensor ? kSensor : 0) |
               (shape.one_way ? kOneWay : 0) | (shape.surface_speed > 0 ? kRunsClockwise : 0) |
               (shape.surface_speed < 0 ? kRunsBack : 0));
    write(shape.center);
    out_.integer(quantize(radius_of(shape), fine_));
    write(shape.vertices);
  }

  void write(const RecordedJoint& joint) {
    out_.count(static_cast<std::uint64_t>(joint.kind));
    out_.count(joint.a);
    out_.count(joint.b);
    write(joint.anchor_a);
    write(joint.anchor_b);
    out_.count(static_cast<std::uint64_t>(joint.first_step));
    out_.count(static_cast<std::uint64_t>(joint.last_step));
    write(joint.ground_a);
    write(joint.ground_b);
  }

  void write(const SeriesPoint& point) {
    out_.count(static_cast<std::uint64_t>(point.step));
    for (const float value : {point.seconds, point.energy, point.overlap}) out_.real(value);
  }

  void write_frames() {
    std::vector<std::int64_t> steps, times, overlaps;
    for (const RecordedFrame& frame : recording_.frames) {
      steps.push_back(frame.step);
      times.push_back(frame.microseconds);
      overlaps.push_back(frame.overlap);
    }
    out_.count(steps.size());
    for (const auto* values : {&steps, &times, &overlaps}) out_.channel(Channel(*values));
  }

  // Like values stand together, which packs best.
  void write_tracks() {
    out_.count(recording_.tracks.size());
    BodyId previous = 0;
    for (const Track& track : recording_.tracks) {
      out_.count(track.id - previous);
      previous = track.id;
      out_.count(track.wall);
      out_.count(track.outline);
      out_.count(track.stand_in ? *track.stand_in + 1 : 0);
      out_.count(track.first_frame);
      out_.count(track.frames);
      out_.count(static_cast<std::uint64_t>(track.angle_bits));
    }
    for (const Track& track : recording_.tracks) out_.text(track.name);
    for (const auto channel : {&Track::x, &Track::y, &Track::angle, &Track::marks}) {
      for (const Track& track : recording_.tracks) out_.channel(track.*channel);
    }
  }

  const Recording& recording_;
  double fine_;
  VarintWriter out_;
};

class Decoder {
 public:
  Decoder(std::string_view bytes, int version) : in_(bytes), version_(version) {}

  Recording recording() && {
    for (int* value : {&out_.start, &out_.planned_steps, &out_.stride}) *value = whole();
    VarintReader::require(out_.stride > 0);
    out_.quantum_exponent = static_cast<int>(in_.integer(64));
    if (in_.count(1) != 0) out_.bounds = Bounds{distance(), distance(), distance(), distance()};
    read(out_.outlines);
    read(out_.joints);
    read_frames();
    read_tracks();
    read(out_.series);
    return std::move(out_);
  }

 private:
  int whole() { return static_cast<int>(in_.count(kMaxInt)); }

  double distance() {
    return static_cast<double>(in_.integer()) * out_.quantum() / Recording::kFinePerQuantum;
  }

  // Counts toward one total, so that a small file cannot claim much memory with nested lists.
  std::size_t list_length() {
    const std::size_t length = in_.length(1);
    items_ += length;
    VarintReader::require(length <= kMaxItems && items_ <= 4 * kMaxItems);
    return length;
  }

  template <typename Item>
  void read(std::vector<Item>& items) {
    items.resize(list_length());
    for (Item& item : items) read(item);
  }

  void read(Vec2& point) { point = {distance(), distance()}; }

  void read(Shape& shape) {
    shape.kind = read_kind<ShapeKind>(in_);
    const std::uint64_t flags = in_.count(2 * kRunsBack - 1);
    shape.loop = (flags & kLoop) != 0;
    shape.sensor = (flags & kSensor) != 0;
    shape.one_way = (flags & kOneWay) != 0;
    shape.surface_speed = (flags & kRunsClockwise) != 0 ? 1 : (flags & kRunsBack) != 0 ? -1 : 0;
    read(shape.center);
    radius_of(shape) = distance();
    read(shape.vertices);
    VarintReader::require(radius_of(shape) >= 0);
    VarintReader::require(shape.kind == ShapeKind::Circle || shape.vertices.size() >= 2);
  }

  void read(RecordedJoint& joint) {
    joint.kind = read_kind<JointKind>(in_);
    joint.a = static_cast<BodyId>(in_.count(kMaxId));
    joint.b = static_cast<BodyId>(in_.count(kMaxId));
    read(joint.anchor_a);
    read(joint.anchor_b);
    joint.last_step = kMaxInt;
    if (version_ == 1) return;
    joint.first_step = whole();
    joint.last_step = whole();
    read(joint.ground_a);
    read(joint.ground_b);
  }

  void read(SeriesPoint& point) { point = {whole(), in_.real(), in_.real(), in_.real()}; }

  void read_frames() {
    const std::size_t count = list_length();
    VarintReader::require(count > 0);
    const Channel steps = in_.channel(count);
    const Channel times = in_.channel(count);
    const Channel overlaps = in_.channel(count);
    for (std::size_t i = 0; i < count; ++i) {
      VarintReader::require(steps[i] > (i == 0 ? -1 : steps[i - 1]) && steps[i] <= kMaxInt);
      out_.frames.push_back({static_cast<int>(steps[i]), times[i], overlaps[i]});
    }
  }

  void read_tracks() {
    out_.tracks.resize(list_length());
    BodyId id = 0;
    for (Track& track : out_.tracks) {
      id += static_cast<BodyId>(in_.count(kMaxId - id));
      track.id = id;
      track.wall = in_.count(1) != 0;
      VarintReader::require(!out_.outlines.empty());
      track.outline = in_.count(out_.outlines.size() - 1);
      if (const std::size_t stand_in = in_.count(out_.outlines.size())) {
        track.stand_in = stand_in - 1;
      }
      track.first_frame = in_.count(out_.frames.size() - 1);
      track.frames = in_.count(out_.frames.size() - track.first_frame);
      track.angle_bits = static_cast<int>(in_.count(30));
    }
    for (Track& track : out_.tracks) track.name = in_.text();
    for (const auto channel : {&Track::x, &Track::y, &Track::angle, &Track::marks}) {
      for (Track& track : out_.tracks) track.*channel = in_.channel(track.frames);
    }
    for (const Track& track : out_.tracks) {
      for (const std::int64_t marks : track.marks.values())
        VarintReader::require(marks >= 0 && marks >> kOutlineShift <= std::ssize(out_.outlines));
    }
  }

  VarintReader in_;
  int version_;
  Recording out_;
  std::size_t items_ = 0;
};

}  // namespace

std::string encode(const Recording& recording) {
  return std::string(kSignature) + kVersion + deflated(Encoder(recording).bytes());
}

Recording decode_recording(std::string_view bytes) {
  VarintReader::require(bytes.starts_with(kSignature) && bytes.size() > kSignature.size());
  const int version = static_cast<unsigned char>(bytes[kSignature.size()]);
  if (version < 1 || version > kVersion) {
    throw InputError("the recording has a format that this version of physbench cannot read");
  }
  const auto unpacked = inflated(bytes.substr(kSignature.size() + 1), kMaxUnpackedBytes);
  VarintReader::require(unpacked.has_value());
  return Decoder(*unpacked, version).recording();
}

}  // namespace physbench
