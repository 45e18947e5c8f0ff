// The limits on a scene, as listed in docs/scenes.md.
#pragma once

#include <cstddef>

namespace physbench::limits {

constexpr std::size_t kFileBytes = std::size_t{16} << 20;
constexpr int kValues = 1'000'000;  ///< In one file.
constexpr int kNesting = 64;
constexpr int kBodies = 200'000;
constexpr int kJoints = 200'000;
constexpr int kActions = 100'000;
constexpr int kQueries = 100'000;      ///< Tables. The rules limit what they ask in a step.
constexpr int kExpectations = 10'000;  ///< Also of rules, measures and lag spikes.
constexpr int kPolygonVertices = 1'000;
constexpr int kPoints = 100'000;      ///< In one list.
constexpr int kVertices = 2'000'000;  ///< In one scene; a circle counts as four.
constexpr int kSteps = 10'000'000;
constexpr int kUnevenSteps = 1'000'000;
constexpr int kVariants = 1'000;
constexpr int kStarts = 1'000;
constexpr int kParameters = 200;
constexpr int kLayers = 1'000;
constexpr int kMapCells = 1 << 22;  ///< In all layers of a Tiled map, at 4 bytes each.
constexpr std::size_t kFormulaBytes = 2'000;
constexpr std::size_t kNameBytes = 200;

/// These two are products, which --any-size lifts.
constexpr double kActionTargets = 1e7;  ///< Actions × the bodies that each names.
constexpr double kBodySteps = 2e9;      ///< Variants × starts × bodies × steps, of one file.

/// Of any coordinate, speed or force in SI units. Its fourth power still fits in 32 bits.
constexpr double kMagnitude = 1e9;
/// Of a shape's coordinates in its body's frame, m.
constexpr double kShapeReach = 1e6;
/// Between neighboring vertices, m. Box2D aborts on chain points that are closer.
constexpr double kShortestEdge = 0.005;
constexpr double kThinnestPolygon = 0.001;
constexpr double kSmallestRadius = 1e-4;

}  // namespace physbench::limits
