// Classes, templates and exceptions.

namespace shapes {

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
  static inline int count = 0;
};

template <typename T>
struct Square : Shape {
  explicit Square(T side) : side(side) { ++count; }
  ~Square() override { --count; }
  double area() const override { return side * side; }
  T side;
};

enum class Fault : char { Negative, Huge };

double measure(const Shape &shape);

} // namespace shapes

using shapes::Fault;
using shapes::Square;

Square<int> unit(1);

double checkedArea(float side) {
  if (side < 0)
    throw Fault::Negative;
  static Square<float> first(side);
  Square<float> square(side);
  auto add = [&](double more) { return shapes::measure(square) + more; };
  try {
    return add(shapes::measure(first));
  } catch (Fault fault) {
    return static_cast<int>(fault);
  } catch (...) {
    throw;
  }
}

double replace(shapes::Shape *&shape, double (shapes::Shape::*get)() const) noexcept {
  delete shape;
  shape = new Square<long>(2);
  return dynamic_cast<Square<int> *>(shape) ? 0 : (shape->*get)();
}
