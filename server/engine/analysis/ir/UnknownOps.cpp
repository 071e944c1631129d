#include "engine/analysis/ir/UnknownOps.h"

#include "engine/analysis/ir/PlainOpModel.h"
#include "engine/analysis/ir/ProjectOps.h"
#include "engine/analysis/ir/Scaffold.h"
#include "platform/Memory.h"

namespace mlird::engine {
namespace {

class UnknownOpModel : public PlainOpModel {
public:
  using PlainOpModel::PlainOpModel;

  bool hasTrait(mlir::TypeID trait) override {
    auto &scaffold = *static_cast<ScaffoldDialect *>(getDialect());
    if (trait == mlir::TypeID::get<mlir::OpTrait::IsTerminator>() &&
        llvm::is_contained(scaffold.branches, getName().getValue()))
      return true;
    scaffold.wasAskedAboutOp = true;
    return false;
  }
};

/// Every test of an op's kind reads its model, even `isa<ForOp>`, which calls nothing that we could
/// override. So this one has a page of memory to itself, which can be made unreadable.
class StandInModel : public PlainOpModel {
public:
  using PlainOpModel::PlainOpModel;

  /// With no properties, looking for a symbol among stand-ins does not read this.
  int getOpPropertyByteSize() override { return 0; }
  void initProperties(mlir::OperationName, mlir::OpaqueProperties,
                      mlir::OpaqueProperties) override {}
  mlir::Attribute getPropertiesAsAttr(mlir::Operation *) override { return nullptr; }

  static void *operator new(size_t) { return platform::allocatePage(); }
  static void operator delete(void *page) { platform::freePage(page); }
};

} // namespace

UnknownOps::UnknownOps(ScaffoldDialect &scaffold) : scaffold(scaffold) {
  auto model = std::make_unique<StandInModel>(StandInOp::getOperationName(), scaffold,
                                              mlir::TypeID::get<StandInOp>());
  standInPage = model.get();
  mlir::RegisteredOperationName::insert(std::move(model), {});
}

std::optional<mlir::RegisteredOperationName>
UnknownOps::declare(const schema::Definition &definition) {
  if (unregistered.contains(definition.name))
    return std::nullopt;
  return registerProjectOp(definition, scaffold);
}

void UnknownOps::declare(llvm::StringRef name) {
  if (scaffold.schema->flagsOf(name) & schema::IsOp)
    declare(*scaffold.schema->find(name));
  else if (!name.empty() && !unregistered.contains(name) &&
           !mlir::RegisteredOperationName::lookup(name, scaffold.getContext()))
    mlir::RegisteredOperationName::insert(
        std::make_unique<UnknownOpModel>(name, scaffold, typeIds.allocate()), {});
}

void UnknownOps::hideStandIns(bool hidden) { platform::setReadable(standInPage, !hidden); }

bool isUnknownOp(mlir::Operation &op) {
  mlir::Dialect *dialect = op.getDialect();
  return !dialect || (llvm::isa<ScaffoldDialect>(dialect) && !llvm::isa<StandInOp, HoleOp>(op));
}

} // namespace mlird::engine
