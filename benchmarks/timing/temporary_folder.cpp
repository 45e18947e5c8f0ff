#include "temporary_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "scenarios/support/error.hpp"

namespace physbench {

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  path_ = std::filesystem::temp_directory_path(error) / "physbench-XXXXXX";
  int ends[2];
  if (error || mkdtemp(path_.data()) == nullptr || pipe2(ends, O_CLOEXEC) != 0) {
    throw MeasurementError("cannot make a temporary folder for callgrind; check TMPDIR");
  }
  lifeline_ = ends[1];
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  // In a session of its own, so that a kill of the whole group spares it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  // A worker that is still dying may write into the folder, so it tries twice.
  std::string words[] = {"sh", "-c",
                         R"(read -r _; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; })"};
  char* const arguments[] = {words[0].data(), words[1].data(), words[2].data(), path_.data(),
                             nullptr};
  if (posix_spawn(&sweeper_, "/bin/sh", &files, &attributes, arguments, environ) != 0) sweeper_ = 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (sweeper_ != 0 && kill(sweeper_, SIGKILL) == 0) waitpid(sweeper_, nullptr, 0);
  close(lifeline_);
}

}  // namespace physbench
