#include "test/unit/support/Fixture.h"
#include "test/unit/support/RandomEdits.h"
#include "text/Diff.h"

namespace mlird::test {
namespace {

TEST(Text, CountsColumnsInEachEncoding) {
  Text text("a\r\né世😀x\rlast");
  Offset x = text.str().find('x');
  EXPECT_EQ(text.positionOf(x, Encoding::Utf8), (Position{1, 9}));
  EXPECT_EQ(text.positionOf(x, Encoding::Utf16), (Position{1, 4}));
  EXPECT_EQ(text.positionOf(x, Encoding::Utf32), (Position{1, 3}));
  EXPECT_EQ(text.offsetOf({1, 4}, Encoding::Utf16), x);
  EXPECT_EQ(text.offsetOf({1, 3}, Encoding::Utf16), x - 4) << "inside a surrogate pair";
  EXPECT_EQ(text.offsetOf({0, 99}, Encoding::Utf16), 1U);
  EXPECT_EQ(text.offsetOf({99, 0}, Encoding::Utf16), text.size());
  EXPECT_EQ(text.lineCount(), 3U);
}

TEST(Text, KeepsItsLinesThroughEditsAcrossPages) {
  std::string expected;
  for (int line = 0; line < 600; ++line)
    expected += std::string(line % 97 == 0 ? 9000 : line % 50, 'a') + (line % 3 ? "\n" : "\r\n");
  Text text(expected);
  RandomEdits random(1);
  for (int round = 0; round < 1500; ++round) {
    Edit edit = random.next(text);
    text.apply(edit);
    expected = applyEdits(expected, {edit});
    Text fresh(expected);
    ASSERT_TRUE(text.str() == expected);
    ASSERT_EQ(text.lineCount(), fresh.lineCount());
    for (uint32_t line = round % 40; line < text.lineCount(); line += 40)
      ASSERT_EQ(text.lineRange(line), fresh.lineRange(line));
  }
}

TEST(Diff, TurnsOneListIntoTheOther) {
  std::mt19937 random(1);
  for (size_t size : {0, 1, 7, 60, 5000}) {
    std::vector<StringRef> before, after, patched;
    for (std::vector<StringRef> *list : {&before, &after})
      for (size_t count = size + random() % 3; count > 0; --count)
        list->push_back(StringRef("abcdefgh").substr(random() % 8, 1));
    Offset done = 0;
    for (const Hunk &hunk : diff(before, after)) {
      llvm::append_range(patched, ArrayRef(before).slice(done, hunk.before.begin - done));
      llvm::append_range(patched, ArrayRef(after).slice(hunk.after.begin, hunk.after.size()));
      done = hunk.before.end;
    }
    llvm::append_range(patched, ArrayRef(before).drop_front(done));
    EXPECT_TRUE(patched == after) << size;
  }
  EXPECT_EQ(unifiedDiff("a\nb\nc\n", "a\nx\nc\n", "old", "new"),
            "--- old\n+++ new\n@@ -1,3 +1,3 @@\n a\n-b\n+x\n c\n");
}

} // namespace
} // namespace mlird::test
