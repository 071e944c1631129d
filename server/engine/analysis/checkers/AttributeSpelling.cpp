#include "engine/analysis/checkers/Checkers.h"
#include "engine/analysis/defined/Reading.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

class AttributeSpelling : public Checker {
public:
  explicit AttributeSpelling(const Text &text) : text(text) {}

  void check(Node &node, std::vector<Finding> &findings) override {
    for (mlir::Operation *op : node.ops)
      for (mlir::NamedAttribute attribute : op->getDiscardableAttrs())
        checkName(node, op->getName().getStringRef(), attribute.getName(),
                  op->getName().getAttributeNames(), findings);
  }

  void checkDefined(Node &node, const schema::Definition &definition,
                    std::vector<Finding> &findings) override {
    auto known = llvm::map_range(definition.attributes, std::mem_fn(&schema::Field::name));
    if (const Reading *reading = node.read().reading.get())
      for (StringRef name : reading->attributes.keys())
        checkName(node, definition.name, name, known, findings);
    for (mlir::NamedAttribute attribute : node.ops.front()->getAttrDictionary())
      checkName(node, definition.name, attribute.getName(), known, findings);
  }

private:
  template <typename Names>
  void checkName(const Node &node, StringRef op, StringRef name, Names known,
                 std::vector<Finding> &findings) const {
    if (name.size() < 4 || name.contains('.') ||
        llvm::any_of(known, [&](StringRef each) { return each == name; }))
      return;
    auto meant = llvm::find_if(known, [&](StringRef candidate) {
      return name.edit_distance_insensitive(candidate) <= (name.size() > 7 ? 2 : 1);
    });
    if (meant != known.end())
      findings.push_back({placeOfWord(node.item, name), Code::MisspelledAttribute,
                          llvm::formatv("'{0}' has no attribute '{1}', so it is ignored", op, name),
                          llvm::formatv("Did you mean '{0}'?", StringRef(*meant))});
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
