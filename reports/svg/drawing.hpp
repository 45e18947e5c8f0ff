// An SVG picture, for the page or for a file of its own.
#pragma once

#include <string>
#include <vector>

#include "physbench/world.hpp"
#include "reports/html/lineup.hpp"
#include "reports/html/markup.hpp"

namespace physbench::html {

struct Drawing {
  std::string name;  ///< Part of a file's name: "step-time".
  std::string title;
  std::string note;  ///< How to read it.
  double width = 0;
  double height = 0;
  Markup attributes;
  Markup body;
  std::vector<Look> legend;  ///< Empty if the engines are named in the body.
};

/// The width of text in the pictures' font, generously, px.
double text_width(std::string_view text);
/// Cut short with an ellipsis, if need be.
std::string fitted(std::string_view text, double width);

/// An engine's marker. Shapes differ as well as colors, so that no reader depends on color.
Markup marker(const Look& look, Vec2 at, bool hollow = false);
/// The marker and the label, for the page's text.
Markup engine_name(const Look& look);

Markup inline_figure(const Drawing& drawing);
/// With its title, legend, note, background and styles. `subject` names the scene.
std::string svg_file(const Drawing& drawing, const std::string& subject);

}  // namespace physbench::html
