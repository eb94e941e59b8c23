#include "query/pattern.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace bimq {

Pattern::Pattern(std::string_view expression) : compiled_(std::make_shared<RE2>(expression, RE2::Quiet)) {
  if (!compiled_->ok()) {
    throw usage_error("{} is not a regular expression: {}", in_quotes(expression),
                      utf8_prefix(compiled_->error(), 200));
  }
}

bool Pattern::found_in(std::string_view text) const { return RE2::PartialMatch(text, *compiled_); }

}  // namespace bimq
