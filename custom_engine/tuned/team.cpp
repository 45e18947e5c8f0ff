#include "team.hpp"

#include <atomic>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

namespace physbench::tuned::detail {
namespace {

/// Waiting is spinning for about as long as it takes to wake a thread, some tens of microseconds.
constexpr int kSpins = 4000;

void rest(int& spins) {
  if (spins >= kSpins) return std::this_thread::yield();
  ++spins;
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

}  // namespace

struct Team::Helpers {
  enum class Phase { Idle, Working, Closing };
  enum class Progress { Done, Posted, Taken };

  /// One thread's share, in a cache line of its own.
  struct alignas(64) Slot {
    std::atomic<Progress> progress = Progress::Done;
    Call call = nullptr;
    const void* context = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::exception_ptr error;
  };

  Helpers(int size, TaskRunner given) : slots(size), runner(std::move(given)) {}

  ~Helpers() {
    phase = Phase::Closing;
    phase.notify_all();
    for (std::thread& thread : threads) thread.join();
  }

  bool take(int share) {
    Slot& slot = slots[share];
    Progress posted = Progress::Posted;
    if (slot.progress.load(std::memory_order_relaxed) != posted ||
        !slot.progress.compare_exchange_strong(posted, Progress::Taken)) {
      return false;
    }
    try {
      slot.call(slot.context, slot.begin, slot.end, share);
    } catch (...) {
      slot.error = std::current_exception();
    }
    slot.progress.store(Progress::Done, std::memory_order_release);
    return true;
  }

  void help(int share) {
    for (int spins = 0; phase == Phase::Working; rest(spins)) {
      if (take(share)) spins = 0;
    }
  }

  void serve(int share) {
    while (phase != Phase::Closing) {
      help(share);
      for (int spins = 0; spins < kSpins && phase == Phase::Idle;) rest(spins);
      phase.wait(Phase::Idle);
    }
  }

  std::vector<Slot> slots;
  TaskRunner runner;
  std::vector<std::thread> threads;
  alignas(64) std::atomic<Phase> phase = Phase::Idle;
};

Team::Team() = default;
Team::~Team() = default;

void Team::resize(int size, TaskRunner runner) {
  std::unique_ptr<Helpers> helpers;
  if (size > 1) helpers = std::make_unique<Helpers>(size, std::move(runner));
  for (int share = 1; share < size && !helpers->runner; ++share) {
    helpers->threads.emplace_back(&Helpers::serve, helpers.get(), share);
  }
  helpers_ = std::move(helpers);
  size_ = size;
}

void Team::assemble(const std::function<void()>& work) {
  if (size_ == 1) return work();
  Helpers& helpers = *helpers_;
  std::exception_ptr error;
  std::atomic<int> arrivals = 0;
  const auto join_in = [&] {
    if (const int share = arrivals++; share > 0) return helpers.help(share % size_);
    assembled_ = true;
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
    assembled_ = false;
    helpers.phase = Helpers::Phase::Idle;
  };
  helpers.phase = Helpers::Phase::Working;
  if (helpers.runner) {
    helpers.runner(size_, [&join_in](int) { join_in(); });
  } else {
    helpers.phase.notify_all();
    join_in();
  }
  if (error) std::rethrow_exception(error);
}

void Team::deal(int shares, std::size_t count, const void* context, Call call) {
  Helpers& helpers = *helpers_;
  for (int share = 1; share < shares; ++share) {
    Helpers::Slot& slot = helpers.slots[share];
    slot.call = call;
    slot.context = context;
    slot.begin = count * share / shares;
    slot.end = count * (share + 1) / shares;
    slot.progress.store(Helpers::Progress::Posted, std::memory_order_release);
  }
  std::exception_ptr error;
  try {
    call(context, 0, count / shares, 0);
  } catch (...) {
    error = std::current_exception();
  }
  for (int share = 1; share < shares; ++share) helpers.take(share);
  for (int share = 1; share < shares; ++share) {
    Helpers::Slot& slot = helpers.slots[share];
    for (int spins = 0; slot.progress != Helpers::Progress::Done;) rest(spins);
    if (slot.error) error = std::exchange(slot.error, nullptr);
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace physbench::tuned::detail
