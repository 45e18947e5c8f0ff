#include "process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "adapters/supervise/supervision.hpp"
#include "registry.hpp"

namespace physbench {
namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

struct Pipe {
  Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) fail(errno, "cannot open a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
  Descriptor reader;
  Descriptor writer;
};

/// `streams` become descriptors 0 to kLifeline. A process group of its own keeps Ctrl-C, and a kill
/// of our whole group, away from the supervisor.
pid_t spawn_supervisor(const std::vector<std::string>& command, const std::vector<int>& streams) {
  std::vector<std::string> words{worker_folder() / "supervise"};
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::vector<Descriptor> copies;  // Above every target, so that no dup2 overwrites a source.
  for (int target = 0; target <= kLifeline; ++target) {
    copies.emplace_back(fcntl(streams[target], F_DUPFD_CLOEXEC, kLifeline + 1));
    posix_spawn_file_actions_adddup2(&actions, copies.back().number(), target);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, kLifeline + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t id = 0;
  const int error =
      posix_spawn(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot start " + words[0]);
  return id;
}

void add_memory(pid_t id, MemoryUse& total) {
  std::FILE* status = std::fopen(fmt::format("/proc/{}/status", id).c_str(), "re");
  if (status == nullptr) return;
  for (char line[256]; std::fgets(line, sizeof line, status) != nullptr;) {
    std::size_t kibibytes = 0;
    if (std::sscanf(line, "VmHWM: %zu", &kibibytes) == 1) total.peak += kibibytes << 10;
    if (std::sscanf(line, "VmRSS: %zu", &kibibytes) == 1) total.resident += kibibytes << 10;
  }
  std::fclose(status);
}

void add_memory_of_children(pid_t parent, MemoryUse& total) {
  for_each_child(parent, [&](pid_t child) {
    add_memory(child, total);
    add_memory_of_children(child, total);
  });
}

}  // namespace

void Descriptor::close() {
  if (open()) ::close(std::exchange(number_, -1));
}

Process::Process(const std::vector<std::string>& command) {
  if (command.empty()) fail(EINVAL, "cannot start an empty command");
  Pipe in;
  Pipe out;
  Pipe err;
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
    fail(errno, "cannot open a socket");
  }
  lifeline_ = Descriptor(sockets[0]);
  {
    const Descriptor far_end(sockets[1]);
    supervisor_ = spawn_supervisor(
        command, {in.reader.number(), out.writer.number(), err.writer.number(), far_end.number()});
  }
  id_ = receive().value_or(-ECHILD);
  if (id_ < 0) {
    end();
    fail(-id_, "cannot start '" + command[0] + "'");
  }
  input_reader_ = std::move(in.reader);
  input = std::move(in.writer);
  output = std::move(out.reader);
  errors = std::move(err.reader);
  for (const Descriptor* ours : {&input, &output, &errors}) {
    fcntl(ours->number(), F_SETFL, O_NONBLOCK);
  }
}

MemoryUse Process::memory() const {
  MemoryUse total;
  if (!lifeline_.open()) return total;
  add_memory_of_children(supervisor_, total);
  if (total.resident == 0) add_memory(id_, total);  // Some kernels do not list children.
  return total;
}

int Process::end() {
  if (!lifeline_.open()) return status_;
  shutdown(lifeline_.number(), SHUT_WR);
  status_ = receive().value_or(W_EXITCODE(0, SIGKILL));
  lifeline_.close();
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) continue;
  return status_;
}

std::optional<int> Process::receive() {
  int value = 0;
  ssize_t count = 0;
  do {
    count = recv(lifeline_.number(), &value, sizeof value, 0);
  } while (count < 0 && errno == EINTR);
  return count == sizeof value ? std::optional(value) : std::nullopt;
}

std::string describe_end(int wait_status) {
  if (WIFEXITED(wait_status)) return fmt::format("exited with code {}", WEXITSTATUS(wait_status));
  const int number = WTERMSIG(wait_status);
  return fmt::format("was killed by signal {} ({})", number, strsignal(number));
}

}  // namespace physbench
