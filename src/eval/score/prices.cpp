#include "eval/score/prices.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::eval {

Prices::Price Prices::parse(std::string_view amounts) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(amounts, ',')) numbers.push_back(parse_real(piece).value_or(-1));
  const bool gapless = std::ranges::count(amounts, ',') + 1 == std::ssize(numbers);
  if (!gapless || numbers.size() < 2 || numbers.size() > 4 || std::ranges::min(numbers) < 0) {
    throw usage_error(
        "--price takes [LLM=]INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]] for a million tokens, as in "
        "3,15,0.3, not {}",
        in_quotes(amounts));
  }
  const double input = numbers[0];
  numbers.resize(4, input);
  return {input, numbers[1], numbers[2], numbers[3]};
}

Prices::Prices(const std::vector<std::string>& spellings, const std::vector<std::string>& llms) {
  for (const std::string_view spelling : spellings) {
    const size_t equals = spelling.rfind('=');
    const bool named = equals != std::string_view::npos;
    const std::string llm(named ? trim(spelling.substr(0, equals)) : "");
    if (named && std::ranges::find(llms, llm) == llms.end()) {
      throw Error(ErrorKind::kUsage, fmt::format("--price names {}, which gave none of these answers", in_quotes(llm)),
                  {}, llms);
    }
    if (!by_llm_.emplace(llm, parse(named ? spelling.substr(equals + 1) : spelling)).second) {
      throw usage_error("--price is given twice for {}", named ? in_quotes(llm) : "all LLMs");
    }
  }
}

std::optional<double> Prices::cost_of(const Datum& record) const {
  auto found = by_llm_.find(record["llm"].text());
  if (found == by_llm_.end()) found = by_llm_.find("");
  const Datum& usage = record["usage"];
  const std::optional<double> input = usage["input_tokens"].number();
  const std::optional<double> output = usage["output_tokens"].number();
  if (found == by_llm_.end() || !input || !output) return std::nullopt;

  const Price& price = found->second;
  const double read = usage["cached_tokens"].number().value_or(0);
  const double written = usage["cache_write_tokens"].number().value_or(0);
  const double fresh = *input - read - written;
  if (fresh < 0) {
    throw Error(ErrorKind::kInput, fmt::format("the question {} has more cached tokens than input_tokens, which must "
                                               "include them",
                                               in_quotes(record["id"].text())));
  }
  return ((fresh * price.input) + (read * price.cache_read) + (written * price.cache_write) +
          (*output * price.output)) /
         1e6;
}

}  // namespace bimq::eval
