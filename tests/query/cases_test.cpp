// Runs the text files in cases/. Each has paragraphs of a call and what it must give:
//
//   model office.ifc                  a fixture; holds until the next model line
//   model IFC4                        or a schema, and then the statements, each on a line that starts with #digit
//   policy [max_results]              adds a line to the policy; `policy` alone drops it
//   > spaces_by_area max_m2=8         as on a command line
//   total = 1                         JSON; `rows.*.name` collects a member of every row
//   notes ~ has no area               a part of the text; !~ for its absence
//   error ~ unknown storey
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "calls.hpp"
#include "policy/parse.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Datum at_path(const Datum& value, std::string_view path) {
  if (path.empty()) return value;
  const std::string_view step = path.substr(0, path.find('.'));
  const std::string_view rest = path.substr(std::min(step.size() + 1, path.size()));
  if (value.items() == nullptr) return at_path(value[step], rest);
  if (step != "*") return at_path(value.items()->at(parse_unsigned(step).value_or(SIZE_MAX)), rest);
  Datum all = Datum::list();
  for (const Datum& item : *value.items()) all.push(at_path(item, rest));
  return all;
}

class Runner {
 public:
  void take(std::string_view line) {
    if (line.starts_with("model ")) {
      model_ = line.substr(6);
      statements_.clear();
    } else if (line.starts_with("policy") && !line.starts_with("policy = ")) {
      policy_ = line == "policy" ? "" : policy_.append(line.substr(7)) + '\n';
    } else if (line.size() > 1 && line[0] == '#' && is_digit(line[1])) {
      (statements_ += line) += '\n';
    } else if (line.starts_with("> ")) {
      finish();
      const View view(statements_.empty() ? fixture_model(model_) : inline_model(statements_, model_),
                      policy_.empty() ? nullptr : std::make_shared<Policy>(parse_policy(policy_, "case.toml", {})));
      reply_ = reply_or_error(view, line.substr(2));
      unchecked_ = true;
    } else if (!line.empty() && line[0] != '#') {
      check(line);
    }
  }

  void finish() const { EXPECT_FALSE(unchecked_) << "a call with no expectation gave " << to_json(reply_); }

 private:
  void check(std::string_view line) {
    unchecked_ = false;
    const std::string_view path = line.substr(0, line.find(' '));
    const std::string_view test = line.substr(path.size() + 1);
    const std::string expected(test.substr(test.find(' ') + 1));
    ASSERT_TRUE(path == "error" || reply_["error"].is_null()) << reply_["error"].text();
    const Datum found = at_path(reply_, path);
    if (test.starts_with("= ")) {
      EXPECT_EQ(to_json(found), to_json(parse_json(expected)));
    } else if (test.starts_with("~ ")) {
      EXPECT_THAT(plain_text(found), HasSubstr(expected));
    } else {
      ASSERT_TRUE(test.starts_with("!~ "));
      EXPECT_THAT(plain_text(found), Not(HasSubstr(expected)));
    }
  }

  std::string model_;
  std::string statements_;
  std::string policy_;
  Datum reply_;
  bool unchecked_ = false;
};

constexpr std::string_view kFolder = BIMQ_TESTS_DIR "/query/cases/";

std::vector<std::string> case_files() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kFolder)) names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

class Cases : public testing::TestWithParam<std::string> {};

TEST_P(Cases, GiveWhatIsExpected) {
  const std::string path = std::string(kFolder) + GetParam() + ".txt";
  std::ifstream file(path);
  ASSERT_TRUE(file.is_open());
  Runner runner;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    const testing::ScopedTrace trace(path.c_str(), ++number, line);
    runner.take(line);
  }
  runner.finish();
}

INSTANTIATE_TEST_SUITE_P(Files, Cases, testing::ValuesIn(case_files()), [](const auto& one) { return one.param; });

}  // namespace
}  // namespace bimq::test
