#include "mcp/session.hpp"

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "base/json.hpp"
#include "base/text.hpp"
#include "mcp/catalogue.hpp"
#include "mcp/progress.hpp"
#include "policy/policy.hpp"
#include "query/offer.hpp"
#include "support/models.hpp"

namespace bimq::mcp {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kSummary =
    R"({"jsonrpc":"2.0","id":1,"method":"tools/call",
        "params":{"name":"bim_model_summary","_meta":{"progressToken":"t"}}})";

// Holds a call at its first report of progress, until told to go on.
class Held final : public Outlet {
 public:
  void notify(std::string json) override {
    notified.push_back(parse_json(json));
    if (notified.size() == 1) reached.count_down();
    go_on.wait();
  }
  void finish(Reply reply) override { finished.set_value(std::move(reply.json)); }

  std::latch reached{1};
  std::latch go_on{1};
  std::vector<Datum> notified;
  std::promise<std::string> finished;
  std::future<std::string> answer = finished.get_future();
};

class Sessions : public testing::Test {
 protected:
  std::shared_ptr<Held> send(std::string_view message) {
    auto outlet = std::make_shared<Held>();
    session->receive(message, outlet);
    return outlet;
  }

  Workspace workspace{nullptr, Access::for_server(nullptr, {test::fixture_path("office.ifc")})};
  Tools tools{workspace};
  Workers workers;
  std::shared_ptr<Session> session = std::make_shared<Session>(tools, workers);
};

TEST_F(Sessions, LoadNoModelToIntroduceThemselves) {
  EXPECT_THAT(send(R"({"jsonrpc":"2.0","id":1,"method":"initialize"})")->answer.get(), HasSubstr("serverInfo"));
  EXPECT_THAT(send(R"({"jsonrpc":"2.0","id":2,"method":"tools/list"})")->answer.get(), HasSubstr("bim_cite"));
  EXPECT_EQ(workspace.models_loaded(), 0);
}

TEST_F(Sessions, AnswerOtherCallsWhileOneRuns) {
  const auto slow = send(kSummary);
  slow->reached.wait();
  EXPECT_THAT(send(R"({"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"bim_models"}})")->answer.get(),
              HasSubstr("office.ifc"));
  send(R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"1"}})");  // Another id.
  slow->go_on.count_down();
  EXPECT_THAT(slow->answer.get(), HasSubstr("digest"));
  EXPECT_EQ(slow->notified[0]["params"]["progressToken"].text(), "t");
}

TEST_F(Sessions, DropACancelledCallAndStillAnswerOneThatWaitedForItsModel) {
  const auto cancelled = send(kSummary);
  cancelled->reached.wait();
  const auto other = send(R"({"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"bim_model_summary"}})");
  send(R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}})");
  cancelled->go_on.count_down();
  EXPECT_EQ(cancelled->answer.get(), "");
  EXPECT_THAT(other->answer.get(), HasSubstr("digest"));
}

TEST(Progress, RisesFromStageToStage) {
  const auto outlet = std::make_shared<Held>();
  outlet->go_on.count_down();
  const Activity::Listener listener = progress_listener(7, outlet);
  for (const auto& [stage, share] : {std::pair("reading", 0.5), {"reading", 0.4}, {"meshing", 0.1}}) {
    listener(stage, share);
    std::this_thread::sleep_for(std::chrono::milliseconds(105));
  }
  ASSERT_EQ(outlet->notified.size(), 2);
  EXPECT_EQ(plain_text(outlet->notified[0]["params"]), "progressToken=7, progress=50, message=reading 50%");
  EXPECT_EQ(plain_text(outlet->notified[1]["params"]), "progressToken=7, progress=110, message=meshing 10%");
}

TEST(Progress, EndsWithACancellation) {
  const auto outlet = std::make_shared<Held>();
  outlet->go_on.count_down();
  Activity activity(progress_listener(7, outlet));
  const Activity::Scope scope(&activity);
  activity.cancel();
  Activity::report("reading", 0.5);
  EXPECT_TRUE(outlet->notified.empty());
}

TEST(Catalogue, FitsAnAgentsContext) {
  const Offer longest{.primitives = allowed_primitives(nullptr, nullptr), .has_policy = true, .names_model = true};
  // These schemas take over 4 bytes a token. `make mcp-test` counts the tokens themselves.
  EXPECT_LT(to_json(list_tools(longest)).size(), 6000 * 4);
  EXPECT_LE(write_instructions(longest).size(), 2048);
  for (const Primitive& primitive : primitives()) EXPECT_LE(primitive.description.size(), 2048);
}

TEST(Catalogue, DescribesEachParameterSomewhere) {
  const Offer offer{.primitives = allowed_primitives(nullptr, nullptr), .names_model = true};
  const std::string instructions = write_instructions(offer);
  const Datum tools = list_tools(offer);
  for (const Datum& tool : *tools.items()) {
    for (const auto& [name, schema] : *tool["inputSchema"]["properties"].members()) {
      EXPECT_TRUE(!schema["description"].text().empty() || instructions.find("\n" + name + ": ") != std::string::npos)
          << name;
    }
  }
}

TEST(Catalogue, LeavesOutWhatThePolicyDoes) {
  Policy policy;
  policy.queries.emplace();
  const Offer offer{.primitives = allowed_primitives(&policy, nullptr), .has_policy = true, .names_model = true};
  const Datum tools = list_tools(offer);
  std::vector<std::string> names;
  for (const Datum& tool : *tools.items()) names.emplace_back(tool["name"].text());
  EXPECT_EQ(join(names), "bim_models, bim_cite");
  EXPECT_THAT(write_instructions(offer), Not(HasSubstr("bim_model_summary")));
}

}  // namespace
}  // namespace bimq::mcp
