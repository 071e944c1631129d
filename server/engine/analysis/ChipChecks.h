#pragma once

#include "dialect/amdgpu/Chips.h"
#include "engine/analysis/Node.h"

#include <map>

namespace mlird::engine {

/// The `amdgpu` ops of a chunk, grouped by what the compiler must be asked about them. So a key
/// costs as much for a thousand like ops as for one.
class ChipChecks {
public:
  explicit ChipChecks(StringRef defaultChip) : defaultChip(defaultChip) {}

  static bool appliesTo(mlir::Operation &op);

  /// Adds the lints of a verified node and, unless those condemn it on every chip, takes it in.
  void check(Node &node, std::vector<Finding> &findings);
  void forget(Node &node);
  /// For when the ops around the nodes may have got other targets.
  void retarget();

  /// Adds a warning for each op that is known to fail, and the questions that have no answer.
  void report(const std::map<amdgpu::Question, amdgpu::Answer> &answers,
              std::vector<Problem> &problems, std::vector<amdgpu::Question> &open) const;

private:
  /// The op's name, attributes and types, which its context has made unique; and its targets.
  using Key = std::pair<std::array<const void *, 3>, std::vector<std::string>>;
  struct Group {
    std::vector<amdgpu::Question> questions;
    llvm::DenseSet<Node *> nodes;
  };

  std::vector<std::string> targetsOf(const Node &node) const;
  void add(Node &node);

  StringRef defaultChip;
  std::map<Key, Group> groups;
  llvm::DenseMap<Node *, std::map<Key, Group>::iterator> groupOf;
};

} // namespace mlird::engine
