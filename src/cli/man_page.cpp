#include <CLI/CLI.hpp>

#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/self_description.hpp"
#include "query/registry.hpp"

namespace bimq::cli {
namespace {

// As one line of text, which roff cannot take for a request.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char c : text) {
    if (c == '-') out += '\\';
    out += c == '\n' ? ' ' : c;
    if (c == '\\') out += 'e';
  }
  return out + '\n';
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR{}", roff(term), roff(text));
}

// Each line that starts with two spaces is an example.
std::string roff_footer(const CLI::App& command) {
  std::string out;
  std::istringstream lines(command.get_footer());
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  ")) out += fmt::format(".PP\n.EX\n{}.EE\n", roff(trim(line)));
  }
  return out;
}

std::string roff_options(const CLI::App& command) {
  std::string out;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    const std::string value = option->nonpositional() && option->get_expected_min() > 0 ? option->get_type_name() : "";
    const std::string usual = option->get_default_str().empty() ? "" : fmt::format(" ({})", option->get_default_str());
    out += roff_entry(fmt::format("{} {}", option->get_name(true, true),
                                  value.substr(0, std::min(value.find(":FILE"), value.find(":INT")))),
                      option->get_description() + usual);
  }
  return out;
}

std::string roff_commands(const CLI::App& parent, const std::string& words) {
  std::string out;
  for (const CLI::App* command : parent.get_subcommands({})) {
    const std::string name = fmt::format("{} {}", words, command->get_name());
    out += fmt::format(".SS {}\n{}{}{}{}", name, roff(command->get_description() + "."), roff_options(*command),
                       roff_footer(*command), roff_commands(*command, name));
  }
  return out;
}

}  // namespace

std::string man_page(const CLI::App& app) {
  std::string out =
      fmt::format(".TH BIMQ 1 \"\" \"bimq {}\"\n.SH NAME\nbimq \\- {}\n", version(), app.get_description());
  out += ".SH SYNOPSIS\n.B bimq\n.I COMMAND\n[arguments] [options]\n.SH OPTIONS\n" + roff_options(app);
  out += ".SH COMMANDS\n" + roff_commands(app, "bimq") + ".SH PRIMITIVES\n";
  for (const Primitive& primitive : primitives()) {
    std::vector<std::string> names;
    for (const Parameter& parameter : primitive.parameters) names.emplace_back(parameter.name);
    out += roff_entry(primitive.name, fmt::format("{} Takes: {}.", primitive.description, join(names)));
  }
  return out +
         ".SH EXIT STATUS\n0 answered, 1 a check or replay failed, 2 bad usage or input, 3 refused by the policy, "
         "4 the agent abstained, 5 a system error.\n"
         ".SH SEE ALSO\n.B bimq queries\ndescribes each parameter. The manual is in\n.IR share/doc/bimq .\n";
}

}  // namespace bimq::cli
