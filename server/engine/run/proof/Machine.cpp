#include "engine/run/proof/Machine.h"

#include "engine/analysis/verify/Explain.h"
#include "engine/preview/kept/KeptOps.h"
#include "engine/run/Sizes.h"
#include "engine/run/proof/Meanings.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::engine::proof {
namespace {

constexpr unsigned maxCallDepth = 64, maxForks = 4 * loopBound;

/// As far as its static strides and sizes tell.
bool overlapsItself(mlir::MemRefType type) {
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0, span = 1;
  if (mlir::failed(type.getStridesAndOffset(strides, offset)))
    return false;
  std::multimap<int64_t, int64_t> sizes;
  for (auto [stride, size] : llvm::zip(strides, type.getShape()))
    if (!mlir::ShapedType::isDynamic(stride) && size != 1)
      sizes.emplace(std::abs(stride), mlir::ShapedType::isDynamic(size) ? 2 : size);
  return llvm::any_of(sizes, [&](auto each) {
    return each.first < std::exchange(span, span + each.first * (each.second - 1));
  });
}

} // namespace

const Value &Inputs::get(const std::string &name, mlir::Type type,
                         llvm::ArrayRef<std::optional<int64_t>> required) {
  auto [entry, isNew] = values.try_emplace(name);
  Value &value = entry->second;
  if (!isNew)
    return value;
  names.emplace_back(name, type);
  if (isOpaque(type) && (areConstants() || llvm::isa<mlir::BaseMemRefType>(type)))
    throw NoMeaning{"mlird cannot look into a value of type " + print(type)};
  value.element = type;
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(type); complex && !isOpaque(type))
    value = {complex.getElementType(), {2}};
  if (auto shaped = llvm::dyn_cast<mlir::ShapedType>(type); shaped && !isOpaque(type))
    value = {shaped.getElementType(), Shape(shaped.getShape())};
  for (auto [index, size] : llvm::enumerate(value.shape))
    if (mlir::ShapedType::isDynamic(size)) {
      size = sizes[dynamicDimensions++ % sizes.size()];
      size = index < required.size() ? required[index].value_or(size) : size;
    }
  value = filled(value.element, value.shape, poisonOf(value.element));
  for (auto [index, scalar] : llvm::enumerate(value.elements)) {
    Term variable =
        terms().constant((name + "#" + std::to_string(index)).c_str(), sortOf(value.element));
    scalar = {pick ? pick(variable, value.element) : variable};
  }
  return value;
}

void Inputs::give(const std::string &name, mlir::Type type, Value value) {
  names.emplace_back(name, type);
  values[name] = std::move(value);
}

Outcome Machine::call(mlir::Operation &op, llvm::ArrayRef<std::string> names) {
  auto function = llvm::cast<mlir::FunctionOpInterface>(op);
  engine::run::Sizes agreed(op);
  Values arguments;
  for (auto [name, argument] : llvm::zip(names, function.getArguments())) {
    std::vector<std::optional<int64_t>> required;
    for (unsigned index = 0; index < engine::run::rankOf(argument); ++index)
      required.push_back(agreed.required({argument, index}));
    const Value &given = inputs.get(name, argument.getType(), required);
    arguments.push_back(llvm::isa<mlir::MemRefType>(argument.getType()) ? allocate(given, name)
                                                                        : given);
  }
  for (mlir::Type type : function.getArgumentTypes())
    if (auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
        memref && !memref.getLayout().isIdentity()) {
      if (overlapsItself(memref))
        throw NoMeaning{"the elements of " + print(type) + " overlap"};
      outcome.hasArgumentWithLayout = true;
    }
  std::map<size_t, std::string> owners;
  for (const Value &result : runFunction(function.getFunctionBody(), arguments)) {
    std::string &alias = outcome.aliases.emplace_back();
    if (const Buffer *buffer = result.view ? &buffers[result.view->buffer] : nullptr;
        buffer && !buffer->isConstant) {
      auto [owner, isFirst] = owners.try_emplace(
          result.view->buffer, "result " + std::to_string(outcome.results.size()));
      alias = !buffer->name.empty() ? buffer->name + result.view->offset.simplify().to_string()
              : isFirst             ? ""
                                    : owner->second;
    }
    outcome.results.push_back(contentsOf(result));
  }
  if (!outcome.outsideCallee.empty() && !outcome.initialValues.empty())
    throw NoMeaning{outcome.outsideCallee + " has no body, and may use " +
                    outcome.initialValues.begin()->first};
  for (Buffer &buffer : buffers) {
    for (Scalar &cell : buffer.contents.elements)
      cell.isPoison = either(cell.isPoison, buffer.isFreed);
    if (!buffer.name.empty() && !buffer.isConstant)
      outcome.memory[buffer.name] = buffer.contents;
  }
  return std::move(outcome);
}

void Machine::checkTime() const {
  if (Clock::now() > deadline)
    throw NoMeaning{"it computes too much"};
}

Values Machine::run(mlir::Region &region, llvm::ArrayRef<Value> arguments) {
  llvm::SaveAndRestore caller(current);
  return runFrom(&region.front(), Values(arguments), {});
}

Values Machine::runCallee(mlir::Region &body, llvm::ArrayRef<Value> arguments) {
  llvm::SaveAndRestore frame(values, decltype(values)());
  llvm::SaveAndRestore nesting(depth, depth + 1);
  if (depth > maxCallDepth)
    throw NoMeaning{"its calls nest too deeply"};
  return runFunction(body, arguments);
}

Values Machine::runFunction(mlir::Region &body, llvm::ArrayRef<Value> arguments) {
  size_t outer = buffers.size();
  Values results = run(body, arguments);
  for (Buffer &buffer : llvm::drop_begin(buffers, outer))
    buffer.isFreed = either(buffer.isFreed, truth(buffer.isOnStack));
  return results;
}

Values Machine::runFrom(mlir::Block *block, Values arguments, llvm::ArrayRef<mlir::Block *> forks) {
  while (true) {
    checkTime();
    for (auto [argument, value] : llvm::zip(block->getArguments(), arguments))
      values[argument] = std::move(value);
    for (mlir::Operation &op : block->without_terminator())
      step(op);
    mlir::Operation &last = *(current = &block->back());
    if (last.getNumSuccessors() == 0 && isPlainExit(last))
      return get(last.getOperands());
    Term takesFirst = jumpCondition(*this, last);
    auto argumentsOf = [&](unsigned successor) {
      return get(llvm::cast<mlir::BranchOpInterface>(last)
                     .getSuccessorOperands(successor)
                     .getForwardedOperands());
    };
    if (isConstant(takesFirst)) {
      std::tie(block, arguments) =
          std::pair(last.getSuccessor(takesFirst.is_false()), argumentsOf(takesFirst.is_false()));
      continue;
    }
    if (forks.size() > maxForks)
      throw NoMeaning{"it has too many branches that depend on the input"};
    auto take = [&](unsigned successor) {
      llvm::SaveAndRestore fork(values);
      llvm::SmallVector<mlir::Block *> path(forks);
      path.push_back(block);
      return runFrom(last.getSuccessor(successor), argumentsOf(successor), path);
    };
    auto leaves = [&](unsigned successor) {
      return last.getSuccessor(successor) != block &&
             !last.getSuccessor(successor)->isReachable(block);
    };
    if (llvm::count(forks, block) == loopBound && leaves(0) != leaves(1)) {
      Term exits = leaves(0) ? takesFirst : no(takesFirst);
      outcome.passesLoopBound = either(outcome.passesLoopBound, both(condition, no(exits)));
      outcome.countsRoundsInAll = true;
      return take(leaves(1));
    }
    return branch(takesFirst, [&] { return take(0); }, [&] { return take(1); });
  }
}

void Machine::step(mlir::Operation &op) {
  checkTime();
  current = &op;
  if (auto alignment = op.getAttrOfType<mlir::IntegerAttr>("alignment");
      alignment && !mlir::hasEffect<mlir::MemoryEffects::Allocate>(&op))
    outcome.promises.insert("an alignment of " + std::to_string(alignment.getInt()));
  Values results = meaningOf(*this, op);
  for (auto [result, value] : llvm::zip_equal(op.getResults(), results)) {
    if (auto type = llvm::dyn_cast<mlir::ShapedType>(result.getType()); type && !isOpaque(type)) {
      auto fits = [](auto sizes) {
        return mlir::ShapedType::isDynamic(std::get<0>(sizes)) ||
               std::get<0>(sizes) == std::get<1>(sizes);
      };
      if (type.getShape().size() != value.shape.size() ||
          !llvm::all_of(llvm::zip(type.getShape(), value.shape), fits))
        throw NoMeaning{"the sizes of '" + writtenNameOf(op).str() + "' do not fit its type"};
    }
    values[result] = std::move(value);
  }
}

Value Machine::merge(const Term &when, const Value &then, const Value &otherwise) const {
  if (isConstant(when))
    return when.is_true() ? then : otherwise;
  if (then.shape != otherwise.shape ||
      (then.view && (then.view->buffer != otherwise.view->buffer ||
                     then.view->strides != otherwise.view->strides)))
    throw NoMeaning{"the input decides a size, or which buffer is used"};
  Value merged = then;
  if (merged.view)
    merged.view->offset = choose(when, then.view->offset, otherwise.view->offset);
  for (auto [scalar, other] : llvm::zip(merged.elements, otherwise.elements))
    scalar = choose(when, scalar, other);
  return merged;
}

Values Machine::branch(const Term &when, llvm::function_ref<Values()> then,
                       llvm::function_ref<Values()> otherwise) {
  if (isConstant(when))
    return when.is_true() ? then() : otherwise();
  auto under = [&](const Term &claim, llvm::function_ref<Values()> work) {
    llvm::SaveAndRestore narrowed(condition, both(condition, claim));
    return work();
  };
  Values merged = under(when, then), others = under(no(when), otherwise);
  for (auto [value, other] : llvm::zip(merged, others))
    value = merge(when, value, other);
  return merged;
}

Values Machine::loop(Values carried, llvm::function_ref<Term(Values &)> proceeds,
                     llvm::function_ref<Values(const Values &)> body) {
  llvm::SaveAndRestore inside(condition);
  std::vector<std::pair<Term, Values>> exits;
  for (Term goesOn = proceeds(carried); !goesOn.is_false(); goesOn = proceeds(carried)) {
    condition = both(condition, goesOn);
    if (!goesOn.is_true() && exits.size() == loopBound) {
      outcome.passesLoopBound = either(outcome.passesLoopBound, condition);
      break;
    }
    if (!goesOn.is_true())
      exits.emplace_back(no(goesOn), carried);
    carried = body(carried);
  }
  for (const auto &[leaves, left] : llvm::reverse(exits))
    for (auto [value, earlier] : llvm::zip(carried, left))
      value = merge(leaves, earlier, value);
  return carried;
}

Values Machine::get(mlir::ValueRange range) const {
  Values list;
  for (mlir::Value value : range)
    list.push_back(get(value));
  return list;
}

Term Machine::decisive(mlir::OpFoldResult given) {
  if (auto constant = llvm::dyn_cast<mlir::Attribute>(given))
    return indexTerm(llvm::cast<mlir::IntegerAttr>(constant).getInt());
  const Scalar &scalar = values.at(llvm::cast<mlir::Value>(given)).elements.front();
  require(no(scalar.isPoison), "depends on poison");
  return scalar.term;
}

Terms Machine::decisive(llvm::ArrayRef<mlir::OpFoldResult> scalars) {
  Terms list;
  for (mlir::OpFoldResult scalar : scalars)
    list.push_back(decisive(scalar));
  return list;
}

Terms Machine::decisive(mlir::ValueRange scalars) {
  return decisive(llvm::to_vector_of<mlir::OpFoldResult>(scalars));
}

Term Machine::isSet(mlir::Value flag) {
  return same(decisive(mlir::OpFoldResult(flag)), terms().bv_val(1, 1));
}

Shape Machine::constants(llvm::ArrayRef<mlir::OpFoldResult> sizes) {
  Shape shape;
  for (const Term &size : decisive(sizes)) {
    std::optional<int64_t> number = numberIn(size.simplify());
    if (!number)
      throw NoMeaning{"the input decides a size of '" + writtenNameOf(*current).str() + "'"};
    if (*number < 0 || *number > maxElements)
      throw NoMeaning{"a size of '" + writtenNameOf(*current).str() +
                      "' is negative, or too large"};
    shape.push_back(*number);
  }
  return shape;
}

void Machine::require(const Term &claim, llvm::StringRef what) {
  if (claim.is_true())
    return;
  if (!outcome.isUndefined.is_true())
    outcome.undefinedness =
        (current ? "'" + writtenNameOf(*current).str() + "' " : "a result ") + what.str();
  outcome.isUndefined = either(outcome.isUndefined, both(now(), no(claim)));
}

Term Machine::addressOf(const Value &array, llvm::ArrayRef<Term> position, bool writes) {
  Term address = array.view ? array.view->offset : indexTerm(0);
  for (auto [index, size, stride] : llvm::zip(
           position, array.shape, array.view ? array.view->strides : stridesOf(array.shape))) {
    require(isBelow(index, size), "is out of bounds");
    address = advance(address, index, indexTerm(stride));
  }
  if (array.view) {
    const Buffer &buffer = buffers[array.view->buffer];
    require(isBelow(address, buffer.contents.size()), "is out of bounds");
    require(no(buffer.isFreed), "uses freed memory");
    if (notesAccesses)
      accesses.push_back({array.view->buffer, address, now(), writes});
  }
  return address;
}

Scalar Machine::read(const Value &array, llvm::ArrayRef<Term> position) {
  checkTime();
  const std::vector<Scalar> &cells =
      (array.view ? buffers[array.view->buffer].contents : array).elements;
  Term address = addressOf(array, position, /*writes=*/false);
  if (std::optional<uint64_t> index = numberIn(address))
    return *index < cells.size() ? cells[*index] : poisonOf(array.element);
  Scalar found = cells.empty() ? poisonOf(array.element) : cells.front();
  for (size_t index = 1; index < cells.size(); ++index)
    found = choose(address == indexTerm(static_cast<int64_t>(index)), cells[index], found);
  return found;
}

void Machine::write(Value &array, llvm::ArrayRef<Term> position, const Scalar &scalar) {
  checkTime();
  std::vector<Scalar> &cells = (array.view ? buffers[array.view->buffer].contents : array).elements;
  Term address = addressOf(array, position, /*writes=*/true),
       happens = array.view ? condition : truth(true);
  require(truth(!array.view || !buffers[array.view->buffer].isConstant), "writes to a constant");
  std::optional<uint64_t> known = numberIn(address);
  if (known && *known < cells.size())
    cells[*known] = choose(happens, scalar, cells[*known]);
  for (size_t index = 0; !known && index < cells.size(); ++index)
    cells[index] = choose(both(happens, address == indexTerm(static_cast<int64_t>(index))), scalar,
                          cells[index]);
}

Value Machine::contentsOf(const Value &array) {
  if (!array.view)
    return array;
  Value copy{array.element, array.shape};
  forEachPosition(array.shape, [&](llvm::ArrayRef<int64_t> position) {
    copy.elements.push_back(read(array, termsOf(position)));
  });
  return copy;
}

Value Machine::allocate(Value contents, const std::string &name, bool isConstant) {
  auto existing = name.empty() ? buffers.end() : std::ranges::find(buffers, name, &Buffer::name);
  Value memref{contents.element,
               contents.shape,
               {},
               Value::View{static_cast<size_t>(existing - buffers.begin()), indexTerm(0),
                           stridesOf(contents.shape)}};
  if (existing == buffers.end())
    buffers.push_back({name, std::move(contents), isConstant});
  return memref;
}

Value Machine::allocateOnStack(Value contents) {
  Value memref = allocate(std::move(contents));
  buffers.back().isOnStack = true;
  return memref;
}

Value Machine::unwritten(mlir::Type element, llvm::ArrayRef<int64_t> shape) {
  outcome.hasUnwritten = true;
  return filled(element, shape, poisonOf(element));
}

void Machine::requireNoRace(llvm::ArrayRef<size_t> starts) {
  // By buffer, and by address where that is a constant.
  std::map<size_t, std::map<std::optional<int64_t>, std::vector<const Access *>>> earlier;
  Term races = truth(false);
  for (auto [index, start] : llvm::enumerate(starts)) {
    auto own = llvm::ArrayRef(accesses).slice(
        start, (index + 1 < starts.size() ? starts[index + 1] : accesses.size()) - start);
    for (const Access &access : own) {
      checkTime();
      auto compareWith = [&](llvm::ArrayRef<const Access *> others) {
        for (const Access *other : others)
          if (access.writes || other->writes)
            races = either(races, both(same(access.address, other->address),
                                       both(access.happens, other->happens)));
      };
      auto &byAddress = earlier[access.buffer];
      if (std::optional<int64_t> address = numberIn(access.address)) {
        compareWith(byAddress[address]);
        compareWith(byAddress[std::nullopt]);
      } else {
        llvm::for_each(llvm::make_second_range(byAddress), compareWith);
      }
    }
    for (const Access &access : own)
      earlier[access.buffer][numberIn(access.address)].push_back(&access);
  }
  require(no(races), "has iterations that race");
}

void Machine::release(const Value &memref) {
  Buffer &buffer = buffers[memref.view->buffer];
  require(no(buffer.isFreed), "frees memory twice");
  require(truth(!memref.view->isSubview), "frees a subview");
  require(truth(!buffer.isOnStack && !buffer.name.starts_with('@')),
          "frees what is not on the heap");
  buffer.isFreed = either(buffer.isFreed, condition);
}

} // namespace mlird::engine::proof
