// Goes in front of the adapter of Box2D 3. What is declared here hides the engine's own functions.
#pragma once

#include <box2d/box2d.h>

#include <tuple>

#include "spelling.hpp"

namespace physbench::transcript {

inline const Prelude kPrelude(
#ifdef BOX2D_DOUBLE_PRECISION
    "c++ -std=c++20 -ffp-contract=off -DBOX2D_DOUBLE_PRECISION $file -lbox2d -pthread",
#else
    "c++ -std=c++20 -ffp-contract=off $file -lbox2d -pthread",
#endif
    "#include <box2d/box2d.h>", R"(static State state_of(b2BodyId body) {
  const auto p = b2Body_GetPosition(body);
  const b2Rot q = b2Body_GetRotation(body);
  const b2Vec2 v = b2Body_GetLinearVelocity(body);
  return {p.x, p.y, atan2(double{q.s}, double{q.c}), v.x, v.y, b2Body_GetAngularVelocity(body)};
})");

#define DEFAULT(name)                                                 \
  template <>                                                         \
  inline std::pair<std::string, b2##name> usual_of(const b2##name&) { \
    return {" = b2Default" #name "()", b2Default##name()};            \
  }
#include "defaults.inc"
#undef DEFAULT

template <>
inline std::pair<std::string, b2Polygon> usual_of(const b2Polygon& value) {
  const b2Vec2 half = value.vertices[2];
  const bool box = value.count == 4 && half.x > 0 && half.y > 0 && value.vertices[0] == -half;
  if (!box) return {"{}", {}};
  return {" = b2MakeBox(" + spell(half.x) + ", " + spell(half.y) + ")", b2MakeBox(half.x, half.y)};
}

inline std::string is_pair(b2ShapeId a, b2ShapeId b) {
  const auto index_of = [](b2ShapeId shape) {
    const std::string name = name_of(key_of(shape));
    return name.empty() ? std::to_string(shape.index1) : name + ".index1";
  };
  return "a.index1 == " + index_of(a) + " && b.index1 == " + index_of(b);
}

/// Replaces a mixing callback with one that writes down its answers.
template <int kSlot, class Material>
void transcribe_mixing(const char* name, float (*&callback)(float, Material, float, Material)) {
  static float (*original)(float, Material, float, Material) = nullptr;
  static std::string own_name;
  if (callback == nullptr) return;
  original = callback;
  own_name = name;
  callback = [](float a, Material first, float b, Material second) {
    const CallbackRun run(own_name, "a == " + spell(a) + " && b == " + spell(b));
    const float mixed = original(a, first, b, second);
    say("return " + spell(mixed) + ";");
    return mixed;
  };
  bind(key_of(callback), name);
  const std::string material = type_name<Material>();
  declare_callback(
      name, "static float " + own_name + "(float a, " + material + ", float b, " + material + ") {",
      "return (a + b) / 2;");
}

/// The same for a callback that decides whether two shapes collide.
template <class Result, class... Rest>
void transcribe_screen(const char* name, Result (*&callback)(b2ShapeId, b2ShapeId, Rest...)) {
  static Result (*original)(b2ShapeId, b2ShapeId, Rest...) = nullptr;
  static std::string own_name;
  original = callback;
  own_name = name;
  callback = [](b2ShapeId a, b2ShapeId b, Rest... rest) -> Result {
    const CallbackRun run(own_name, is_pair(a, b));
    if constexpr (std::is_void_v<Result>) {
      const b2Manifold* manifold = std::get<0>(std::tuple(rest...));
      original(a, b, rest...);
      if (manifold->pointCount == 0) say("manifold->pointCount = 0;");
    } else {
      const bool collide = original(a, b, rest...);
      say("return " + spell(collide) + ";");
      return collide;
    }
  };
  bind(key_of(callback), name);
  const std::string rest =
      std::is_void_v<Result> ? "b2Manifold* manifold, void*" : joined({type_name<Rest>()...});
  declare_callback(name,
                   "static " + type_name<Result>() + " " + own_name +
                       "(b2ShapeId a, b2ShapeId b, " + rest + ") {",
                   std::is_void_v<Result> ? "" : "return true;");
}

}  // namespace physbench::transcript

namespace physbench {
#define CALL(name) inline constexpr transcript::Function<&::name> name{#name};
#include "calls.inc"
#undef CALL
}  // namespace physbench

namespace physbench::box2d3 {

inline constexpr auto b2CreateWorld = [](const b2WorldDef* given) {
  b2WorldDef definition = *given;
  transcript::transcribe_mixing<0>("mix_friction", definition.frictionCallback);
  transcript::transcribe_mixing<1>("mix_restitution", definition.restitutionCallback);
  // Its result does not depend on its threads, and the program has no pool of them.
  definition.workerCount = b2DefaultWorldDef().workerCount;
  definition.enqueueTask = nullptr;
  definition.finishTask = nullptr;
  return physbench::b2CreateWorld(&definition);
};

inline constexpr auto b2CreateChain = [](b2BodyId body, const b2ChainDef* definition) {
  [](const auto& chain) {
    if constexpr (requires { chain.pointCount; }) {
      transcript::declare_array("points", chain.points, chain.pointCount);
    } else {
      transcript::declare_array("points", chain.points, chain.count);
    }
  }(*definition);
  transcript::declare_array("materials", definition->materials, definition->materialCount);
  const b2ChainId chain = physbench::b2CreateChain(body, definition);
  transcript::bind(transcript::key_of(definition->points), "");
  transcript::bind(transcript::key_of(definition->materials), "");
  return chain;
};

#if PHYSBENCH_BOX2D_3_2
inline constexpr auto b2World_SetPreSolveCallback = [](b2WorldId world, auto* pre_solve,
                                                       auto* pre_continuous, void* context) {
  transcript::transcribe_screen("pre_solve", pre_solve);
  transcript::transcribe_screen("pre_continuous", pre_continuous);
  physbench::b2World_SetPreSolveCallback(world, pre_solve, pre_continuous, context);
};
#else
inline constexpr auto b2World_SetPreSolveCallback = [](b2WorldId world, auto* pre_solve,
                                                       void* context) {
  transcript::transcribe_screen("pre_solve", pre_solve);
  physbench::b2World_SetPreSolveCallback(world, pre_solve, context);
};
#endif

inline constexpr auto b2Body_GetPosition = [](b2BodyId body) {
  transcript::mention_body(transcript::spell(body));
  return ::b2Body_GetPosition(body);
};

}  // namespace physbench::box2d3
