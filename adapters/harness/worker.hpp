// The harness's end of the worker protocol.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "adapters/wire/script.hpp"
#include "physbench/engine.hpp"
#include "scenarios/model/arrangement.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

struct WorkerLimits {
  /// The longest total wait for a worker between one build or restore and the next.
  double timeout_seconds = 120;
  std::size_t memory_bytes = std::size_t{4} << 30;  ///< Resident.
};

/// An overload is the harness's limit, and no fault of the engine.
enum class Fault { CannotStart, Crashed, Timeout, OutOfMemory, Protocol, Overload };

/// The worker is dead once this is thrown. The message ends with the tail of its standard error.
class WorkerError : public std::runtime_error {
 public:
  WorkerError(Fault fault, const std::string& reason) : std::runtime_error(reason), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Thrown by any wait on a worker after interrupt_workers().
class Interrupted : public std::exception {};
/// Safe to call from a signal handler.
void interrupt_workers();

struct BuildReply {
  std::optional<std::string> unsupported;  ///< The reason, if there is no world.
  Differences differences;
  double seconds = 0;
};

struct StepFrame {
  Frame bodies;
  std::vector<Contact> contacts;
  double seconds = 0;                  ///< Of this step alone, with the commands before it.
  std::vector<JointId> broken_joints;  ///< All so far, in order.
};

struct QueryReply {
  double seconds = 0;                  ///< By the worker's clock.
  std::vector<std::vector<Hit>> hits;  ///< For each query. Their shapes may not exist.
};

struct StepReply {
  double seconds = 0;       ///< Of the commands and steps, by the worker's clock.
  double wall_seconds = 0;  ///< Of the whole exchange, by the harness's clock.
  std::vector<StepFrame> frames;
};

struct SnapshotReply {
  double seconds = 0;
  std::size_t bytes = 0;
};

struct EngineBytes {
  std::size_t bytes = 0;
  /// What was counted, for display: such as "stripped" or "whole shared library".
  std::string basis;
};

/// A running worker. Every call may throw WorkerError or Interrupted. Frames are checked to hold
/// exactly the living bodies, in order of id; their numbers may be NaN. One thread at a time may
/// use it. The process and its children end with this object, or with the harness.
class Worker {
 public:
  /// Starts the program, without a shell, and greets it.
  Worker(const std::vector<std::string>& command, const WorkerLimits& limits);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  const EngineInfo& info() const;
  /// Whether it has the C++ header's callgrind markers.
  bool countable() const;
  /// Whether callgrind writes a profile for each of its counted builds, steps and queries.
  bool counts_parts() const;

  /// Replaces the world. `settings` comes from effective_settings. Only the engine sees the
  /// arrangement: every call here takes and gives the world as written.
  BuildReply build(const World& world, const Settings& settings,
                   const Arrangement& arrangement = {}, bool counted = false);
  StepReply step(std::span<const Segment> script, StepMode mode);
  Frame read() { return read_frame().bodies; }
  /// Without contacts.
  StepFrame read_frame();
  /// Callgrind collects around them if they are `counted`.
  QueryReply query(std::span<const Query> queries, bool counted = false);
  /// These two throw Unsupported without Features::snapshots.
  SnapshotReply save(int slot);
  SnapshotReply restore(int slot);

  /// What the engine weighs in a shipped program, if the worker can tell.
  std::optional<EngineBytes> weigh();

  /// The peak resident bytes so far, of the process and its descendants.
  std::size_t peak_memory() const;
  /// Their resident bytes now.
  std::size_t resident_memory() const;
  int process_id() const;
  /// Closes its input and waits for it to exit by itself, as callgrind needs to write its counts.
  void finish();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace physbench
