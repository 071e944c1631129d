// One mistake in a valid program must give errors there and nowhere else.

#include "engine/analysis/Analysis.h"
#include "test/unit/support/Fixture.h"

#include <random>

namespace mlird::test {
namespace {

using syntax::Item;

std::vector<Problem> errorsOf(engine::Analysis &analysis) {
  std::vector<Problem> problems = analysis.verdict().problems;
  std::erase_if(problems,
                [](const Problem &problem) { return problem.severity > Severity::Warning; });
  return problems;
}

/// An edit that breaks an op, but leaves what it defines.
Edit damage(const Text &text, const Item &op, std::mt19937 &random) {
  Range name = op.nameRange();
  Offset headerEnd = op.regions.empty() ? op.range().end : op.regions.front()->begin();
  Offset afterName = name.end - op.generic;
  switch (random() % 6) {
  case 0:
    return {{afterName, afterName}, "qq"};
  case 1:
    return {{name.end, name.end}, " ?"};
  case 2:
    return {{name.end, name.end}, " ("};
  case 3:
    return {{headerEnd, headerEnd}, " \" "};
  case 4:
    if (op.regions.empty() && !op.symbol())
      return {{name.end, op.range().end}, " ["};
    [[fallthrough]];
  default:
    for (const syntax::Ref &ref : op.refs)
      if (syntax::Occurrence use{const_cast<Item *>(&op), &ref};
          ref.kind == syntax::RefKind::Value && syntax::resolve(use).item != &op)
        return {op.rangeOf(ref), "%undefined"};
    return {name, text.slice(name) + " ]"};
  }
}

TEST(Damage, StaysInItsOp) {
  engine::Analysis analysis(environment());
  for (const auto &[name, text] : programs()) {
    analysis.open(text);
    ASSERT_TRUE(errorsOf(analysis).empty()) << name << " must be valid to begin with";
    std::mt19937 random(text.size());
    std::vector<Offset> ops;
    analysis.tree().walk([&](Item &item) {
      if (item.traits().known && !item.doubtful)
        ops.push_back(item.nameRange().begin);
      return true;
    });
    ASSERT_FALSE(ops.empty()) << name << " has no op to damage";
    for (unsigned round = 0; round < rounds(300); ++round) {
      const Item &op = *analysis.tree().itemAt(ops[random() % ops.size()]);
      Edit edit = damage(analysis.tree().text(), op, random);
      Edit back{{edit.range.begin, edit.range.end + edit.shift()},
                analysis.tree().text().slice(edit.range)};
      Range damaged{op.begin(), op.range().end + edit.shift()};
      analysis.apply(edit);
      const Text &now = analysis.tree().text();
      std::vector<Problem> errors = errorsOf(analysis);
      std::string line = now.slice(now.lineAround(edit.range.begin));
      bool knowsAll = llvm::none_of(analysis.verdict().problems, [](const Problem &each) {
        return each.code == Code::UnknownDialect;
      });
      EXPECT_TRUE(errors.size() == 1 || (errors.empty() && !knowsAll))
          << name << ": " << errors.size() << " errors for\n"
          << line;
      for (const Problem &error : errors)
        EXPECT_TRUE(damaged.covers(error.range) &&
                    (errors.size() == 1 || &error == &errors.front()))
            << name << ":" << now.lineOf(error.range.begin) + 1 << ": " << error.message
            << "\nfollows from\n"
            << line;
      analysis.apply(back);
    }
  }
}

TEST(Damage, AnUnclosedBraceStaysInItsFunction) {
  engine::Analysis analysis(environment());
  for (const auto &[name, text] : programs()) {
    analysis.open(text);
    ASSERT_TRUE(errorsOf(analysis).empty()) << name << " must be valid to begin with";
    std::vector<std::pair<Offset, Range>> closers;
    analysis.tree().walk([&](Item &item) {
      const Item *function = &item;
      while (function->parent()->name && !function->parent()->traits().symbolTable)
        function = function->parent();
      for (const auto &region : item.regions)
        closers.emplace_back(region->inside().end, function->range());
      return true;
    });
    std::ranges::shuffle(closers, std::mt19937(text.size()));
    for (auto [closer, function] : ArrayRef(closers).take_front(rounds(100))) {
      analysis.apply(Edit{{closer, closer + 1}, " "});
      std::vector<Problem> errors = errorsOf(analysis);
      EXPECT_FALSE(errors.empty()) << name << ":" << analysis.tree().text().lineOf(closer) + 1;
      // Unless the two are indented apart, the module's `}` may as well be the one that is gone.
      const Text &now = analysis.tree().text();
      bool endsModule =
          syntax::Lexer(now, {function.end, now.size()}).next().is(syntax::TokenKind::RBrace);
      if (endsModule && errors.size() == 1 && errors.front().code == Code::UnbalancedBrace)
        errors.clear();
      for (const Problem &error : errors)
        EXPECT_TRUE(function.covers(error.range))
            << name << ":" << analysis.tree().text().lineOf(closer) + 1 << ": line "
            << analysis.tree().text().lineOf(error.range.begin) + 1 << ": " << error.message;
      analysis.apply(Edit{{closer, closer + 1}, "}"});
    }
  }
}

} // namespace
} // namespace mlird::test
