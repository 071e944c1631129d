#include "lsp/Decoding.h"

#include <gmock/gmock.h>
#include <random>

namespace mlird::test {
namespace {

using lsp::decodeMessage, lsp::json;

TEST(Decoding, GivesBackWhatWasEncoded) {
  constexpr std::array pieces{"a",    "\\", "\"", "\n",   "\r", "u",
                              "d83d", "é",  "😀", "\x01", "/",  "    "};
  std::mt19937 random(1);
  for (unsigned round = 0; round < 300; ++round) {
    std::string text;
    for (unsigned count = 0; count < round; ++count)
      text += pieces[random() % pieces.size()];
    json message{
        {"a", {-1, 0.5, nullptr, true, json::object()}}, {"text", text}, {"z", {{"k", 7}}}};
    EXPECT_EQ(decodeMessage(message.dump(-1, ' ', /*ensure_ascii=*/round % 2)), message);
  }
}

TEST(Decoding, KeepsAColumnForWhatIsNoCharacter) {
  EXPECT_EQ(decodeMessage(R"(["\ud83d", "\ude00\ud83d\ud83d\ude00", "\\ud83d"])"),
            json({"\uFFFD", "\uFFFD\uFFFD😀", "\\ud83d"}));
  EXPECT_EQ(decodeMessage("{\"text\": \"\xe9\"}"), json({{"text", "?"}}));
  EXPECT_TRUE(decodeMessage("{\"id\": 1, \"text\": \"\xe9\"}").is_discarded());
}

TEST(Decoding, TakesTheLastOfARepeatedKey) {
  EXPECT_EQ(decodeMessage(R"({"a": [")" + std::string(100, 'x') + R"("], "a": 1})"),
            json({{"a", 1}}));
}

} // namespace
} // namespace mlird::test
