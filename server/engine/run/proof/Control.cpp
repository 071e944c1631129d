// Branches, loops and calls; and which meaning an op has.

#include "engine/run/proof/Meanings.h"

#include "engine/analysis/verify/Explain.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::engine::proof {
namespace {

namespace affine = mlir::affine;
namespace scf = mlir::scf;

Term extreme(const Terms &candidates, bool isGreatest) {
  Term best = candidates.front();
  for (const Term &each : llvm::drop_begin(candidates))
    best = choose(settled(isGreatest ? each > best : each < best, {each, best}), each, best);
  return best;
}

Terms applyTo(Machine &machine, mlir::AffineMap map, mlir::ValueRange operands) {
  return apply(machine, map, machine.decisive(operands));
}

/// Unlike an access, it only passes poison on.
Values computeIndex(Machine &machine, mlir::Operation &op, mlir::AffineMap map, bool isGreatest) {
  Terms operands;
  Term isPoison = truth(false);
  for (const Value &operand : machine.get(op.getOperands())) {
    operands.push_back(operand.elements.front().term);
    isPoison = either(isPoison, operand.elements.front().isPoison);
  }
  return {valueOf(op.getResult(0).getType(),
                  {extreme(apply(machine, map, operands), isGreatest), isPoison})};
}

struct Bounds {
  Term lower, upper, step;
  bool isUnsigned = false;
};

Values count(Machine &machine, const Bounds &bounds, mlir::ValueRange initial,
             llvm::function_ref<Values(const Term &, const Values &)> body) {
  // With more bits, the last step does not wrap.
  unsigned width = bounds.lower.get_sort().bv_size();
  auto widen = [&](const Term &term) {
    return settled(bounds.isUnsigned ? z3::zext(term, 2) : z3::sext(term, 2), {term});
  };
  Term next = widen(bounds.lower), upper = widen(bounds.upper), step = widen(bounds.step);
  machine.require(settled(step > 0, {step}), "has a step that is not positive");
  if (Term isEndless =
          settled(step <= 0 || (upper - next) / step > terms().bv_val(1 << 20, width + 2),
                  {next, upper, step});
      width > 21 && isEndless.is_true())
    throw NoMeaning{"a loop runs too long"};
  return machine.loop(
      machine.get(initial),
      [&](Values &) { return settled(step > 0 && next < upper, {next, upper, step}); },
      [&](const Values &carried) {
        Term index = settled(next.extract(width - 1, 0), {next});
        next = settled(next + step, {next, step});
        return body(index, carried);
      });
}

Values count(Machine &machine, const Bounds &bounds, mlir::Region &body, mlir::ValueRange initial) {
  return count(machine, bounds, initial, [&](const Term &index, const Values &carried) {
    Values arguments{valueOf(body.getArgument(0).getType(), {index})};
    arguments.append(carried);
    return machine.run(body, arguments);
  });
}

Values repeat(Machine &machine, scf::WhileOp op) {
  return machine.loop(
      machine.get(op.getInits()),
      [&](Values &carried) {
        carried = machine.run(op.getBefore(), carried);
        carried.erase(carried.begin());
        return machine.isSet(op.getConditionOp().getCondition());
      },
      [&](const Values &carried) { return machine.run(op.getAfter(), carried); });
}

/// `outputs` are those of a `forall` with so many `indices`.
void insertInParallel(Machine &machine, mlir::Operation &op, llvm::MutableArrayRef<Value> outputs,
                      size_t indices) {
  auto insert = llvm::dyn_cast<mlir::tensor::ParallelInsertSliceOp>(op);
  auto output = insert ? llvm::dyn_cast<mlir::BlockArgument>(insert.getDest()) : nullptr;
  if (!output || output.getOwner() != op.getParentOp()->getBlock())
    throw NoMeaning{"mlird does not know what '" + writtenNameOf(op).str() + "' means"};
  Slice(machine, op)
      .insert(machine, machine.get(insert.getSource()), outputs[output.getArgNumber() - indices]);
}

/// Without a race, which is undefined, one order of the iterations stands for all.
Values runParallel(Machine &machine, mlir::LoopLikeOpInterface op, mlir::ValueRange shared) {
  mlir::Region &body = op->getRegion(0);
  Values indices, initial = machine.get(shared), results = initial;
  // A `forall` puts slices into tensors. As buffers, those show its races too.
  for (Value &result : results)
    result = machine.allocate(result);
  std::vector<size_t> starts;
  std::function<void()> runLevel = [&] {
    size_t level = indices.size();
    if (level + shared.size() == body.getNumArguments()) {
      starts.push_back(machine.accesses.size());
      Values arguments = indices;
      arguments.append(initial);
      machine.run(body, arguments);
      if (auto inserts = llvm::dyn_cast<scf::InParallelOp>(body.front().back()))
        for (mlir::Operation &insert : inserts.getYieldingOps())
          insertInParallel(machine, insert, llvm::MutableArrayRef(results), level);
      return;
    }
    Bounds bounds{machine.decisive((*op.getLoopLowerBounds())[level]),
                  machine.decisive((*op.getLoopUpperBounds())[level]),
                  machine.decisive((*op.getLoopSteps())[level])};
    count(machine, bounds, {}, [&](const Term &index, const Values &) {
      indices.push_back(valueOf(body.getArgument(level).getType(), {index}));
      runLevel();
      indices.pop_back();
      return Values();
    });
  };
  llvm::SaveAndRestore noting(machine.notesAccesses, true);
  runLevel();
  machine.requireNoRace(starts);
  for (Value &result : results)
    result = machine.contentsOf(result);
  return results;
}

Values runEither(Machine &machine, const Term &condition, mlir::Operation &op) {
  auto side = [&](unsigned index) {
    return op.getRegion(index).empty() ? Values() : machine.run(op.getRegion(index), {});
  };
  return machine.branch(condition, [&] { return side(0); }, [&] { return side(1); });
}

Values runCase(Machine &machine, scf::IndexSwitchOp op, const Term &selector, size_t first) {
  if (first == op.getCases().size())
    return machine.run(op.getDefaultRegion(), {});
  return machine.branch(
      same(selector, indexTerm(op.getCases()[first])),
      [&] { return machine.run(op.getCaseRegions()[first], {}); },
      [&] { return runCase(machine, op, selector, first + 1); });
}

/// All that is known of it is that it happens, in its order, and that it may give anything.
Values happen(Machine &machine, mlir::Operation &op, const std::string &name) {
  auto isValue = [](mlir::Type type) { return !llvm::isa<mlir::BaseMemRefType>(type); };
  if (!llvm::all_of(op.getOperandTypes(), isValue) || !llvm::all_of(op.getResultTypes(), isValue))
    throw NoMeaning{name + " has no body, and may do anything with its buffers"};
  if (machine.now().is_false() && op.getNumResults() == 0)
    return {};
  machine.outcome.events.push_back({name, machine.now(), machine.get(op.getOperands())});
  Values results;
  for (mlir::OpResult result : op.getResults())
    results.push_back(
        machine.inputs.get(llvm::formatv("result {0} of call {1}, to {2}", result.getResultNumber(),
                                         machine.outcome.events.size(), name),
                           result.getType()));
  return results;
}

std::optional<Values> call(Machine &machine, mlir::CallOpInterface op) {
  auto callee = llvm::dyn_cast_if_present<mlir::FunctionOpInterface>(op.resolveCallable());
  if (!callee || op->getNumOperands() != callee.getNumArguments() ||
      op->getNumResults() != callee.getNumResults())
    return std::nullopt;
  if (!callee.isExternal())
    return machine.runCallee(callee.getFunctionBody(), machine.get(op.getArgOperands()));
  return happen(machine, *op, machine.outcome.outsideCallee = "@" + callee.getName().str());
}

std::string explainLack(mlir::Operation &op) {
  for (mlir::TypeRange types :
       {mlir::TypeRange(op.getOperandTypes()), mlir::TypeRange(op.getResultTypes())})
    for (mlir::Type type : types)
      if (llvm::isa<mlir::ShapedType, mlir::FloatType>(type) && isOpaque(type))
        return "mlird cannot look into a value of type " + print(type);
  return "mlird does not know what '" + writtenNameOf(op).str() + "' means";
}

Values unknownFunction(Machine &machine, mlir::Operation &op) {
  auto isFixed = [](mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    return !llvm::isa<mlir::BaseMemRefType>(type) &&
           (!shaped || isOpaque(type) || shaped.hasStaticShape());
  };
  bool namesSymbol = op.getAttrDictionary()
                         .walk([](mlir::SymbolRefAttr) { return mlir::WalkResult::interrupt(); })
                         .wasInterrupted();
  if (!mlir::isPure(&op) || op.getNumRegions() > 0 || namesSymbol ||
      machine.inputs.areConstants() || !llvm::all_of(op.getOperandTypes(), isFixed) ||
      !llvm::all_of(op.getResultTypes(), isFixed))
    throw NoMeaning{explainLack(op)};
  // Its name says all that the op has besides its operands.
  std::string name;
  llvm::raw_string_ostream(name) << op.getName() << op.getAttrDictionary()
                                 << op.getPropertiesAsAttribute()
                                 << mlir::FunctionType::get(op.getContext(), op.getOperandTypes(),
                                                            op.getResultTypes());
  z3::expr_vector operands(terms());
  z3::sort_vector sorts(terms());
  for (const Value &operand : machine.get(op.getOperands()))
    for (const Scalar &scalar : operand.elements)
      for (const Term &part : {choose(scalar.isPoison, poisonOf(operand.element).term, scalar.term),
                               scalar.isPoison}) {
        operands.push_back(part);
        sorts.push_back(part.get_sort());
      }
  z3::sort applied = terms().uninterpreted_sort("application");
  Term whole = z3::function(name.c_str(), sorts, applied)(operands);
  Values results;
  for (mlir::OpResult result : op.getResults()) {
    Value &value = results.emplace_back(Inputs().get("", result.getType()));
    for (auto [index, scalar] : llvm::enumerate(value.elements)) {
      std::string part = llvm::formatv("part {0}.{1}", result.getResultNumber(), index);
      scalar = {z3::function(part.c_str(), applied, sortOf(value.element))(whole),
                z3::function((part + " is poison").c_str(), applied, terms().bool_sort())(whole)};
    }
  }
  return results;
}

} // namespace

bool isPlainExit(mlir::Operation &terminator) {
  return terminator.hasTrait<mlir::OpTrait::ReturnLike>() ||
         llvm::isa<scf::ConditionOp, scf::ReduceOp, scf::InParallelOp>(terminator);
}

Term jumpCondition(Machine &machine, mlir::Operation &terminator) {
  if (auto fork = llvm::dyn_cast<mlir::cf::CondBranchOp>(terminator))
    return machine.isSet(fork.getCondition());
  if (!llvm::isa<mlir::cf::BranchOp>(terminator))
    throw NoMeaning{"mlird does not know what '" + writtenNameOf(terminator).str() + "' means"};
  return truth(true);
}

std::optional<Values> meaningOfControl(Machine &machine, mlir::Operation &any) {
  auto scalar = [&](mlir::Value value) { return machine.decisive(mlir::OpFoldResult(value)); };
  if (any.getName().getStringRef() == "vector.print") {
    std::string name;
    llvm::raw_string_ostream(name) << any.getName() << " " << any.getAttrDictionary();
    return happen(machine, any, name);
  }
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Values>>(&any)
      .Case([&](scf::IfOp op) { return runEither(machine, machine.isSet(op.getCondition()), any); })
      .Case([&](scf::IndexSwitchOp op) { return runCase(machine, op, scalar(op.getArg()), 0); })
      .Case([&](scf::ExecuteRegionOp op) { return machine.run(op.getRegion(), {}); })
      .Case([&](scf::WhileOp op) { return repeat(machine, op); })
      .Case([&](scf::ForOp op) {
        return count(machine,
                     {scalar(op.getLowerBound()), scalar(op.getUpperBound()), scalar(op.getStep()),
                      op.getUnsignedCmp()},
                     op.getRegion(), op.getInitArgs());
      })
      .Case([&](affine::AffineForOp op) {
        Bounds bounds{
            extreme(applyTo(machine, op.getLowerBoundMap(), op.getLowerBoundOperands()), true),
            extreme(applyTo(machine, op.getUpperBoundMap(), op.getUpperBoundOperands()), false),
            indexTerm(op.getStepAsInt())};
        return count(machine, bounds, op.getRegion(), op.getInits());
      })
      .Case([&](scf::ParallelOp op) {
        return any.getNumResults() > 0 ? std::nullopt : std::optional(runParallel(machine, op, {}));
      })
      .Case([&](scf::ForallOp op) {
        return llvm::any_of(any.getResultTypes(), isOpaque)
                   ? std::nullopt
                   : std::optional(runParallel(machine, op, op.getOutputs()));
      })
      .Case([&](affine::AffineIfOp op) {
        mlir::IntegerSet set = op.getIntegerSet();
        auto map = mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(),
                                        op.getContext());
        Term holds = truth(true);
        for (auto [isEquality, side] :
             llvm::zip(set.getEqFlags(), applyTo(machine, map, op.getOperands())))
          holds = both(holds, settled(isEquality ? side == 0 : side >= 0, {side}));
        return runEither(machine, holds, any);
      })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>([&](auto op) {
        return computeIndex(machine, any, op.getMap(), llvm::isa<affine::AffineMaxOp>(any));
      })
      .Case([&](mlir::cf::AssertOp op) {
        Term fails = both(machine.now(), no(machine.isSet(op.getArg())));
        machine.outcome.failsAssertion = either(machine.outcome.failsAssertion, fails);
        return Values();
      })
      .Case([&](mlir::CallOpInterface op) { return call(machine, op); })
      .Default(std::optional<Values>());
}

Values meaningOf(Machine &machine, mlir::Operation &op) {
  if (std::optional<Values> results = meaningOfControl(machine, op))
    return std::move(*results);
  if (llvm::none_of(op.getOperandTypes(), isOpaque) && llvm::none_of(op.getResultTypes(), isOpaque))
    for (Meaning *meaning : {meaningOfElementwise, meaningOfMemoryOp, meaningOfTensorOp,
                             meaningOfVectorOp, meaningOfIndexOp})
      if (std::optional<Values> results = meaning(machine, op))
        return std::move(*results);
  return unknownFunction(machine, op);
}

} // namespace mlird::engine::proof
