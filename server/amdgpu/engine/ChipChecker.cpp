#include "amdgpu/engine/Engine.h"
#include "dialect/amdgpu/Lint.h"
#include "dialect/amdgpu/Targets.h"
#include "engine/analysis/ir/ChunkState.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {
namespace {

using engine::Node;

/// Groups the ops by what the compiler must be asked about them. So a key costs as much for a
/// thousand like ops as for one.
class ChipChecker : public engine::Checker {
public:
  explicit ChipChecker(StringRef defaultChip) : defaultChip(defaultChip) {}

  void check(Node &node, std::vector<engine::Finding> &findings) override {
    if (node.ops.size() != 1 || !isAmdgpuOp(node.ops.front()->getName().getStringRef()))
      return;
    bool failsOnEveryChip = false;
    for (Lint &each : lint(*node.ops.front())) {
      failsOnEveryChip |=
          infoOf(each.code).severity == Severity::Warning && each.code != Code::AmdgpuNoEffect;
      findings.push_back({engine::Place::of(node.item), each.code, std::move(each.message),
                          std::move(each.help), std::move(each.blamed)});
    }
    if (!failsOnEveryChip)
      add(node);
  }

  void forget(Node &node) override {
    auto found = groupOf.find(&node);
    if (found == groupOf.end())
      return;
    found->second->second.nodes.erase(&node);
    if (found->second->second.nodes.empty())
      groups.erase(found->second);
    groupOf.erase(found);
  }

  void report(engine::CheckerReport &report) override {
    reportUnknownTargets(report.problems);
    for (const auto &[key, group] : groups)
      for (const auto &[target, question] : group.questions)
        if (const std::string *reply = report.answerTo(question))
          // Without a reply there is nothing to hold against the op.
          reportFailure(group, target, worker::decode<Answer>(*reply).value_or(Answer()),
                        report.problems);
  }

private:
  /// The op's name, attributes and types, which its context has made unique; and its targets.
  using Key = std::pair<std::array<const void *, 3>, std::vector<std::string>>;
  struct Group {
    /// By target.
    std::map<std::string, engine::Question> questions;
    llvm::DenseSet<Node *> nodes;
  };

  void add(Node &node) {
    mlir::Operation &op = *node.ops.front();
    std::vector<std::string> targets = targetsOf(op);
    if (targets.empty() && defaultChip.empty())
      return;
    if (targets.empty())
      targets.push_back(defaultChip.str());
    auto type = mlir::FunctionType::get(op.getContext(), op.getOperandTypes(), op.getResultTypes());
    Key key{{op.getName().getAsOpaquePointer(), op.getPropertiesAsAttribute().getAsOpaquePointer(),
             type.getAsOpaquePointer()},
            targets};
    auto [group, isNew] = groups.try_emplace(key);
    if (isNew)
      for (const std::string &target : llvm::make_filter_range(key.second, isKnownTarget))
        group->second.questions[target] =
            worker::encodeRequest(AskCompiler{{target, probeFor(op)}});
    group->second.nodes.insert(&node);
    groupOf[&node] = group;
  }

  static void reportFailure(const Group &group, const std::string &target, const Answer &answer,
                            std::vector<Problem> &problems) {
    if (answer.failure.empty())
      return;
    std::string advice = adviceFor(answer, target);
    for (const Node *node : group.nodes)
      problems.push_back(
          {node->item.nameRange(), Code::AmdgpuChip,
           llvm::formatv("this does not compile for {0}: {1}", target, answer.failure), advice});
  }

  void reportUnknownTargets(std::vector<Problem> &problems) const {
    std::map<std::string, Range> firstOps;
    for (const auto &[key, group] : groups)
      for (const std::string &target : key.second)
        if (!isKnownTarget(target))
          for (const Node *node : group.nodes) {
            Range &first = firstOps.try_emplace(target, node->item.nameRange()).first->second;
            first = std::min(first, node->item.nameRange());
          }
    for (const auto &[target, first] : firstOps)
      problems.push_back({.range = first,
                          .code = Code::AmdgpuChip,
                          .message = "LLVM has no AMD chip '" + target +
                                     "' from gfx9 on, so no op is checked for it",
                          .severity = Severity::Information});
  }

  StringRef defaultChip;
  std::map<Key, Group> groups;
  llvm::DenseMap<Node *, std::map<Key, Group>::iterator> groupOf;
};

} // namespace

std::unique_ptr<engine::Checker> makeChipChecker(engine::ChunkState &state) {
  return std::make_unique<ChipChecker>(state.context->environment.chip);
}

} // namespace mlird::amdgpu
