// Each phrase that mlird reads from MLIR's messages must be one that the real tool says.

#include "problem/Wording.h"
#include "platform/Process.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace mlird::test {
namespace {

struct Provocation {
  Phrase phrase;
  const char *text;
  std::vector<StringRef> parts = {};
  std::vector<std::string> flags = {};
  /// It is the body of an op's record, for `mlir-tblgen`.
  bool isTableGen = false;
};

const std::vector<Provocation> provocations{
    {Phrase::TypeConstraint,
     "func.func @f(%a: f32) { %x = arith.addi %a, %a : f32 return }",
     {"operand", "0"}},
    {Phrase::OwnConstraint, "func.func @f(%a: f32) { %x = arith.addi %a, %a : f32 return }"},
    {Phrase::OwnConstraint, R"("memref.get_global"() : () -> memref<f32>)"},
    {Phrase::OwnConstraint, R"(%m = memref.alloc() {alignment = -1} : memref<f32>)"},
    {Phrase::OwnConstraint, R"(func.func @f(%a: f32) { "arith.negf"(%a) : (f32) -> f16 return })"},
    {Phrase::BreaksIsolation, "%a = arith.constant 1 : i8 func.func @f() -> i8 { return %a : i8 }"},
    {Phrase::BreaksDominance, "func.func @f() { %a = arith.negf %a : f32 return }"},
    {Phrase::DuplicateSymbol, "func.func private @f() func.func private @f()"},
    {Phrase::NoTerminator, "func.func @f() { %a = arith.constant 1 : i8 }"},
    {Phrase::ResultConflictsWithUse, "%b = arith.cmpi eq, %b, %b : i8"},
    {Phrase::EarlierUseHasType, "%b = arith.cmpi eq, %b, %b : i8", {"i8"}},
    {Phrase::UseConflictsWithType, "%a = arith.constant 1 : i8 %b = arith.negf %a : f32", {"f32"}},
    {Phrase::AboutOtherOps, "func.func @f() { return return }"},
    {Phrase::ValueRedefined, "%a = arith.constant 1 : i8 %a = arith.constant 1 : i8"},
    {Phrase::TriesPattern,
     "func.func @f(%a: i8) -> i8 { %b = arith.addi %a, %a : i8 return %b : i8 }",
     {},
     {"--canonicalize", "--log-actions-to=-"}},
    {Phrase::UnknownOp, "arith.nothing"},
    {Phrase::ExpectedType, "!a = f23"},
    {Phrase::LacksPlugin, "acme.op"},
    {Phrase::LacksPlugin, R"("acme.op"() : () -> ())"},
    {Phrase::LacksPlugin, "", {}, {"--acme-pass"}},
    {Phrase::LacksPlugin, "", {}, {"--pass-pipeline=builtin.module(acme-pass)"}},
    {Phrase::UnknownResourceDialect, R"({-# dialect_resources: { acme: { key: "0x00" } } #-})"},
    {Phrase::NumberedResourceKey,
     R"({-# dialect_resources: { builtin: { blob_1: "oops" } } #-})",
     {"blob_1", "_1"}},
    {Phrase::SecondStructBody, R"(!a = !llvm.struct<"s", (i8)> !b = !llvm.struct<"s", (f32)>)"},
    {Phrase::SecondStructBody, R"(!a = !llvm.struct<"s", (i8)> !b = !llvm.struct<"s", opaque>)"},
    {Phrase::CurrentOperation, "func.func @f(%a: f32) { %x = arith.addi %a, %a : f32 return }"},
    {Phrase::UndefinedRecord, "let arguments = (ins Nothing:$a);", {}, {}, true},
    {Phrase::UnknownField, "let nothing = 1;", {"nothing"}, {}, true},
    {Phrase::UnknownFormatVariable, R"(let assemblyFormat = "$a";)", {}, {}, true},
    {Phrase::LacksAttributeDictionary, R"(let assemblyFormat = "`x`";)", {}, {}, true},
    {Phrase::LacksTypeDirective,
     R"(let results = (outs AnyType:$r); let assemblyFormat = "attr-dict";)",
     {"type($r)"},
     {},
     true},
    {Phrase::PermissionDenied, "", {}, {"--snapshot-op-locations=filename=/sys/kernel/notes"}},
    {Phrase::CrashBanner, "%y = arith.constant {sizes = array<index: 1>} 0 : i32"},
};

/// What `mlir-opt` prints, a line each, without the place and the severity.
std::vector<std::string> messagesFor(const Provocation &provocation) {
  std::vector<std::string> command{llvm::sys::findProgramByName("mlir-opt").get(),
                                   "--mlir-disable-threading"};
  llvm::append_range(command, provocation.flags);
  std::string text = provocation.text;
  if (provocation.isTableGen) {
    command = {llvm::sys::findProgramByName("mlir-tblgen").get(), "-gen-op-defs", "-I",
               schemaIndex().includeFolder};
    text =
        R"(include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; } def AnOp : Op<D, "op"> {)" +
        text + "}";
  }
  platform::Finished finished = platform::runProgram(command, text);
  finished.errors += finished.output;
  std::vector<std::string> messages;
  for (StringRef line : llvm::split(finished.errors, '\n')) {
    for (StringRef severity : {": error: ", ": note: "})
      if (line.starts_with("<") && line.contains(severity))
        line = line.split(severity).second;
    line.consume_front("error: ");
    messages.push_back(line.str());
  }
  return messages;
}

TEST(Wording, IsWhatMlirOptSays) {
  std::set<Phrase> provoked;
  for (const Provocation &each : provocations) {
    std::vector<std::string> messages = messagesFor(each);
    auto said = llvm::find_if(messages, [&](StringRef text) { return says(text, each.phrase); });
    ASSERT_NE(said, messages.end()) << each.text << testing::PrintToString(messages);
    if (!each.parts.empty())
      EXPECT_THAT(*findPhrase(*said, each.phrase), testing::ElementsAreArray(each.parts));
    provoked.insert(each.phrase);
  }
  EXPECT_EQ(provoked.size(), phraseCount);
}

TEST(Wording, OursStartsAsMlirs) {
  for (const char *text : {"func.func @f() { %a = arith.constant 1 : i8 }",
                           "func.func @f(%a: i8) -> i1 { return %a : i1 }"}) {
    std::vector<Problem> problems = Fixture(text).problems();
    const Problem &ours = *llvm::find_if(problems, std::mem_fn(&Problem::isError));
    std::vector<std::string> theirs = messagesFor({{}, text});
    EXPECT_THAT(theirs,
                testing::Contains(testing::StartsWith(partSharedWithMlir(ours.message).str())));
    for (const Note &note : ours.notes)
      EXPECT_THAT(theirs, testing::Contains(partSharedWithMlir(note.message).str()));
  }
}

} // namespace
} // namespace mlird::test
