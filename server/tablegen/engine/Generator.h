#pragma once

#include "dialect/schema/Records.h"
#include "platform/Process.h"
#include "tablegen/api/Syntax.h"
#include "tablegen/engine/Records.h"

namespace mlird::tablegen {

/// Runs the real `mlir-tblgen` on the texts that were parsed, for the errors that only a build
/// shows.
class Generator {
public:
  Generator(const schema::TableGenInput &input, const schema::ParsedTableGen &parsed,
            const std::string &scratchFolder);
  Generator(const Generator &) = delete;
  ~Generator();

  /// Those in the input's focus, whose text `syntax` has.
  std::vector<Problem> check(const Syntax &syntax, ArrayRef<Job> jobs,
                             const schema::Records &records);
  /// An op's class, and then its methods.
  engine::Converted generate(StringRef op);

private:
  void write(const std::string &path, StringRef text) const;
  platform::Finished run(const Job &job) const;

  const schema::TableGenInput &input;
  /// It has a copy of each text that differs from its file, at the same path below it.
  std::string mirror;
  std::string focusText;
  bool hasTop;
};

} // namespace mlird::tablegen
