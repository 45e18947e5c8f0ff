#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "node.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct Progress {
  int line = 1;
  int token_line = 1;  // Of the last character read that was not white space.
};

// The parser tells no positions, so its input counts the lines.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* position;
  Progress* progress;

  reference operator*() const { return *position; }
  CountingIterator& operator++() {
    if (*position == '\n') ++progress->line;
    if (static_cast<unsigned char>(*position) > ' ') progress->token_line = progress->line;
    ++position;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return position == other.position; }
};

// Has the methods of nlohmann::json_sax.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::string& file, const Progress& progress,
              const DocumentLimits& limits, std::span<const std::string_view> unread)
      : text_(text), file_(file), progress_(progress), limits_(limits), unread_(unread) {}

  Node take() { return std::move(open_[0].items[0]); }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(boolean_node(value)); }
  bool number_integer(std::int64_t value) { return add(number_node(static_cast<double>(value))); }
  bool number_unsigned(std::uint64_t value) { return add(whole_node(value)); }
  bool number_float(double value, const std::string&) { return add(number_node(value)); }
  bool string(std::string& value) { return add(text_node(std::move(value))); }
  bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(table_node()); }
  bool start_array(std::size_t) { return open(list_node()); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (passing_ > 0) return true;
    passing_ = std::ranges::count(unread_, name) > 0 ? 1 : 0;
    if (passing_ == 0) key_ = std::move(name);
    return true;
  }

  bool end_object() {
    if (passing_ > 0) return close();
    std::vector<const Node*> sorted;
    for (const Node& item : open_.back().items) sorted.push_back(&item);
    std::stable_sort(sorted.begin(), sorted.end(), [](auto a, auto b) { return a->key < b->key; });
    const auto twin = std::adjacent_find(sorted.begin(), sorted.end(),
                                         [](auto a, auto b) { return a->key == b->key; });
    if (twin == sorted.end()) return close();
    throw InputError({file_, twin[1]->line, twin[1]->key}, "this key is given twice");
  }

  bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
    const Place place{file_, progress_.token_line};
    if (position > text_.size()) throw InputError(place, "the JSON is cut short; is it truncated?");
    if (text_.find("\n<<<<<<< ") != std::string_view::npos)
      throw InputError(place, "holds an unresolved merge conflict");
    // Its message opens with an error number, and mostly with the position.
    std::string_view cause = error.what();
    cause.remove_prefix(std::min(cause.find(": "), cause.find("] ")) + 2);
    if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
    throw InputError(place, fmt::format("not valid JSON: {}", first_bytes(cause, 200)));
  }

 private:
  // Whether the token belongs to a value that is passed over. `depth` is what it adds to the
  // nesting.
  bool passes(int depth) {
    if (passing_ == 0) return false;
    passing_ += depth;
    if (passing_ == 1) passing_ = 0;
    return true;
  }

  Node placed(Node node) {
    limits_.check(++values_, static_cast<int>(open_.size()) - 1, file_, progress_.token_line);
    node.line = progress_.token_line;
    node.key = std::exchange(key_, {});
    return node;
  }

  bool add(Node node) {
    if (passes(0)) return true;
    open_.back().items.push_back(placed(std::move(node)));
    return true;
  }

  bool open(Node node) {
    if (passes(1)) return true;
    open_.push_back(placed(std::move(node)));
    return true;
  }

  bool close() {
    if (passes(-1)) return true;
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& file_;
  const Progress& progress_;
  DocumentLimits limits_;
  std::span<const std::string_view> unread_;
  int passing_ = 0;  // 1 before an unread value, and more within it.
  int values_ = 0;
  std::vector<Node> open_{list_node()};
  std::string key_;
};

}  // namespace

Node parse_json(std::string_view text, const std::string& file, const DocumentLimits& limits,
                std::span<const std::string_view> unread) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    throw InputError({file}, "is empty");
  if (unread.empty()) check_document_size(text, file, limits);
  Progress progress;
  TreeBuilder builder(text, file, progress, limits, unread);
  nlohmann::json::sax_parse(CountingIterator{text.data(), &progress},
                            CountingIterator{text.data() + text.size(), &progress}, &builder);
  return builder.take();
}

}  // namespace physbench
