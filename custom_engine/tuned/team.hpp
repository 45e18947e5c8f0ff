// The threads of a step. One leads, and hands each of the others a share of a loop. It does the
// share itself if that thread has not turned up, so no task ever waits for one that has not
// started.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "physbench/tuned.hpp"

namespace physbench::tuned::detail {

class Team {
 public:
  Team();
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  void resize(int size, TaskRunner runner);
  int size() const { return size_; }

  /// Runs `work`, within which split() may use all the threads.
  void assemble(const std::function<void()>& work);

  /// Calls work(begin, end, share) for consecutive parts of [0, count), of at least `grain` items.
  /// Results must not depend on where the parts begin.
  template <class Work>
  void split(std::size_t count, std::size_t grain, const Work& work) {
    if (!assembled_ || count < 2 * grain) return work(std::size_t{0}, count, 0);
    deal(static_cast<int>(std::min<std::size_t>(size_, count / grain)), count, &work,
         [](const void* context, std::size_t begin, std::size_t end, int share) {
           (*static_cast<const Work*>(context))(begin, end, share);
         });
  }

 private:
  using Call = void (*)(const void* context, std::size_t begin, std::size_t end, int share);
  struct Helpers;

  void deal(int shares, std::size_t count, const void* context, Call call);

  std::unique_ptr<Helpers> helpers_;
  int size_ = 1;
  bool assembled_ = false;
};

}  // namespace physbench::tuned::detail
