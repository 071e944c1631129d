// The ops on numbers: `arith`, `index`, `math`, a part of `complex`, and the integer ops of `llvm`.

#include "engine/run/proof/Meanings.h"

#include "engine/run/Values.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

namespace mlird::engine::proof {
namespace {

namespace arith = mlir::arith;

/// Makes a term with a function of the solver's C interface.
template <typename... Parameters, typename... Arguments>
Term make(Z3_ast (*function)(Z3_context, Parameters...), const Arguments &...arguments) {
  return z3::to_expr(terms(), function(terms(), arguments...));
}

Term bit(const Term &claim) { return z3::ite(claim, terms().bv_val(1, 1), terms().bv_val(0, 1)); }
Term isNegative(const Term &real) { return make(Z3_mk_fpa_is_negative, real); }
Term nearest() { return make(Z3_mk_fpa_rne); }

/// One op on one element of each operand.
struct Step {
  bool has(llvm::StringRef flag) const { return op.getAttrOfType<mlir::UnitAttr>(flag) != nullptr; }
  void poisonIf(const Term &claim) { isPoison = either(isPoison, settled(claim, in)); }
  /// If a flag says that it does not.
  void poisonIfWraps(const Term &asSigned, const Term &asUnsigned) {
    auto apply = [&](auto flags) {
      if (flags && flags.hasNoSignedWrap())
        poisonIf(asSigned);
      if (flags && flags.hasNoUnsignedWrap())
        poisonIf(asUnsigned);
    };
    apply(llvm::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op));
    apply(llvm::dyn_cast<mlir::LLVM::IntegerOverflowFlagsInterface>(op));
  }
  Term wrapping(Term (*operation)(const Term &, const Term &), unsigned more) {
    Term result = operation(a(), b());
    poisonIfWraps(operation(z3::sext(a(), more), z3::sext(b(), more)) != z3::sext(result, more),
                  operation(z3::zext(a(), more), z3::zext(b(), more)) != z3::zext(result, more));
    return result;
  }
  /// `rest` is the remainder.
  void checkDivision(bool isSigned, const Term &rest) {
    machine.require(both(no(operands[1].isPoison), settled(b() != 0, {b()})), "divides by zero");
    if (Term isMinusOne = settled(b() == -1, {b()}); isSigned)
      machine.require(
          no(both(isMinusOne,
                  either(operands[0].isPoison,
                         same(a(), termOf(llvm::APInt::getSignedMinValue(width()), from))))),
          "overflows");
    if (has("isExact"))
      poisonIf(rest != 0);
  }
  Term signedQuotient(int adjustment) {
    Term rest = z3::srem(a(), b()), isPositive = (a() < 0) == (b() < 0);
    checkDivision(/*isSigned=*/true, rest);
    return adjustment == 0 ? a() / b()
                           : z3::ite(rest != 0 && (adjustment > 0 ? isPositive : !isPositive),
                                     a() / b() + adjustment, a() / b());
  }
  Term shifted(const Term &result) {
    poisonIf(z3::uge(z3::zext(b(), 16), static_cast<int>(width())));
    if (has("isExact"))
      poisonIf(z3::shl(result, b()) != a());
    return result;
  }
  Term resized(bool isSigned) {
    if (has("nonNeg"))
      poisonIf(a() < 0);
    if (widthOf(to) >= width())
      return isSigned ? z3::sext(a(), widthOf(to) - width()) : z3::zext(a(), widthOf(to) - width());
    Term result = a().extract(widthOf(to) - 1, 0);
    poisonIfWraps(z3::sext(result, width() - widthOf(to)) != a(),
                  z3::zext(result, width() - widthOf(to)) != a());
    return result;
  }
  Term toInteger(bool isSigned) {
    // A double has each value of the narrower floats, and each power of two that is needed.
    Term whole = make(Z3_mk_fpa_round_to_integral, make(Z3_mk_fpa_rtz),
                      make(Z3_mk_fpa_to_fp_float, nearest(), a(), terms().fpa_sort<64>()));
    double end = std::ldexp(1, static_cast<int>(widthOf(to)) - isSigned);
    Term fits = whole >= terms().fpa_val(isSigned ? -end : 0.0) && whole < terms().fpa_val(end);
    poisonIf(!fits);
    return z3::ite(fits,
                   make(isSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv, make(Z3_mk_fpa_rtz), whole,
                        widthOf(to)),
                   poisonOf(to).term);
  }
  /// The sign and the other bits of a NaN are not known.
  Term bitsOf(const Term &real) const {
    if (machine.inputs.areConstants() && real.mk_is_nan().simplify().is_true())
      throw NoMeaning{"it reads the bits of a NaN"};
    return real.mk_to_ieee_bv();
  }
  Term extremum(bool isGreatest, bool ignoresNaN) const {
    Term areZeros = a().mk_is_zero() && b().mk_is_zero();
    Term takesA =
        z3::ite(areZeros, isNegative(isGreatest ? b() : a()), isGreatest ? a() > b() : a() < b());
    // Which of two zeros it gives is left open.
    if (ignoresNaN && machine.inputs.areConstants())
      machine.outcome.mayRoundOtherwise = true;
    else if (ignoresNaN)
      takesA = takesA != (areZeros && terms().bool_const("takes the other zero"));
    return z3::ite(a().mk_is_nan(), ignoresNaN ? b() : a(),
                   z3::ite(b().mk_is_nan(), ignoresNaN ? a() : b(), z3::ite(takesA, a(), b())));
  }
  Term compareIntegers() const {
    mlir::Attribute given = op.getAttr(op.hasAttr("pred") ? "pred" : "predicate");
    auto ofIndex = llvm::dyn_cast<mlir::index::IndexCmpPredicateAttr>(given);
    // The three dialects number them alike.
    size_t predicate = ofIndex ? static_cast<size_t>(ofIndex.getValue())
                               : llvm::cast<mlir::IntegerAttr>(given).getInt();
    const Term &x = a(), &y = b();
    return bit(std::array{x == y, x != y, x<y, x <= y, x> y, x >= y, z3::ult(x, y), z3::ule(x, y),
                          z3::ugt(x, y), z3::uge(x, y)}[predicate]);
  }
  Term compareFloats() const {
    const Term &x = a(), &y = b();
    Term unordered = x.mk_is_nan() || y.mk_is_nan();
    // In the order of the predicates from `oeq` to `ord`. Those from `ueq` on also hold of a NaN.
    std::array ordered{z3::fp_eq(x, y), y < x, x >= y, x < y, x <= y, x < y || y < x, !unordered};
    auto predicate = static_cast<size_t>(llvm::cast<arith::CmpFOp>(op).getPredicate());
    return bit(predicate == 0 || predicate == 15 ? truth(predicate == 15)
               : predicate == 14                 ? unordered
               : predicate <= 7                  ? ordered[predicate - 1]
                                                 : unordered || ordered[predicate - 8]);
  }
  Term rounding() const {
    auto mode = op.getAttrOfType<arith::RoundingModeAttr>("roundingmode");
    return make(std::array{Z3_mk_fpa_rne, Z3_mk_fpa_rtn, Z3_mk_fpa_rtp, Z3_mk_fpa_rtz,
                           Z3_mk_fpa_rna}[mode ? static_cast<size_t>(mode.getValue()) : 0]);
  }
  Term countZeros(bool fromTop) const {
    Term count = terms().bv_val(width(), width());
    for (unsigned zeros = width(); zeros-- > 0;) {
      unsigned place = fromTop ? width() - 1 - zeros : zeros;
      count = z3::ite(a().extract(place, place) == 1, terms().bv_val(zeros, width()), count);
    }
    return count;
  }
  /// The solver is slow to find that floats commute, or that an operand is `neutral`.
  Term arithmetic(Z3_ast (*function)(Z3_context, Z3_ast, Z3_ast, Z3_ast), double neutral,
                  bool commutes) const {
    auto isNeutral = [&](const Term &term) {
      return isConstant(term) && z3::eq(term, termOf(neutral, from));
    };
    bool swaps = commutes && !isNeutral(b()) && (isNeutral(a()) || a().id() > b().id());
    return isNeutral(in[!swaps]) ? in[swaps] : make(function, nearest(), in[swaps], in[!swaps]);
  }

  const Term &a() const { return in[0]; }
  const Term &b() const { return in[1]; }
  unsigned width() const { return widthOf(from); }

  Machine &machine;
  mlir::Operation &op;
  llvm::ArrayRef<Scalar> operands;
  mlir::Type from, to;
  Terms in;
  Term isPoison = truth(false);
};

using Rule = Term (*)(Step &);

/// By the names of the ops that share it. An op with two results has a name for each.
const std::pair<llvm::StringRef, Rule> rules[] = {
    {"arith.addi index.add llvm.add", [](Step &s) { return s.wrapping([](const Term &x, const Term &y) { return x + y; }, 1); }},
    {"arith.subi index.sub llvm.sub", [](Step &s) { return s.wrapping([](const Term &x, const Term &y) { return x - y; }, 1); }},
    {"arith.muli index.mul llvm.mul", [](Step &s) { return s.wrapping([](const Term &x, const Term &y) { return x * y; }, s.width()); }},
    {"arith.addui_extended#0", [](Step &s) { return s.a() + s.b(); }},
    {"arith.addui_extended#1", [](Step &s) { return bit(z3::ult(s.a() + s.b(), s.a())); }},
    {"arith.mulsi_extended#0 arith.mului_extended#0", [](Step &s) { return s.a() * s.b(); }},
    {"arith.mulsi_extended#1", [](Step &s) { return (z3::sext(s.a(), s.width()) * z3::sext(s.b(), s.width())).extract(2 * s.width() - 1, s.width()); }},
    {"arith.mului_extended#1", [](Step &s) { return (z3::zext(s.a(), s.width()) * z3::zext(s.b(), s.width())).extract(2 * s.width() - 1, s.width()); }},
    {"arith.divsi index.divs llvm.sdiv", [](Step &s) { return s.signedQuotient(0); }},
    {"arith.ceildivsi index.ceildivs", [](Step &s) { return s.signedQuotient(1); }},
    {"arith.floordivsi index.floordivs", [](Step &s) { return s.signedQuotient(-1); }},
    {"arith.remsi index.rems llvm.srem", [](Step &s) { Term rest = z3::srem(s.a(), s.b()); s.checkDivision(/*isSigned=*/true, rest); return rest; }},
    {"arith.divui index.divu llvm.udiv", [](Step &s) { s.checkDivision(/*isSigned=*/false, z3::urem(s.a(), s.b())); return z3::udiv(s.a(), s.b()); }},
    {"arith.ceildivui index.ceildivu", [](Step &s) { Term rest = z3::urem(s.a(), s.b()), floor = z3::udiv(s.a(), s.b()); s.checkDivision(/*isSigned=*/false, rest); return z3::ite(rest == 0, floor, floor + 1); }},
    {"arith.remui index.remu llvm.urem", [](Step &s) { Term rest = z3::urem(s.a(), s.b()); s.checkDivision(/*isSigned=*/false, rest); return rest; }},
    {"arith.andi index.and llvm.and", [](Step &s) { return s.a() & s.b(); }},
    {"arith.ori index.or llvm.or", [](Step &s) { s.poisonIf(both(truth(s.has("isDisjoint")), (s.a() & s.b()) != 0)); return s.a() | s.b(); }},
    {"arith.xori index.xor llvm.xor", [](Step &s) { return s.a() ^ s.b(); }},
    {"arith.shli index.shl llvm.shl", [](Step &s) { Term result = s.shifted(z3::shl(s.a(), s.b())); s.poisonIfWraps(z3::ashr(result, s.b()) != s.a(), z3::lshr(result, s.b()) != s.a()); return result; }},
    {"arith.shrsi index.shrs llvm.ashr", [](Step &s) { return s.shifted(z3::ashr(s.a(), s.b())); }},
    {"arith.shrui index.shru llvm.lshr", [](Step &s) { return s.shifted(z3::lshr(s.a(), s.b())); }},
    {"arith.maxsi index.maxs llvm.intr.smax", [](Step &s) { return z3::ite(s.a() > s.b(), s.a(), s.b()); }},
    {"arith.minsi index.mins llvm.intr.smin", [](Step &s) { return z3::ite(s.a() < s.b(), s.a(), s.b()); }},
    {"arith.maxui index.maxu llvm.intr.umax", [](Step &s) { return z3::ite(z3::ugt(s.a(), s.b()), s.a(), s.b()); }},
    {"arith.minui index.minu llvm.intr.umin", [](Step &s) { return z3::ite(z3::ult(s.a(), s.b()), s.a(), s.b()); }},
    {"arith.cmpi index.cmp llvm.icmp", [](Step &s) { return s.compareIntegers(); }},
    {"arith.extsi arith.trunci arith.index_cast index.casts llvm.sext llvm.trunc", [](Step &s) { return s.resized(/*isSigned=*/true); }},
    {"arith.extui arith.index_castui index.castu llvm.zext", [](Step &s) { return s.resized(/*isSigned=*/false); }},
    {"math.absi", [](Step &s) { return z3::ite(s.a() < 0, -s.a(), s.a()); }},
    {"math.ctlz", [](Step &s) { return s.countZeros(/*fromTop=*/true); }},
    {"math.cttz", [](Step &s) { return s.countZeros(/*fromTop=*/false); }},
    {"math.ctpop", [](Step &s) { Term sum = s.a() & 1; for (int place = 1; place < static_cast<int>(s.width()); ++place) sum = sum + (z3::lshr(s.a(), place) & 1); return sum; }},

    {"arith.addf complex.add", [](Step &s) { return s.arithmetic(Z3_mk_fpa_add, -0.0, /*commutes=*/true); }},
    {"arith.mulf", [](Step &s) { return s.arithmetic(Z3_mk_fpa_mul, 1, /*commutes=*/true); }},
    {"arith.subf complex.sub", [](Step &s) { return s.arithmetic(Z3_mk_fpa_sub, 0, /*commutes=*/false); }},
    {"arith.divf", [](Step &s) { return s.arithmetic(Z3_mk_fpa_div, 1, /*commutes=*/false); }},
    {"arith.negf complex.neg", [](Step &s) { return -s.a(); }},
    {"arith.maximumf", [](Step &s) { return s.extremum(/*isGreatest=*/true, /*ignoresNaN=*/false); }},
    {"arith.minimumf", [](Step &s) { return s.extremum(/*isGreatest=*/false, /*ignoresNaN=*/false); }},
    {"arith.maxnumf", [](Step &s) { return s.extremum(/*isGreatest=*/true, /*ignoresNaN=*/true); }},
    {"arith.minnumf", [](Step &s) { return s.extremum(/*isGreatest=*/false, /*ignoresNaN=*/true); }},
    {"arith.cmpf", [](Step &s) { return s.compareFloats(); }},
    {"arith.extf arith.truncf", [](Step &s) { return make(Z3_mk_fpa_to_fp_float, s.rounding(), s.a(), sortOf(s.to)); }},
    {"arith.sitofp", [](Step &s) { return make(Z3_mk_fpa_to_fp_signed, nearest(), s.a(), sortOf(s.to)); }},
    {"arith.uitofp", [](Step &s) { return make(Z3_mk_fpa_to_fp_unsigned, nearest(), s.a(), sortOf(s.to)); }},
    {"arith.fptosi", [](Step &s) { return s.toInteger(/*isSigned=*/true); }},
    {"arith.fptoui", [](Step &s) { return s.toInteger(/*isSigned=*/false); }},
    {"arith.bitcast", [](Step &s) { Term bits = s.a().is_fpa() ? s.bitsOf(s.a()) : s.a(); return s.to.isIntOrIndex() ? bits : bits.mk_from_ieee_bv(sortOf(s.to)); }},
    {"math.absf", [](Step &s) { return make(Z3_mk_fpa_abs, s.a()); }},
    {"math.copysign", [](Step &s) { Term size = make(Z3_mk_fpa_abs, s.a()); return z3::ite(s.bitsOf(s.b()) < 0, -size, size); }},
    {"math.sqrt", [](Step &s) { return make(Z3_mk_fpa_sqrt, nearest(), s.a()); }},
    {"math.fma vector.fma", [](Step &s) { return make(Z3_mk_fpa_fma, nearest(), s.a(), s.b(), s.in[2]); }},
    {"math.ceil", [](Step &s) { return make(Z3_mk_fpa_round_to_integral, make(Z3_mk_fpa_rtp), s.a()); }},
    {"math.floor", [](Step &s) { return make(Z3_mk_fpa_round_to_integral, make(Z3_mk_fpa_rtn), s.a()); }},
    {"math.trunc", [](Step &s) { return make(Z3_mk_fpa_round_to_integral, make(Z3_mk_fpa_rtz), s.a()); }},
    {"math.round", [](Step &s) { return make(Z3_mk_fpa_round_to_integral, make(Z3_mk_fpa_rna), s.a()); }},
    {"math.roundeven", [](Step &s) { return make(Z3_mk_fpa_round_to_integral, nearest(), s.a()); }},
    {"math.isnan", [](Step &s) { return bit(s.a().mk_is_nan()); }},
    {"math.isinf", [](Step &s) { return bit(s.a().mk_is_inf()); }},
    {"math.isfinite", [](Step &s) { return bit(!s.a().mk_is_nan() && !s.a().mk_is_inf()); }},
    {"math.isnormal", [](Step &s) { return bit(s.a().mk_is_normal()); }}};

Rule ruleOf(llvm::StringRef name) {
  static const llvm::StringMap<Rule> byName = [] {
    llvm::StringMap<Rule> all;
    for (const auto &[names, rule] : rules)
      for (llvm::StringRef each : llvm::split(names, ' '))
        all[each] = rule;
    return all;
  }();
  return byName.lookup(name);
}

/// The functions that only the C library can compute, and not exactly.
using Inexact = std::function<double(double, double)>;
Inexact inexactOf(llvm::StringRef name) {
  static const llvm::StringMap<double (*)(double)> unary{
      {"math.exp", exp},
      {"math.exp2", exp2},
      {"math.expm1", expm1},
      {"math.log", log},
      {"math.log2", log2},
      {"math.log10", log10},
      {"math.log1p", log1p},
      {"math.sin", sin},
      {"math.cos", cos},
      {"math.tan", tan},
      {"math.asin", asin},
      {"math.acos", acos},
      {"math.atan", atan},
      {"math.sinh", sinh},
      {"math.cosh", cosh},
      {"math.tanh", tanh},
      {"math.erf", erf},
      {"math.cbrt", cbrt},
      {"math.rsqrt", [](double x) { return 1 / sqrt(x); }}};
  static const llvm::StringMap<double (*)(double, double)> binary{
      {"math.powf", pow}, {"math.atan2", atan2}, {"arith.remf", fmod}};
  if (auto *function = unary.lookup(name))
    return [function](double x, double) { return function(x); };
  return binary.lookup(name);
}

Term approximate(Step &step, llvm::StringRef name) {
  step.machine.outcome.mayRoundOtherwise = true;
  auto number = [&](const Term &term) { return run::numberOf(step.from, bitsIn(term, step.from)); };
  if (step.machine.inputs.areConstants())
    return termOf(inexactOf(name)(number(step.a()), number(step.in.back())), step.to);
  z3::sort sort = sortOf(step.to);
  return z3::function(name.str().c_str(), sort, sort, sort)(step.a(), step.in.back());
}

void applyFastMath(Step &step, const Term &result) {
  using Flags = arith::FastMathFlags;
  auto attribute = step.op.getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  Flags flags = attribute ? attribute.getValue() : Flags::none;
  for (uint32_t bit = 1; bit <= static_cast<uint32_t>(flags); bit <<= 1)
    if (bitEnumContainsAll(flags, static_cast<Flags>(bit)))
      step.machine.outcome.promises.insert("the flag " + stringifyEnum(static_cast<Flags>(bit)));
  step.machine.outcome.mayRoundOtherwise |= (flags & ~(Flags::nnan | Flags::ninf)) != Flags::none;
  for (const Term &each : llvm::concat<const Term>(step.in, llvm::ArrayRef(result))) {
    if (each.is_fpa() && bitEnumContainsAll(flags, Flags::nnan))
      step.poisonIf(each.mk_is_nan());
    if (each.is_fpa() && bitEnumContainsAll(flags, Flags::ninf))
      step.poisonIf(each.mk_is_inf());
  }
}

/// Whether the last digit of a constant operand, or the sign of a zero, may decide the whole
/// result.
bool magnifiesRounding(const Step &step, llvm::StringRef name) {
  return !step.to.isFloat() ||
         llvm::is_contained({"math.ceil", "math.floor", "math.trunc", "math.round",
                             "math.roundeven", "arith.remf"},
                            name) ||
         (llvm::is_contained({"arith.divf", "math.copysign", "math.atan2", "math.rsqrt"}, name) &&
          step.in.back().mk_is_zero().simplify().is_true());
}

Value select(Machine &machine, const Values &operands) {
  const Value &flags = operands[0];
  auto isSet = [](const Scalar &flag) { return same(flag.term, terms().bv_val(1, 1)); };
  Value chosen = flags.shape.empty()
                     ? machine.merge(isSet(flags.elements.front()), operands[1], operands[2])
                     : operands[1];
  if (chosen.view)
    machine.require(no(flags.elements.front().isPoison), "depends on poison");
  for (auto [index, scalar] : llvm::enumerate(chosen.elements)) {
    const Scalar &flag = flags.elements[flags.shape.empty() ? 0 : index];
    if (!flags.shape.empty())
      scalar = choose(isSet(flag), scalar, operands[2].elements[index]);
    scalar.isPoison = either(scalar.isPoison, flag.isPoison);
  }
  return chosen;
}

std::optional<Values> meaningOfComplex(llvm::StringRef name, const Values &operands) {
  auto part = [&](size_t index) {
    return Values{valueOf(operands[0].element, operands[0].elements[index])};
  };
  if (name == "complex.create")
    return Values{{operands[0].element, {2}, {operands[0].elements[0], operands[1].elements[0]}}};
  return name == "complex.re"   ? std::optional(part(0))
         : name == "complex.im" ? std::optional(part(1))
                                : std::nullopt;
}

} // namespace

Scalar compute(Machine &machine, llvm::StringRef name, mlir::Operation &op,
               llvm::ArrayRef<Scalar> operands, mlir::Type from, mlir::Type to) {
  Step step{machine, op, operands, from, to};
  for (const Scalar &operand : operands) {
    step.in.push_back(operand.term);
    step.isPoison = either(step.isPoison, operand.isPoison);
  }
  Outcome &outcome = machine.outcome;
  outcome.mayComputeOnUnwritten |= outcome.hasUnwritten && !step.isPoison.is_false();
  Rule rule = ruleOf(name);
  Term result = settled(rule ? rule(step) : approximate(step, name), step.in);
  applyFastMath(step, result);
  if (outcome.mayRoundOtherwise && from.isFloat() && machine.inputs.areConstants())
    outcome.dependsOnRounding |= magnifiesRounding(step, name);
  return {result, step.isPoison};
}

std::optional<Values> meaningOfElementwise(Machine &machine, mlir::Operation &op) {
  llvm::StringRef name = op.getName().getStringRef();
  if (op.getNumResults() == 0 || op.getNumRegions() > 0)
    return std::nullopt;
  mlir::Type type = op.getResult(0).getType();
  if (name == "ub.poison" || name == "llvm.mlir.poison") {
    if (auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
        shaped && !llvm::isa<mlir::VectorType>(type))
      return std::nullopt;
    Value poison = Inputs().get("", type);
    return Values{filled(poison.element, poison.shape, poisonOf(poison.element))};
  }
  if (llvm::is_contained({"arith.constant", "index.constant", "index.bool.constant",
                          "complex.constant", "llvm.mlir.constant"},
                         name))
    return Values{valueOf(op.getAttr("value"), type)};
  bool isSelect = name == "arith.select" || name == "llvm.select";
  bool keepsBits = name == "builtin.unrealized_conversion_cast" && op.getNumOperands() == 1 &&
                   op.getNumResults() == 1 &&
                   llvm::all_of(std::array{type, op.getOperand(0).getType()}, [](mlir::Type each) {
                     return each.isIntOrIndex() && widthOf(each) == 64;
                   });
  if (keepsBits)
    return Values{valueOf(type, machine.get(op.getOperand(0)).elements.front())};
  if (!isSelect && !ruleOf(name) && !ruleOf((name + "#0").str()) && !inexactOf(name))
    return name.starts_with("complex.") ? meaningOfComplex(name, machine.get(op.getOperands()))
                                        : std::nullopt;

  Values operands = machine.get(op.getOperands()), results;
  for (const Value &operand : llvm::drop_begin(operands))
    if ((operand.shape != operands[0].shape && !(isSelect && operands[0].shape.empty())))
      throw NoMeaning{"the operands of '" + name.str() + "' have unequal sizes"};
  if (isSelect)
    return Values{select(machine, operands)};
  if (operands[0].view)
    return std::nullopt;
  for (mlir::OpResult result : op.getResults()) {
    mlir::Type element = llvm::isa<mlir::ComplexType>(type) ? operands[0].element
                                                            : mlir::getElementTypeOrSelf(result);
    std::string rule =
        name.str() + (op.getNumResults() > 1 ? "#" + std::to_string(result.getResultNumber()) : "");
    Value &value = results.emplace_back(Value{element, operands[0].shape});
    for (size_t index = 0; index < operands[0].elements.size(); ++index) {
      llvm::SmallVector<Scalar, 3> scalars;
      for (const Value &operand : operands)
        scalars.push_back(operand.elements[index]);
      value.elements.push_back(compute(machine, rule, op, scalars, operands[0].element, element));
    }
  }
  return results;
}

} // namespace mlird::engine::proof
