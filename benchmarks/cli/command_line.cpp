// The only file that includes CLI11.
#include "command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "benchmarks/timing/benchmark_flags.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/support/value.hpp"
#include "terminal.hpp"

namespace physbench {

namespace {

constexpr std::size_t kWidth = 80;
constexpr std::size_t kHelpColumn = 26;

// Wraps descriptions at 80 columns, which CLI11 leaves to the terminal.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(kHelpColumn); }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : " " + option->get_type_name();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    return wrap(option->get_description(), kWidth - kHelpColumn);
  }
  std::string make_description(const CLI::App* app) const override {
    return wrap(app->get_description(), kWidth) + "\n\n";
  }
  std::string make_subcommand(const CLI::App* command) const override {
    std::ostringstream text;
    CLI::detail::format_help(text, command->get_name(), wrap(command->get_description(), 60), 20);
    return text.str();
  }

 private:
  static std::string wrap(const std::string& text, std::size_t width) {
    std::istringstream words(text);
    std::string wrapped;
    std::size_t column = 0;
    for (std::string word; words >> word; column += word.size() + 1) {
      if (column + word.size() > width) column = 0;
      if (!wrapped.empty()) wrapped += column == 0 ? '\n' : ' ';
      wrapped += word;
    }
    return wrapped;
  }
};

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& value_name,
                       const std::string& help, std::function<void(const std::string&)> take) {
  const auto callback = [take = std::move(take)](const CLI::results_t& values) {
    for (const std::string& value : values) take(value);
    return true;
  };
  return app.add_option(name, callback, help)->type_name(name.starts_with("--") ? value_name : "");
}

std::string with_default(std::string help, const std::string& value) {
  if (value.empty()) return help;
  if (help.ends_with('.')) help.pop_back();
  return fmt::format("{} (default: {})", help, value);
}

double number_within(const std::string& name, const std::string& text, double lowest,
                     double highest, bool whole) {
  const Value value = parse_value(text);
  const double* number = std::get_if<double>(&value);
  if (number == nullptr || *number < lowest || *number > highest ||
      (whole && *number != std::floor(*number))) {
    throw InputError({.key = name}, fmt::format("'{}' is not a {}number from {} to {}", text,
                                                whole ? "whole " : "", lowest, highest));
  }
  return *number;
}

// What no option took: Google Benchmark's flags, or a mistake.
void pass_on_extras(const CLI::App& command, bool times) {
  std::vector<std::string> known;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  std::vector<std::string> flags;
  for (const std::string& extra : command.remaining()) {
    if (times && extra.starts_with("--benchmark_")) {
      flags.push_back(extra);
    } else if (extra.starts_with("-") && extra != "--") {
      throw InputError(unknown_name("option", extra.substr(0, extra.find('=')), known));
    } else if (extra != "--") {
      throw InputError(fmt::format("unexpected argument '{}'; see physbench {} --help", extra,
                                   command.get_name()));
    }
  }
  if (times) set_benchmark_flags(flags);
}

}  // namespace

void CommandLine::describe(const std::string& summary, const std::vector<std::string>& examples) {
  app_.description(summary);
  app_.footer("Examples:\n  " + join(examples, "\n  "));
}

void CommandLine::flag(const std::string& name, bool& target, const std::string& help) {
  app_.add_flag_callback(
      name, [&target] { target = true; }, help);
}

void CommandLine::required(const std::string& name, std::string& target, const std::string& help) {
  add_value(app_, name, "FILE", help, [&target](const std::string& value) {
    target = value;
  })->required();
}

void CommandLine::text(const std::string& name, std::string& target, const std::string& value_name,
                       const std::string& help) {
  add_value(app_, name, value_name, with_default(help, target),
            [&target](const std::string& value) { target = value; });
}

void CommandLine::texts(const std::string& name, std::vector<std::string>& target,
                        const std::string& value_name, const std::string& help) {
  CLI::Option* option = add_value(app_, name, value_name, help,
                                  [&target](const std::string& value) { target.push_back(value); });
  if (!name.starts_with("--")) option->expected(1, -1)->allow_extra_args();
  option->take_all();
}

void CommandLine::choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
  const bool is_option = name.starts_with("--");
  const std::string what = is_option ? name.substr(2) : lowercase(name);
  const auto take = [&target, choices, what](const std::string& value) {
    target = lowercase(value);
    if (std::find(choices.begin(), choices.end(), target) != choices.end()) return;
    throw InputError(unknown_name(what, value, choices));
  };
  const std::string stem = help.ends_with('.') ? help.substr(0, help.size() - 1) : help;
  add_value(app_, name, "NAME", with_default(stem + ": " + join(choices, ", "), target), take)
      ->required(!is_option && target.empty());
}

void CommandLine::integer(const std::string& name, int& target, int lowest, int highest,
                          const std::string& help) {
  add_value(app_, name, "N", with_default(help, target < lowest ? "" : std::to_string(target)),
            [&target, name, lowest, highest](const std::string& text) {
              target = static_cast<int>(number_within(name, text, lowest, highest, true));
            });
}

void CommandLine::number(const std::string& name, double& target, double lowest, double highest,
                         const std::string& value_name, const std::string& help) {
  add_value(app_, name, value_name, with_default(help, target < lowest ? "" : to_text(target)),
            [&target, name, lowest, highest](const std::string& text) {
              target = number_within(name, text, lowest, highest, false);
            });
}

void CommandLine::seed(const std::string& name, std::uint64_t& target, const std::string& help) {
  add_value(app_, name, "N", with_default(help, std::to_string(target)),
            [&target, name](const std::string& text) {
              const char* end = text.data() + text.size();
              const auto parsed = std::from_chars(text.data(), end, target);
              if (parsed.ec == std::errc() && parsed.ptr == end) return;
              throw InputError({.key = name}, "'" + text + "' is not a whole number of 0 or more");
            });
}

ExitCode run_command_line(int argc, char** argv, const CommandTable& table,
                          const std::string& version) {
  CLI::App app("Runs identical scenes on 2D physics engines, and reports speed and behavior.",
               "physbench");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "physbench " + version, "Print the version and exit");
  app.require_subcommand(0, 1)->allow_extras();

  std::map<std::string, CommandLine> commands;
  for (const auto& [stem, define] : table) {
    std::string name = stem;
    std::replace(name.begin(), name.end(), '_', '-');
    define(commands.emplace(name, CommandLine(*app.add_subcommand(name))).first->second);
  }
  app.footer(
      "Examples:\n  physbench run\n  physbench run my_level.toml --engine box2d --engine tuned\n"
      "  physbench run --help");

  if (argc < 2) throw InputError("name a command\n\n" + app.help());
  if (argv[1][0] != '-' && !commands.contains(argv[1])) {
    std::vector<std::string> names;
    for (const auto& entry : commands) names.push_back(entry.first);
    throw InputError(unknown_name("command", argv[1], names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return kDone;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see physbench {} --help", error.what(), argv[1]));
  }
  pass_on_extras(app, false);
  const CLI::App& chosen = *app.get_subcommands().at(0);
  const CommandLine& command = commands.at(chosen.get_name());
  pass_on_extras(chosen, command.takes_benchmark_flags());
  return command.run();
}

}  // namespace physbench
