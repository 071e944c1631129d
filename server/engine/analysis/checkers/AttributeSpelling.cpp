#include "engine/analysis/checkers/Checkers.h"
#include "engine/analysis/ir/ChunkState.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

class AttributeSpelling : public Checker {
public:
  explicit AttributeSpelling(const Text &text) : text(text) {}

  void check(Node &node, std::vector<Finding> &findings) override {
    for (mlir::Operation *op : node.ops)
      for (mlir::NamedAttribute attribute : op->getDiscardableAttrs())
        if (StringRef meant = findMeant(op->getName(), attribute.getName()); !meant.empty())
          findings.push_back(
              {placeOfWord(node.item, attribute.getName()), Code::MisspelledAttribute,
               llvm::formatv("'{0}' has no attribute '{1}', so it is ignored",
                             op->getName().getStringRef(), attribute.getName().getValue()),
               llvm::formatv("Did you mean '{0}'?", meant)});
  }

private:
  static StringRef findMeant(mlir::OperationName op, mlir::StringAttr written) {
    StringRef name = written;
    ArrayRef<mlir::StringAttr> known = op.getAttributeNames();
    if (name.size() < 4 || name.contains('.') || llvm::is_contained(known, written))
      return "";
    const auto *meant = llvm::find_if(known, [&](mlir::StringAttr candidate) {
      return name.edit_distance_insensitive(candidate) <= (name.size() > 7 ? 2 : 1);
    });
    return meant == known.end() ? "" : meant->getValue();
  }

  Place placeOfWord(const Item &item, StringRef word) const {
    Place place = Place::of(item);
    for (Range own : item.ownRanges())
      for (const syntax::Token &token : syntax::tokenize(text, own))
        if (token.isWord(word))
          place = Place::at(item, token.begin);
    return place;
  }

  const Text &text;
};

} // namespace

std::unique_ptr<Checker> makeAttributeSpellingChecker(ChunkState &state) {
  return std::make_unique<AttributeSpelling>(state.tree.text());
}

} // namespace mlird::engine
