// What the harness and a worker's supervisor share.
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include <cstdio>

namespace physbench {

/// The supervisor's socket to the harness. It sends one int with the worker's process id, or minus
/// the errno of a failed start; and later one with its wait status. When the harness's end closes,
/// for any reason, the supervisor kills the worker and all its descendants.
constexpr int kLifeline = 3;

/// Calls `visit` with the process id of each child of each thread of a process.
template <class Visit>
void for_each_child(pid_t parent, Visit&& visit) {
  char path[320];
  std::snprintf(path, sizeof path, "/proc/%d/task", parent);
  DIR* threads = opendir(path);
  if (threads == nullptr) return;
  while (const dirent* thread = readdir(threads)) {
    if (thread->d_name[0] == '.') continue;
    std::snprintf(path, sizeof path, "/proc/%d/task/%s/children", parent, thread->d_name);
    if (std::FILE* children = std::fopen(path, "re")) {
      for (pid_t child = 0; std::fscanf(children, "%d", &child) == 1;) visit(child);
      std::fclose(children);
    }
  }
  closedir(threads);
}

}  // namespace physbench
