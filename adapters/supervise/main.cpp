// supervise PROGRAM [ARGUMENT...]
//
// Stands between the harness and one worker, so that nothing outlives the harness. A parent-death
// signal alone would miss grandchildren, and would fire when the starting thread ends.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "adapters/wire/messages.hpp"
#include "supervision.hpp"

namespace physbench {
namespace {

void report(int value) { send(kLifeline, &value, sizeof value, MSG_NOSIGNAL); }

/// Returns the process id, which is also that of its new process group, or minus errno.
pid_t start(char** command) {
  int failure[2];
  if (pipe2(failure, O_CLOEXEC) != 0) return -errno;
  const pid_t worker = fork();
  if (worker < 0) return -errno;
  int error = 0;
  if (worker == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setenv(wire::kWorkerVariable, "1", 1);
    execvp(command[0], command);
    error = errno;
    _exit(write(failure[1], &error, sizeof error) > 0 ? 127 : 126);
  }
  close(failure[1]);
  if (read(failure[0], &error, sizeof error) <= 0) return worker;
  waitpid(worker, nullptr, 0);
  return -error;
}

/// Returns once the worker has ended, the harness is gone, or a signal asks to stop. The worker is
/// left unreaped, so that its process id stays taken.
void watch(pid_t worker, int signals) {
  for (;;) {
    pollfd events[] = {{kLifeline, POLLIN, 0}, {signals, POLLIN, 0}};
    if (poll(events, 2, -1) < 0) continue;
    signalfd_siginfo received{};
    if (events[0].revents != 0 || read(signals, &received, sizeof received) <= 0) return;
    if (received.ssi_signo != SIGCHLD) return;
    for (;;) {
      siginfo_t ended{};
      waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
      if (ended.si_pid == worker) return;
      if (ended.si_pid == 0) break;
      waitpid(ended.si_pid, nullptr, 0);
    }
  }
}

/// Returns the worker's wait status.
int end_everything(pid_t worker) {
  kill(-worker, SIGKILL);
  kill(worker, SIGKILL);
  int status = 0;
  waitpid(worker, &status, 0);
  // Descendants that left the group become our children as their parents die.
  for (bool found = true; found;) {
    found = false;
    for_each_child(getpid(), [&](pid_t orphan) {
      if (kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) > 0) found = true;
    });
  }
  return status;
}

int supervise(char** command) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t handled;
  sigemptyset(&handled);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&handled, number);
  sigprocmask(SIG_BLOCK, &handled, nullptr);
  const int signals = signalfd(-1, &handled, SFD_CLOEXEC);

  const pid_t worker = signals < 0 ? -errno : start(command);
  report(worker);
  if (worker < 0) return EXIT_FAILURE;
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
  watch(worker, signals);
  report(end_everything(worker));
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace physbench

int main(int argc, char** argv) {
  if (argc < 2 || fcntl(physbench::kLifeline, F_SETFD, FD_CLOEXEC) != 0) {
    std::fputs("This program is for physbench's own use.\n", stderr);
    return 2;
  }
  return physbench::supervise(argv + 1);
}
