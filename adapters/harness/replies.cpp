#include "replies.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <set>

#include "adapters/wire/reader.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/support/text.hpp"
#include "settings.hpp"

namespace physbench::wire {
namespace {

constexpr std::size_t kShortLineBytes = 1 << 20;
constexpr std::size_t kMostTextBytes = 1000;

std::size_t most_line_bytes(std::size_t bodies) { return (32 << 20) + bodies * 2048; }
std::size_t most_contacts(std::size_t bodies) { return 1'000'000 + bodies * 32; }

/// Python's json module writes NaN and Infinity without quotes, which is not JSON.
std::string quote_non_finite(std::string_view line) {
  std::string quoted;
  bool in_string = false;
  while (!line.empty()) {
    std::size_t length = in_string && line[0] == '\\' ? 2 : 1;
    if (line[0] == '"') in_string = !in_string;
    bool bare = false;
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (!in_string && line.starts_with(word)) bare = true, length = word.size();
    }
    if (bare) quoted += '"';
    quoted += line.substr(0, length);
    if (bare) quoted += '"';
    line.remove_prefix(std::min(length, line.size()));
  }
  return quoted;
}

Json read_message(ReplySource& source, std::size_t max_bytes) {
  const std::string_view line = source.line(max_bytes);
  Json json = Json::parse(line, nullptr, false);
  if (json.is_discarded()) {
    const std::string quoted = quote_non_finite(line);
    json = Json::parse(std::string_view(quoted), nullptr, false);
  }
  if (!json.is_object()) {
    throw Malformed("the line " + excerpt(line) +
                    " is not a JSON object (logs belong on standard error)");
  }
  if (std::string reason; read_key(json, "error", reason)) {
    throw EngineFailure(first_bytes(reason, kMostTextBytes));
  }
  return json;
}

double checked_seconds(double seconds) {
  if (!(seconds >= 0 && seconds < 1e9)) throw Malformed("\"seconds\" is not a duration");
  return seconds;
}

double read_seconds(const Json& json) {
  double seconds = 0;
  require_key(json, "seconds", seconds);
  return checked_seconds(seconds);
}

void make_printable(std::string& text) { text = printable(first_bytes(text, kMostTextBytes)); }

void check_stand_in(const StandIn& stand_in, const World& world) {
  const auto is_it = [&](const Body& body) { return body.id == stand_in.body; };
  if (stand_in.body >= world.bodies.size() &&
      std::none_of(world.arrivals.begin(), world.arrivals.end(), is_it)) {
    throw Malformed(fmt::format("a stand-in for body {}, which does not exist", stand_in.body));
  }
  if (!std::all_of(stand_in.shapes.begin(), stand_in.shapes.end(), is_well_formed)) {
    throw Malformed(fmt::format("the stand-in for body {} is degenerate", stand_in.body));
  }
}

using Row = std::array<double, kLongRowSize>;

/// One table of a reply: a list of rows in the line, or a count of binary rows after it.
class Rows {
 public:
  Rows(const Json& frame, std::string_view key, std::size_t width = kRowSize)
      : key_(key), width_(width) {
    if (const auto found = frame.find(key); found != frame.end() && found->is_array()) {
      list_ = &*found;
      size_ = list_->size();
    } else {
      read_key(frame, key, size_);
    }
  }

  std::size_t size() const { return size_; }

  template <class Visit>
  void for_each(ReplySource& source, Visit&& visit) const {
    const std::size_t bytes = width_ * sizeof(double);
    const std::string_view binary = list_ != nullptr ? "" : source.bytes(size_ * bytes);
    try {
      for (std::size_t i = 0; i < size_; ++i) {
        Row row{};
        if (list_ != nullptr) {
          row = from_list((*list_)[i]);
        } else {
          std::memcpy(row.data(), binary.data() + i * bytes, bytes);
        }
        visit(row);
      }
    } catch (const Malformed& error) {
      throw Malformed(fmt::format("{}: {}", key_, error.what()));
    }
  }

 private:
  Row from_list(const Json& list) const {
    Row row{};
    if (!list.is_array() || list.size() != width_) {
      throw Malformed(fmt::format("a row must have {} values", width_));
    }
    for (std::size_t i = 0; i < width_; ++i) {
      if (list[i].is_boolean()) {
        row[i] = list[i].get<bool>() ? 1 : 0;
      } else {
        read(list[i], row[i]);
      }
    }
    return row;
  }

  std::string_view key_;
  std::size_t width_;
  const Json* list_ = nullptr;
  std::size_t size_ = 0;
};

BodyId living_id(double number, const Census& census) {
  const auto id = whole_number<BodyId>(number);
  if (!census.has(id)) throw Malformed(fmt::format("there is no body {} in the world", id));
  return id;
}

}  // namespace

Census::Census(const World& world) : Census(world.bodies.size()) {
  joints_ = world.joints.size();
  contact_shapes_ = world.contact_shapes;
}

void Census::apply(const Command& command) {
  joints_ += command.added_joints.size();
  if (command.kind == CommandKind::Add && !has(command.body)) {
    alive_.resize(std::max<std::size_t>(alive_.size(), command.body + std::size_t{1}));
    alive_[command.body] = 1;
    ++count_;
  } else if (command.kind == CommandKind::Remove && has(command.body)) {
    alive_[command.body] = 0;
    --count_;
  }
}

Greeting read_greeting(ReplySource& source) {
  const Json json = read_message(source, kShortLineBytes);
  Greeting greeting;
  require_key(json, "protocol", greeting.protocol);
  if (greeting.protocol != kVersion) {
    throw Malformed(fmt::format("it speaks protocol {}, and this physbench speaks {}{}",
                                greeting.protocol, kVersion,
                                greeting.protocol > kVersion ? "; update physbench" : ""));
  }
  greeting.runtime = "unknown";
  require_key(json, "name", greeting.name);
  read(json, greeting);
  for (std::string* text :
       {&greeting.name, &greeting.version, &greeting.runtime, &greeting.build_type,
        &greeting.compiler, &greeting.flags, &greeting.instruction_set}) {
    make_printable(*text);
  }
  if (greeting.threads < 1) throw Malformed("\"threads\" must be at least 1");
  std::set<std::string> seen;
  for (SettingInfo& setting : greeting.settings) {
    std::string problem = declaration_problem(setting);
    if (!seen.insert(setting.key).second) problem = "is declared twice";
    if (!problem.empty()) throw Malformed("setting " + excerpt(setting.key) + " " + problem);
    make_printable(setting.description);
    make_printable(setting.code);
  }
  return greeting;
}

BuildReply read_built(ReplySource& source, const World& world) {
  const Json json = read_message(source, most_line_bytes(world.bodies.size()));
  BuildReply reply;
  read_key(json, "unsupported", reply.unsupported);
  if (reply.unsupported) {
    make_printable(*reply.unsupported);
    return reply;
  }
  reply.seconds = read_seconds(json);
  read_key(json, "approximations", reply.differences.approximations);
  read_key(json, "stand_ins", reply.differences.stand_ins);
  read_key(json, "setup", reply.differences.setup);
  for (std::string& text : reply.differences.approximations) make_printable(text);
  for (std::string& text : reply.differences.setup) make_printable(text);
  for (const StandIn& stand_in : reply.differences.stand_ins) check_stand_in(stand_in, world);
  return reply;
}

StepFrame read_frame(ReplySource& source, const Census& census) {
  const Json json = read_message(source, most_line_bytes(census.count()));
  if (!json.contains("bodies")) throw Malformed("a frame was due, but \"bodies\" is missing");
  const Rows bodies(json, "bodies");
  const Rows contacts(json, "contacts", census.contact_shapes() ? kLongRowSize : kRowSize);
  if (bodies.size() != census.count()) {
    throw Malformed(fmt::format("a frame has {} bodies, and the world has {} (walls count too)",
                                bodies.size(), census.count()));
  }
  if (contacts.size() > most_contacts(census.count())) {
    throw Overload(
        fmt::format("the scene has come to {} contacts in a step, and physbench holds {}",
                    contacts.size(), most_contacts(census.count())));
  }

  StepFrame frame;
  read_key(json, "seconds", frame.seconds);
  checked_seconds(frame.seconds);
  frame.bodies.reserve(bodies.size());
  bodies.for_each(source, [&](const Row& row) {
    const BodyId id = living_id(row[0], census);
    if (!frame.bodies.empty() && id <= frame.bodies.back().id) {
      throw Malformed(fmt::format("body {} is out of order", id));
    }
    frame.bodies.push_back({id, {row[1], row[2]}, row[3], {row[4], row[5]}, row[6], row[7] != 0});
  });
  frame.contacts.reserve(contacts.size());
  contacts.for_each(source, [&](const Row& row) {
    frame.contacts.push_back({living_id(row[0], census),
                              living_id(row[1], census),
                              {row[2], row[3]},
                              {row[4], row[5]},
                              std::isnan(row[6]) ? std::nullopt : std::optional(row[6]),
                              row[7] != 0,
                              whole_number<ShapeIndex>(row[8]),
                              whole_number<ShapeIndex>(row[9])});
  });
  read_key(json, "broken_joints", frame.broken_joints);
  std::sort(frame.broken_joints.begin(), frame.broken_joints.end());
  if (!frame.broken_joints.empty() && frame.broken_joints.back() >= census.joints()) {
    throw Malformed(fmt::format("there is no joint {} to break", frame.broken_joints.back()));
  }
  return frame;
}

QueryReply read_hits(ReplySource& source, const Census& census, std::size_t queries) {
  const Json json = read_message(source, most_line_bytes(queries));
  if (!json.contains("hits")) throw Malformed("\"hits\" is missing");
  const Rows hits(json, "hits");
  if (hits.size() > most_contacts(queries)) {
    throw Malformed(fmt::format("{} hits are too many", hits.size()));
  }
  QueryReply reply{read_seconds(json), std::vector<std::vector<Hit>>(queries)};
  hits.for_each(source, [&](const Row& row) {
    const auto query = whole_number<std::uint32_t>(row[0]);
    if (query >= queries) throw Malformed(fmt::format("there is no query {}", query));
    reply.hits[query].push_back({living_id(row[1], census),
                                 whole_number<ShapeIndex>(row[2]),
                                 row[3],
                                 {row[4], row[5]},
                                 {row[6], row[7]}});
  });
  return reply;
}

EngineBytes read_weight(ReplySource& source) {
  const Json json = read_message(source, kShortLineBytes);
  EngineBytes weight;
  require_key(json, "bytes", weight.bytes);
  require_key(json, "basis", weight.basis);
  make_printable(weight.basis);
  return weight;
}

SnapshotReply read_done(ReplySource& source) {
  const Json json = read_message(source, most_line_bytes(0));
  if (json.contains("bodies")) throw Malformed("a frame that was not asked for");
  SnapshotReply reply{.seconds = read_seconds(json)};
  read_key(json, "bytes", reply.bytes);
  return reply;
}

std::string excerpt(std::string_view output) {
  constexpr std::size_t kShown = 60;
  return "'" + printable(first_bytes(output, kShown)) + (output.size() > kShown ? "...'" : "'");
}

}  // namespace physbench::wire
