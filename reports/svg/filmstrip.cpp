#include "filmstrip.hpp"

#include <algorithm>
#include <cmath>

#include "framing.hpp"
#include "reports/summary/fairness.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::html {
namespace {

constexpr double kStripWidth = 800;
constexpr double kGap = 6;
constexpr double kTallest = 170;
constexpr double kCaption = 26;  // Above each row.
constexpr double kHeader = 14;

/// From anchor to anchor, by way of a pulley's grounds. Empty while the joint does not exist.
std::vector<Vec2> joint_line(const Recording& recording, JointId id, std::size_t frame) {
  const RecordedJoint& joint = recording.joints[id];
  const bool drags = joint.kind == JointKind::Target;
  const Track* a = recording.find(drags ? kFirstTarget + id : joint.a, frame);
  const Track* b = recording.find(joint.b, frame);
  const int step = recording.frames[frame].step;
  if (a == nullptr || b == nullptr || step < joint.first_step || step > joint.last_step) return {};
  const Vec2 from = to_world(recording.state(*a, frame), drags ? Vec2() : joint.anchor_a);
  const Vec2 to = to_world(recording.state(*b, frame), joint.anchor_b);
  if (joint.kind == JointKind::Pulley) return {from, joint.ground_a, joint.ground_b, to};
  return {from, to};
}

class Cell {
 public:
  Cell(const Bounds& view, double width)
      : middle_{(view.left + view.right) / 2, (view.bottom + view.top) / 2},
        scale_(std::min(width / (view.right - view.left), kTallest / (view.top - view.bottom))),
        size_{width, std::round(scale_ * (view.top - view.bottom))} {}

  Vec2 size() const { return size_; }

  Markup draw(const Recording& recording, std::size_t frame) const {
    // Bodies of one kind share a group, and the groups are drawn in this order.
    std::map<std::string_view, Markup> groups;
    for (const Track& track : recording.tracks) {
      if (!track.exists_in(frame)) continue;
      const BodyState state = recording.state(track, frame);
      const std::vector<Shape>& shapes = recording.shapes(track, frame);
      if (!track.is_body()) {
        if (track.marks[frame - track.first_frame] != kUnknown)
          groups["true-shape"] += draw(shapes, state);
        continue;
      }
      const std::int64_t marks = track.marks[frame - track.first_frame];
      const std::string_view kind = track.wall                                 ? "backdrop wall"
                                    : (marks & (kOverlapping | kEscaped)) != 0 ? "body wrong"
                                    : (marks & (kStatic | kKinematic)) != 0    ? "body fixed"
                                    : (marks & kAsleep) != 0                   ? "body resting"
                                                                               : "body moving";
      groups[kind] += draw(track.stand_in ? recording.outlines[*track.stand_in] : shapes, state);
      if (track.stand_in) groups["true-shape"] += draw(shapes, state);
    }
    for (JointId id = 0; id < recording.joints.size(); ++id) {
      Markup path;
      for (const Vec2 point : joint_line(recording, id, frame))
        path.add("{}{:.1f} {:.1f}", path.empty() ? "M" : " ", place(point).x, place(point).y);
      if (!path.empty()) groups["joint"].add(R"(<path d="{}"/>)", path);
    }
    Markup all = markup(R"(<rect class="backdrop" width="100%" height="100%"/>)");
    for (const auto& [kind, shapes] : groups) all.add(R"(<g class="{}">{}</g>)", kind, shapes);
    return all;
  }

 private:
  Vec2 place(Vec2 point) const {
    return {size_.x / 2 + (point.x - middle_.x) * scale_,
            size_.y / 2 - (point.y - middle_.y) * scale_};
  }

  Markup draw(const std::vector<Shape>& shapes, const BodyState& state) const {
    Markup drawn;
    for (const Shape& shape : shapes) {
      const Markup style = shape.sensor || area(shape) == 0 ? markup(R"( class="open")") : Markup();
      Markup path;
      for_each_part(shape, [&](const Convex& part) {
        if (part.is_circle()) {
          const Vec2 center = place(to_world(state, part.points[0]));
          drawn.add(R"(<circle{} cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", style, center.x, center.y,
                    std::max(part.radius * scale_, 0.8));
          return;
        }
        // A chain's next segment starts where the last one ended.
        const std::vector<Vec2> points = boundary_of(part);
        for (std::size_t i = path.empty() ? 0 : 1; i < points.size(); ++i) {
          const Vec2 corner = place(to_world(state, points[i]));
          path.add("{}{:.1f} {:.1f}", path.empty() ? "M" : " ", corner.x, corner.y);
        }
        if (!part.is_segment()) path.add("z");
      });
      if (!path.empty()) drawn.add(R"(<path{} d="{}"/>)", style, path);
    }
    return drawn;
  }

  Vec2 middle_;
  double scale_;  ///< Pixels a meter.
  Vec2 size_;
};

/// Most happens early, so the moments crowd toward the start.
std::vector<int> usual_steps(const Recording& longest) {
  std::vector<int> steps;
  for (const double share : {0.0, 0.1, 0.25, 0.5, 1.0}) {
    steps.push_back(static_cast<int>(share * longest.frames.back().step));
  }
  return steps;
}

std::string verdict_of(const Results& results, const Row& row) {
  const Check* failed = failed_check(row);
  if (failed == nullptr) return outcome_of(results, row);
  const std::string caveat = approximation_caveat(row);
  return "fails: " + check_cause(results, *failed) + (caveat.empty() ? "" : "; " + caveat);
}

}  // namespace

Drawing filmstrip(const Lineup& lineup, const std::vector<Take>& takes, std::vector<int> steps) {
  const Recording* longest = nullptr;
  for (const Take& take : takes) {
    if (!take.recording) continue;
    if (longest == nullptr || take.recording->frames.back().step > longest->frames.back().step) {
      longest = &*take.recording;
    }
  }
  if (longest == nullptr) return {};
  if (steps.empty()) steps = usual_steps(*longest);
  const auto columns = static_cast<double>(steps.size());
  const double pitch = std::floor((kStripWidth + kGap) / columns);
  const Cell cell(framing(takes, steps), pitch - kGap);

  Drawing strip{.name = "filmstrip", .title = "replay", .width = pitch * columns - kGap};
  for (std::size_t column = 0; column < steps.size(); ++column) {
    const RecordedFrame& frame = longest->frames[longest->frame_at(steps[column])];
    steps[column] = frame.step;
    strip.body.add(R"(<text x="{:.0f}" y="11" text-anchor="middle">{:.3g} s</text>)",
                   static_cast<double>(column) * pitch + cell.size().x / 2,
                   static_cast<double>(frame.microseconds) * 1e-6);
  }
  strip.height = kHeader;
  for (const Take& take : takes) {
    if (!take.recording) continue;
    const Look& look = lineup.look(*take.row);
    const std::string name = fitted(look.label, kStripWidth / 3);
    const double y = strip.height + kCaption;
    strip.body.add(
        R"(<g class="{}">{}<text x="15" y="{}"><tspan class="heading">{}</tspan>)"
        R"(<tspan dx="8" class="{}">{}</tspan></text>)",
        look.classes(), marker(look, {5, y - 11}), y - 7, name, fails(*take.row) ? "failing" : "",
        fitted(verdict_of(lineup.results, *take.row), kStripWidth - 1.3 * text_width(name) - 30));
    for (std::size_t column = 0; column < steps.size(); ++column) {
      const std::size_t frame = take.recording->frame_at(steps[column]);
      Markup picture = cell.draw(*take.recording, frame);
      if (const int shown = take.recording->frames[frame].step; shown != steps[column]) {
        picture.add(R"(<text class="halo" x="4" y="13">step {}</text>)", shown);
      }
      strip.body.add("\n<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">{}</svg>",
                     static_cast<double>(column) * pitch, y, cell.size().x, cell.size().y, picture);
    }
    strip.body.add("</g>");
    strip.height = y + cell.size().y;
  }
  strip.note = "Red bodies overlap or have escaped, and gray ones sleep or are fixed.";
  return strip;
}

}  // namespace physbench::html
