#include <algorithm>
#include <functional>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace shapes {

enum class Kind { Round, Square };
enum Flags { Bold = 1, Italic = 4 };

class Shape {
public:
    explicit Shape(std::string name, int scale = 2) : name_(std::move(name)), scale_(scale) { ++made; }
    virtual ~Shape() = default;
    virtual double area() const = 0;
    virtual std::string describe() const { return name_ + " " + std::to_string(scale_); }
    static inline int made = 0;

protected:
    std::string name_;
    int scale_;
};

struct Square : Shape {
    double side;
    explicit Square(double side) : Shape("square"), side(side) {}
    double area() const override { return side * side * scale_; }
    std::string describe() const override { return Shape::describe() + "!"; }
};

}  // namespace shapes

template <typename T>
class Grid {
public:
    Grid(int rows, int columns) : columns_(columns), cells_(rows * columns) {}
    T& operator()(int row, int column) { return cells_[row * columns_ + column]; }
    bool operator==(const Grid& other) const { return cells_ == other.cells_; }

private:
    int columns_;
    std::vector<T> cells_;
};

struct Node {
    int value;
    Node* next = nullptr;
};

void prepend(Node*& head, int value) { head = new Node{value, head}; }

struct Point {
    int x, y;
    bool operator==(const Point&) const = default;
    auto operator<=>(const Point&) const = default;
};

struct Overdrawn : std::runtime_error {
    int amount;
    explicit Overdrawn(int amount) : std::runtime_error("overdrawn"), amount(amount) {}
};

struct Noisy {
    std::string name;
    explicit Noisy(const char* name) : name(name) {}
    ~Noisy() { std::cout << "~" << name; }
};

struct Pair {
    Noisy first{"first"}, second{"second"};
};

int ticket() {
    static int last = 10;
    return ++last;
}

void reset(Point& point) { point = Point{0, 0}; }

const char* nameOf(shapes::Kind kind) {
    switch (kind) {
    case shapes::Kind::Round: return "round";
    default: return "other";
    }
}

void attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Overdrawn& error) {
        std::cout << error.what() << error.amount;
    } catch (const std::logic_error&) {
        std::cout << "logic";
    } catch (const std::exception& error) {
        std::cout << error.what();
    } catch (int code) {
        std::cout << "code" << code;
    }
}

int main() {
    std::vector<std::unique_ptr<shapes::Shape>> all;
    auto square = std::make_unique<shapes::Square>(3);
    all.push_back(std::move(square));
    std::cout << all[0]->describe() << all[0]->area() << (square == nullptr) << shapes::Shape::made << nameOf(shapes::Kind::Round)
              << (shapes::Bold | shapes::Italic) << (dynamic_cast<shapes::Square*>(all[0].get()) != nullptr) << '\n';

    Grid<int> numbers(2, 2);
    Grid<std::string> words(1, 1);
    auto earlier = numbers;
    numbers(1, 1) += 4;
    words(0, 0) = "w";
    std::cout << numbers(1, 1) << words(0, 0) << (numbers == earlier) << '\n';

    Node* head = nullptr;
    for (int value : {1, 2, 3}) prepend(head, value);
    while (Node* node = head) {
        std::cout << node->value;
        head = node->next;
        delete node;
    }

    std::vector<Point> points{{2, 1}, {1, 5}, {1, 2}};
    Point kept = points[0];
    reset(points[0]);
    std::sort(points.begin(), points.end());
    std::cout << ' ' << kept.x << points[1].y << std::count(points.begin(), points.end(), Point{0, 0}) << ticket() << ticket() << '\n';

    attempt([] { throw Overdrawn(5); });
    attempt([&] { points.at(9); });
    attempt([] { throw std::runtime_error("plain"); });
    attempt([] { throw 7; });
    int calls = 0;
    std::function<int(int)> factorial = [&](int n) { return ++calls, n < 2 ? 1 : n * factorial(n - 1); };
    std::cout << ' ' << factorial(5) << calls << '\n';
    {
        Pair pair;
        auto owned = std::make_unique<Noisy>("a");
        owned.reset(new Noisy("b"));
    }
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            if (row * column == 2) goto found;
    std::cout << "none";
found:
    std::cout << " done\n";
}
