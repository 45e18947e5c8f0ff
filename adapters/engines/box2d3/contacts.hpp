// Reads a step's contacts out of Box2D 3.
#pragma once

#include <vector>

#include "ledger.hpp"

namespace physbench::box2d3 {

/// Box2D 3.1 keeps the impulse of the last substep, and a total that counts the others twice.
inline bool has_exact_impulses(int substeps) { return kIs32 || substeps == 1; }

void fetch_touches(b2BodyId body, std::vector<b2ContactData>& touches);

class ContactReader {
 public:
  ContactReader(const World& world, const Settings& settings);

  void append(const Ledger& ledger, std::vector<Contact>& contacts);

 private:
  double impulse_of(const b2ContactData& touch, const b2ManifoldPoint& point) const;
  void append_touches(const Ledger& ledger, const Member& member, std::vector<Contact>& contacts);
  void append_overlaps(const Ledger& ledger, const Member& member, std::vector<Contact>& contacts);

  Mixing restitution_mixing_;
  double bounce_threshold_;
  int substeps_;
  // Kept between steps, to spare allocations on the clock.
  std::vector<b2ContactData> touches_;
  std::vector<b2ShapeId> own_shapes_;
  std::vector<b2ShapeId> visitors_;
};

}  // namespace physbench::box2d3
