// The keys of each table of a scene file. A test holds the JSON Schema to these.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace physbench::keys {

using List = std::vector<std::string>;

inline List joined(std::initializer_list<List> lists) {
  List all;
  for (const List& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

inline const List kScene = {
    "$schema",  "format", "name",         "purpose",  "capability", "ranked",  "time_budget",
    "notes",    "units",  "parameters",   "sweep",    "variant",    "world",   "defaults",
    "material", "body",   "joint",        "action",   "rule",       "measure", "expect",
    "ensemble", "settle", "instructions", "settings", "study",      "scored",  "cure",
    "query",    "laws",   "waive"};
inline const List kWorld = {"gravity",
                            "hz",
                            "dt",
                            "steps",
                            "duration",
                            "sleep",
                            "bounds",
                            "bounds_material",
                            "friction_mixing",
                            "restitution_mixing",
                            "central_force",
                            "frame_time",
                            "lag",
                            "max_dt"};
inline const List kOutlines = {"circle", "box", "polygon", "regular_polygon", "capsule", "chain"};
inline const List kPlacement = {"offset", "corner_radius", "loop", "one_sided"};
inline const List kSurface = {
    "density", "friction", "restitution", "sensor",        "category",
    "mask",    "group",    "one_way",     "surface_speed", "rolling_resistance"};
inline const List kMaterial = joined(
    {kSurface,
     {"linear_damping", "angular_damping", "gravity_scale", "fixed_rotation", "bullet", "data"}});
inline const List kShape = joined({kOutlines, kPlacement, kSurface, {"name", "angle", "material"}});
inline const List kBody =
    joined({kOutlines,
            kPlacement,
            kMaterial,
            {"name", "tags", "type", "position", "angle", "velocity", "angular_velocity", "mass",
             "inertia", "center_of_mass", "awake", "material", "shape"}});
inline const List kAnchors = {"anchor", "anchor_b", "local_anchor_b"};
inline const List kTwoBodies =
    joined({kAnchors, {"a", "b", "anchor_a", "local_anchor_a", "collide"}});
inline const List kSpring = {"stiffness", "damping", "frequency", "damping_ratio"};
inline const List kJoint = joined(
    {kTwoBodies,
     kSpring,
     {"kind", "name", "break_force", "length", "axis", "local_axis", "reference_angle", "limit",
      "motor", "joint_a", "joint_b", "ratio", "ground_a", "ground_b", "target", "max_force"}});
inline const List kQuestion = {"ray",     "point",           "region",  "circle",        "box",
                               "polygon", "regular_polygon", "capsule", "corner_radius", "angle",
                               "all",     "category",        "mask"};
inline const List kQuery =
    joined({kQuestion, {"name", "body", "upright", "tolerance", "step", "from", "until", "every"}});
inline const List kExpect = {"metric", "body", "quantity", "position",  "velocity", "step",  "time",
                             "min",    "max",  "value",    "tolerance", "ensemble", "reason"};
inline const List kWaive = {"law", "reason"};

}  // namespace physbench::keys
