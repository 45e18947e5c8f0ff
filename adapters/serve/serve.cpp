// Connects a session to the process's standard streams, and takes those away from the engine.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "adapters/wire/messages.hpp"
#include "session.hpp"

namespace physbench {
namespace {

struct Channel {
  int input;
  int output;
};

/// From the first call on, standard output is standard error, and standard input is empty.
Channel claim_standard_streams() {
  static const Channel channel = [] {
    const Channel claimed{fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3),
                          fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);  // The last lines must survive a crash.
    return claimed;
  }();
  return channel;
}

/// An engine may print before serve() is called, even from the constructor of a global.
[[gnu::constructor(101)]] void claim_early_under_the_harness() {
  if (std::getenv(wire::kWorkerVariable) != nullptr) claim_standard_streams();
}

class DescriptorInput : public std::streambuf {
 public:
  explicit DescriptorInput(int descriptor) : descriptor_(descriptor) {}

 private:
  int_type underflow() override {
    ssize_t count = 0;
    do {
      count = read(descriptor_, buffer_.data(), buffer_.size());
    } while (count < 0 && errno == EINTR);
    if (count <= 0) return traits_type::eof();
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return traits_type::to_int_type(buffer_[0]);
  }

  int descriptor_;
  std::array<char, 32 << 10> buffer_{};
};

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) std::_Exit(EXIT_FAILURE);  // Nobody is listening.
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

}  // namespace

int serve(Engine& engine, const Compilation& compilation) {
  const Channel channel = claim_standard_streams();
  if (isatty(channel.input) != 0) {
    std::fputs("This is a physbench worker. Run it with: physbench run --engine-cmd LABEL=PATH\n",
               stderr);
  }
  DescriptorInput input(channel.input);
  const bool served = wire::run_session(engine, compilation, input, [&](std::string_view bytes) {
    write_all(channel.output, bytes);
  });
  return served ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace physbench
