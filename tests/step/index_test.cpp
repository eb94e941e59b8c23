#include "step/index.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>

#include "base/activity.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "reference.hpp"
#include "step/header.hpp"
#include "step/reader.hpp"
#include "support/dice.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq::step {
namespace {

using test::error_of;
using test::ifc_text;
using test::rounds;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

constexpr uint16_t kKinds = 251;
constexpr std::array kThreadCounts = {1, 2, 5};

// Every keyword counts, and all four ways of keeping occur.
ClassCode classify_by_hash(std::span<const std::string> keywords) {
  uint32_t hash = 0;
  for (const std::string& keyword : keywords) {
    for (const char c : keyword + " ") hash = ((hash * 31) + c) % kKinds;
  }
  return {.kind = static_cast<uint16_t>(hash), .keep = static_cast<Keep>(hash % 4)};
}

ClassCode keep_all(std::span<const std::string> /*keywords*/) { return {.kind = 0, .keep = Keep::kText}; }

Index index_of(const Bytes& file, const ScanOptions& options = {}, const Classifier& classify = keep_all) {
  return {file, read_header(file).end, classify, options};
}

std::string row(uint64_t id, uint64_t offset, uint64_t length, uint64_t line, uint64_t kind) {
  return fmt::format("#{} at {}+{}, line {}, kind {}\n", id, offset, length, line, kind);
}

// All that the index holds, or its error.
std::string outcome(const Bytes& file, const ScanOptions& options) {
  try {
    const Index index = index_of(file, options, classify_by_hash);
    const std::vector<bool> all(kKinds, true);
    std::string out = fmt::format("{} statements\n", index.statement_count());
    for (const Entry* entry : index.entries(all)) {
      out += row(entry->id, entry->offset, entry->length, entry->line, entry->kind);
    }
    Reader reader(index);
    for (const Listed* listed : index.listed(all)) {
      const std::string head(reader.text(listed->entry).substr(0, listed->entry.head));
      out += fmt::format("{}: {}{}\n", listed->entry.line, head, reader.body(*listed));
    }
    return out;
  } catch (const Error& error) {
    return error.what();
  }
}

std::string expected_outcome(std::string_view file) {
  std::vector<test::Instance> instances = test::scan_plainly(file);
  std::string listed;
  for (const test::Instance& one : instances) {
    if (classify_by_hash(one.keywords).keep < Keep::kListing) continue;
    listed += fmt::format("{}: {}\n", one.line, file.substr(one.offset, one.length));
  }
  std::string out = fmt::format("{} statements\n", instances.size());
  std::ranges::sort(instances, {}, &test::Instance::id);
  for (const test::Instance& one : instances) {
    const ClassCode code = classify_by_hash(one.keywords);
    if (code.keep != Keep::kNothing) out += row(one.id, one.offset, one.length, one.line, code.kind);
  }
  return out + listed;
}

// For each kernel: the defaults, the smallest blocks, and a few sizes about a vector's and otherwise.
std::vector<ScanOptions> configurations(test::Dice& dice) {
  std::vector<ScanOptions> all = {{.block_bytes = 1}, {.segment_bytes = 1}};
  for (size_t kernel = 0; kernel < kernels().size(); ++kernel) {
    all.push_back({.kernel = kernel});
    all.push_back({.block_bytes = 1 + dice.below(8), .segment_bytes = 1 + dice.below(500), .kernel = kernel});
    all.push_back({.block_bytes = 63 + dice.below(3), .kernel = kernel});
    all.push_back({.block_bytes = 64 + dice.below(2000), .segment_bytes = 1 + dice.below(3000), .kernel = kernel});
  }
  return all;
}

testing::AssertionResult always_gives(const std::string& text, const std::string& expected, test::Dice& dice) {
  const MemoryBytes file("test.ifc", text);
  for (const ScanOptions& options : configurations(dice)) {
    const std::string found = outcome(file, options);
    if (found == expected) continue;
    const size_t same = std::ranges::mismatch(found, expected).in1 - found.begin();
    const size_t from = same - std::min<size_t>(same, 100);
    return testing::AssertionFailure() << fmt::format(
               "{}, blocks of {}, segments of {}, {} threads gave\n{}\ninstead of\n{}", kernels()[options.kernel].name,
               options.block_bytes, options.segment_bytes, thread_count(), found.substr(from, 300),
               expected.substr(from, 300));
  }
  return testing::AssertionSuccess();
}

TEST(Reference, ReadsAWorkedExample) {
  const std::vector<test::Instance> found =
      test::scan_plainly("DATA;\r\n/*#1=A();*/ #2 = b('\\S\\';''');\r#3\n4=(C(D(1))E());");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(row(found[0].id, found[0].offset, found[0].length, found[0].line, 0), row(2, 19, 18, 2, 0));
  EXPECT_THAT(found[0].keywords, testing::ElementsAre("B"));
  EXPECT_EQ(row(found[1].id, found[1].offset, found[1].length, found[1].line, 0), row(34, 38, 18, 3, 0));
  EXPECT_THAT(found[1].keywords, testing::ElementsAre("C", "E"));
}

TEST(Index, AgreesWithAPlainScannerInEveryConfiguration) {
  uint64_t seed = 0;
  for (const size_t threads : kThreadCounts) {
    const test::ThreadCount count(threads);
    for (uint64_t left = rounds(60); left > 0; --left) {
      const std::string text = test::generate_file(++seed);
      test::Dice dice(seed);
      ASSERT_TRUE(always_gives(text, expected_outcome(text), dice)) << "seed " << seed;
    }
  }
}

TEST(Index, GivesADamagedFileTheSameOutcomeInEveryConfiguration) {
  constexpr std::array kInserts = {"", "'", ";", "=", "/*", "*/", "#", "(", ")", "\\", "x", "\n", ";#1=A();", "\xFF"};
  uint64_t seed = 1'000'000;
  size_t errors = 0;
  for (const size_t threads : kThreadCounts) {
    const test::ThreadCount count(threads);
    for (uint64_t left = rounds(60); left > 0; --left) {
      std::string text = test::generate_file(++seed);
      test::Dice dice(seed);
      for (uint64_t edits = 1 + dice.below(3); edits > 0; --edits) {
        const size_t at = dice.below(text.size());
        const size_t removed = dice.below(3);
        text.replace(at, removed, dice.pick(kInserts));
      }
      const std::string expected = outcome(MemoryBytes("test.ifc", text), {});
      if (expected.starts_with("test.ifc:")) ++errors;
      ASSERT_TRUE(always_gives(text, expected, dice)) << "seed " << seed;
    }
  }
  EXPECT_GT(errors, rounds(30));
}

TEST(Index, NamesTheLineOfBadTextAfterAnyAmountOfSpace) {
  test::Dice dice(1);
  for (size_t spaces = 460; spaces < 520; spaces += 7) {
    const std::string text = ifc_text("#1=A();" + std::string(spaces, ' ') + "? what is this text doing here;");
    ASSERT_TRUE(always_gives(text, "test.ifc:1: expected a statement such as #12=IFCWALL(...);", dice));
  }
}

TEST(Index, NamesTheCauseAndLineOfDamage) {
  const auto error = [](std::string_view statements) {
    return error_of([&] { index_of(MemoryBytes("test.ifc", ifc_text(statements))); });
  };
  EXPECT_THAT(error("\n#1=A()\n#2=A();"), AllOf(StartsWith("test.ifc:3:"), HasSubstr("semicolon")));
  EXPECT_THAT(error("\n#1=A('Porter's lodge');"), AllOf(StartsWith("test.ifc:2:"), HasSubstr("apostrophe")));
  EXPECT_THAT(error("\n#1=A();\r\nIFCWALL('x');"), AllOf(StartsWith("test.ifc:3:"), HasSubstr("no id")));
  EXPECT_THAT(error("\r#x=A();"), AllOf(StartsWith("test.ifc:2:"), HasSubstr("expected a statement")));
  EXPECT_THAT(error("\n#1=A();\n#18446744073709551616=A();"), StartsWith("test.ifc:3:"));
  EXPECT_THAT(error("\n#1=A();/* never closed"), AllOf(HasSubstr("truncated"), HasSubstr("comment")));
}

TEST(Index, CallsAFileThatIsCutAtAnyByteTruncated) {
  test::Dice dice(1);
  size_t tried = 0;
  for (uint64_t seed = 1; tried < rounds(6); ++seed) {
    const std::string text = test::generate_file(seed);
    if (text.size() < 500 || text.size() > 1500) continue;
    ++tried;
    for (size_t size = 0; size <= text.rfind(';'); ++size) {
      const std::string cut = text.substr(0, size);
      const std::string error = outcome(MemoryBytes("test.ifc", cut), {.block_bytes = 256});
      ASSERT_THAT(error, ContainsRegex("^test.ifc:[1-9][0-9]*: .*truncated")) << "seed " << seed << ", size " << size;
      if (dice.one_in(50)) {
        ASSERT_TRUE(always_gives(cut, error, dice)) << "seed " << seed << ", size " << size;
      }
    }
  }
}

TEST(Index, FindsEachIdAndNoOtherInAnyOrder) {
  for (uint64_t seed = 1; seed <= rounds(40); ++seed) {
    const std::string text = test::generate_file(seed);
    const MemoryBytes file("test.ifc", text);
    const Index index = index_of(file, {.segment_bytes = 300});
    const std::vector<test::Instance> instances = test::scan_plainly(text);
    std::map<uint64_t, std::string> texts;
    for (const test::Instance& one : instances) texts[one.id] = text.substr(one.offset, one.length);
    Reader reader(index);
    test::Dice dice(seed);
    for (int left = 300; left > 0; --left) {
      uint64_t id = instances[dice.below(instances.size())].id;
      id += dice.below(3) - 1;
      const Entry* entry = reader.find(id);
      ASSERT_EQ(entry, index.find(id));
      ASSERT_EQ(entry != nullptr ? reader.text(*entry) : "", texts[id]) << "seed " << seed << ", #" << id;
    }
  }
}

TEST(Index, CountsACopyOnceAndFindsNoneOfDifferingStatementsWithOneId) {
  const MemoryBytes file("test.ifc", ifc_text("#1=A(1);\n#2=A(2);\n#3=A(3);\n#1=A(1);\n#2=A(4);"));
  for (const size_t segment_bytes : {0, 1, 20}) {
    const Index index = index_of(file, {.segment_bytes = segment_bytes});
    ASSERT_NE(index.find(1), nullptr);
    EXPECT_EQ(index.find(1)->line, 1);
    EXPECT_EQ(index.find(2), nullptr);
    EXPECT_NE(index.find(3), nullptr);
    ASSERT_EQ(index.ambiguous().size(), 2);
    EXPECT_EQ(index.ambiguous()[1].line, 5);
    EXPECT_EQ(index.listed({true}).size(), 4);
  }
}

TEST(Index, StopsAtTheEndKeyword) {
  const std::string text = ifc_text("#1=A();");
  const MemoryBytes joined("test.ifc", text + ifc_text("#2=A();"));
  const MemoryBytes padded("test.ifc", text + std::string(100, '\0') + "\x1A");
  EXPECT_TRUE(index_of(joined).has_unread_tail());
  EXPECT_EQ(index_of(joined, {.segment_bytes = 10}).statement_count(), 1);
  EXPECT_FALSE(index_of(padded).has_unread_tail());
}

TEST(Index, CanBeCancelled) {
  const MemoryBytes file("test.ifc", ifc_text("#1=A();"));
  Activity activity;
  const Activity::Scope scope(&activity);
  activity.cancel();
  EXPECT_EQ(error_of([&] { index_of(file); }, ErrorKind::kCancelled), "cancelled");
}

// A file in which one piece of text is repeated, made as it is read.
class RepeatingBytes final : public Bytes {
 public:
  RepeatingBytes(std::string_view before, std::string piece, uint64_t times, std::string_view after)
      : Bytes("test.ifc"), piece_(std::move(piece)), repeated_(piece_.size() * times) {
    const std::string text = ifc_text(fmt::format("{}@{}", before, after));
    before_ = text.substr(0, text.find('@'));
    after_ = text.substr(text.find('@') + 1);
  }

  [[nodiscard]] uint64_t size() const override { return before_.size() + repeated_ + after_.size(); }

  void read(uint64_t offset, std::span<char> out) const override {
    while (!out.empty()) {
      const size_t count = rest_at(offset).copy(out.data(), out.size());
      out = out.subspan(count);
      offset += count;
    }
  }

 private:
  [[nodiscard]] std::string_view rest_at(uint64_t offset) const {
    if (offset < before_.size()) return std::string_view(before_).substr(offset);
    offset -= before_.size();
    if (offset < repeated_) return std::string_view(piece_).substr(offset % piece_.size());
    return std::string_view(after_).substr(offset - repeated_);
  }

  std::string before_;
  std::string piece_;
  uint64_t repeated_;
  std::string after_;
};

std::string repeated(std::string_view text, size_t times) {
  std::string out;
  for (; times > 0; --times) out += text;
  return out;
}

TEST(LargeFiles, AStatementPastFourGibibytesIsFoundAndCited) {
  const std::string piece =
      "\n#2=IFCCARTESIANPOINTLIST3D((" + repeated("(1000.5,2000.5,3000.5),", 1000) + "(0.,0.,0.)));";
  const uint64_t times = (4 * limits::kGiB / piece.size()) + 100;
  const auto file = std::make_shared<RepeatingBytes>("#1=IFCWALL(GUID,$,'First');", piece, times,
                                                     "\n#3=IFCPROPERTYSINGLEVALUE('P',$,IFCLABEL('far'),$);"
                                                     "\n#4=IFCPROPERTYSET(GUID,$,'S',$,(#3));"
                                                     "\n#5=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),#4);");
  const auto model = open_model(file);
  EXPECT_GT(model->facts().bytes, 4 * limits::kGiB);
  EXPECT_EQ(model->facts().statements, times + 4);
  EXPECT_EQ(test::values_of(*model, 1), (test::Values{{"S.P", "\"far\""}}));
  const bimq::Statement cited = model->statement(3, nullptr).value_or(bimq::Statement{});
  EXPECT_EQ(cited.text, "#3=IFCPROPERTYSINGLEVALUE('P',$,IFCLABEL('far'),$);");
  EXPECT_EQ(cited.place.line, times + 2);
  EXPECT_LT(model->bytes_in_memory(), 16 * limits::kMiB);
}

TEST(LargeFiles, AStatementOfHundredsOfMegabytesIsPassedOverWithoutBeingHeld) {
  const std::string piece = repeated("(1000.5,2000.5,3000.5),", 1000) + "\n";
  const uint64_t times = 300 * limits::kMiB / piece.size();
  const RepeatingBytes file("#1=POINTS((", piece, times, "(0.,0.,0.)));#2=A();");
  const Index index = index_of(file);
  ASSERT_EQ(index.statement_count(), 2);
  EXPECT_EQ(index.find(1)->length, (piece.size() * times) + std::strlen("#1=POINTS(((0.,0.,0.)));"));
  EXPECT_EQ(index.find(2)->line, times + 1);
  EXPECT_LT(index.bytes_in_memory(), limits::kMiB);
}

TEST(LargeFiles, AStringFullOfStatementsMisleadsNoThread) {
  const RepeatingBytes file("#1=A('", repeated(";#7=A(1.,2.,3.,4.,5.,6.,7.,8.,9.,10.,11.,12.)", 1000), 200,
                            "');#2=A();");
  const Index index = index_of(file);
  EXPECT_EQ(index.statement_count(), 2);
  EXPECT_EQ(index.find(7), nullptr);
}

}  // namespace
}  // namespace bimq::step
