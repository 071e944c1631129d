#include "cli/Inputs.h"
#include "dialect/docs/SyntaxLine.h"
#include "features/docs/DocsMarkdown.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OperationSupport.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

TEST(Docs, CoverEveryRegisteredOpThatHasARecord) {
  mlir::MLIRContext context(environment().registry, mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  std::vector<std::string> withoutRecord;
  for (mlir::RegisteredOperationName name : context.getRegisteredOperations()) {
    const docs::Entry *entry = docsIndex().find(name.getStringRef());
    ASSERT_TRUE(entry) << name.getStringRef().str();
    if (entry->file.empty())
      withoutRecord.push_back(entry->key);
    EXPECT_THAT(features::describeEntry(*entry), testing::HasSubstr(entry->key));
    EXPECT_THAT(docs::snippetOf(*entry), testing::StartsWith(entry->key));
  }
  EXPECT_GT(context.getRegisteredOperations().size(), 2000U);
  // These two are plain C++.
  EXPECT_THAT(withoutRecord, testing::UnorderedElementsAre("affine.dma_start", "affine.dma_wait"));
  for (mlir::Dialect *dialect : context.getLoadedDialects())
    EXPECT_TRUE(docsIndex().findDialect(dialect->getNamespace())) << dialect->getNamespace().str();
}

TEST(Docs, WriteAnOpsSyntax) {
  const docs::Entry &op = *docsIndex().find("amdgpu.swizzle_bitmode");
  EXPECT_EQ(docs::syntaxLineOf(op).text,
            "%result = amdgpu.swizzle_bitmode %src and_mask or_mask xor_mask : type(result)");
  EXPECT_THAT(docs::snippetOf(*docsIndex().find("tosa.reduce_sum")),
              testing::HasSubstr("{axis = ${"));
  EXPECT_EQ(docs::snippetOf(*docsIndex().find("transform.yield")), "transform.yield");
  EXPECT_THAT(docs::snippetOf(*docsIndex().find("memref.subview")),
              testing::HasSubstr("[${2:offsets}] [${3:sizes}]"));
  EXPECT_EQ(
      docs::snippetOf(op),
      "amdgpu.swizzle_bitmode ${1:%src} ${2:and_mask} ${3:or_mask} ${4:xor_mask} : ${5:type}");
}

TEST(Docs, ShowNoCppAndNoInventedSyntax) {
  for (StringRef key : docsIndex().keys()) {
    const docs::Entry &entry = *docsIndex().find(key);
    if (key.starts_with("~"))
      continue;
    for (const docs::Field &field :
         llvm::concat<const docs::Field>(entry.operands, entry.results, entry.attributes))
      EXPECT_THAT(features::describeField(field),
                  testing::Not(testing::ContainsRegex("::|ArrayRef|int64_t")))
          << entry.key;
    if (entry.usage().empty())
      EXPECT_EQ(docs::syntaxLineOf(entry).text, "");
  }
}

TEST(Manual, ExplainsEveryCode) {
  std::string manual = cli::readInput(MLIRD_TEST_FOLDER "/../docs/diagnostics.md").value() +
                       cli::readInput(MLIRD_TEST_FOLDER "/../docs/amdgpu.md").value();
  for (const CodeInfo &info : allCodes())
    EXPECT_TRUE(StringRef(manual).contains(("`" + info.name + "`").str())) << info.name.str();
}

} // namespace
} // namespace mlird::test
