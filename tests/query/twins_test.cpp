// The proof that a policy withholds: two models that differ only in withheld data cannot be told apart by any call.
// It knows no primitive by name, so a new one is covered as soon as it is in the registry.
#include "twins.hpp"

#include <gmock/gmock.h>

#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "calls.hpp"
#include "policy/parse.hpp"
#include "policy/refusal.hpp"
#include "support/dice.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

Datum outcome(const View& view, const Primitive& primitive, const Datum& given) {
  try {
    return call(view, primitive, Arguments(primitive.parameters, given));
  } catch (const Refusal& refusal) {
    return refusal.datum();
  } catch (const Error& error) {
    return Datum::object().set("error", error.what());
  }
}

class Twins {
 public:
  Twins(uint64_t seed, bool same_layout) : same_layout_(same_layout) {
    const std::string schema = kSchemas.at(seed % kSchemas.size());
    const std::string first = twin_model({seed, seed + 100, seed + 200, schema});
    const std::string second = twin_model({seed, seed + (same_layout ? 100 : 300), seed + 400, schema});
    words = twin_words(first, second);
    const auto policy = std::make_shared<Policy>(parse_policy(twin_policy(seed / 3), "twins.toml", {}));
    for (const std::string& text : {first, second}) {
      whole_.emplace_back(open_text(text));
      reduced_.emplace_back(open_text(text), policy);
    }
  }

  // Returns whether the call was answered.
  [[nodiscard]] bool expect_alike(const Primitive& primitive, const Datum& given) const {
    std::array outcomes = {outcome(reduced_[0], primitive, given), outcome(reduced_[1], primitive, given)};
    const bool answered = outcomes[0].find("rows") != nullptr;
    for (Datum& one : outcomes) {
      if (!same_layout_ && one.find("rows") != nullptr) one.set("digest", Datum()).set("policy", Datum());
    }
    EXPECT_EQ(to_json(outcomes[0]), to_json(outcomes[1])) << primitive.name << " " << to_json(given);
    return answered;
  }

  [[nodiscard]] bool differ_without_policy(const Primitive& primitive, const Datum& given) const {
    return outcome(whole_[0], primitive, given) != outcome(whole_[1], primitive, given);
  }

  std::vector<std::string> words;

 private:
  bool same_layout_;
  std::vector<View> whole_;
  std::vector<View> reduced_;
};

std::string random_argument(const Parameter& parameter, const Twins& twins, Dice& dice) {
  if (!parameter.choices.empty()) return std::string(dice.pick(split(parameter.choices, ' ')));
  if (parameter.kind == Parameter::Kind::kFlag) return dice.one_in(2) ? "true" : "false";
  if (parameter.kind == Parameter::Kind::kCount) return std::to_string(dice.below(dice.one_in(2) ? 4 : 300));
  const auto word = [&] {
    return twins.words[dice.below(dice.one_in(4) ? twins.words.size() : twin_plain_word_count())];
  };
  return parameter.kind == Parameter::Kind::kList && dice.one_in(3) ? word() + "," + word() : word();
}

// Changes one argument of a call that was answered, so that most calls get past the checks on their arguments.
size_t walk(const Primitive& primitive, const Twins& twins, Dice& dice, size_t& telling) {
  Datum start = Datum::object();
  for (const Parameter& parameter : primitive.parameters) {
    if (parameter.required) start.set(parameter.name, "name");
  }
  std::vector<Datum> answered = {start};
  const auto attempt = [&](const Datum& given) {
    if (twins.expect_alike(primitive, given)) answered.push_back(given);
    if (telling == 0 && twins.differ_without_policy(primitive, given)) ++telling;
  };
  for (const Parameter& parameter : primitive.parameters) {
    for (const std::string& word : parameter.required ? twins.words : std::vector<std::string>()) {
      attempt(Datum(start).set(parameter.name, word));
    }
  }
  for (int step = 0; step < 250 && !testing::Test::HasFailure(); ++step) {
    const Parameter parameter = dice.pick(primitive.parameters);
    attempt(dice.pick(answered).set(parameter.name, random_argument(parameter, twins, dice)));
  }
  return answered.size() - 1;
}

class Proof : public testing::TestWithParam<size_t> {};

TEST_P(Proof, TwinsCannotBeToldApart) {
  const Primitive& primitive = primitives()[GetParam()];
  size_t answered = 0;
  size_t telling = 0;
  for (uint64_t seed = 0; seed < rounds(9) && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Dice dice(seed);
    answered += walk(primitive, Twins(seed, seed % 2 == 0), dice, telling);
  }
  EXPECT_GT(answered, 50) << "too few calls were answered to prove anything";
  EXPECT_TRUE(telling > 0 || !primitive.reads_model) << "no call would have told the twins apart even with no policy";
}

INSTANTIATE_TEST_SUITE_P(Policy, Proof, testing::Range<size_t>(0, primitives().size()),
                         [](const auto& one) { return std::string(primitives()[one.param].name); });

}  // namespace
}  // namespace bimq::test
