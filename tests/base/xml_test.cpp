#include "base/xml.hpp"

#include <gmock/gmock.h>

#include "base/limits.hpp"
#include "support/harness.hpp"

namespace bimq::test {
namespace {

using testing::HasSubstr;

// Writes down all that it is told.
class Recorder final : public XmlReader {
 public:
  Recorder() : XmlReader("test.xml") {}

  std::string seen;

 private:
  void on_start(const Tag& tag) override {
    if (tag.name() == "throw") throw usage_error("from a handler");
    seen += fmt::format("[{} {} {} line {} at {}]", tag.name_space(), tag.name(), tag.attribute("id").value_or("-"),
                        line(), offset());
  }
  void on_end(std::string_view name) override { seen += fmt::format("[/{} to {}]", name, end_offset()); }
  void on_text(std::string_view piece) override { seen += piece; }
};

std::string record(std::string_view document, size_t block = SIZE_MAX) {
  Recorder recorder;
  for (; !document.empty(); document.remove_prefix(std::min(block, document.size())))
    recorder.feed(document.substr(0, block));
  recorder.finish();
  return recorder.seen;
}

std::string refusal(const std::string& document) {
  return error_of([&] { record(document); });
}

TEST(Xml, TellsTheSameWhereverBlocksAreCut) {
  const std::string document = "<p:a xmlns:p='u' p:id='1'>\né&amp;<b/></p:a>";
  for (size_t block = 1; block <= document.size(); ++block)
    EXPECT_EQ(record(document, block), "[u a 1 line 1 at 0]\né&[ b - line 2 at 34][/b to 38][/a to 44]") << block;
}

TEST(Xml, RefusesWhatCouldSayMoreThanTheFileHolds) {
  EXPECT_THAT(refusal("<!DOCTYPE a [\n<!ENTITY e 'x'>]><a/>"), HasSubstr("test.xml:2: the XML declares the entity"));
  EXPECT_THAT(refusal("<!DOCTYPE a [<!ENTITY % e 'x'>]><a/>"), HasSubstr("declares the entity"));
  EXPECT_THAT(refusal("<!DOCTYPE a [<!ATTLIST a id CDATA 'x'>]><a/>"), HasSubstr("declares attributes"));
  EXPECT_THAT(refusal("<!DOCTYPE a SYSTEM 'a.dtd'><a id='&e;'/>"), HasSubstr("outside the file"));
}

TEST(Xml, HasLimits) {
  std::string nested;
  for (int depth = 0; depth < limits::kNesting; ++depth) nested.insert(0, "<a>").append("</a>");
  EXPECT_THAT(record(nested), HasSubstr("[/a"));
  EXPECT_THAT(refusal("<a>" + nested + "</a>"), HasSubstr("nested past the limit"));
  EXPECT_THAT(refusal("<a id='" + std::string(17 * limits::kMiB, 'x') + "'/>"), HasSubstr("tag or comment is past"));
}

TEST(Xml, NamesTheCauseAndTheLine) {
  EXPECT_THAT(refusal("<a>\n<b></a>"), HasSubstr("test.xml:2: not well-formed XML: mismatched tag"));
  EXPECT_THAT(refusal("<a>\n<b>"), HasSubstr("test.xml:2: the file is truncated"));
  EXPECT_THAT(refusal("<?xml version='1.0' encoding='UTF-16'?><a/>"), HasSubstr("but is saved in another"));
}

TEST(Xml, PassesOnWhatAHandlerThrows) {
  EXPECT_EQ(error_of([] { record("<a><throw/><b/></a>"); }, ErrorKind::kUsage), "from a handler");
}

}  // namespace
}  // namespace bimq::test
