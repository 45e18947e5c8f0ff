// A supervised child program with three pipes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace physbench {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }  ///< −1 once closed, which poll() ignores.
  bool open() const { return number_ >= 0; }
  void close();

 private:
  int number_;
};

struct MemoryUse {
  std::size_t resident = 0;
  std::size_t peak = 0;
};

class Process {
 public:
  /// Throws std::system_error.
  explicit Process(const std::vector<std::string>& command);
  ~Process() { end(); }

  int id() const { return id_; }
  /// In bytes, with its descendants'.
  MemoryUse memory() const;
  /// Becomes readable once the program and its descendants have ended.
  int end_notice() const { return lifeline_.number(); }
  /// Kills whatever still runs, and returns the program's wait status.
  int end();

  /// Our ends of its standard streams. They never block.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  std::optional<int> receive();

  Descriptor input_reader_;  ///< Kept open, so that writing to a dead program raises no SIGPIPE.
  Descriptor lifeline_;
  int supervisor_ = 0;
  int id_ = 0;
  int status_ = 0;
};

/// "exited with code 3" or "was killed by signal 11 (Segmentation fault)".
std::string describe_end(int wait_status);

}  // namespace physbench
