#include "workspace/access.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <thread>

#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "support/harness.hpp"

namespace bimq::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The file's content, or why there is none.
std::string outcome(const Access& access, const std::string& name) {
  try {
    return access.open(name).file->slice(0, 100);
  } catch (const Refusal& refusal) {
    return fmt::format("{}: {}", refusal.rule(), refusal.what());
  } catch (const Error& error) {
    return error.what();
  }
}

std::vector<std::string> names(const Access& access) {
  std::vector<std::string> all;
  for (const Access::Listed& model : access.list().models) all.push_back(model.name);
  return all;
}

class Sources : public testing::Test {
 protected:
  Sources() {
    for (const char* name : {"bim/a", "bim/.hidden", "bim2", "other"}) fs::create_directories(path(name));
    for (const char* name : {"bim/in.ifc", "bim/a/deep.IFC", "bim/notes.txt", "bim/.hidden/old.ifc"}) write(name, "in");
    for (const char* name : {"bim2/in.ifc", "other/secret.ifc", "other/deep.IFC"}) write(name, "secret");
    policy.roots = {{path("bim")}};
  }
  ~Sources() override { fs::current_path(started_in); }

  [[nodiscard]] std::string path(std::string_view name) const { return folder.path(name); }
  void write(std::string_view name, std::string_view content) const { write_file(path(name), content); }
  void link(std::string_view name, const std::string& target) const { fs::create_symlink(target, path(name)); }
  [[nodiscard]] std::array<Access, 2> both() const {
    return {Access::for_command(&policy), Access::for_server(&policy, {})};
  }

  fs::path started_in = fs::current_path();
  TemporaryFolder folder;
  Policy policy;
};

TEST_F(Sources, WhatStaysInsideOpens) {
  link("bim/relative.ifc", "a/../in.ifc");
  link("bim/absolute.ifc", path("bim/in.ifc"));
  link("bim/b", "a");
  for (const Access& access : both()) {
    for (const char* name : {"in.ifc", "a/../in.ifc", ".//in.ifc", "relative.ifc", "absolute.ifc", "b/deep.IFC"}) {
      EXPECT_EQ(outcome(access, path("bim/") + name), "in") << name;
    }
    EXPECT_EQ(access.open(path("bim/relative.ifc")).file->name(), "relative.ifc");
  }
}

TEST_F(Sources, EveryWayOutGetsTheSameRefusal) {
  link("bim/out", "../other");
  link("bim/secret.ifc", path("other/secret.ifc"));
  link("bim/dangling.ifc", path("other/absent.ifc"));
  link("bim/device.ifc", "/dev/null");
  link("other/back.ifc", path("bim/in.ifc"));
  ASSERT_EQ(mkfifo(path("bim/pipe.ifc").c_str(), 0600), 0);
  for (const Access& access : both()) {
    const std::string refusal = outcome(access, path("other/absent.ifc"));
    EXPECT_THAT(refusal, StartsWith("allow_sources: "));
    for (const char* name :
         {"other/secret.ifc", "bim2/in.ifc", "bim/../other/secret.ifc", "bim/out/secret.ifc", "bim/out/absent.ifc",
          "bim/secret.ifc", "bim/dangling.ifc", "bim/device.ifc", "bim/pipe.ifc", "other/back.ifc"}) {
      EXPECT_EQ(outcome(access, path(name)), refusal) << name;
    }
    EXPECT_EQ(outcome(access, path("bim/..") + '\0' + "/other/secret.ifc"), refusal);
  }
}

TEST_F(Sources, ADetourTellsNothingOfWhatIsOutside) {
  for (const Access& access : both()) {
    EXPECT_EQ(outcome(access, path("other/../bim/in.ifc")), outcome(access, path("absent/../bim/in.ifc")));
  }
}

TEST_F(Sources, ALoopOfLinksEnds) {
  link("bim/loop.ifc", "loop.ifc");
  EXPECT_THAT(outcome(Access::for_command(&policy), path("bim/loop.ifc")), HasSubstr("no such file"));
}

TEST_F(Sources, ARootMayBeALinkOrEndInASlash) {
  link("alias", "bim");
  policy.roots = {{path("alias/")}};
  for (const Access& access : both()) {
    EXPECT_EQ(outcome(access, path("alias/in.ifc")), "in");
    EXPECT_EQ(outcome(access, path("bim/in.ifc")), "in");
  }
}

TEST_F(Sources, NoRootsAllowNothing) {
  policy.roots.emplace();
  for (const Access& access : both()) EXPECT_THAT(outcome(access, path("bim/in.ifc")), StartsWith("allow_sources"));
}

TEST_F(Sources, ALinkSwappedInIsNeverFollowed) {
  link("bim/swap", "../other");
  link("bim/swap.ifc", "../other/secret.ifc");
  const Access access = Access::for_server(&policy, {});
  const std::jthread swapper([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const auto& [one, other] : {std::pair("bim/a", "bim/swap"), std::pair("bim/in.ifc", "bim/swap.ifc")}) {
        fs::rename(path(one), path("bim/aside"));
        fs::rename(path(other), path(one));
        fs::rename(path("bim/aside"), path(other));
      }
    }
  });
  for (int round = 0; round < 3000; ++round) {
    ASSERT_NE(outcome(access, "a/deep.IFC"), "secret");
    ASSERT_NE(outcome(access, "in.ifc"), "secret");
  }
}

TEST_F(Sources, AServerListsWhatItWouldOpen) {
  link("bim/out", "../other");
  link("bim/secret.ifc", "../other/secret.ifc");
  write("bim/large.ifc", "too large");
  policy.max_bytes = 6;
  const Access access = Access::for_server(&policy, {});
  EXPECT_THAT(names(access), ElementsAre("a/deep.IFC", "in.ifc"));
  EXPECT_THAT(outcome(access, "large.ifc"), StartsWith("allow_sources"));
  EXPECT_THAT(outcome(access, "absent.ifc"), HasSubstr("bim_models"));
  EXPECT_EQ(outcome(access, "notes.txt"), outcome(access, "absent.txt"));

  policy.roots = {{path("bim/a"), path("bim2")}};
  const std::string real = fs::canonical(folder.path());
  EXPECT_THAT(names(Access::for_server(&policy, {})), ElementsAre(real + "/bim/a/deep.IFC", real + "/bim2/in.ifc"));
}

TEST_F(Sources, WithNoRootsAServerKeepsToItsWorkingDirectory) {
  fs::current_path(path("bim"));
  const Access access = Access::for_server(nullptr, {});
  EXPECT_EQ(outcome(access, "in.ifc"), "in");
  EXPECT_THAT(outcome(access, "../other/secret.ifc"), StartsWith("allow_sources"));
  fs::current_path("/");
  EXPECT_THAT(error_of([] { Access::for_server(nullptr, {}); }, ErrorKind::kUsage), HasSubstr("will not serve"));
  EXPECT_EQ(outcome(Access::for_server(&policy, {}), "in.ifc"), "in");
}

TEST_F(Sources, AServerGivenModelsOpensOnlyThose) {
  const Access access = Access::for_server(nullptr, {path("bim/in.ifc"), path("bim2/in.ifc"), path("bim/a/deep.IFC")});
  EXPECT_THAT(names(access), ElementsAre(path("bim/in.ifc"), path("bim2/in.ifc"), "deep.IFC"));
  EXPECT_EQ(outcome(access, "deep.IFC"), "in");
  EXPECT_EQ(outcome(access, path("bim/a/deep.IFC")), "in");
  EXPECT_THAT(outcome(access, path("other/secret.ifc")), StartsWith("allow_sources"));
  EXPECT_EQ(outcome(access, path("other/secret.ifc")), outcome(access, path("other/absent.ifc")));
  EXPECT_THROW(Access::for_server(&policy, {path("bim2/in.ifc")}), Refusal);
}

}  // namespace
}  // namespace bimq::test
