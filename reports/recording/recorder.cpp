#include "recorder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "recording.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "varint.hpp"

namespace physbench {
namespace {

// Past either of these, every second frame goes. 1,000 bodies over 600 steps keep 30 a second.
constexpr std::size_t kMaxPoses = 400'000;
constexpr std::size_t kMaxFrames = 12'500;
constexpr int kMaxSeriesPoints = 2'000;

struct Pose {
  BodyId id = 0;
  std::array<std::int64_t, 4> values{};  ///< x, y, angle and marks.
};

/// A frame. It leaves out the static bodies that are still where they began.
struct Snapshot {
  RecordedFrame frame;
  std::vector<Pose> poses;
};

/// What is known of a body apart from its poses.
struct Cast {
  Track track;
  Pose first_pose;
  int first_step = 0;
  int last_step = 0;
  std::int64_t changed_outline = 0;  ///< As the marks hold it.
};

/// How far the shapes extend from the body's origin, m.
double reach_of(const std::vector<Shape>& shapes) {
  double reach = 0;
  for (const Shape& shape : shapes) {
    for_each_part(shape, [&](const Convex& part) {
      for (const Vec2 point : part.points) reach = std::max(reach, length(point) + part.radius);
    });
  }
  return reach;
}

/// About 1/256 of the smallest moving body's radius, so that rounding is never seen.
int quantum_exponent_for(const Scene& scene) {
  double smallest = 0.25 * scene.units.meters;
  bool found = false;
  for (const auto* bodies : {&scene.world.bodies, &scene.world.arrivals}) {
    for (const Body& body : *bodies) {
      const double reach = reach_of(body.shapes);
      if (body.type == BodyType::Static || reach <= 0) continue;
      smallest = found ? std::min(smallest, reach) : reach;
      found = true;
    }
  }
  return std::clamp(std::ilogb(smallest) - 8, -40, 20);
}

/// Enough that no corner or anchor is off by more than a quantum. A wheel only turns its spoke.
int angle_bits_for(const std::vector<Shape>& shapes, double anchor_reach, double quantum) {
  const bool round = std::all_of(shapes.begin(), shapes.end(), [](const Shape& shape) {
    return shape.kind == ShapeKind::Circle && shape.center == Vec2{};
  });
  const double reach = std::max({round ? 0 : reach_of(shapes), anchor_reach, quantum});
  const double bits = std::ceil(std::log2(std::numbers::pi * reach / quantum));
  return static_cast<int>(std::clamp(bits, 7.0, 24.0));
}

float finite_float(double value) {
  constexpr double kLimit = std::numeric_limits<float>::max();
  return std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -kLimit, kLimit));
}

}  // namespace

struct Recorder::State {
  Recording header;
  double quantum = 0;
  std::map<BodyId, std::vector<Shape>> stand_ins;
  std::map<BodyId, double> anchor_reach;  ///< To a body's farthest joint, m.
  std::map<std::vector<double>, std::size_t> outline_by_geometry;
  std::vector<std::optional<Cast>> cast;  ///< By id.
  std::map<BodyId, Cast> guides;          ///< Targets and right places.
  std::vector<Snapshot> snapshots;        ///< At multiples of the stride.
  std::size_t poses = 0;
  // Frames of note, kept whatever the stride.
  std::optional<Snapshot> latest, worst_overlap, first_escape;

  int series_stride = 1;
  int steps_in_point = 0;
  double seconds_in_point = 0;

  std::size_t outline_of(const std::vector<Shape>& shapes) {
    std::vector<double> key;
    for (const Shape& shape : shapes) {
      key.insert(key.end(), {static_cast<double>(shape.kind), shape.loop ? 1.0 : 0.0,
                             shape.sensor ? 1.0 : 0.0, shape.center.x, shape.center.y, shape.radius,
                             shape.corner_radius, shape.one_way ? 1.0 : 0.0, shape.surface_speed,
                             static_cast<double>(shape.vertices.size())});
      for (const Vec2 vertex : shape.vertices) key.insert(key.end(), {vertex.x, vertex.y});
    }
    const auto [entry, added] = outline_by_geometry.emplace(std::move(key), header.outlines.size());
    if (added) header.outlines.push_back(shapes);
    return entry->second;
  }

  Track introduce(BodyId id, const LabeledBody& body) {
    Track track{.id = id, .name = body.label.name, .wall = body.body.wall};
    track.outline = outline_of(body.body.shapes);
    if (const auto found = stand_ins.find(id); found != stand_ins.end()) {
      track.stand_in = outline_of(found->second);
    }
    track.angle_bits = angle_bits_for(body.body.shapes, anchor_reach[id], quantum);
    return track;
  }

  Pose pose_of(const Track& track, const BodyState& state, std::int64_t marks) const {
    const double angle_unit = 2 * std::numbers::pi / (1 << track.angle_bits);
    return {track.id,
            {quantize(state.position.x, quantum), quantize(state.position.y, quantum),
             quantize(state.angle, angle_unit), marks}};
  }

  /// `model` lends it an outline, if it is a body's right place.
  void add_guide(Snapshot& snapshot, BodyId id, const BodyState& state, const Track* model) {
    const int step = snapshot.frame.step;
    const auto [entry, added] = guides.try_emplace(id);
    Cast& guide = entry->second;
    if (added) {
      guide = {.track = {.id = id,
                         .outline = model != nullptr ? model->outline : outline_of({}),
                         .angle_bits = model != nullptr ? model->angle_bits : 0},
               .first_step = step};
      guide.first_pose = pose_of(guide.track, state, kUnknown);
    }
    guide.last_step = step;
    snapshot.poses.push_back(pose_of(guide.track, state, 0));
  }

  void capture_joints(Snapshot& snapshot, const Moment& moment) {
    for (JointId id = 0; id < moment.joints.size(); ++id) {
      const LabeledJoint& each = moment.joints[id];
      if (id == header.joints.size()) header.joints.push_back({each.joint, moment.step});
      if (!each.alive) continue;
      header.joints[id].last_step = moment.step;
      if (each.joint.kind == JointKind::Target)
        add_guide(snapshot, kFirstTarget + id, {.position = each.joint.target}, nullptr);
    }
  }

  void capture_right_places(Snapshot& snapshot, const Moment& moment, const FrameMarks& marks) {
    for (const auto& [id, place] : marks.right_places) {
      const BodyState* state = find_body(moment.frame, id);
      if (state == nullptr) continue;
      add_guide(snapshot, kFirstRightPlace + id, {.position = place, .angle = state->angle},
                &cast[id].value().track);
    }
  }

  // Whether the frame may be kept, or tells of something that no later one does.
  bool is_of_note(const Moment& moment, const FrameMarks& marks) const {
    const auto only_pushes = [](const Command& command) {
      return command.kind == CommandKind::Force || command.kind == CommandKind::Impulse;
    };
    return moment.step % header.stride == 0 || moment.step >= header.planned_steps ||
           !std::ranges::all_of(moment.commands, only_pushes) || !moment.broken_joints.empty() ||
           (!first_escape && !marks.escaped.empty()) || !worst_overlap ||
           fine(marks.worst_overlap) > worst_overlap->frame.overlap;
  }

  std::int64_t fine(double meters) const {
    return quantize(meters, quantum / Recording::kFinePerQuantum);
  }

  Snapshot capture(const Moment& moment, const FrameMarks& marks) {
    Snapshot snapshot{{moment.step, quantize(moment.time, 1e-6), fine(marks.worst_overlap)}};
    cast.resize(std::max(cast.size(), moment.bodies.size()));
    std::vector<std::uint8_t> marked(moment.bodies.size());
    for (const BodyId id : marks.overlapping) marked.at(id) |= kOverlapping;
    for (const BodyId id : marks.escaped) marked.at(id) |= kEscaped;

    for (const Command& command : moment.commands) {
      if (command.kind != CommandKind::SetShapes || !cast.at(command.body)) continue;
      const auto outline = static_cast<std::int64_t>(outline_of(command.shapes));
      cast[command.body].value().changed_outline = (outline + 1) << kOutlineShift;
    }

    snapshot.poses.reserve(latest ? latest->poses.size() : 0);
    for (const BodyState& state : moment.frame) {
      const LabeledBody& body = moment.bodies.at(state.id);
      std::optional<Cast>& member = cast[state.id];
      const bool is_new = !member;
      if (is_new) member = Cast{.track = introduce(state.id, body), .first_step = moment.step};
      member->last_step = moment.step;

      const bool is_static = body.body.type == BodyType::Static;
      int flags = is_static ? kStatic : marked[state.id] | (state.awake ? 0 : kAsleep);
      if (body.body.type == BodyType::Kinematic) flags |= kKinematic;
      const Pose pose = pose_of(member->track, state, flags | member->changed_outline);
      if (is_new) member->first_pose = pose;
      if (!is_static || pose.values != member->first_pose.values) snapshot.poses.push_back(pose);
    }
    capture_joints(snapshot, moment);
    capture_right_places(snapshot, moment, marks);
    return snapshot;
  }

  void keep(const Snapshot& snapshot) {
    snapshots.push_back(snapshot);
    poses += snapshot.poses.size();
    while ((poses > kMaxPoses || snapshots.size() > kMaxFrames) && snapshots.size() > 2) {
      header.stride *= 2;
      std::erase_if(snapshots,
                    [&](const Snapshot& each) { return each.frame.step % header.stride != 0; });
      poses = 0;
      for (const Snapshot& each : snapshots) poses += each.poses.size();
    }
  }

  void add_to_series(int step, const FrameMarks& marks, double seconds) {
    if (header.series.empty() || header.series.back().step % series_stride == 0) {
      header.series.emplace_back();
      steps_in_point = 0;
      seconds_in_point = 0;
    }
    seconds_in_point += seconds;
    SeriesPoint& point = header.series.back();
    point = {step, finite_float(seconds_in_point / ++steps_in_point), finite_float(marks.energy),
             std::max(point.overlap, finite_float(marks.worst_overlap))};
  }

  std::vector<const Snapshot*> frames_in_order() const {
    std::map<int, const Snapshot*> by_step;
    for (const Snapshot& snapshot : snapshots) by_step[snapshot.frame.step] = &snapshot;
    for (const auto* notable : {&latest, &worst_overlap, &first_escape}) {
      if (*notable) by_step[(*notable)->frame.step] = &**notable;
    }
    std::vector<const Snapshot*> frames;
    for (const auto& entry : by_step) frames.push_back(entry.second);
    return frames;
  }

  Recording assemble() const {
    Recording recording = header;
    const std::vector<const Snapshot*> frames = frames_in_order();
    for (const Snapshot* snapshot : frames) recording.frames.push_back(snapshot->frame);
    if (frames.empty()) recording.frames.emplace_back();

    // Bodies and poses are both in order of id, so each frame is read through once.
    std::vector<std::size_t> next_pose(frames.size());
    std::vector<const Cast*> everyone;
    for (const std::optional<Cast>& member : cast) {
      if (member) everyone.push_back(&*member);
    }
    for (const auto& entry : guides) everyone.push_back(&entry.second);
    for (const Cast* member : everyone) {
      Track track = member->track;
      std::array<std::vector<std::int64_t>, 4> channels;
      for (std::size_t i = recording.frame_at(member->first_step);
           i < frames.size() && frames[i]->frame.step <= member->last_step; ++i) {
        if (frames[i]->frame.step < member->first_step) continue;
        if (track.frames++ == 0) track.first_frame = i;
        const std::vector<Pose>& stored = frames[i]->poses;
        const bool is_stored = next_pose[i] < stored.size() && stored[next_pose[i]].id == track.id;
        const Pose& pose = is_stored ? stored[next_pose[i]++] : member->first_pose;
        for (std::size_t c = 0; c < channels.size(); ++c) channels[c].push_back(pose.values[c]);
      }
      if (track.frames == 0) continue;
      track.x = Channel(std::move(channels[0]));
      track.y = Channel(std::move(channels[1]));
      track.angle = Channel(std::move(channels[2]));
      track.marks = Channel(std::move(channels[3]));
      recording.tracks.push_back(std::move(track));
    }
    return recording;
  }
};

Recorder::Recorder(const Scene& scene, const std::map<BodyId, std::vector<Shape>>& stand_ins)
    : state_(std::make_unique<State>()) {
  state_->header = {.start = scene.start,
                    .planned_steps = scene.steps,
                    .quantum_exponent = quantum_exponent_for(scene),
                    .bounds = scene.world.bounds};
  state_->quantum = state_->header.quantum();
  state_->stand_ins = stand_ins;
  for (const Joint& joint : scene.world.joints) {
    auto& reach = state_->anchor_reach;
    reach[joint.a] = std::max(reach[joint.a], length(joint.anchor_a));
    reach[joint.b] = std::max(reach[joint.b], length(joint.anchor_b));
  }
  state_->series_stride = std::max(scene.steps - 1, 0) / kMaxSeriesPoints + 1;
}

Recorder::~Recorder() = default;

void Recorder::observe(const Moment& moment, const FrameMarks& marks, double step_seconds) {
  State& state = *state_;
  state.add_to_series(moment.step, marks, step_seconds);
  if (!state.is_of_note(moment, marks)) return;
  Snapshot snapshot = state.capture(moment, marks);
  if (moment.step % state.header.stride == 0) state.keep(snapshot);
  if (!state.worst_overlap || snapshot.frame.overlap > state.worst_overlap->frame.overlap) {
    state.worst_overlap = snapshot;
  }
  if (!state.first_escape && !marks.escaped.empty()) state.first_escape = snapshot;
  state.latest = std::move(snapshot);
}

std::string Recorder::finish() { return encode(state_->assemble()); }

}  // namespace physbench
