// What the queries of one name found.
#include <set>

#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"
#include "benchmarks/judges/window.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

class HitsJudge : public Judge {
 public:
  HitsJudge(const Scene& scene, const Table& table) : window_(scene, table) {
    const std::string wanted = table.text("query");
    std::set<std::string> names;
    for (const Table& query : scene.queries) {
      const std::string name = query.text("name", "");
      chosen_.push_back(name == wanted);
      if (!name.empty()) names.insert(name);
    }
    if (names.empty()) table.fail("query", "no [[query]] has a name");
    if (!names.contains(wanted)) {
      table.fail("query", unknown_name("query", wanted, {names.begin(), names.end()}));
    }
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (!window_.contains(moment.step)) return;
    for (const Answer& answer : moment.answers) {
      if (!chosen_[answer.source]) continue;
      ++asked_;
      last_step_ = moment.step;
      std::set<std::pair<BodyId, ShapeIndex>> shapes;
      double nearest = kInfinity;
      for (const Hit& hit : answer.hits) {
        shapes.emplace(hit.body, hit.shape);
        nearest = std::min(nearest, hit.fraction);
      }
      shapes_ += static_cast<double>(shapes.size());
      const QueryKind kind = answer.query.kind;
      if (shapes.empty() || kind == QueryKind::PointOverlap || kind == QueryKind::BoxOverlap)
        continue;
      ++stopped_;
      meters_ += nearest * length(answer.query.to - answer.query.from);
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    Measurements found;
    if (asked_ > 0) found["hit_count"] = {shapes_ / asked_, last_step_};
    if (stopped_ > 0) found["hit_distance"] = {meters_ / stopped_, last_step_};
    return found;
  }

 private:
  Window window_;
  std::vector<bool> chosen_;  ///< Like Scene::queries.
  double asked_ = 0;
  double shapes_ = 0;
  double stopped_ = 0;
  double meters_ = 0;
  int last_step_ = 0;
};

}  // namespace

JudgeKind hits_judge() {
  return {.measure = "hits",
          .keys = {"query", "from", "until"},
          .metrics = {{"hit_count", "shapes found", "",
                       "The mean number of shapes that a query found.", Worse::Either, 0.01},
                      {"hit_distance", "distance to the hit", "m",
                       "The mean way to the first hit, of the casts that hit anything.",
                       Worse::Either, 0.005}},
          .seat = seat<HitsJudge>};
}

}  // namespace physbench
