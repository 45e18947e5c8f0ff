#include "features.hpp"

#include <algorithm>

#include "adapters/wire/extensions.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct Feature {
  std::string name;
  std::string lack;
  bool Features::*flag = nullptr;  ///< Null for an extension.
  Extension extension{};

  bool is_among(const Features& flags, const std::vector<Extension>& extensions) const {
    if (flag != nullptr) return flags.*flag;
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
  }
};

std::vector<Feature> all_features() {
  std::vector<Feature> all{
      {"joints", "has no joints", &Features::joints},
      {"bullets", "has no continuous collision for bullets", &Features::bullets},
      {"snapshots", "has no exact snapshots", &Features::snapshots},
      {"contacts", "reports no contacts", &Features::contacts}};
  for (int code = 0; !name_of(static_cast<Extension>(code)).empty(); ++code) {
    const auto extension = static_cast<Extension>(code);
    all.push_back(
        {std::string(name_of(extension)), std::string(lack_of(extension)), nullptr, extension});
  }
  return all;
}

}  // namespace

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  for (const Feature& feature : all_features()) names.push_back(feature.name);
  return names;
}

void add_feature(const std::string& name, Needs& needs) {
  for (const Feature& feature : all_features()) {
    if (feature.name != name) continue;
    if (feature.flag == nullptr) return needs.extensions.push_back(feature.extension);
    needs.features.*feature.flag = true;
    return;
  }
  throw InputError({.key = "--need"}, unknown_name("feature", name, feature_names()));
}

std::vector<std::string> needed_features(const Needs& needs) {
  std::vector<std::string> names;
  for (const Feature& feature : all_features()) {
    if (feature.is_among(needs.features, needs.extensions)) names.push_back(feature.name);
  }
  return names;
}

std::vector<std::string> lacking_features(const EngineInfo& engine) {
  std::vector<std::string> names;
  for (const Feature& feature : all_features()) {
    if (!feature.is_among(engine.features, engine.understands)) names.push_back(feature.name);
  }
  return names;
}

std::string first_unmet_feature(const EngineInfo& engine, const Needs& needs) {
  for (const Feature& feature : all_features()) {
    if (feature.is_among(needs.features, needs.extensions) &&
        !feature.is_among(engine.features, engine.understands)) {
      return feature.lack;
    }
  }
  return "";
}

}  // namespace physbench
