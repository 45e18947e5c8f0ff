#include "requests.hpp"

#include <iterator>

#include "adapters/wire/reader.hpp"

namespace physbench::wire {
namespace {

constexpr int kEnd = std::streambuf::traits_type::eof();

/// Runs to the end of the line, so that the parser needs no copy of it.
struct LineIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return static_cast<char>(input->sgetc()); }
  LineIterator& operator++() {
    input->sbumpc();
    return *this;
  }
  /// Any comparison is with the end.
  bool operator==(const LineIterator&) const {
    const int next = input->sgetc();
    return next == '\n' || next == kEnd;
  }

  std::streambuf* input;
};

/// Moves each body, joint, segment and query into the request as soon as it is parsed, and drops it
/// from the tree, which thus stays small whatever the size of the world or script.
class Harvester {
 public:
  explicit Harvester(Request& request) : request_(request) {}

  bool keep(int depth, Json::parse_event_t event, const Json& parsed) {
    if (event == Json::parse_event_t::key && depth <= 2) {
      (depth == 1 ? outer_key_ : inner_key_) = parsed.get_ref<const std::string&>();
    }
    if (event != Json::parse_event_t::object_end) return true;
    if (depth == 2 && outer_key_ == "script") return take(parsed, request_.script);
    if (depth == 2 && outer_key_ == "queries") return take(parsed, request_.queries);
    if (depth == 3 && outer_key_ == "world") {
      if (inner_key_ == "bodies") return take(parsed, request_.world.bodies);
      if (inner_key_ == "joints") return take(parsed, request_.world.joints);
    }
    return true;
  }

 private:
  template <class T>
  static bool take(const Json& parsed, std::vector<T>& values) {
    read(parsed, values.emplace_back());
    return false;
  }

  Request& request_;
  std::string outer_key_;
  std::string inner_key_;
};

/// What adapters may take for granted when they index by id.
void check_references(const Request& request) {
  const World& world = request.world;
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    if (world.bodies[i].id != i) throw Malformed("body ids must count up from 0");
  }
  for (JointId id = 0; id < world.joints.size(); ++id) {
    const Joint& joint = world.joints[id];
    if (joint.kind == JointKind::Gear && std::max(joint.joint_a, joint.joint_b) >= id) {
      throw Malformed("a gear must follow its joints");
    }
    if (std::max(joint.a, joint.b) >= world.bodies.size()) throw Malformed("a joint lacks a body");
  }
  for (const Segment& segment : request.script) {
    for (const Command& command : segment.commands) {
      if (command.kind == CommandKind::Add && !command.added) throw Malformed("add lacks its body");
    }
  }
}

}  // namespace

std::optional<Request> read_request(std::streambuf& input) {
  if (input.sgetc() == kEnd) return std::nullopt;
  Request request;
  Harvester harvester(request);
  Json json;
  try {
    json = Json::parse(LineIterator{&input}, LineIterator{&input},
                       [&](int depth, Json::parse_event_t event, const Json& parsed) {
                         return harvester.keep(depth, event, parsed);
                       });
  } catch (const Json::exception&) {
    throw Malformed("a request is not JSON");
  }
  input.sbumpc();
  require_key(json, "op", request.op);
  read_key(json, "settings", request.settings);
  read_key(json, "world", request.world);
  read_key(json, "mode", request.mode);
  read_key(json, "script", request.script);
  read_key(json, "slot", request.slot);
  read_key(json, "queries", request.queries);
  check_references(request);
  return request;
}

}  // namespace physbench::wire
