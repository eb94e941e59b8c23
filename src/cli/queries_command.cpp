#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "query/diff/diff.hpp"
#include "query/registry.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

std::string_view kind_name(const Parameter& parameter) {
  constexpr std::array kNames = {"text", "count", "number", "flag", "list"};
  return kNames.at(static_cast<size_t>(parameter.kind));
}

std::string example_of(const Primitive& primitive) {
  if (primitive.name == diff::primitive().name) return fmt::format("bimq diff old.ifc new.ifc {}", primitive.example);
  return fmt::format("bimq query {} office.ifc {}", primitive.name, primitive.example);
}

std::string parameter_line(const Parameter& parameter) {
  return fmt::format("    {:<18}{:<8}{}{}{}\n", parameter.name, kind_name(parameter), parameter.description,
                     parameter.choices.empty() ? "" : fmt::format(": {}", parameter.choices),
                     parameter.required ? " (required)" : "");
}

std::string as_text(std::span<const Primitive> shown) {
  std::string out;
  std::vector<std::string> shared;
  for (const Primitive& primitive : shown) {
    out += fmt::format("{}\n  {}\n", primitive.name, primitive.description);
    std::vector<std::string> shared_names;
    for (const Parameter& parameter : primitive.parameters) {
      const std::string line = parameter_line(parameter);
      if (!parameter.shared || shown.size() == 1) {
        out += line;
        continue;
      }
      shared_names.emplace_back(parameter.name);
      if (std::ranges::count(shared, line) == 0) shared.push_back(line);
    }
    if (!shared_names.empty()) out += fmt::format("    shared: {}\n", join(shared_names));
    out += fmt::format("  $ {}\n\n", example_of(primitive));
  }
  return shared.empty() ? out : out + "Shared parameters\n" + join(shared, "");
}

Datum as_rows(std::span<const Primitive> shown) {
  Datum rows = Datum::list();
  for (const Primitive& primitive : shown) {
    Datum parameters = Datum::list();
    for (const Parameter& parameter : primitive.parameters) {
      const std::vector<std::string_view> choices = split(parameter.choices, ' ');
      parameters.push(Datum::object()
                          .set("name", parameter.name)
                          .set("kind", kind_name(parameter))
                          .set("description", parameter.description)
                          .set("required", parameter.required)
                          .set("shared", parameter.shared)
                          .set("choices", Datum::List(choices.begin(), choices.end())));
    }
    rows.push(Datum::object()
                  .set("name", primitive.name)
                  .set("description", primitive.description)
                  .set("parameters", std::move(parameters))
                  .set("example", example_of(primitive)));
  }
  return Datum::object().set("rows", std::move(rows));
}

}  // namespace

void list_queries(const std::string& name, const CommonOptions& options) {
  std::vector<Primitive> shown;
  if (name.empty()) shown.assign(primitives().begin(), primitives().end());
  shown.push_back(name.empty() || name == diff::primitive().name ? diff::primitive() : primitive_named(name));
  write_listing(as_rows(shown), as_text(shown), options);
}

}  // namespace bimq::cli
