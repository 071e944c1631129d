#include "features/preview/Reproducer.h"

#include "engine/api/Pipeline.h"
#include "syntax/lit/PassFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mlird::features {
namespace {

/// Debian's name for it has the version.
std::string upstreamTool() {
  std::string versioned = "mlir-opt-" + std::to_string(LLVM_VERSION_MAJOR);
  return llvm::sys::findProgramByName(versioned) ? versioned : "mlir-opt";
}

} // namespace

std::string quotedForShell(StringRef word) {
  bool isPlain =
      llvm::all_of(word, [](char c) { return llvm::isAlnum(c) || StringRef("-_./").contains(c); });
  return isPlain ? word.str() : "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string commandFor(StringRef pipeline, StringRef path) {
  return upstreamTool() + " --pass-pipeline=" + quotedForShell(pipeline) +
         (path.empty() ? "" : " " + quotedForShell(path));
}

std::string runLineFor(StringRef pipeline) {
  return "// RUN: mlir-opt %s --pass-pipeline=" + quotedForShell(pipeline) + " | FileCheck %s";
}

Reproducer writeReproducer(StringRef tool, StringRef pipeline, StringRef ir) {
  std::string flags = " --split-input-file --allow-unregistered-dialect";
  for (StringRef flag : engine::flagsFor(pipeline, engine::splitPipeline(pipeline))) {
    auto [name, value] = flag.split('=');
    flags += " " + quotedForShell(name) + (value.empty() ? "" : "=" + quotedForShell(value));
  }
  std::ranges::replace(flags, '\n', ' ');
  std::string text = ir.rtrim().str() + "\n", end = "EOF";
  while (StringRef(text).contains(end))
    end += "_";
  return {"// RUN: " + (tool.empty() ? "mlir-opt" : llvm::sys::path::filename(tool).str()) + " %s" +
              llvm::join(llvm::split(flags, '%'), "%%") + "\n\n" + text,
          (tool.empty() ? upstreamTool() : quotedForShell(tool)) + flags + " <<'" + end + "'\n" +
              text + end + "\n"};
}

std::string pipelineOf(const PreviewRequest &request) {
  return engine::pipelineOf(
      {.kind = request.kind, .pipeline = syntax::pipelineIn(request.pipeline)});
}

std::vector<OwnPipeline> findReproducers(const Snapshot &snapshot) {
  std::vector<OwnPipeline> found;
  for (const auto &chunk : snapshot.tree().chunks()) {
    const Item *last = chunk->region().last();
    if (!last || last->kind != ItemKind::Metadata)
      continue;
    std::vector<Token> tokens = syntax::tokenize(snapshot.text(), last->range());
    auto findWord = [&](auto from, StringRef word) {
      return std::find_if(from, tokens.end(),
                          [&](const Token &token) { return token.isWord(word); });
    };
    auto resource = findWord(tokens.begin(), "mlir_reproducer"),
         key = findWord(resource, "pipeline");
    if (tokens.end() - key > 2 && key[2].is(TokenKind::String))
      found.push_back({resource->range(), syntax::unescape(key[2].text.drop_front().drop_back())});
  }
  return found;
}

std::vector<OwnPipeline> findSchedules(const Snapshot &snapshot) {
  std::vector<OwnPipeline> found;
  if (syntax::Name entry = snapshot.tree().names().find("@__transform_main"))
    snapshot.tree().walk([&](const Item &item) {
      if (item.symbol() && item.symbol()->name == entry)
        found.push_back({item.nameRange(), "transform-interpreter"});
      return item.traits().symbolTable;
    });
  return found;
}

} // namespace mlird::features
