// The replays, and how the page's bytes are shared among them.
#include <algorithm>
#include <bit>

#include "failure.hpp"
#include "reports/recording/deflate.hpp"
#include "reports/summary/grouping.hpp"
#include "reports/summary/units.hpp"
#include "reports/svg/framing.hpp"
#include "reports/svg/plots.hpp"
#include "scenarios/support/text.hpp"
#include "sections.hpp"

namespace physbench::html {
namespace {

using Takes = std::vector<Take>;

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

/// Steps that no thinning may drop. The few before a failure show how it came about.
std::vector<int> steps_around(const Failure& failure, bool sparse) {
  constexpr int kLeadIn = 4;
  std::vector<int> steps = {failure.step};
  for (int back = 1; back <= std::min(kLeadIn, failure.step) && !sparse; ++back)
    steps.push_back(failure.step - back);
  return steps;
}

/// The finest cut that fits; none if even the first and last frames and the failures do not.
std::optional<Cut> cut_within(const Takes& takes, std::size_t bytes) {
  Cut cut;
  int last_step = 0;
  std::vector<Failure> failures;
  for (const Take& take : takes) {
    cut.stride = std::max(cut.stride, take.recording->stride);
    last_step = std::max(last_step, take.recording->frames.back().step);
    if (const auto failure = failure_of(take)) failures.push_back(*failure);
  }
  while (true) {
    const bool sparse = static_cast<std::size_t>(last_step / cut.stride) < 4 * failures.size();
    std::vector<int> pinned;
    for (const Failure& failure : failures) {
      for (const int step : steps_around(failure, sparse)) pinned.push_back(step);
    }
    cut.files.clear();
    for (const Take& take : takes) {
      // Once frames are scarce, an engine that fails is shown only at its own failure.
      const std::optional<Failure> own = failure_of(take);
      Recording thin =
          thinned(*take.recording, cut.stride, sparse && own ? std::vector{own->step} : pinned);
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
  const GridCell cell = verdict_cell(lineup.results, row);
  const Markup verdict =
      failure_of(take)
          ? markup(R"(<button class="verdict {}" data-engine="{}" title="Show where">{}</button>)",
                   tone_class(cell.tone), row.engine, cell.text)
          : markup(R"(<span class="verdict {}">{}</span>)", tone_class(cell.tone), cell.text);
  return markup(
      R"(<figure class="panel {}" data-engine="{}"><figcaption>{}{}</figcaption>)"
      R"(<canvas role="img" aria-label="{} in the replay"></canvas><p class="readout"></p>{}</figure>)",
      look.classes(), row.engine, engine_name(look), verdict, row.engine, data_block(file));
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
    starts = std::max(starts, take.row->starts.size());
    engines_by_start[take.recording->start + 1].push_back(take.row->engine);
  }
  if (starts < 2) return text;
  std::vector<std::string> parts;
  for (const auto& [start, engines] : engines_by_start) {
    parts.push_back(fmt::format("start {} for {}", start,
                                engines_by_start.size() == 1 ? "all" : list_of(engines)));
  }
  const bool any_fails =
      std::any_of(takes.begin(), takes.end(), [](const Take& take) { return fails(*take.row); });
  return text +
         fmt::format("Of {} starts, this shows {}.{}", starts, join(parts, "; "),
                     any_fails ? " An engine that fails shows the start that decided it." : "");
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
  for (Drawing& plot : plots) plot.legend.clear();  // The replay's buttons serve.
  const Markup packed_plots = data_block(deflated(plot_grid(plots).text()));
  Markup captions;
  for (const Take& take : takes) captions += failure_caption(lineup, take, takes);
  const std::size_t fixed =
      packed_plots.text().size() + captions.text().size() + kMarkupForEachEngine * takes.size();
  const std::optional<Cut> cut = cut_within(takes, budget - std::min(budget, fixed));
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
      R"(<div class="replay" tabindex="-1" data-view="{} {} {} {}" data-together="{}">{})"
      R"(<div class="stage" tabindex="0" role="group" aria-label="Replay">)"
      R"(<canvas class="overlay" role="img" aria-label="All engines overlaid"></canvas>{}</div>)"
      R"(<div class="cast" role="group" aria-label="Engines shown">{})"
      R"(<button data-action="all" hidden>Show all engines</button></div>)"
      R"(<p class="note">{}</p><div class="run-plots">{}</div></div>)",
      view.left, view.bottom, view.right, view.top, lineup.look(*takes[0].row).old ? 2 : 1,
      captions, panels, buttons, caption(takes, cut->stride), packed_plots);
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
