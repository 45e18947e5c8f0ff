// Bytes to and from a worker, under the limits of time and memory.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "process.hpp"
#include "replies.hpp"
#include "worker.hpp"

namespace physbench {

/// Every call that waits may throw WorkerError or Interrupted.
class Link : public wire::ReplySource {
 public:
  Link(const std::vector<std::string>& command, const WorkerLimits& limits);

  void send(std::string_view request);
  std::string_view line(std::size_t max_bytes) override;
  std::string_view bytes(std::size_t count) override;
  /// Closes the worker's input and waits for it to exit with code 0.
  void finish();

  /// Grants the whole timeout again. Until the first call, an exit is a failure to start.
  void renew();
  void check_memory();
  MemoryUse memory() const;
  int process_id() const { return process_.id(); }

  /// Kills the worker, and throws WorkerError with the tail of its standard error.
  [[noreturn]] void fail(Fault fault, const std::string& reason);

 private:
  using Clock = std::chrono::steady_clock;

  /// Waits for the next event, and takes in what has arrived.
  void wait(bool to_write);
  void read_output();
  bool read_errors();
  void fail_if_ended();
  std::string_view unread() const { return {received_.data() + start_, end_ - start_}; }

  WorkerLimits limits_;
  Process process_;
  std::vector<char> received_;
  std::size_t start_ = 0;  ///< Of what is unread in received_.
  std::size_t end_ = 0;
  std::string error_tail_;
  std::size_t error_bytes_ = 0;
  double waited_seconds_ = 0;
  Clock::time_point memory_checked_ = Clock::now();
  mutable std::size_t peak_memory_ = 0;
  bool started_ = false;
  bool ended_ = false;
  std::optional<WorkerError> failure_;
};

}  // namespace physbench
