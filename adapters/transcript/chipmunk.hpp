// Goes in front of Chipmunk's adapter. What is declared here hides the engine's own functions.
#pragma once

#include <chipmunk/chipmunk.h>
// Must follow chipmunk.h.
#include <chipmunk/chipmunk_structs.h>

#include "spelling.hpp"

namespace physbench {
#define CALL(name) inline constexpr transcript::Function<&::name> name{#name};
#include "calls.inc"
#undef CALL
}  // namespace physbench

namespace physbench::transcript {

inline const Prelude kPrelude(
    "c++ -std=c++20 -ffp-contract=off $file -lchipmunk",
    "#include <chipmunk/chipmunk.h>\n#include <chipmunk/chipmunk_structs.h>",
    R"(static State state_of(const cpBody* body) {
  const cpVect p = cpBodyGetPosition(body);
  const cpVect v = cpBodyGetVelocity(body);
  // A sleeping body keeps the velocity that it fell asleep with.
  if (cpBodyIsSleeping(body)) return {p.x, p.y, cpBodyGetAngle(body), 0, 0, 0};
  return {p.x, p.y, cpBodyGetAngle(body), v.x, v.y, cpBodyGetAngularVelocity(body)};
})");

// The adapter sets callbacks by writing into the handler, so that is looked at before each step.
inline cpCollisionHandler* handler = nullptr;
inline cpCollisionBeginFunc known_begin = nullptr;
inline cpCollisionPreSolveFunc known_pre_solve = nullptr;
inline cpCollisionPreSolveFunc adapters_pre_solve = nullptr;
inline cpBodyVelocityFunc adapters_update = nullptr;
inline bool probing = false;

inline cpBool pre_solve(cpArbiter* arbiter, cpSpace* space, cpDataPointer data) {
  CP_ARBITER_GET_SHAPES(arbiter, a, b);
  const CallbackRun run("pre_solve", "a == " + spell(a) + " && b == " + spell(b));
  bind(key_of(arbiter), "arbiter");
  const cpBool collide = adapters_pre_solve(arbiter, space, data);
  say(collide ? "return cpTrue;" : "return cpFalse;");
  return collide;
}

inline void notice_callbacks(cpSpace* space) {
  if (handler == nullptr) return;
  // Only its pre-solve callback changes anything.
  if (std::exchange(known_begin, handler->beginFunc) != handler->beginFunc) {
    prepare("cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(" + spell(space) +
            ");");
    prepare("handler->beginFunc = [](cpArbiter*, cpSpace*, void*) -> cpBool { return cpTrue; };");
    say("handler->postSolveFunc = handler->separateFunc = [](cpArbiter*, cpSpace*, void*) {};");
  }
  if (handler->preSolveFunc == known_pre_solve) return;
  if (adapters_pre_solve == nullptr) {
    declare_callback("pre_solve",
                     "static cpBool pre_solve(cpArbiter* arbiter, cpSpace*, cpDataPointer) { "
                     "CP_ARBITER_GET_SHAPES(arbiter, a, b);",
                     "return cpTrue;");
    say("cpSpaceAddDefaultCollisionHandler(" + spell(space) + ")->preSolveFunc = pre_solve;");
  }
  adapters_pre_solve = std::exchange(handler->preSolveFunc, pre_solve);
  known_pre_solve = pre_solve;
}

// The adapter damps a body by scaling its fields, which no call shows. A dry run on velocities of 1
// gives the factors.
inline void update_velocity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat dt) {
  const CallbackRun run("update_velocity", "body == " + spell(body));
  const cpVect velocity = std::exchange(body->v, {1, 1});
  const cpFloat spin = std::exchange(body->w, 1);
  probing = true;
  adapters_update(body, gravity, damping, dt);
  probing = false;
  say("body->v = cpvmult(body->v, " + spell(std::exchange(body->v, velocity).x) + ");");
  say("body->w *= " + spell(std::exchange(body->w, spin)) + ";");
  adapters_update(body, gravity, damping, dt);
}

}  // namespace physbench::transcript

namespace physbench::chipmunk {

inline constexpr auto cpSpaceAddDefaultCollisionHandler = [](cpSpace* space) {
  if (transcript::handler == nullptr) {
    transcript::handler = physbench::cpSpaceAddDefaultCollisionHandler(space);
    transcript::known_begin = transcript::handler->beginFunc;
    transcript::known_pre_solve = transcript::handler->preSolveFunc;
  }
  return transcript::handler;
};

inline constexpr auto cpSpaceStep = [](cpSpace* space, cpFloat dt) {
  transcript::notice_callbacks(space);
  physbench::cpSpaceStep(space, dt);
};

inline constexpr auto cpBodySetVelocityUpdateFunc = [](cpBody* body, cpBodyVelocityFunc update) {
  if (std::exchange(transcript::adapters_update, update) == nullptr) {
    transcript::declare_callback(
        "update_velocity",
        "static void update_velocity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat dt) {",
        "cpBodyUpdateVelocity(body, gravity, damping, dt);");
    transcript::bind(transcript::key_of(&transcript::update_velocity), "update_velocity");
  }
  physbench::cpBodySetVelocityUpdateFunc(body, transcript::update_velocity);
};

inline constexpr auto cpBodyUpdateVelocity = [](cpBody* body, cpVect gravity, cpFloat damping,
                                                cpFloat dt) {
  if (!transcript::probing) physbench::cpBodyUpdateVelocity(body, gravity, damping, dt);
};

inline constexpr auto cpPolyShapeNewRaw = [](cpBody* body, int count, const cpVect* corners,
                                             cpFloat radius) {
  transcript::declare_array("corners", corners, count);
  return physbench::cpPolyShapeNewRaw(body, count, corners, radius);
};

inline constexpr transcript::Function<&::cpSpaceGetStaticBody> cpSpaceGetStaticBody{
    "cpSpaceGetStaticBody"};

inline constexpr auto cpBodyGetPosition = [](const cpBody* body) {
  transcript::mention_body(transcript::name_of(transcript::key_of(body)));
  return ::cpBodyGetPosition(body);
};

}  // namespace physbench::chipmunk
