template <typename T>
struct Iterator : virtual Object {
    virtual bool has_next() = 0;
    virtual T next() = 0;
    virtual void remove() { throw UnsupportedError("remove"); }
};

// What a coroutine returns that hands out items with co_yield.
template <typename T>
struct Generator {
    struct promise_type {
        std::optional<T> item;

        promise_type() = default;  // or else the compiler would fill `item` with the first argument
        Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(T value) { return item.emplace(std::move(value)), std::suspend_always{}; }
        void return_void() {}
        void unhandled_exception() { throw; }
    };

    std::coroutine_handle<promise_type> handle;
};

// Keeps the lambda alive whose captures its coroutine uses.
template <typename T>
class GeneratorIterator : public Iterator<T>, public virtual Closeable {
public:
    explicit GeneratorIterator(std::function<Generator<T>()> body) : body_(std::move(body)), handle_(body_().handle) {}
    GeneratorIterator(const GeneratorIterator&) = delete;
    ~GeneratorIterator() override { close(); }

    bool has_next() override {
        if (handle_ && !handle_.promise().item && !handle_.done()) {
            handle_.resume();
        }
        return handle_ && handle_.promise().item;
    }

    T next() override { return has_next() ? *std::exchange(handle_.promise().item, {}) : throw NoElementError(""); }

    void close() final {
        if (handle_) {
            std::exchange(handle_, nullptr).destroy();
        }
    }

private:
    std::function<Generator<T>()> body_;
    std::coroutine_handle<typename Generator<T>::promise_type> handle_;
};

// Visits the items that a container had at the start, and throws if anything else changes its size.
template <typename T, typename Items, typename Part>
class ContainerIterator : public Iterator<T> {
public:
    ContainerIterator(std::shared_ptr<Items> items, Part part) : items_(items), part_(part), size_(items->size()) {
        if constexpr (Keyed<Items>) {
            snapshot_ = std::vector<Item<Items>>(items->begin(), items->end());
        }
    }

    bool has_next() override { return at_ != (Keyed<Items> ? snapshot_.size() : items_->size()); }

    T next() override {
        check_size();
        can_remove_ = has_next() ? true : throw NoElementError("");
        if constexpr (Keyed<Items>) {
            return convert<T>(part_(snapshot_[at_++]));
        } else {
            return convert<T>(part_(std::as_const(*items_).begin()[at_++]));
        }
    }

    void remove() override {
        if (!std::exchange(can_remove_, false)) {
            throw StateError("");
        }
        check_size();
        if constexpr (Mapping<Items>) {
            items_->erase(snapshot_[at_ - 1].first);
        } else if constexpr (Keyed<Items>) {
            items_->erase(snapshot_[at_ - 1]);
        } else {
            items_->erase(items_->begin() + --at_);
        }
        --size_;
    }

private:
    void check_size() {
        if (items_->size() != size_) {
            throw ModifiedError("");
        }
    }

    std::shared_ptr<Items> items_;
    Part part_;
    std::size_t size_;
    std::vector<Item<Items>> snapshot_;
    std::size_t at_ = 0;
    bool can_remove_ = false;
};

// Goes through a shared container, a copy of any other, or whatever has an `iterator`.
template <typename T, typename Source, typename Part = std::identity>
std::shared_ptr<Iterator<T>> iterate(const Source& source, Part part = {}) {
    if constexpr (std::is_convertible_v<Source, std::shared_ptr<Iterator<T>>>) {
        return source;
    } else if constexpr (requires { source->iterator(); } && ObjectPointer<Source>) {
        return iterate<T>(checked(source)->iterator());
    } else if constexpr (Lazy<Source>) {
        return iterate<T>(source.iterator());
    } else if constexpr (ObjectPointer<Source>) {
        return std::make_shared<GeneratorIterator<T>>([source]() -> Generator<T> {
            while (source->has_next()) {
                co_yield convert<T>(source->next());
            }
        });
    } else if constexpr (Dynamic<Source> || Text<Source>) {
        return iterate<T>(convert<std::vector<T>>(source));
    } else if constexpr (requires { source.use_count(); }) {
        return std::make_shared<ContainerIterator<T, typename Source::element_type, Part>>(checked(source), part);
    } else if constexpr (Indirect<Source>) {
        return iterate<T>(*checked(source), part);
    } else {
        return iterate<T>(share(source), part);
    }
}

// Items that are worked out as they are asked for, anew for each pass.
template <typename T>
class Sequence {
public:
    using value_type = T;
    using Start = std::function<std::shared_ptr<Iterator<T>>()>;
    static constexpr bool is_lazy = true;

    struct Cursor {
        std::shared_ptr<Iterator<T>> rest;
        std::optional<T> item;

        T& operator*() { return *item; }
        bool operator!=(const Cursor&) const { return item.has_value(); }

        Cursor& operator++() {
            item.reset();
            if (rest->has_next()) {
                item.emplace(rest->next());
            }
            return *this;
        }
    };

    Sequence() = default;
    Sequence(std::vector<T> items) : Sequence(over(share(std::move(items)))) {}

    static Sequence started_by(Start start) {
        Sequence sequence;
        sequence.start_ = std::move(start);
        return sequence;
    }

    template <typename Source>
    static Sequence over(Source source) {
        return support::is_null(source) ? Sequence() : started_by([source] { return iterate<T>(source); });
    }

    static Sequence generated(std::function<Generator<T>()> body) {
        return started_by([body] { return std::make_shared<GeneratorIterator<T>>(body); });
    }

    bool is_null() const { return !start_; }
    std::shared_ptr<Iterator<T>> iterator() const { return checked(start_)(); }
    Cursor begin() const { return ++Cursor{iterator(), {}}; }
    Cursor end() const { return {}; }

private:
    Start start_;
};

template <typename T>
Sequence<T> counting(T start, T end) {
    return Sequence<T>::generated([=]() -> Generator<T> {
        for (T number = start; number < end; ++number) {
            co_yield number;
        }
    });
}

template <typename T, typename Test, typename Step>
Sequence<T> iterated(T first, Test goes_on, Step step) {
    return Sequence<T>::generated([=]() -> Generator<T> {
        for (T item = first; goes_on(item); item = step(item)) {
            co_yield item;
        }
    });
}

template <typename T, typename Make>
Sequence<T> endless(Make make) {
    return Sequence<T>::generated([=]() -> Generator<T> {
        while (true) {
            co_yield make();
        }
    });
}

template <typename Result, typename T, typename Change>
Sequence<Result> mapped(Sequence<T> items, Change change) {
    return Sequence<Result>::generated([=]() -> Generator<Result> {
        for (T& item : items) {
            co_yield convert<Result>(change(item));
        }
    });
}

template <typename Result, typename T, typename Change>
Sequence<Result> flat_mapped(Sequence<T> items, Change change) {
    return Sequence<Result>::generated([=]() -> Generator<Result> {
        for (T& item : items) {
            for (Result& inner : convert<Sequence<Result>>(change(item))) {
                co_yield inner;
            }
        }
    });
}

template <typename T>
Sequence<T> chained(Sequence<T> first, Sequence<T> second) {
    return flat_mapped<T>(Sequence<bool>({true, false}), [=](bool is_first) { return is_first ? first : second; });
}

// Each pass has a copy of the test, which may count or remember.
template <typename T, typename Test>
Sequence<T> filtered(Sequence<T> items, Test test) {
    return Sequence<T>::generated([=]() mutable -> Generator<T> {
        for (T& item : items) {
            if (test(item)) {
                co_yield item;
            }
        }
    });
}

template <typename T, typename Action>
Sequence<T> peeked(Sequence<T> items, Action action) {
    return filtered(items, [=](const T& item) { return action(item), true; });
}

template <typename T>
Sequence<T> distinct(Sequence<T> items) {
    return filtered(items, [seen = HashSet<T>()](const T& item) mutable { return seen.insert(item).second; });
}

template <typename T>
Sequence<T> skipped(Sequence<T> items, std::int64_t count) {
    item_count(count < 0 ? -1 : 0);
    return filtered(items, [count](const T&) mutable { return count-- <= 0; });
}

template <typename T, typename Test>
Sequence<T> dropped_while(Sequence<T> items, Test test) {
    return filtered(items, [test, is_kept = false](const T& item) mutable { return is_kept = is_kept || !test(item); });
}

template <typename T>
Sequence<T> limited(Sequence<T> items, std::int64_t count) {
    item_count(count < 0 ? -1 : 0);
    return Sequence<T>::generated([=]() mutable -> Generator<T> {
        for (auto rest = items.iterator(); count-- > 0 && rest->has_next();) {
            co_yield rest->next();
        }
    });
}

template <typename T, typename Test>
Sequence<T> taken_while(Sequence<T> items, Test test) {
    return Sequence<T>::generated([=]() -> Generator<T> {
        for (T& item : items) {
            if (!test(item)) {
                break;
            }
            co_yield item;
        }
    });
}

template <typename T, typename Comparison = NaturalOrder>
Sequence<T> in_order(Sequence<T> items, Comparison comparison = {}) {
    return Sequence<T>::started_by([=] {
        auto all = convert<std::vector<T>>(items);
        sort_items(all, comparison);
        return iterate<T>(all);
    });
}

template <typename Items, typename Action>
void do_for_each(Items items, Action action) {
    for (auto&& item : items) {
        action(item);
    }
}

template <typename Items, typename Test>
bool any_passes(const Items& items, Test test) {
    for (const auto& item : items) {
        if (test(item)) {
            return true;
        }
    }
    return false;
}

template <typename Items, typename Test>
bool all_pass(const Items& items, Test test) {
    return !any_passes(items, [&](const auto& item) { return !test(item); });
}

template <typename Items, typename Result, typename Combine>
Result folded(const Items& items, Result result, Combine combine) {
    for (const auto& item : items) {
        result = convert<Result>(combine(result, item));
    }
    return result;
}

template <typename Items, typename Combine>
std::optional<Item<Items>> reduced(const Items& items, Combine combine) {
    std::optional<Item<Items>> result;
    for (const auto& item : items) {
        result.emplace(result ? convert<Item<Items>>(combine(*result, item)) : item);
    }
    return result;
}

// Of equal items, the first.
template <typename Items, typename Comparison = NaturalOrder>
auto least(const Items& items, Comparison comparison = {}) {
    auto better = [&](const auto& best, const auto& item) { return comparison(best, item) <= 0 ? best : item; };
    return reduced(items, better);
}

template <typename Items, typename Comparison = NaturalOrder>
auto greatest(const Items& items, Comparison comparison = {}) {
    auto better = [&](const auto& best, const auto& item) { return comparison(best, item) >= 0 ? best : item; };
    return reduced(items, better);
}

// Throws if there is no value.
template <typename T>
T present(std::optional<T> value) {
    return value ? std::move(*value) : throw NoElementError("No value present");
}

template <typename Items>
std::int64_t count_items(const Items& items) {
    return folded(items, std::int64_t{0}, [](std::int64_t count, const auto&) { return count + 1; });
}

// It wraps where 64 bits do not hold it.
template <typename Items>
std::int64_t sum_of(const Items& items) {
    return folded(items, std::uint64_t{0},
            [](auto sum, const auto& item) { return sum + convert<std::int64_t>(item); });
}

// Compensates for rounding errors on the way.
template <typename Items>
double sum_of_floats(const Items& items) {
    double sum = 0;
    double excess = 0;
    double plain_sum = 0;
    for (const auto& item : items) {
        double added = convert<double>(item) - excess;
        excess = sum + added - sum - added;
        sum += added;
        plain_sum += convert<double>(item);
    }
    return std::isnan(sum - excess) && std::isinf(plain_sum) ? plain_sum : sum - excess;
}

template <typename Items>
std::optional<double> average_of(const Items& items) {
    auto all = convert<std::vector<double>>(items);
    return all.empty() ? std::nullopt : std::optional(sum_of_floats(all) / all.size());
}

template <typename T, typename Collect>
auto collected(Sequence<T> items, Collect collect) {
    return collect(items);
}

template <typename Make>
auto collecting_into(Make make) {
    return [=](const auto& items) {
        auto result = make();
        if constexpr (Indirect<decltype(result)>) {
            add_all(*result, items);
        } else {
            add_all(result, items);
        }
        return result;
    };
}

// Puts the entries that another collector finds into a new map, which may keep an order of its own.
template <typename Make, typename Collect>
auto filling(Make make, Collect collect) {
    return [=](const auto& items) {
        auto result = make();
        if constexpr (Indirect<decltype(result)>) {
            put_all(*result, collect(items));
        } else {
            put_all(result, collect(items));
        }
        return result;
    };
}

inline auto joining(std::string separator, std::string opening, std::string closing) {
    return [=](const auto& items) { return opening + join(separator, items) + closing; };
}

template <typename Change, typename Collect>
auto mapping(Change change, Collect collect) {
    return [=]<typename T>(Sequence<T> items) {
        return collect(mapped<decltype(change(std::declval<T>()))>(items, change));
    };
}

// Collects the items that share each key.
template <typename KeyOf, typename Collect>
auto grouping(KeyOf key_of, Collect collect) {
    return [=]<typename T>(Sequence<T> items) {
        using Key = decltype(key_of(std::declval<T>()));
        OrderedMap<Key, std::vector<T>> groups;
        for (const T& item : items) {
            groups[checked(key_of(item))].push_back(item);
        }
        OrderedMap<Key, decltype(collect(items))> result;
        for (const auto& [key, group] : groups) {
            result.emplace(key, collect(Sequence<T>(group)));
        }
        return result;
    };
}

template <typename Test, typename Collect>
auto partitioning(Test test, Collect collect) {
    return [=]<typename T>(Sequence<T> items) {
        auto groups = grouping(test, [](Sequence<T> group) { return group; })(items);
        OrderedMap<bool, decltype(collect(items))> result;
        for (bool key : {false, true}) {
            result.emplace(key, collect(groups.contains(key) ? groups[key] : Sequence<T>(std::vector<T>())));
        }
        return result;
    };
}

template <typename KeyOf, typename ValueOf, typename Combine>
auto keying(KeyOf key_of, ValueOf value_of, Combine combine) {
    return [=]<typename T>(Sequence<T> items) {
        OrderedMap<decltype(key_of(std::declval<T>())), decltype(value_of(std::declval<T>()))> result;
        for (const T& item : items) {
            auto key = key_of(item);
            merge_value(result, key, checked(value_of(item)), combine);
        }
        return result;
    };
}

template <typename KeyOf, typename ValueOf>
auto keying(KeyOf key_of, ValueOf value_of) {
    return keying(key_of, value_of, []<typename V>(V, V) -> V { throw StateError("Duplicate key"); });
}

template <typename Comparison>
auto reversed_order(Comparison comparison) {
    return [=](const auto& left, const auto& right) -> int { return comparison(right, left); };
}

template <typename KeyOf, typename Comparison = NaturalOrder>
auto order_by(KeyOf key_of, Comparison comparison = {}) {
    return [=](const auto& left, const auto& right) -> int {
        auto first = key_of(left);
        return comparison(first, key_of(right));
    };
}

template <typename First, typename Second>
auto order_then(First first, Second second) {
    return [=](const auto& left, const auto& right) -> int {
        int order = first(left, right);
        return order != 0 ? order : second(left, right);
    };
}

// `side` is -1 to put nulls first, and 1 to put them last.
template <typename Comparison>
auto placing_nulls(Comparison comparison, int side) {
    return [=](const auto& left, const auto& right) -> int {
        return is_null(left) || is_null(right) ? side * (is_null(left) - is_null(right)) : comparison(left, right);
    };
}

template <typename First, typename Second>
auto composed(First first, Second second) {
    return [=](const auto&... arguments) { return second(first(arguments...)); };
}

template <typename T>
auto is_equal_to(T expected) {
    return [=](const auto& value) { return equals(expected, value); };
}

template <typename T>
std::optional<T> optional_of(const auto& value) {
    return is_null(value) ? std::nullopt : std::optional<T>(convert<T>(value));
}

template <typename Result, typename T, typename Change>
std::optional<Result> optional_mapped(const std::optional<T>& value, Change change) {
    return value ? optional_of<Result>(change(*value)) : std::nullopt;
}

template <typename T, typename Test>
std::optional<T> optional_filtered(const std::optional<T>& value, Test test) {
    return value && test(*value) ? value : std::nullopt;
}

template <typename T, typename Action, typename Otherwise>
void optional_branch(const std::optional<T>& value, Action action, Otherwise otherwise) {
    if (value) {
        action(*value);
    } else {
        otherwise();
    }
}

template <typename Holder, typename Result>
Result or_else(const Holder& value, Result otherwise) {
    return is_null(value) ? otherwise : convert<Result>(value);
}

template <typename Result, typename Holder, typename Make>
Result or_else_get(const Holder& value, Make make) {
    return is_null(value) ? convert<Result>(make()) : convert<Result>(value);
}

template <typename T, typename Make>
T or_throw(std::optional<T> value, Make make_error) {
    if (!value) {
        std::rethrow_exception(make_error());
    }
    return *value;
}
