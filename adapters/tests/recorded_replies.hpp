#pragma once

#include "adapters/harness/replies.hpp"

namespace physbench::testing {

/// A worker's output, from memory.
class RecordedReplies : public wire::ReplySource {
 public:
  explicit RecordedReplies(std::string output) : output_(std::move(output)) {}

  std::string_view line(std::size_t /*max_bytes*/) override {
    const std::size_t length = std::min(output_.find('\n', at_), output_.size()) - at_;
    return bytes(length + 1).substr(0, length);
  }

  std::string_view bytes(std::size_t count) override {
    if (count > output_.size() - at_) throw wire::Malformed("the output ends");
    at_ += count;
    return std::string_view(output_).substr(at_ - count, count);
  }

  bool finished() const { return at_ == output_.size(); }

 private:
  std::string output_;
  std::size_t at_ = 0;
};

}  // namespace physbench::testing
