#include "link.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <system_error>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

/// How often a wait looks at memory and at the interrupt flag.
constexpr std::chrono::milliseconds kWatchPeriod(25);
constexpr std::size_t kReadBytes = 64 << 10;
constexpr std::size_t kTailBytes = 600;
constexpr std::size_t kTailLines = 6;
/// Standard error for one world, or output before a request is complete.
constexpr std::size_t kFloodBytes = 64 << 20;

std::atomic<bool> interrupted = false;

Process start(const std::vector<std::string>& command) {
  if (interrupted) throw Interrupted();
  try {
    return Process(command);
  } catch (const std::system_error& error) {
    throw WorkerError(Fault::CannotStart, printable(error.what()));
  }
}

/// The last few lines that say something, on one line.
std::string summarize(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (line.empty()) continue;
    std::string shown = printable(line.substr(line.find_first_not_of(" \t")));
    if (lines.empty() || lines.back() != shown) lines.push_back(std::move(shown));
  }
  if (lines.size() > kTailLines) lines.erase(lines.begin(), lines.end() - kTailLines);
  return join(lines, " | ");
}

}  // namespace

void interrupt_workers() { interrupted = true; }

Link::Link(const std::vector<std::string>& command, const WorkerLimits& limits)
    : limits_(limits), process_(start(command)) {}

void Link::send(std::string_view request) {
  if (failure_) throw WorkerError(*failure_);
  if (interrupted) throw Interrupted();
  if (!unread().empty()) {
    fail(Fault::Protocol, "wrote more than was asked for: " + wire::excerpt(unread()));
  }
  for (;;) {
    fail_if_ended();
    const ssize_t count = write(process_.input.number(), request.data(), request.size());
    if (count > 0) request.remove_prefix(static_cast<std::size_t>(count));
    if (request.empty()) return;
    if (unread().size() > kFloodBytes) fail(Fault::Protocol, "flooded its standard output");
    wait(true);
  }
}

std::string_view Link::line(std::size_t max_bytes) {
  for (std::size_t searched = 0;;) {
    const std::size_t length = unread().find('\n', searched);
    if (length != std::string_view::npos) return bytes(length + 1).substr(0, length);
    searched = unread().size();
    if (searched > max_bytes) {
      fail(Fault::Protocol,
           fmt::format("flooded its standard output: {} MiB without a line end", searched >> 20));
    }
    fail_if_ended();
    wait(false);
  }
}

std::string_view Link::bytes(std::size_t count) {
  while (unread().size() < count) {
    fail_if_ended();
    wait(false);
  }
  const std::string_view taken = unread().substr(0, count);
  start_ += count;
  return taken;
}

void Link::finish() {
  if (failure_) throw WorkerError(*failure_);
  memory();
  renew();
  process_.input.close();
  while (!ended_) {
    start_ = end_;
    wait(false);
  }
  if (process_.end() != 0) fail_if_ended();
}

void Link::renew() {
  started_ = true;
  waited_seconds_ = 0;
  error_bytes_ = 0;
}

MemoryUse Link::memory() const {
  MemoryUse use = process_.memory();
  use.peak = peak_memory_ = std::max(peak_memory_, use.peak);
  return use;
}

void Link::check_memory() {
  memory_checked_ = Clock::now();
  if (memory().peak > limits_.memory_bytes) {
    fail(Fault::OutOfMemory, fmt::format("used {} MiB of memory, limit {} MiB", peak_memory_ >> 20,
                                         limits_.memory_bytes >> 20));
  }
}

void Link::fail(Fault fault, const std::string& reason) {
  process_.end();
  for (int reads = 0; reads < 64 && read_errors();) ++reads;
  const std::string tail = summarize(error_tail_);
  failure_.emplace(fault, printable(reason) + (tail.empty() ? "" : "; standard error: " + tail));
  throw WorkerError(*failure_);
}

void Link::wait(bool to_write) {
  const Clock::time_point before = Clock::now();
  pollfd events[] = {{process_.output.number(), POLLIN, 0},
                     {process_.errors.number(), POLLIN, 0},
                     {process_.end_notice(), POLLIN, 0},
                     {to_write ? process_.input.number() : -1, POLLOUT, 0}};
  poll(events, std::size(events), static_cast<int>(kWatchPeriod.count()));
  if (events[0].revents != 0) {
    read_output();
  } else if (events[2].revents != 0) {
    ended_ = true;  // And all that it wrote has been read.
    return;
  }
  if (events[1].revents != 0) read_errors();

  if (interrupted) {
    process_.end();
    throw Interrupted();
  }
  const Clock::time_point now = Clock::now();
  // A poll that outlasts its period was suspended, as by Ctrl-Z: that is not the worker's time.
  waited_seconds_ += std::min(std::chrono::duration<double>(now - before).count(), 1.0);
  if (waited_seconds_ > limits_.timeout_seconds) {
    fail(Fault::Timeout,
         fmt::format("{} within {} s", started_ ? "did not finish" : "did not answer hello",
                     limits_.timeout_seconds));
  }
  if (error_bytes_ > kFloodBytes) {
    fail(Fault::Protocol,
         fmt::format("flooded its standard error with over {} MiB", kFloodBytes >> 20));
  }
  if (now - memory_checked_ >= kWatchPeriod) check_memory();
}

void Link::read_output() {
  if (start_ > 0) {
    std::memmove(received_.data(), received_.data() + start_, end_ - start_);
    end_ -= std::exchange(start_, 0);
  }
  if (received_.size() < end_ + kReadBytes) received_.resize(end_ + 2 * kReadBytes);
  const ssize_t count = read(process_.output.number(), received_.data() + end_, kReadBytes);
  if (count > 0) end_ += static_cast<std::size_t>(count);
  if (count == 0) process_.output.close();
}

bool Link::read_errors() {
  char chunk[kReadBytes];
  const ssize_t count = read(process_.errors.number(), chunk, sizeof chunk);
  if (count == 0) process_.errors.close();
  if (count <= 0) return false;
  error_bytes_ += static_cast<std::size_t>(count);
  error_tail_.append(chunk, static_cast<std::size_t>(count));
  error_tail_.erase(0, error_tail_.size() - std::min(error_tail_.size(), kTailBytes));
  return true;
}

void Link::fail_if_ended() {
  if (!ended_) return;
  const std::string how = describe_end(process_.end());
  if (started_) fail(Fault::Crashed, how);
  fail(Fault::CannotStart, how + " before answering hello");
}

}  // namespace physbench
