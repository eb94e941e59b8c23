#include "agent/wording.hpp"

#include <fmt/core.h>

#include "agent/outcome.hpp"
#include "base/text.hpp"

namespace bimq::agent {

std::string request_for_final_answer(std::string_view why) {
  return fmt::format(
      "{}No more calls can be made. Give your final answer from what you have seen, and say what you could not check. "
      "If that is no answer, reply with {} and the reason.",
      why, kAbstention);
}

std::string request_for_correction(const Grounding& grounding, bool may_call) {
  std::string message = "Your answer was not shown, as the check found these unsupported:";
  for (const Datum& claim : grounding.unsupported)
    message += fmt::format("\n- {} {}: {}", claim["kind"].text(), claim["text"].text(), claim["reason"].text());
  return fmt::format(
      "{}\n{}Correct each, declare it as an assumption if it is one, or leave it out. "
      "Then give the whole answer again, with no word of this check.",
      message, may_call ? "Have a tool find or compute what is missing. " : "");
}

std::string line_on_call(const Finding& finding) {
  const std::string_view cause = std::string_view(finding.text).substr(0, finding.text.find('\n'));
  return fmt::format("{} -> {}", describe_call(finding.tool, finding.arguments),
                     finding.failed() ? printable(cause) : plain_text(finding.reply["total"]) + " row(s)");
}

std::string line_on_correction(const Grounding& grounding) {
  std::vector<std::string> texts;
  for (const Datum& claim : grounding.unsupported) texts.emplace_back(claim["text"].text());
  return "the answer goes back, for lack of evidence: " + printable(join_some(texts, 5));
}

}  // namespace bimq::agent
