#include "worker.hpp"

#include <map>

#include "adapters/wire/writer.hpp"
#include "link.hpp"
#include "rearranger.hpp"

namespace physbench {

struct Worker::Connection {
  Connection(const std::vector<std::string>& command, const WorkerLimits& limits)
      : link(command, limits) {}

  /// Sends the request whose keys `write` adds, and returns what `read` makes of the reply.
  template <class Write, class Read>
  auto exchange(wire::Op op, Write&& write, Read&& read) {
    std::string request;
    wire::Writer writer(request, greeting.omit_defaults         ? wire::Defaults::None
                                 : greeting.understands.empty() ? wire::Defaults::OfFirstRelease
                                                                : wire::Defaults::All);
    write(writer.member("op", op));
    writer.end();
    sent = std::chrono::steady_clock::now();
    link.send(request);
    try {
      return read();
    } catch (const wire::Malformed& error) {
      const std::string name(name_of(op));
      link.fail(Fault::Protocol, "bad reply to " + name + ": " + error.what());
    } catch (const wire::Overload& error) {
      link.fail(Fault::Overload, error.what());
    } catch (const wire::EngineFailure& error) {
      link.fail(op == wire::Op::Hello ? Fault::CannotStart : Fault::Crashed,
                std::string("failed: ") + error.what());
    }
  }

  StepFrame read_frame() {
    StepFrame frame = wire::read_frame(link, census);
    if (rearranger) rearranger->undo(frame);
    return frame;
  }

  SnapshotReply use_snapshot(wire::Op op, int slot) {
    if (!greeting.features.snapshots) throw Unsupported("has no snapshots");
    return exchange(
        op, [&](wire::Writer& request) { request.member("slot", slot); },
        [&] { return wire::read_done(link); });
  }

  Link link;
  wire::Greeting greeting;
  std::optional<Rearranger> rearranger;  // Absent for a world as written.
  wire::Census census;
  std::map<int, wire::Census> saved;
  std::chrono::steady_clock::time_point sent;
};

Worker::Worker(const std::vector<std::string>& command, const WorkerLimits& limits)
    : connection_(std::make_unique<Connection>(command, limits)) {
  Connection& c = *connection_;
  c.greeting = c.exchange(
      wire::Op::Hello, [](wire::Writer& request) { request.member("protocol", wire::kVersion); },
      [&] { return wire::read_greeting(c.link); });
  c.link.renew();
}

Worker::~Worker() = default;

const EngineInfo& Worker::info() const { return connection_->greeting; }

bool Worker::countable() const { return connection_->greeting.countable; }

bool Worker::counts_parts() const { return connection_->greeting.counts_parts; }

BuildReply Worker::build(const World& written, const Settings& settings,
                         const Arrangement& arrangement, bool counted) {
  Connection& c = *connection_;
  if (auto reason = why_unsupported(written, info())) return {.unsupported = reason};
  c.rearranger.reset();
  if (arrangement.mirrored || arrangement.shuffle) c.rearranger.emplace(written, arrangement);
  const World& world = c.rearranger ? c.rearranger->world() : written;
  c.link.renew();
  c.census = wire::Census(world);
  c.saved.clear();
  BuildReply reply = c.exchange(
      wire::Op::Build,
      [&](wire::Writer& request) {
        if (counted) request.member("mode", StepMode::Counted);
        request.member("settings", settings).member("world", world);
      },
      [&] { return wire::read_built(c.link, world); });
  c.link.check_memory();
  if (c.rearranger) c.rearranger->undo(reply.differences);
  return reply;
}

StepReply Worker::step(std::span<const Segment> script, StepMode mode) {
  Connection& c = *connection_;
  std::vector<Segment> rearranged;
  if (c.rearranger) script = rearranged = c.rearranger->apply(script);
  return c.exchange(
      wire::Op::Step,
      [&](wire::Writer& request) { request.member("mode", mode).member("script", script); },
      [&] {
        StepReply reply;
        for (const Segment& segment : script) {
          for (const Command& command : segment.commands) c.census.apply(command);
          for (int i = 0; mode == StepMode::Frames && i < segment.count; ++i) {
            reply.frames.push_back(c.read_frame());
          }
        }
        reply.seconds = wire::read_done(c.link).seconds;
        reply.wall_seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - c.sent).count();
        return reply;
      });
}

StepFrame Worker::read_frame() {
  Connection& c = *connection_;
  return c.exchange(
      wire::Op::Read, [](wire::Writer&) {}, [&] { return c.read_frame(); });
}

QueryReply Worker::query(std::span<const Query> queries, bool counted) {
  Connection& c = *connection_;
  std::vector<Query> rearranged;
  if (c.rearranger) queries = rearranged = c.rearranger->apply(queries);
  QueryReply reply = c.exchange(
      wire::Op::Query,
      [&](wire::Writer& request) {
        if (counted) request.member("mode", StepMode::Counted);
        request.member("queries", queries);
      },
      [&] { return wire::read_hits(c.link, c.census, queries.size()); });
  if (c.rearranger) c.rearranger->undo(reply);
  return reply;
}

SnapshotReply Worker::save(int slot) {
  connection_->saved[slot] = connection_->census;
  return connection_->use_snapshot(wire::Op::Save, slot);
}

SnapshotReply Worker::restore(int slot) {
  Connection& c = *connection_;
  c.link.renew();
  const SnapshotReply reply = c.use_snapshot(wire::Op::Restore, slot);
  c.census = c.saved[slot];
  return reply;
}

std::optional<EngineBytes> Worker::weigh() {
  Connection& c = *connection_;
  if (!c.greeting.weighable) return std::nullopt;
  return c.exchange(
      wire::Op::Weigh, [](wire::Writer&) {}, [&] { return wire::read_weight(c.link); });
}

std::size_t Worker::peak_memory() const { return connection_->link.memory().peak; }

std::size_t Worker::resident_memory() const { return connection_->link.memory().resident; }

int Worker::process_id() const { return connection_->link.process_id(); }

void Worker::finish() { connection_->link.finish(); }

}  // namespace physbench
