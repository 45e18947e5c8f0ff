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

inline const List kScene = {"$schema", "format",      "name",   "purpose",      "capability",
                            "ranked",  "time_budget", "notes",  "units",        "parameters",
                            "sweep",   "variant",     "world",  "defaults",     "material",
                            "body",    "joint",       "action", "rule",         "measure",
                            "expect",  "ensemble",    "settle", "instructions", "settings",
                            "study",   "scored",      "cure",   "laws",         "waive"};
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
inline const List kOutlines = {"circle", "box", "polygon", "regular_polygon", "chain"};
inline const List kPlacement = {"offset", "loop", "one_sided"};
inline const List kSurface = {"density",  "friction", "restitution", "sensor",
                              "category", "mask",     "group"};
inline const List kMaterial = joined(
    {kSurface,
     {"linear_damping", "angular_damping", "gravity_scale", "fixed_rotation", "bullet", "data"}});
inline const List kShape = joined({kOutlines, kPlacement, kSurface, {"angle", "material"}});
inline const List kBody =
    joined({kOutlines,
            kPlacement,
            kMaterial,
            {"name", "tags", "type", "position", "angle", "velocity", "angular_velocity", "mass",
             "inertia", "center_of_mass", "awake", "material", "shape"}});
/// The values of a joint's `kind`, in the order of JointKind.
inline const List kJointKinds = {"revolute", "distance", "spring", "prismatic", "weld"};
inline const List kAnyJoint = {
    "kind",           "a",      "b", "anchor", "anchor_a", "anchor_b", "local_anchor_a",
    "local_anchor_b", "collide"};
inline const List kJoint = joined({kAnyJoint,
                                   {"length", "stiffness", "damping", "frequency", "damping_ratio",
                                    "axis", "local_axis", "reference_angle", "limit", "motor"}});
inline const List kExpect = {"metric", "body", "quantity", "position",  "velocity", "step",  "time",
                             "min",    "max",  "value",    "tolerance", "ensemble", "reason"};
inline const List kWaive = {"law", "reason"};

}  // namespace physbench::keys
