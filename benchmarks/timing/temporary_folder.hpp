#pragma once

#include <sys/types.h>

#include <string>

namespace physbench {

/// A new folder that is removed at the end of the scope, or soon after this process is killed.
class TemporaryFolder {
 public:
  /// Throws MeasurementError.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  pid_t sweeper_ = 0;  ///< A shell that removes the folder once `lifeline_` closes.
  int lifeline_ = -1;
};

}  // namespace physbench
