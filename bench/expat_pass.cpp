// Expat's bare pass over a file: every tag and text is handed to a handler that does nothing.
#include <expat.h>

#include <cstdio>
#include <vector>

int main(int count, char** words) {
  std::FILE* file = count == 2 ? std::fopen(words[1], "rb") : nullptr;
  if (file == nullptr) return 2;
  XML_Parser parser = XML_ParserCreateNS(nullptr, ' ');
  XML_SetElementHandler(parser, [](void*, const char*, const char**) {}, [](void*, const char*) {});
  XML_SetCharacterDataHandler(parser, [](void*, const char*, int) {});
  std::vector<char> block(262'144);
  for (size_t size = 1; size > 0;) {
    size = std::fread(block.data(), 1, block.size(), file);
    if (XML_Parse(parser, block.data(), static_cast<int>(size), size == 0 ? 1 : 0) != XML_STATUS_OK) return 1;
  }
  return 0;
}
