#pragma once

#include "project/Project.h"
#include "syntax/Scopes.h"

#include <future>

namespace mlird {

using syntax::Item;
using syntax::ItemKind;
using syntax::Occurrence;
using syntax::Ref;
using syntax::RefKind;
using syntax::Token;
using syntax::TokenKind;

/// One version of a text, with its syntax tree and its project. It needs no worker, and does not
/// change for as long as anyone holds it.
class Snapshot {
public:
  /// `path` is empty for a text that is no file. Given `onParsed`, a large text is parsed on
  /// another thread, which then calls it.
  Snapshot(std::shared_ptr<const project::Project> project, std::string path, StringRef text,
           std::function<void()> onParsed = nullptr);

  const std::string &path() const { return filePath; }
  const Text &text() const { return syntaxTree->text(); }
  /// Waits until it `isParsed`.
  const syntax::Tree &tree() const {
    if (parsing.valid())
      parsing.get();
    return *syntaxTree;
  }
  bool isParsed() const { return hasTree; }
  const std::shared_ptr<const project::Project> &project() const { return itsProject; }
  const project::Configuration &configuration() const { return itsProject->configuration; }
  const project::Settings &settings() const { return configuration().settings; }
  const schema::Index &schema() const { return itsProject->schema; }
  /// The project's compiler for this text; or null, and then the engine has the last word.
  const project::KnownCompiler *compiler() const {
    return itsProject->compilers.all.empty() ? nullptr
                                             : itsProject->compilers.forText(tree(), schema());
  }
  /// The same, to be sent. It is false if there is none.
  engine::Compiler compilerOrNone() const {
    const project::KnownCompiler *known = compiler();
    return known ? engine::Compiler(*known) : engine::Compiler();
  }
  /// The docs of an item's op, or null.
  const schema::Definition *definitionOf(const Item &item) const {
    return item.traits().known ? schema().find(item.opName()) : nullptr;
  }

  /// An analysis of more text than this takes long enough to notice.
  static constexpr size_t largeBytes = 256 * 1024;
  bool isLarge() const { return text().size() > largeBytes; }

private:
  /// It edits a snapshot that nobody else holds, which costs only the size of the edit.
  friend class Document;
  void parse();

  std::shared_ptr<const project::Project> itsProject;
  std::string filePath;
  std::optional<syntax::Tree> syntaxTree;
  std::atomic<bool> hasTree = false;
  std::shared_future<void> parsing;
};

} // namespace mlird
