// The replays, and how the page's bytes are shared among them.
#include <algorithm>
#include <bit>

#include "page/sections.hpp"
#include "recording/deflate.hpp"
#include "reports/grouping.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"
#include "svg/framing.hpp"
#include "svg/plots.hpp"

namespace physbench::html {
namespace {

using Takes = std::vector<Take>;

struct Failure {
  int step = 0;
  std::string body;
  std::string cause;
};

std::optional<Failure> failure_of(const Results& results, const Take& take) {
  if (!fails(*take.row)) return std::nullopt;
  const int last = take.recording->frames.back().step;
  const Check* check = failed_check(*take.row);
  if (check == nullptr) return Failure{last, "", outcome_of(results, *take.row)};
  return Failure{std::clamp(check->step.value_or(last), 0, last), check->body,
                 check_cause(results, *check)};
}

/// The recordings of one variant, all at one stride so that they stay in step.
struct Cut {
  int stride = 1;
  std::vector<std::string> files;  ///< By take.

  std::size_t page_bytes() const {
    std::size_t bytes = 0;
    for (const std::string& file : files) bytes += file.size() * 4 / 3;
    return bytes;
  }
};

/// The finest cut that fits; none if even the first and last frames do not.
std::optional<Cut> cut_within(const Results& results, const Takes& takes, std::size_t bytes) {
  Cut cut;
  int last_step = 0;
  std::vector<int> failures;
  for (const Take& take : takes) {
    cut.stride = std::max(cut.stride, take.recording->stride);
    last_step = std::max(last_step, take.recording->frames.back().step);
    if (const auto failure = failure_of(results, take)) failures.push_back(failure->step);
  }
  while (true) {
    // While frames are plenty, every engine is shown at each one's failure.
    const bool sparse = static_cast<std::size_t>(last_step / cut.stride) < 4 * failures.size();
    cut.files.clear();
    for (const Take& take : takes) {
      const std::optional<Failure> own = failure_of(results, take);
      Recording thin = thinned(*take.recording, cut.stride,
                               sparse ? std::vector{own ? own->step : 0} : failures);
      thin.series.clear();  // The plots show it.
      cut.files.push_back(encode(thin));
    }
    if (cut.page_bytes() <= bytes) return cut;
    if (cut.stride >= last_step) return std::nullopt;
    const std::size_t excess = std::clamp<std::size_t>(cut.page_bytes() / (bytes + 1), 1, 64);
    cut.stride = static_cast<int>(
        std::min<std::size_t>(static_cast<std::size_t>(cut.stride) * 2 * std::bit_floor(excess),
                              static_cast<std::size_t>(last_step)));
  }
}

Markup panel(const Lineup& lineup, const Take& take, const std::string& file) {
  const Row& row = *take.row;
  const Look& look = lineup.look(row);
  Markup attributes, verdict = markup(R"(<span class="verdict {}">{}</span>)",
                                      passes(row) ? "good" : "faint", outcome_word(row));
  if (const std::optional<Failure> failure = failure_of(lineup.results, take)) {
    attributes.add(R"( data-failure-step="{}" data-failure-body="{}")", failure->step,
                   failure->body);
    verdict = markup(
        R"(<button class="verdict bad" data-engine="{}" title="Jump to the failure: {}">{} ›</button>)",
        row.engine, failure->cause, outcome_word(row));
  }
  return markup(
      R"(<figure class="panel {}" data-engine="{}"{}><figcaption>{}{}</figcaption>)"
      R"(<canvas role="img" aria-label="{} in the replay"></canvas><p class="readout"></p>{}</figure>)",
      look.classes(), row.engine, attributes, engine_name(look), verdict, row.engine,
      data_block(file));
}

std::string caption(const Takes& takes, int stride) {
  std::string text;
  if (stride >= takes[0].recording->planned_steps && stride > 1) {
    text = "Thinned to the first and last frames, and moments of failure. ";
  } else if (stride > 1) {
    text = fmt::format("Thinned to one frame in {} steps. ", stride);
  }
  std::map<int, std::vector<std::string>> engines_by_start;
  std::size_t starts = 0;
  for (const Take& take : takes) {
    starts = std::max(starts, take.row->members.size());
    engines_by_start[take.recording->member + 1].push_back(take.row->engine);
  }
  if (starts < 2) return text;
  std::vector<std::string> parts;
  for (const auto& [start, engines] : engines_by_start) {
    parts.push_back(fmt::format("start {} for {}", start,
                                engines_by_start.size() == 1 ? "all" : list_of(engines)));
  }
  return text + fmt::format("Of {} starts, the one that decided the verdict is shown: {}.", starts,
                            join(parts, "; "));
}

Markup absences(const Takes& takes) {
  Groups<std::pair<std::string, std::vector<std::string>>> by_cause;
  for (const Take& take : takes) {
    if (take.recording) continue;
    by_cause[take.absence].first = take.absence;
    by_cause[take.absence].second.push_back(take.row->engine);
  }
  Markup notices;
  for (const auto& [cause, engines] : by_cause.take()) {
    notices.add(R"(<p class="notice">No replay of {}: {}.</p>)", list_of(engines), cause);
  }
  return notices;
}

Markup replay(const Lineup& lineup, const Contest& contest, std::size_t budget) {
  constexpr std::size_t kMarkupForEachEngine = 520;
  Takes takes = lineup.takes(contest);
  Markup block = absences(takes);
  std::erase_if(takes, [](const Take& take) { return !take.recording; });
  if (takes.empty()) return block;

  std::vector<Drawing> plots = run_plots(lineup, takes);
  for (Drawing& plot : plots) plot.legend.clear();  // The buttons above the replay serve.
  const Markup packed_plots = data_block(deflated(plot_grid(plots).text()));
  const std::size_t fixed = packed_plots.text().size() + kMarkupForEachEngine * takes.size();
  const std::optional<Cut> cut =
      cut_within(lineup.results, takes, budget - std::min(budget, fixed));
  if (!cut) {
    return block.add(
        R"(<p class="notice">This replay is too large for a page of so many rows. A run of )"
        "fewer scenes or engines shows it, and so does <code>physbench draw</code>.</p>");
  }

  Markup buttons, panels;
  for (std::size_t i = 0; i < takes.size(); ++i) {
    buttons.add(R"(<button data-action="show" data-engine="{}" aria-pressed="true">{}</button>)",
                takes[i].row->engine, engine_name(lineup.look(*takes[i].row)));
    panels += panel(lineup, takes[i], cut->files[i]);
  }
  const Bounds view = framing(takes);
  return block.add(
      R"(<p class="notice unscripted">The replay needs JavaScript.</p>)"
      R"(<div class="replay" data-view="{} {} {} {}" data-together="{}"><div class="cast" role="group" aria-label="Engines shown">{}</div>)"
      R"(<div class="stage" tabindex="0" role="group" aria-label="Replay">)"
      R"(<canvas class="overlay" role="img" aria-label="All engines overlaid"></canvas>{}</div>)"
      R"(<p class="note">{}</p><div class="run-plots">{}</div></div>)",
      view.left, view.bottom, view.right, view.top, lineup.look(*takes[0].row).old ? 2 : 1, buttons,
      panels, caption(takes, cut->stride), packed_plots);
}

}  // namespace

ByContest replays_within(const Lineup& lineup, std::size_t budget) {
  // The smallest go first, each taking at most an equal share of what is left, so that what they
  // do not need goes to the larger ones.
  std::vector<std::pair<double, const Contest*>> queue;
  for (const SceneRows& scene : lineup.scenes) {
    for (const Contest& contest : scene.contests) {
      double poses = 0;
      for (const Row* row : contest.rows)
        poses += row->recording.empty() ? 0 : 1.0 * row->bodies * row->steps;
      queue.emplace_back(poses, &contest);
    }
  }
  std::stable_sort(queue.begin(), queue.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  ByContest replays;
  for (const auto& entry : queue) {
    const Markup block = replay(lineup, *entry.second, budget / (queue.size() - replays.size()));
    budget -= std::min(budget, block.text().size());
    replays[entry.second] = block;
  }
  return replays;
}

}  // namespace physbench::html
