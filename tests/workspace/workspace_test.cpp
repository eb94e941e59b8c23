#include "workspace/workspace.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "base/zip_writer.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using testing::HasSubstr;

std::string wall(std::string_view name) { return ifc_text(fmt::format("#1=IFCWALL(GUID,$,'{}');", name)); }

Datum wall_name(const View& view) { return view.name_of(view.elements()[0]); }

void rewrite(const std::string& path, std::string_view name) { std::fstream(path) << wall(name); }

class Models : public testing::Test {
 protected:
  TemporaryFolder folder;
  std::string path = folder.write("a.ifc", wall("old"));
  Workspace workspace;
};

TEST_F(Models, AreLoadedOnce) {
  const auto address = [](const View& view) { return Datum(reinterpret_cast<intptr_t>(&view)); };
  EXPECT_EQ(workspace.ask(path, address), workspace.ask(path, address));
}

TEST_F(Models, AreLoadedAgainWhenReplaced) {
  EXPECT_EQ(workspace.ask(path, wall_name).text(), "old");
  write_file(path, wall("new"));
  EXPECT_EQ(workspace.ask(path, wall_name).text(), "new");
  EXPECT_EQ(workspace.models_loaded(), 1);
}

TEST_F(Models, AreLoadedAgainWhenRewrittenWithTheSameSizeAndTime) {
  const auto time = std::filesystem::last_write_time(path);
  for (const char* name : {"one", "two", "six"}) {
    rewrite(path, name);
    std::filesystem::last_write_time(path, time);
    EXPECT_EQ(workspace.ask(path, wall_name).text(), name);
  }
}

TEST_F(Models, ThatChangeMidCallAreAskedAgain) {
  for (const bool failing : {false, true}) {
    rewrite(path, "old");
    const Datum answer = workspace.ask(path, [&](const View& view) {
      if (wall_name(view).text() == "new") return wall_name(view);
      rewrite(path, "new");
      if (failing) throw std::out_of_range("half of each");
      return wall_name(view);
    });
    EXPECT_EQ(answer.text(), "new");
  }
}

TEST_F(Models, ThatKeepChangingGiveAnError) {
  const auto meddle = [&](const View&) {
    rewrite(path, "new");
    return Datum();
  };
  EXPECT_THAT(error_of([&] { workspace.ask(path, meddle); }), HasSubstr("keeps changing"));
}

TEST_F(Models, ThatFailToLoadAreNotKept) {
  write_file(path, "no model");
  EXPECT_THAT(error_of([&] { workspace.ask(path, wall_name); }), HasSubstr("not an IFC file"));
  EXPECT_EQ(workspace.models_loaded(), 0);
}

TEST_F(Models, AreDroppedPastTheBudgetButNeverInUse) {
  const Datum bytes = workspace.ask(path, [](const View& view) { return Datum(view.bytes_in_memory()); });
  Workspace for_two(nullptr, Access::for_command(nullptr), *bytes.integer() * 5 / 2);
  for (const char* name : {"b.ifc", "c.ifc", "d.ifc"}) for_two.ask(folder.write(name, wall("any")), wall_name);
  EXPECT_EQ(for_two.models_loaded(), 2);

  Workspace for_none(nullptr, Access::for_command(nullptr), 1);
  for_none.ask(path, [&](const View& view) {
    for_none.ask(folder.path("b.ifc"), wall_name);
    EXPECT_EQ(for_none.models_loaded(), 2);
    return wall_name(view);
  });
  EXPECT_EQ(for_none.models_loaded(), 1);
}

TEST_F(Models, AreHeldToMaxBytesUnpacked) {
  const std::string text = wall(std::string(20'000, 'x'));
  const std::string packed = folder.write("a.ifczip", zipped({{"a.ifc", text}}));
  Policy policy;
  policy.max_bytes = text.size();
  EXPECT_NO_THROW(Workspace(std::make_shared<Policy>(policy)).ask(packed, wall_name));
  policy.max_bytes = text.size() - 1;
  EXPECT_THROW(Workspace(std::make_shared<Policy>(policy)).ask(packed, wall_name), Refusal);
}

}  // namespace
}  // namespace bimq::test
