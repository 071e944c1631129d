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
    const schema::Definition *entry = schemaIndex().find(name.getStringRef());
    ASSERT_TRUE(entry) << name.getStringRef().str();
    if (entry->file.empty())
      withoutRecord.push_back(entry->name);
    EXPECT_THAT(features::describeDefinition(*entry), testing::HasSubstr(entry->name));
    EXPECT_THAT(docs::snippetOf(*entry), testing::StartsWith(entry->name));
  }
  EXPECT_GT(context.getRegisteredOperations().size(), 2000U);
  // These two are plain C++.
  EXPECT_THAT(withoutRecord, testing::UnorderedElementsAre("affine.dma_start", "affine.dma_wait"));
  for (mlir::Dialect *dialect : context.getLoadedDialects())
    EXPECT_TRUE(schemaIndex().find<schema::Dialect>(dialect->getNamespace()))
        << dialect->getNamespace().str();
}

TEST(Docs, WriteAnOpsSyntax) {
  const schema::Definition &op = *schemaIndex().find("amdgpu.swizzle_bitmode");
  EXPECT_EQ(docs::syntaxLineOf(op).text,
            "%result = amdgpu.swizzle_bitmode %src and_mask or_mask xor_mask : type(result)");
  EXPECT_THAT(docs::snippetOf(*schemaIndex().find("tosa.reduce_sum")),
              testing::HasSubstr("{axis = ${"));
  EXPECT_EQ(docs::snippetOf(*schemaIndex().find("transform.yield")), "transform.yield");
  EXPECT_THAT(docs::snippetOf(*schemaIndex().find("memref.subview")),
              testing::HasSubstr("[${2:offsets}] [${3:sizes}]"));
  EXPECT_EQ(
      docs::snippetOf(op),
      "amdgpu.swizzle_bitmode ${1:%src} ${2:and_mask} ${3:or_mask} ${4:xor_mask} : ${5:type}");
}

TEST(Docs, ShowNoCppAndNoInventedSyntax) {
  for (StringRef key : schemaIndex().names()) {
    const schema::Definition &entry = *schemaIndex().find(key);
    if (key.starts_with("~"))
      continue;
    for (const schema::Field &field :
         llvm::concat<const schema::Field>(entry.operands, entry.results, entry.attributes))
      EXPECT_THAT(features::describeField(field),
                  testing::Not(testing::ContainsRegex("::|ArrayRef|int64_t")))
          << entry.name;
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
