#include "net/redact.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/text.hpp"

namespace bimq::net {
namespace {

constexpr size_t kShownBytes = 500;

void hide_word_after(std::string& text, std::string_view lead) {
  for (size_t at = text.find(lead); at != std::string::npos; at = text.find(lead, at)) {
    at += lead.size();
    const size_t end = std::min(text.find_first_of(" \"'\r\n<", at), text.size());
    std::fill(text.data() + at, text.data() + end, '\0');
  }
}

}  // namespace

// Secrets are blanked in a copy and sought in the original, so that one within another hides all of both.
std::string redact(std::string text, std::span<const std::string> secrets, std::string_view lead) {
  const std::string original = text;
  if (!lead.empty()) hide_word_after(text, lead);
  for (const std::string& secret : secrets) {
    if (secret.empty()) continue;
    for (size_t at = original.find(secret); at != std::string::npos; at = original.find(secret, at + 1))
      std::fill_n(text.data() + at, secret.size(), '\0');
  }
  std::string shown;
  for (size_t at = 0; at < text.size() && shown.size() <= kShownBytes; ++at) {
    if (text[at] != '\0') {
      shown += is_space(text[at]) ? ' ' : text[at];
    } else if (at == 0 || text[at - 1] != '\0') {
      shown += "[hidden]";
    }
  }
  return printable(trim(utf8_prefix(shown, kShownBytes))) + (shown.size() > kShownBytes ? "..." : "");
}

}  // namespace bimq::net
