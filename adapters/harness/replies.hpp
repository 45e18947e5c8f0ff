// The harness's decoder. It trusts nothing that a worker says.
#pragma once

#include <string>
#include <string_view>

#include "adapters/wire/messages.hpp"
#include "worker.hpp"

namespace physbench::wire {

/// A worker's output. What a call returns is valid until the next call.
class ReplySource {
 public:
  virtual ~ReplySource() = default;
  /// Without its line end.
  virtual std::string_view line(std::size_t max_bytes) = 0;
  virtual std::string_view bytes(std::size_t count) = 0;
};

/// The worker answered {"error": ...}.
class EngineFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a frame must hold.
class Census {
 public:
  explicit Census(std::size_t bodies = 0) : alive_(bodies, 1), count_(bodies) {}
  explicit Census(const World& world);

  void apply(const Command& command);
  bool has(BodyId id) const { return id < alive_.size() && alive_[id] != 0; }
  std::size_t count() const { return count_; }
  /// All that have ever been.
  std::size_t joints() const { return joints_; }
  bool contact_shapes() const { return contact_shapes_; }

 private:
  std::vector<char> alive_;
  std::size_t count_;
  std::size_t joints_ = 0;
  bool contact_shapes_ = false;
};

// Each of these reads one reply, and throws Malformed or EngineFailure.
Greeting read_greeting(ReplySource& source);
BuildReply read_built(ReplySource& source, const World& world);
StepFrame read_frame(ReplySource& source, const Census& census);
QueryReply read_hits(ReplySource& source, const Census& census, std::size_t queries);
EngineBytes read_weight(ReplySource& source);
/// The line that ends a step, save or restore.
SnapshotReply read_done(ReplySource& source);

/// The start of a worker's output, quoted for a message.
std::string excerpt(std::string_view output);

}  // namespace physbench::wire
