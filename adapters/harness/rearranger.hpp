// Stands between the harness, which knows a world as written, and an engine that got it shuffled
// or mirrored. Whatever is added later keeps its id.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "worker.hpp"

namespace physbench {

class Rearranger {
 public:
  Rearranger(const World& written, const Arrangement& arrangement);

  /// For the engine.
  const World& world() const { return world_; }
  std::vector<Segment> apply(std::span<const Segment> script);
  std::vector<Query> apply(std::span<const Query> queries) const;

  /// From the engine.
  void undo(Differences& differences) const;
  void undo(StepFrame& frame) const;
  void undo(QueryReply& reply) const;

 private:
  /// Between ids as written and the engine's. Any beyond its size stay as they are.
  class Renumbering {
   public:
    /// The ids as written, in the engine's order.
    explicit Renumbering(std::vector<std::uint32_t> order);
    std::uint32_t to_engine(std::uint32_t id) const { return id < size() ? to_engine_[id] : id; }
    std::uint32_t to_written(std::uint32_t id) const { return id < size() ? to_written_[id] : id; }
    std::size_t size() const { return to_written_.size(); }

   private:
    std::vector<std::uint32_t> to_written_;
    std::vector<std::uint32_t> to_engine_;
  };

  void adopt(Joint& joint, JointId written_id);
  void apply(Command& command);

  bool mirrored_;
  Renumbering bodies_;
  Renumbering joints_;
  std::map<JointId, JointKind> kinds_;  ///< By id as written.
  World world_;
};

}  // namespace physbench
