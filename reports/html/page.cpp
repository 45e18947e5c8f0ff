// The document around the sections.
#include <algorithm>

#include "links.hpp"
#include "reports/summary/grouping.hpp"
#include "sections.hpp"

namespace physbench::html {
namespace {

// A few scenes make a page that can be attached anywhere, and all of them one that still can be
// mailed. Replays are thinned to fill what the rest of the page leaves.
constexpr std::size_t kSmallPageBytes = 4'800'000;
constexpr std::size_t kBytesForEachScene = 600'000;
constexpr std::size_t kLargePageBytes = 24'000'000;

Markup contents(const Lineup& lineup, const Edition& edition) {
  constexpr std::size_t kFewScenes = 12;
  Groups<std::pair<std::string, Markup>> shelves;
  for (const SceneRows& scene : lineup.scenes) {
    const auto named = edition.shelves.find(scene.about.name);
    const std::string& heading = named != edition.shelves.end() ? named->second : scene.about.suite;
    shelves[heading].first = heading.empty() ? "scenes" : heading;
    shelves[heading].second.add(R"(<a href="#{}" title="{}">{}</a>)", fragment_of(scene.about.name),
                                scene.about.purpose, scene.about.name);
  }
  Markup nav = markup(
      R"(<nav class="contents" aria-label="Contents"><div class="brand"><b>physbench</b>)"
      R"(<button class="menu" aria-expanded="false">Contents</button></div><div class="links">)"
      R"(<a href="#overview">Overview</a><a href="#method">Method</a>)");
  if (lineup.scenes.size() > kFewScenes) {
    nav.add(
        R"(<input class="filter" type="search" placeholder="Find a scene" aria-label="Find a scene">)");
  }
  for (const auto& [heading, links] : shelves.take()) {
    nav.add(R"(<div class="suite"><h2>{}</h2>{}</div>)", heading, links);
  }
  return nav.add("</div></nav>");
}

std::string document(const Lineup& lineup, const Edition& edition, const ByContest& replays) {
  Markup page = markup(
      "<!doctype html>\n"
      R"(<html lang="en"><head><meta charset="utf-8">)"
      R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
      R"(style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'">)"
      R"(<link rel="icon" href="data:,"><title>{}</title>)"
      "\n<style>\n{}{}{}</style>\n"
      R"(<script>document.documentElement.className = "scripted";</script></head>)"
      "\n<body>{}<main><p class=\"notice lost\" role=\"alert\"></p>\n"
      R"(<section class="view shown" id="overview">{}</section>)",
      edition.title, source_file("page.css"), source_file("replay.css"), source_file("plot.css"),
      contents(lineup, edition), edition.opening);
  for (const SceneRows& scene : lineup.scenes) {
    page.add("\n{}", scene_view(lineup, scene, edition.remarks, replays));
  }
  return page
      .add(
          "\n{}</main>\n<template id=\"controls\">{}</template>\n"
          "<script type=\"module\">\n{}</script></body></html>\n",
          method_view(lineup, edition.machines), source_file("controls.html"), bundled_script())
      .text();
}

}  // namespace

std::string assemble(const Lineup& lineup, const Edition& edition) {
  const std::size_t target =
      std::clamp(kBytesForEachScene * lineup.scenes.size(), kSmallPageBytes, kLargePageBytes);
  const std::size_t rest = std::min(document(lineup, edition, {}).size(), target * 3 / 4);
  return document(lineup, edition, replays_within(lineup, target - rest));
}

}  // namespace physbench::html
