// What capture_box2d.hpp and capture_chipmunk.hpp share. Needs only C++11.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <locale>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace physbench {

struct CaptureOptions {
  double pixels_per_meter = 1;  ///< The world's units of length in one meter.
  bool y_down = false;          ///< Whether the game draws y downward.
  double dt = 0;                ///< Seconds a step. 0 for Chipmunk's last step, or else 1/60.
  double seconds = 10;          ///< The length of the scene.
  bool overwrite = false;       ///< Whether to replace a file that exists.
  // What the game's callbacks do to some shapes, each a b2Fixture* or a cpShape*.
  std::set<const void*> one_way;  ///< Those that are solid only from above.
  std::map<const void*, double>
      surface_speed;  ///< Conveyors; positive if the top runs to the right.
};

struct CaptureResult {
  std::string error;               ///< Why no file was written; empty on success.
  std::vector<std::string> notes;  ///< What was left out or changed. The scene repeats them.

  explicit operator bool() const { return error.empty(); }
};

/// Not for use by games: it may change in any version.
namespace capture_detail {

struct Point {
  template <typename Vector>
  Point(const Vector& vector) : x(vector.x), y(vector.y) {}
  Point(double at_x, double at_y) : x(at_x), y(at_y) {}
  double x;
  double y;
};

/// The shortest text that reads back as the same float or double, in any locale.
inline std::string number_text(double value, bool as_float) {
  std::string text;
  for (int digits = 6; digits <= 17; ++digits) {
    std::stringstream stream;
    stream.imbue(std::locale::classic());
    stream.precision(digits);
    stream << value + 0.0;
    text = stream.str();
    double back = 0;
    stream >> back;
    if (as_float ? static_cast<float>(back) == static_cast<float>(value) : back == value) break;
  }
  return text;
}

/// Writes a scene's TOML, one key at a time.
class SceneWriter {
 public:
  SceneWriter(const CaptureOptions& options, bool as_floats)
      : options_(options), as_floats_(as_floats) {}

  void table(const std::string& header) { text_ += "\n" + header + "\n"; }
  void text(const char* key, const std::string& value) { line(key, '"' + value + '"'); }
  void number(const char* key, double value) { line(key, format(value)); }
  void point(const char* key, Point value) { line(key, format(value)); }
  void flag(const char* key, bool value) { line(key, value ? "true" : "false"); }
  void number_unless(double usual, const char* key, double value) {
    if (value != usual) number(key, value);
  }
  void flag_if(bool value, const char* key) {
    if (value) flag(key, true);
  }
  void motor(double speed, double max_force) {
    const double greatest = 1e18;  // Stands for no bound.
    line("motor", "{ speed = " + format(speed) +
                      ", max_force = " + format((std::min)(max_force, greatest)) + " }");
  }

  void world(Point gravity, double usual_dt, bool sleep) {
    table("[world]");
    point("gravity", gravity);
    line("dt", number_text(options_.dt > 0 ? options_.dt : usual_dt, false));
    number("duration", options_.seconds);
    flag("sleep", sleep);
  }

  /// Opens a body's table.
  void body(const void* body, const char* type) {
    table("[[body]]");
    const std::size_t index = names_.size();
    text("name", names_[body] = "body_" + std::to_string(index));
    text("type", type);
  }
  bool has_body(const void* body) const { return names_.count(body) > 0; }

  /// Opens a joint's table.
  void joint(const char* kind, const void* a, const void* b, Point on_a, Point on_b, bool collide) {
    table("[[joint]]");
    text("kind", kind);
    text("a", names_[a]);
    text("b", names_[b]);
    point("local_anchor_a", on_a);
    point("local_anchor_b", on_b);
    flag_if(collide, "collide");
  }

  /// Opens the table of a joint that drags one body.
  void target(const void* body, Point anchor, Point goal, double max_force) {
    table("[[joint]]");
    text("kind", "target");
    text("b", names_[body]);
    point("local_anchor_b", anchor);
    point("target", goal);
    number("max_force", (std::min)(max_force, 1e18));
  }

  /// Lets a gear refer to the joint just opened, by `key`.
  void name_driver(const void* key) {
    const std::size_t index = drivers_.size();
    text("name", drivers_[key] = "joint_" + std::to_string(index));
  }

  void gear(const void* first, const void* second, double ratio, bool collide) {
    if (drivers_.count(first) == 0 || drivers_.count(second) == 0 || ratio == 0) {
      leave_out("gear joint that does not link two dynamic bodies on hinges or sliders");
      return;
    }
    table("[[joint]]");
    text("kind", "gear");
    text("joint_a", drivers_[first]);
    text("joint_b", drivers_[second]);
    number("ratio", ratio);
    flag_if(collide, "collide");
  }

  void spring(double stiffness, double damping) {
    if (stiffness > 0) number("stiffness", stiffness);
    if (stiffness > 0) number("damping", damping);
  }

  /// Each of these opens a shape's table and returns true, or leaves the shape out.
  bool circle(Point center, double radius) {
    if (meters(radius) < 1e-4) return leave_out("circle with no size");
    table("[[body.shape]]");
    number("circle", radius);
    point("offset", center);
    return true;
  }

  bool capsule(Point from, Point to, double radius) {
    if (!spans(std::hypot(to.x - from.x, to.y - from.y))) return circle(from, radius);
    table("[[body.shape]]");
    line("capsule", "{ from = " + format(from) + ", to = " + format(to) +
                        ", radius = " + format(radius) + " }");
    return true;
  }

  bool polygon(std::vector<Point> points) {
    weld(points, true);
    if (points.size() < 3 || meters(width(points)) < 0.0011)
      return leave_out("tiny or thin polygon");
    outline("polygon", points);
    return true;
  }

  bool chain(std::vector<Point> points, bool loop, bool one_sided, bool on_dynamic_body) {
    if (on_dynamic_body) return leave_out("chain or edge on a dynamic body");
    weld(points, loop);
    if (points.size() < (loop ? 3U : 2U)) return leave_out("chain or edge under 5 mm");
    // A scene's chain is solid to its right as drawn, and y_down mirrors the drawing.
    if (one_sided && options_.y_down) std::reverse(points.begin(), points.end());
    outline("chain", points);
    flag_if(loop, "loop");
    flag_if(one_sided, "one_sided");
    return true;
  }

  void surface(double friction, double restitution, bool sensor, unsigned category, unsigned mask,
               int group) {
    number("friction", friction);
    number_unless(0, "restitution", restitution);
    flag_if(sensor, "sensor");
    number_unless(1, "category", category);
    number_unless(0xFFFF, "mask", mask);
    number_unless(0, "group", group);
  }

  bool is_one_way(const void* shape) const { return options_.one_way.count(shape) > 0; }

  /// What the options say of a shape that is no sensor. `speed` is the engine's own for it.
  void game_surface(const void* shape, bool on_dynamic_body, double speed = 0) {
    const auto belt = options_.surface_speed.find(shape);
    number_unless(0, "surface_speed", belt != options_.surface_speed.end() ? belt->second : speed);
    if (is_one_way(shape) && on_dynamic_body) leave_out("one-way surface of a dynamic body");
    flag_if(is_one_way(shape) && !on_dynamic_body, "one_way");
  }

  /// Whether a rod or a rope is long enough for a scene.
  bool spans(double length) const { return meters(length) > 0.0051; }

  /// Returns false, for the convenience of callers.
  bool leave_out(const std::string& what) {
    ++losses_["left out: " + what];
    return false;
  }
  void change(const std::string& what) { ++losses_["changed: " + what]; }

  CaptureResult save(const std::string& path, const std::string& engine) const {
    CaptureResult result;
    std::string head =
        "format = 1\npurpose = \"A world saved from a running " + engine + " game.\"\n";
    head += "laws = true\nnotes = [\n";
    for (const auto& loss : losses_) {
      result.notes.push_back(loss.first + " (" + std::to_string(loss.second) + ")");
      head += "  \"" + result.notes.back() + "\",\n";
    }
    head += "]\n\n[units]\npixels_per_meter = " + number_text(options_.pixels_per_meter, false);
    head += std::string("\ny_down = ") + (options_.y_down ? "true" : "false");
    head += "\n\n[ensemble]\nsize = 5\n";
    result.error =
        finite_ ? write(path, head + text_) : "the world holds a number that is not finite";
    return result;
  }

 private:
  double meters(double length) const { return length / options_.pixels_per_meter; }
  void line(const char* key, const std::string& value) { text_ += key + (" = " + value + "\n"); }

  std::string format(double value) {
    finite_ = finite_ && std::isfinite(value);
    return number_text(value, as_floats_);
  }
  std::string format(Point value) { return "[" + format(value.x) + ", " + format(value.y) + "]"; }

  void outline(const char* key, const std::vector<Point>& points) {
    std::string list;
    for (const Point& point : points) list += (list.empty() ? "" : ", ") + format(point);
    table("[[body.shape]]");
    line(key, "[" + list + "]");
  }

  void weld(std::vector<Point>& points, bool closed) {
    const std::size_t before = points.size();
    const auto is_near = [this](Point a, Point b) {
      const double rounding = 1e-6 * (std::abs(a.x) + std::abs(a.y));
      return !spans(std::hypot(a.x - b.x, a.y - b.y) - rounding);
    };
    points.erase(std::unique(points.begin(), points.end(), is_near), points.end());
    while (closed && points.size() > 1 && is_near(points.front(), points.back())) points.pop_back();
    if (points.size() < before) change("outline whose points within 5 mm were joined");
  }

  // The least distance between two parallel lines around a convex outline.
  static double width(const std::vector<Point>& points) {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Point a = points[i];
      const Point b = points[(i + 1) % points.size()];
      double depth = 0;
      for (const Point& p : points) {
        depth = (std::max)(depth, std::abs((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)));
      }
      least = (std::min)(least, depth / std::hypot(b.x - a.x, b.y - a.y));
    }
    return least;
  }

  // Through a draft, so that a failure leaves an earlier file whole. Returns the error.
  std::string write(const std::string& path, const std::string& contents) const {
    if (!options_.overwrite && std::ifstream(path.c_str())) return path + " exists already";
    const std::string draft = path + ".tmp";
    std::ofstream file(draft.c_str(), std::ios::binary);
    file << contents;
    file.close();
    if (file && std::rename(draft.c_str(), path.c_str()) == 0) return "";
    std::remove(draft.c_str());
    return "cannot write " + path;
  }

  CaptureOptions options_;
  bool as_floats_;
  bool finite_ = true;
  std::string text_;
  std::map<const void*, std::string> names_;
  std::map<const void*, std::string> drivers_;
  std::map<std::string, int> losses_;
};

}  // namespace capture_detail
}  // namespace physbench
