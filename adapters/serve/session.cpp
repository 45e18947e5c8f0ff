#include "session.hpp"

#include <ctime>
#include <limits>

#include "adapters/wire/writer.hpp"
#include "requests.hpp"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
constexpr bool kCountable = true;
#else
#define CALLGRIND_TOGGLE_COLLECT
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_STOP_INSTRUMENTATION
#define CALLGRIND_DUMP_STATS
constexpr bool kCountable = false;
#endif

namespace physbench::wire {
namespace {

/// Frames are sent whenever this many bytes are waiting, so they never pile up in the worker.
constexpr std::size_t kBatchBytes = 48 << 10;

template <class Work>
double seconds_of(clockid_t clock, Work&& work) {
  timespec start{};
  timespec end{};
  clock_gettime(clock, &start);
  work();
  clock_gettime(clock, &end);
  return static_cast<double>((end.tv_sec - start.tv_sec) * 1'000'000'000LL + end.tv_nsec -
                             start.tv_nsec) /
         1e9;
}

// Under callgrind, counted work gets a profile of its own.
template <class Work>
double seconds_of(clockid_t clock, bool counted, Work&& work) {
  if (!counted) return seconds_of(clock, work);
  return seconds_of(clock, [&] {
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_TOGGLE_COLLECT;
    work();
    CALLGRIND_TOGGLE_COLLECT;
    CALLGRIND_DUMP_STATS;
  });
}

// One thread's CPU time leaves out a busy machine's delays, but also the work of other threads.
clockid_t clock_for(const Settings& settings) {
  const auto found = settings.find("threads");
  const double* threads = found == settings.end() ? nullptr : std::get_if<double>(&found->second);
  return threads != nullptr && *threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
}

/// All that is timed or counted.
void play(WorldHandle& world, const std::vector<Segment>& script) {
  for (const Segment& segment : script) {
    for (const Command& command : segment.commands) world.apply(command);
    const double dt = segment.dt;
    for (int left = segment.count; left > 0; --left) world.step(dt);
  }
}

class Session {
 public:
  Session(Engine& engine, const Compilation& compilation, const Output& output)
      : engine_(engine), compilation_(compilation), output_(output) {}

  void answer(Request request) {
    switch (request.op) {
      case Op::Hello:
        greet();
        break;
      case Op::Build:
        build(std::move(request));
        break;
      case Op::Step:
        step(request.script, request.mode);
        break;
      case Op::Read:
        write_frame(0, false);
        break;
      case Op::Save:
      case Op::Restore:
        use_snapshot(request.op, request.slot);
        break;
      case Op::Query:
        answer_queries(request.queries, request.mode == StepMode::Counted);
        break;
      case Op::Weigh:
        throw Malformed("a compiled worker is weighed from outside");
    }
    flush();
  }

  void fail(std::string_view reason) {
    Writer(pending_).member("error", reason).end();
    flush();
  }

 private:
  void greet() {
    Greeting greeting{engine_.info()};
    if (greeting.compiler.empty()) greeting.compiler = compilation_.compiler;
    if (greeting.flags.empty()) greeting.flags = compilation_.flags;
    if (greeting.build_type.empty() && !compilation_.optimized) greeting.build_type = "debug";
    greeting.countable = greeting.counts_parts = kCountable;
    greeting.omit_defaults = true;
    Writer(pending_).members(greeting).end();
  }

  void build(Request request) {
    handle_.reset();
    built_ = std::move(request);
    // A harness sends every setting, but a person at a terminal need not.
    for (const SettingInfo& setting : engine_.info().settings) {
      built_.settings.try_emplace(setting.key, setting.shipped);
    }
    clock_ = clock_for(built_.settings);
    try {
      Differences differences;
      const double seconds = seconds_of(clock_, built_.mode == StepMode::Counted, [&] {
        handle_ = engine_.build(built_.world, built_.settings, differences);
      });
      Writer(pending_, Defaults::None)
          .member("seconds", seconds)
          .member("approximations", differences.approximations)
          .member("stand_ins", differences.stand_ins)
          .member("setup", differences.setup)
          .end();
    } catch (const Unsupported& reason) {
      Writer(pending_).member("unsupported", std::string_view(reason.what())).end();
    }
  }

  void step(const std::vector<Segment>& script, StepMode mode) {
    WorldHandle& handle = world();
    double seconds = 0;
    if (mode == StepMode::Frames) {
      for (const Segment& segment : script) seconds += step_with_frames(segment);
    } else {
      if (mode == StepMode::Uncounted) {
        CALLGRIND_STOP_INSTRUMENTATION;
      }
      seconds = seconds_of(clock_, mode == StepMode::Counted, [&] { play(handle, script); });
    }
    Writer(pending_).member("seconds", seconds).end();
  }

  double step_with_frames(const Segment& segment) {
    const auto apply_commands = [&] {
      for (const Command& command : segment.commands) handle_->apply(command);
    };
    if (segment.count <= 0) return seconds_of(clock_, apply_commands);
    double total = 0;
    for (int i = 0; i < segment.count; ++i) {
      const double seconds = seconds_of(clock_, [&] {
        if (i == 0) apply_commands();
        handle_->step(segment.dt);
      });
      write_frame(seconds, built_.world.contacts);
      total += seconds;
    }
    return total;
  }

  void write_frame(double seconds, bool with_contacts) {
    bodies_.clear();
    contacts_.clear();
    world().read(bodies_);
    if (with_contacts) world().read_contacts(contacts_);
    std::vector<JointId> broken;
    world().read_broken_joints(broken);
    Writer line(pending_);
    line.member("seconds", seconds)
        .member("bodies", bodies_.size())
        .member("contacts", contacts_.size());
    if (!broken.empty()) line.member("broken_joints", broken);
    line.end();
    for (const BodyState& b : bodies_) {
      write_row({static_cast<double>(b.id), b.position.x, b.position.y, b.angle, b.velocity.x,
                 b.velocity.y, b.angular_velocity, b.awake ? 1.0 : 0.0});
    }
    for (const Contact& c : contacts_) {
      write_row({static_cast<double>(c.a), static_cast<double>(c.b), c.point.x, c.point.y,
                 c.normal.x, c.normal.y,
                 c.impulse.value_or(std::numeric_limits<double>::quiet_NaN()),
                 c.sensor ? 1.0 : 0.0});
      if (built_.world.contact_shapes) {
        write_row({static_cast<double>(c.shape_a), static_cast<double>(c.shape_b)});
      }
    }
  }

  void answer_queries(const std::vector<Query>& queries, bool counted) {
    WorldHandle& handle = world();
    hits_.clear();
    hits_.reserve(queries.size());
    std::vector<std::size_t> ends(queries.size());
    const double seconds = seconds_of(clock_, counted, [&] {
      for (std::size_t i = 0; i < queries.size(); ++i) {
        handle.answer(queries[i], hits_);
        ends[i] = hits_.size();
      }
    });
    Writer(pending_).member("seconds", seconds).member("hits", hits_.size()).end();
    for (std::size_t query = 0, i = 0; query < queries.size(); ++query) {
      for (; i < ends[query]; ++i) {
        const Hit& h = hits_[i];
        write_row({static_cast<double>(query), static_cast<double>(h.body),
                   static_cast<double>(h.shape), h.fraction, h.point.x, h.point.y, h.normal.x,
                   h.normal.y});
      }
    }
  }

  void write_row(std::initializer_list<double> row) {
    pending_.append(reinterpret_cast<const char*>(row.begin()), row.size() * sizeof(double));
    if (pending_.size() >= kBatchBytes) flush();
  }

  void use_snapshot(Op op, int slot) {
    WorldHandle& handle = world();
    std::size_t bytes = 0;
    const double seconds = seconds_of(clock_, [&] {
      if (op == Op::Save) {
        bytes = handle.save(slot);
      } else {
        handle.restore(slot);
      }
    });
    Writer(pending_).member("seconds", seconds).member("bytes", bytes).end();
  }

  WorldHandle& world() {
    if (!handle_) throw Malformed("no world has been built");
    return *handle_;
  }

  void flush() {
    output_(pending_);
    pending_.clear();
  }

  clockid_t clock_ = CLOCK_THREAD_CPUTIME_ID;
  Engine& engine_;
  const Compilation& compilation_;
  const Output& output_;
  Request built_;
  std::unique_ptr<WorldHandle> handle_;
  std::vector<BodyState> bodies_;
  std::vector<Contact> contacts_;
  std::vector<Hit> hits_;
  std::string pending_;
};

}  // namespace

bool run_session(Engine& engine, const Compilation& compilation, std::streambuf& input,
                 const Output& output) {
  Session session(engine, compilation, output);
  try {
    while (auto request = read_request(input)) session.answer(std::move(*request));
    return true;
  } catch (const std::exception& error) {
    session.fail(error.what());
    return false;
  }
}

}  // namespace physbench::wire
