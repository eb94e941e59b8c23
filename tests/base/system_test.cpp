#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <numeric>

#include "base/activity.hpp"
#include "base/arena.hpp"
#include "base/buckets.hpp"
#include "base/file.hpp"
#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "support/dice.hpp"
#include "support/harness.hpp"

namespace bimq {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

class Threads : public testing::TestWithParam<size_t> {
  test::ThreadCount count_{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, Threads, testing::Values(1, 2, 7), testing::PrintToStringParamName());

TEST_P(Threads, CollectInOrder) {
  EXPECT_EQ(thread_count(), GetParam());
  for (const size_t count : {0, 1, 7, 1000}) {
    std::vector<size_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    const auto list = [](size_t begin, size_t end, std::vector<size_t>& out) {
      for (size_t at = begin; at < end; ++at) out.push_back(at);
    };
    EXPECT_EQ(parallel_collect<size_t>(count, 7, list), expected);
  }
}

TEST_P(Threads, SortAsOneWould) {
  test::Dice dice(1);
  std::vector<uint64_t> numbers(30'001);
  for (uint64_t& number : numbers) number = dice.any();
  std::vector<uint64_t> expected = numbers;
  std::ranges::sort(expected);
  parallel_sort(numbers.begin(), numbers.end(), std::less<>());
  EXPECT_EQ(numbers, expected);
}

TEST_P(Threads, ThrowTheEarliestError) {
  const auto work = [](size_t begin, size_t /*end*/) {
    if (begin >= 40) throw Error(ErrorKind::kInput, std::to_string(begin));
  };
  for (int round = 0; round < 50; ++round) ASSERT_EQ(error_of([&] { parallel_for(1000, 1, work); }), "40");
}

TEST_P(Threads, StopWhenCancelled) {
  Activity activity;
  const Activity::Scope scope(&activity);
  std::atomic<size_t> done = 0;
  const auto work = [&](size_t /*begin*/, size_t /*end*/) {
    Activity::current()->cancel();
    ++done;
  };
  EXPECT_EQ(error_of([&] { parallel_for(1000, 1, work); }, ErrorKind::kCancelled), "cancelled");
  EXPECT_LE(done, GetParam());
}

TEST_P(Threads, BuildALazyValueOnceEvenIfThatIsParallelToo) {
  const Lazy<size_t> lazy;
  std::atomic<size_t> pieces = 0;
  const auto build = [&] {
    parallel_for(100, 1, [&](size_t /*begin*/, size_t /*end*/) { ++pieces; });
    return pieces.load();
  };
  parallel_for(100, 1, [&](size_t /*begin*/, size_t /*end*/) { lazy.get(build); });
  EXPECT_EQ(pieces, 100);
}

TEST(Lazy, TriesAgainAfterAnError) {
  const Lazy<int> lazy;
  EXPECT_EQ(error_of([&] { lazy.get([]() -> int { throw Error(ErrorKind::kInput, "first"); }); }), "first");
  EXPECT_EQ(lazy.if_built(), nullptr);
  EXPECT_EQ(lazy.get([] { return 2; }), 2);
}

TEST(Arena, KeepsCopiesOfAnySizeInPlace) {
  Arena arena;
  ArenaWriter writer(arena);
  std::vector<std::pair<std::string, std::string_view>> copies;
  for (size_t size = 0; size < 30'000'000; size = (size * 3) + 1) {
    const std::string text(size, static_cast<char>('a' + copies.size()));
    copies.emplace_back(text, writer.text(text));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(writer.store(1.5)) % alignof(double), 0);
  }
  for (const auto& [text, copy] : copies) EXPECT_TRUE(text == copy) << text.size();
}

TEST(Buckets, GroupInTheOrderGiven) {
  const Buckets<char> buckets(std::vector<std::pair<size_t, char>>{{2, 'c'}, {0, 'b'}, {2, 'a'}});
  const auto text = [&](size_t key) { return std::string(buckets.of(key).begin(), buckets.of(key).end()); };
  EXPECT_THAT((std::array{text(0), text(1), text(2), text(3), text(UINT32_MAX)}), ElementsAre("b", "", "ca", "", ""));
}

TEST(File, IsReadAtAnyOffsetAndNamedWithoutItsFolder) {
  const test::TemporaryFolder folder;
  const auto file = File::open(folder.write("a.ifc", "0123456789"));
  EXPECT_EQ(file->name(), "a.ifc");
  EXPECT_EQ(file->slice(7, 100), "789");
  EXPECT_FALSE(file->written_since_opened());
}

TEST(File, SaysWhyItCannotBeOpened) {
  const test::TemporaryFolder folder;
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_THAT(error_of([&] { File::open(folder.path("absent.ifc")); }), HasSubstr("absent.ifc: cannot open"));
  EXPECT_THAT(error_of([&] { File::open(folder.path()); }), HasSubstr("a folder"));
  EXPECT_THAT(error_of([&] { File::open(folder.path("pipe")); }), HasSubstr("a pipe"));
}

TEST(File, ThatShrinksIsAnError) {
  const test::TemporaryFolder folder;
  const std::string path = folder.write("a.ifc", "0123456789");
  const auto file = File::open(path);
  std::filesystem::resize_file(path, 3);
  EXPECT_TRUE(file->written_since_opened());
  EXPECT_THAT(error_of([&] { std::ignore = file->slice(0, 10); }), HasSubstr("shorter"));
}

TEST(File, IsReplacedWhole) {
  const test::TemporaryFolder folder;
  const std::string path = folder.write("a.csv", "old");
  const auto old = File::open(path);
  write_file(path, "newer");
  EXPECT_EQ(old->slice(0, 10), "old");
  EXPECT_EQ(File::open(path)->slice(0, 10), "newer");
  EXPECT_FALSE(stamp_of(path) == old->stamp());
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT(error_of([&] { write_file(folder.path("absent/a.csv"), ""); }, ErrorKind::kSystem),
              HasSubstr("cannot write"));
}

}  // namespace
}  // namespace bimq
