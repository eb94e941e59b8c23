// simdjson's bare pass over a file: it is loaded and parsed, and nothing is done with it.
#include <simdjson.h>

int main(int count, char** words) {
  simdjson::dom::parser parser;
  return count == 2 && parser.load(words[1]).error() == simdjson::SUCCESS ? 0 : 1;
}
