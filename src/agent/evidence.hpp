#pragma once

#include <set>
#include <string>
#include <string_view>

#include "agent/explorer.hpp"
#include "agent/numbers.hpp"

namespace bimq::agent {

// What a conversation has been shown of the model, and told by the user.
class Evidence {
 public:
  void add_question(std::string_view question);
  // In the order of the calls, from the summary on.
  void add(const Finding& finding);

  struct Seen {
    Numbers numbers;
    Numbers counts;  // Those that are figures or in sentences, and not the summary's or part of a name.
    std::vector<std::pair<std::string, double>> summary_counts;  // With what each is of, in small letters.
    Numbers lines;
    std::set<std::string, std::less<>> ids;    // Given as the id or ref of something.
    std::set<std::string, std::less<>> words;  // Those in other text that look like ids.
  };
  // With what sums on their own literals gave, where those literals are known or among `assumed`.
  [[nodiscard]] Seen seen(const Numbers& assumed) const;

 private:
  // A script or statement that did not read the model.
  struct Sum {
    std::string text;
    Datum reply;
  };

  Seen seen_;
  std::vector<Sum> sums_;
  std::string session_text_;  // All scripts so far, as globals carry literals from one to the next.
  bool session_read_model_ = false;
};

}  // namespace bimq::agent
