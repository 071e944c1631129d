#pragma once

#include "dialect/schema/Records.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlird::docs {

/// One file of `dialect/notes`: what TableGen does not say of a dialect. Its README has the format.
struct Notes {
  struct Op {
    /// The texts are written for the first, and serve for each.
    std::vector<std::string> names;
    std::string syntax, snippet, example;
  };
  /// One that is plain C++, and so has no record.
  struct Type {
    std::string name, summary, example;
  };
  struct Meaning {
    std::string name, text;
  };
  struct Enum {
    std::string name;
    std::vector<Meaning> meanings;
  };
  struct Changed {
    schema::Change change;
    /// A line in the old form.
    std::string example;
  };

  std::string dialect;
  std::vector<Op> ops;
  std::vector<Type> types;
  std::vector<Enum> enums;
  std::vector<Changed> changes;
};

llvm::Expected<std::vector<Notes>> readNotes(llvm::StringRef folder);

/// Adds the notes to the records that they are about, and a record for each change.
void applyNotes(llvm::ArrayRef<Notes> notes, schema::Records &records);

} // namespace mlird::docs
