#include <fmt/core.h>

#include "render/check/failures.hpp"
#include "render/check/reports.hpp"
#include "render/markup.hpp"

namespace bimq {
namespace {

struct Counts {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;

  void add(std::string_view status) {
    ++tests;
    failures += status == "fail" ? 1 : 0;
    errors += status == "not_checkable" ? 1 : 0;
    skipped += status == "skipped" ? 1 : 0;
  }
  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures, errors, skipped);
  }
};

std::string verdict_element(std::string_view status, std::string_view message, const Failures& failures) {
  constexpr size_t kMostListed = 1000;  // CI servers keep the text in memory.
  if (status == "pass") return {};
  const std::string attribute = fmt::format(R"(message="{}")", escape_markup(message));
  if (status != "fail") return fmt::format("<{} {}/>", status == "skipped" ? "skipped" : "error", attribute);
  std::string text;
  for (const Datum* row : std::span(failures).first(std::min(failures.size(), kMostListed))) {
    text += escape_markup(describe_failure(*row)) + '\n';
  }
  if (failures.size() > kMostListed) text += fmt::format("and {} more\n", failures.size() - kMostListed);
  return fmt::format("<failure {}>{}</failure>", attribute, text);
}

}  // namespace

std::string render_junit(const Datum& reply) {
  auto failures = failures_by_requirement(reply);
  std::string suites;
  Counts all;
  for (const Datum& specification : *reply["summary"]["specifications"].items()) {
    const int64_t index = *specification["index"].integer();
    const std::string name = escape_markup(specification["name"].text());
    std::string cases;
    Counts counts;
    const auto add = [&](std::string_view title, std::string_view status, std::string_view message,
                         const Failures& rows) {
      cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name, escape_markup(title),
                           verdict_element(status, message, rows));
      for (Counts* tally : {&counts, &all}) tally->add(status);
    };
    bool verdict_shown = false;
    for (const Datum& requirement : *specification["requirements"].items()) {
      const std::string_view status = requirement["status"].text();
      const auto rows = failures.extract({index, requirement["required"].text()});
      add(requirement["required"].text(), status,
          status == "fail"
              ? fmt::format("{} of {} fail", plain_text(requirement["failed"]), plain_text(specification["applicable"]))
              : plain_text(requirement.find("reason") != nullptr ? requirement["reason"] : specification["reason"]),
          rows ? rows.mapped() : Failures());
      verdict_shown = verdict_shown || requirement["status"] == specification["status"];
    }
    // What is left is about the specification as a whole: its elements are missing, or are forbidden.
    Failures rest;
    for (auto at = failures.lower_bound({index, {}}); at != failures.end() && at->first.first == index; ++at) {
      rest.insert(rest.end(), at->second.begin(), at->second.end());
    }
    if (!verdict_shown || !rest.empty()) {
      add("The elements that it applies to", specification["status"].text(), specification["reason"].text(), rest);
    }
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", name, counts.attributes(), cases);
  }
  std::string notes;
  for (const std::string& caveat : caveats_of(reply)) notes += escape_markup(caveat) + '\n';
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n{}"
      "  <testsuite name=\"Notes\" {}><system-out>{}digest: {}</system-out></testsuite>\n</testsuites>\n",
      escape_markup(reply["summary"]["title"].text()), all.attributes(), suites, Counts().attributes(), notes,
      reply["digest"].text());
}

}  // namespace bimq
