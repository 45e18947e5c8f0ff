// What stands behind a SceneFile.
#pragma once

#include <memory>
#include <string>

#include "loader.hpp"
#include "table_source.hpp"

namespace physbench {

struct SceneFile::Source {
  std::shared_ptr<const Document> document;
  SceneAbout about;
  std::string source_hash;  ///< See Scene.
};

/// The TOML text of a built-in scene. Throws InputError for any other name.
std::string_view built_in_text(const std::string& name);

/// Checks what all variants share. `suite` is empty for a user's file.
SceneFile make_scene_file(Document document, const std::string& suite = "");

}  // namespace physbench
