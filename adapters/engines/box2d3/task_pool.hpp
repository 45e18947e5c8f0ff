// The task system that Box2D 3.1 leaves to its user. Box2D 3.2 brings its own.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace physbench::box2d3 {

/// The thread that steps the world is worker 0, and works while it waits. Ranges are taken in
/// order: the solver's later tasks spin until its first one is done.
class TaskPool {
 public:
  using Work = void(int begin, int end, std::uint32_t worker, void* context);

  explicit TaskPool(int workers) : workers_(workers) {
    for (int i = 1; i < workers; ++i) {
      threads_.emplace_back([this, i](const std::stop_token& stop) { serve(i, stop); });
    }
  }

  static void* enqueue(Work* work, int items, int least_range, void* context, void* self) {
    TaskPool& pool = *static_cast<TaskPool*>(self);
    const std::int64_t ranges = std::clamp(items / least_range, 1, kRangesEach * pool.workers_);
    auto* task = new Task{work, context, static_cast<int>(ranges)};
    {
      const std::scoped_lock lock(pool.mutex_);
      for (std::int64_t i = 0; i < ranges; ++i) {
        pool.queue_.push_back({task, static_cast<int>(items * i / ranges),
                               static_cast<int>(items * (i + 1) / ranges)});
      }
      pool.has_work_ = true;
    }
    pool.woken_.notify_all();
    return task;
  }

  static void finish(void* handle, void* self) {
    const auto* task = static_cast<Task*>(handle);
    while (task->unfinished > 0) {
      if (!static_cast<TaskPool*>(self)->work_once(0)) std::this_thread::yield();
    }
    delete task;
  }

 private:
  static constexpr int kRangesEach = 4;
  /// A thread stays awake through the serial parts of a step, as waking it takes longer.
  static constexpr int kIdleTurns = 2000;

  struct Task {
    Work* work;
    void* context;
    std::atomic<int> unfinished;
  };

  struct Range {
    Task* task;
    int begin;
    int end;
  };

  bool work_once(int worker) {
    if (!has_work_) return false;
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    const Range range = queue_.front();
    queue_.pop_front();
    has_work_ = !queue_.empty();
    lock.unlock();
    range.task->work(range.begin, range.end, static_cast<std::uint32_t>(worker),
                     range.task->context);
    --range.task->unfinished;
    return true;
  }

  void serve(int worker, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (int idle = 0; idle < kIdleTurns; ++idle) {
        if (work_once(worker)) {
          idle = 0;
        } else {
          std::this_thread::yield();
        }
      }
      std::unique_lock lock(mutex_);
      woken_.wait(lock, stop, [this] { return !queue_.empty(); });
    }
  }

  int workers_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  std::deque<Range> queue_;
  std::atomic<bool> has_work_ = false;
  std::vector<std::jthread> threads_;  ///< Last, so that they end first.
};

}  // namespace physbench::box2d3
