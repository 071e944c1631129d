#include "engine/analysis/ChipChecks.h"

#include "dialect/amdgpu/Lint.h"
#include "dialect/amdgpu/Targets.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {

/// They go with every verdict. The next ones are asked once these have answers.
constexpr size_t maxOpenQuestions = 64;

bool ChipChecks::appliesTo(mlir::Operation &op) {
  return op.getName().getStringRef().starts_with("amdgpu.");
}

void ChipChecks::check(Node &node, std::vector<Finding> &findings) {
  if (node.ops.size() != 1 || !appliesTo(*node.ops.front()))
    return;
  forget(node);
  bool condemned = false;
  for (amdgpu::Lint &lint : amdgpu::lint(*node.ops.front())) {
    StringRef code = lint.code;
    Severity severity = code == amdgpu::code::identity      ? Severity::Hint
                        : code == amdgpu::code::hardwareUse ? Severity::Information
                                                            : Severity::Warning;
    condemned |= severity == Severity::Warning && code != amdgpu::code::noEffect;
    findings.push_back({Place::of(node.item), lint.code, std::move(lint.message),
                        Finding::Structure, severity, std::move(lint.help),
                        lint.field + "\n" + lint.fix});
  }
  if (!condemned)
    add(node);
}

std::vector<std::string> ChipChecks::targetsOf(const Node &node) const {
  std::vector<std::string> targets = amdgpu::targetsOf(*node.ops.front());
  if (targets.empty() && !defaultChip.empty())
    targets.push_back(defaultChip.str());
  return targets;
}

void ChipChecks::add(Node &node) {
  mlir::Operation &op = *node.ops.front();
  Key key{{}, targetsOf(node)};
  if (!key.second.empty())
    key.first = {op.getName().getAsOpaquePointer(),
                 op.getPropertiesAsAttribute().getAsOpaquePointer(),
                 mlir::FunctionType::get(op.getContext(), op.getOperandTypes(), op.getResultTypes())
                     .getAsOpaquePointer()};
  auto [group, isNew] = groups.try_emplace(key);
  if (isNew)
    for (const std::string &target : llvm::make_filter_range(key.second, amdgpu::isKnownTarget))
      group->second.questions.push_back({target, amdgpu::probeFor(op)});
  group->second.nodes.insert(&node);
  groupOf[&node] = group;
}

void ChipChecks::forget(Node &node) {
  auto found = groupOf.find(&node);
  if (found == groupOf.end())
    return;
  found->second->second.nodes.erase(&node);
  if (found->second->second.nodes.empty())
    groups.erase(found->second);
  groupOf.erase(found);
}

void ChipChecks::retarget() {
  std::vector<Node *> moved;
  for (auto [node, group] : groupOf)
    if (group->first.second != targetsOf(*node))
      moved.push_back(node);
  for (Node *node : moved) {
    forget(*node);
    add(*node);
  }
}

void ChipChecks::report(const std::map<amdgpu::Question, amdgpu::Answer> &answers,
                        std::vector<Problem> &problems, std::vector<amdgpu::Question> &open) const {
  std::map<std::string, Range> unknown;
  for (const auto &[key, group] : groups) {
    for (const std::string &target : key.second)
      if (!amdgpu::isKnownTarget(target))
        for (const Node *node : group.nodes) {
          Range &first = unknown.try_emplace(target, node->item.nameRange()).first->second;
          first = std::min(first, node->item.nameRange());
        }
    for (const amdgpu::Question &question : group.questions) {
      auto answer = answers.find(question);
      if (answer == answers.end()) {
        if (open.size() < maxOpenQuestions)
          open.push_back(question);
      } else if (!answer->second.failure.empty()) {
        std::string advice = amdgpu::adviceFor(answer->second, question.target);
        for (const Node *node : group.nodes)
          problems.push_back({node->item.nameRange(), Severity::Warning, amdgpu::code::chip,
                              llvm::formatv("this does not compile for {0}: {1}", question.target,
                                            answer->second.failure),
                              advice});
      }
    }
  }
  for (const auto &[target, first] : unknown)
    problems.push_back(
        {first, Severity::Information, amdgpu::code::chip,
         "LLVM has no AMD chip '" + target + "' from gfx9 on, so no op is checked for it"});
}

} // namespace mlird::engine
