template <typename T>
concept Plain = std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;

template <typename Key, typename Value>
using HashMap = std::conditional_t<Plain<Key>, std::unordered_map<Key, Value>, std::unordered_map<Key, Value, Hash, Equal>>;

template <typename Key>
using HashSet = std::conditional_t<Plain<Key>, std::unordered_set<Key>, std::unordered_set<Key, Hash, Equal>>;

// Makes "less than" of a function that gives a negative number, zero or a positive one.
template <typename T>
struct Order {
    std::function<int(const T&, const T&)> comparison = NaturalOrder();

    bool operator()(const T& left, const T& right) const { return comparison(left, right) < 0; }
};

template <typename Key, typename Value>
using TreeMap = std::map<Key, Value, std::conditional_t<Plain<Key>, std::less<Key>, Order<Key>>>;

template <typename Key>
using TreeSet = std::set<Key, std::conditional_t<Plain<Key>, std::less<Key>, Order<Key>>>;

// A hash table that keeps its items in the order of their insertion.
template <typename Key, typename Entry>
class InsertionOrdered {
public:
    using key_type = Key;
    using value_type = Entry;

    InsertionOrdered() = default;
    InsertionOrdered(InsertionOrdered&&) = default;

    InsertionOrdered(const InsertionOrdered& other) {
        for (const Entry& entry : other) {
            insert(entry);
        }
    }

    InsertionOrdered& operator=(InsertionOrdered other) {
        entries_.swap(other.entries_);
        index_.swap(other.index_);
        return *this;
    }

    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    bool contains(const Key& key) const { return index_.contains(key); }
    void clear() { *this = {}; }

    auto find(const Key& key) {
        auto found = index_.find(key);
        return found == index_.end() ? end() : found->second;
    }

    auto find(const Key& key) const { return decltype(end())(const_cast<InsertionOrdered*>(this)->find(key)); }

    auto insert(Entry entry) {
        auto [found, is_new] = index_.try_emplace(key_of(entry));
        if (is_new) {
            found->second = entries_.insert(entries_.end(), std::move(entry));
        }
        return std::pair(found->second, is_new);
    }

    auto erase(typename std::list<Entry>::iterator place) {
        index_.erase(key_of(*place));
        return entries_.erase(place);
    }

    std::size_t erase(const Key& key) {
        auto place = find(key);
        return place == end() ? 0 : (erase(place), 1);
    }

private:
    static const Key& key_of(const Entry& entry) {
        if constexpr (std::is_same_v<Key, Entry>) {
            return entry;
        } else {
            return entry.first;
        }
    }

    std::list<Entry> entries_;
    HashMap<Key, typename std::list<Entry>::iterator> index_;
};

template <typename Key>
using OrderedSet = InsertionOrdered<Key, Key>;

template <typename Key, typename Value>
struct OrderedMap : InsertionOrdered<Key, std::pair<const Key, Value>> {
    using mapped_type = Value;

    auto emplace(Key key, Value value) { return this->insert({std::move(key), std::move(value)}); }
    Value& operator[](const Key& key) { return emplace(key, Value{}).first->second; }
    void insert_or_assign(const Key& key, Value value) { (*this)[key] = std::move(value); }
};

// A binary heap with its least item first. Unlike std::priority_queue, it can be searched and iterated.
template <typename T>
class Heap {
public:
    using value_type = T;

    Heap() = default;
    explicit Heap(Order<T> less) : less_(std::move(less)) {}

    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    void clear() { items_.clear(); }

    void insert(T item) {
        items_.push_back(std::move(item));
        rise(size() - 1);
    }

    auto erase(typename std::vector<T>::const_iterator place) {
        std::size_t at = place - begin();
        std::swap(items_[at], items_.back());
        items_.pop_back();
        if (at < size() && sink(at) == at) {
            rise(at);
        }
        return begin() + at;
    }

private:
    void rise(std::size_t at) {
        for (; at > 0 && less_(items_[at], items_[(at - 1) / 2]); at = (at - 1) / 2) {
            std::swap(items_[at], items_[(at - 1) / 2]);
        }
    }

    std::size_t sink(std::size_t at) {
        for (std::size_t child; (child = 2 * at + 1) < size(); at = child) {
            child += child + 1 < size() && less_(items_[child + 1], items_[child]);
            if (!less_(items_[child], items_[at])) {
                break;
            }
            std::swap(items_[at], items_[child]);
        }
        return at;
    }

    std::vector<T> items_;
    Order<T> less_;
};

template <typename Items>
int size_of(const Items& items) {
    return static_cast<int>(items.size());
}

// Throws if the size is negative.
inline std::size_t array_size(int size) {
    return size < 0 ? throw std::length_error(std::to_string(size)) : size;
}

inline std::size_t item_count(int count) {
    return count < 0 ? throw std::invalid_argument("the count is negative") : count;
}

template <typename Items>
auto position_of(Items& items, const auto& sought) {
    if constexpr (Keyed<std::remove_const_t<Items>> && std::is_convertible_v<decltype(sought), Item<Items>>) {
        return items.find(sought);
    } else {
        return std::find_if(items.begin(), items.end(), [&](const auto& item) { return equals(sought, item); });
    }
}

template <typename Items>
bool has_item(const Items& items, const auto& sought) {
    return position_of(items, sought) != items.end();
}

template <typename Items>
int count_of(const Items& items, const auto& sought) {
    return std::count_if(items.begin(), items.end(), [&](const auto& item) { return equals(sought, item); });
}

template <typename Items>
int index_of_item(const Items& items, const auto& sought) {
    auto found = position_of(items, sought);
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

template <typename Items>
int last_index_of_item(const Items& items, const auto& sought) {
    auto found = std::find_if(items.rbegin(), items.rend(), [&](const auto& item) { return equals(sought, item); });
    return static_cast<int>(items.rend() - found) - 1;
}

// How far from the top an item lies, counted from 1, or -1.
template <typename Items>
int depth_of(const Items& items, const auto& sought) {
    int index = last_index_of_item(items, sought);
    return index < 0 ? -1 : size_of(items) - index;
}

template <typename Items, typename Others>
bool has_all_items(const Items& items, const Others& others) {
    for (const auto& other : others) {
        if (!has_item(items, other)) {
            return false;
        }
    }
    return true;
}

template <typename Items, typename Others>
bool has_any_item(const Items& items, const Others& others) {
    return std::any_of(others.begin(), others.end(), [&](const auto& other) { return has_item(items, other); });
}

template <typename Items>
bool remove_item(Items& items, const auto& sought) {
    auto found = position_of(items, sought);
    return found != items.end() && (items.erase(found), true);
}

template <typename Items, typename Test>
bool remove_where(Items& items, Test test) {
    std::size_t before = items.size();
    if constexpr (requires { items[0] = std::move(items.back()); }) {
        std::erase_if(items, test);
    } else {
        for (auto place = items.begin(); place != items.end();) {
            place = test(*place) ? items.erase(place) : std::next(place);
        }
    }
    return items.size() < before;
}

template <typename Items, typename Others>
bool remove_all(Items& items, Others others) {
    return remove_where(items, [&](const auto& item) { return has_item(others, item); });
}

template <typename Items, typename Others>
bool retain_all(Items& items, Others others) {
    return remove_where(items, [&](const auto& item) { return !has_item(others, item); });
}

template <typename Items, typename Others>
bool add_all(Items& items, const Others& others) {
    std::size_t before = items.size();
    for (const auto& item : convert<std::vector<Item<Items>>>(others)) {
        add(items, item);
    }
    return items.size() > before;
}

template <typename Items>
void insert_at(Items& items, int index, Item<Items> item) {
    check_range(index, index, items.size());
    items.insert(items.begin() + index, std::move(item));
}

template <typename Items, typename Others>
bool insert_all_at(Items& items, int index, const Others& others) {
    check_range(index, index, items.size());
    auto added = convert<std::vector<Item<Items>>>(others);
    items.insert(items.begin() + index, added.begin(), added.end());
    return !added.empty();
}

// Gives the item that was there.
template <typename Items>
Item<Items> replace_at(Items& items, int index, Item<Items> item) {
    Item<Items> old = std::move(items.at(index));
    items[index] = std::move(item);
    return old;
}

template <typename Items>
Item<Items> remove_at(Items& items, int index) {
    Item<Items> old = std::move(items.at(index));
    items.erase(items.begin() + index);
    return old;
}

template <typename Items>
void remove_range(Items& items, int start, int end) {
    check_range(start, end, items.size());
    items.erase(items.begin() + start, items.begin() + end);
}

template <typename Items>
void swap_at(Items& items, int first, int second) {
    items[first] = replace_at(items, second, items.at(first));
}

template <typename Items>
void rotate_by(Items& items, int distance) {
    if (!items.empty()) {
        std::rotate(items.begin(), items.end() - floor_mod(distance, size_of(items)), items.end());
    }
}

template <typename Items>
void shuffle_items(Items& items) {
    for (int last = size_of(items) - 1; last > 0; --last) {
        swap_at(items, last, static_cast<int>(random_fraction() * (last + 1)));
    }
}

template <typename Items, typename Change>
void replace_each(Items& items, Change change) {
    for (std::size_t at = 0; at < items.size(); ++at) {
        items.at(at) = change(items[at]);
    }
}

template <typename Items, typename Make>
void generate_each(Items& items, Make make) {
    for (int at = 0; at < size_of(items); ++at) {
        items[at] = convert<Item<Items>>(make(at));
    }
}

// The first item. Throws if there is none.
template <typename Error = NoElementError, typename Items>
decltype(auto) first_of(Items&& items) {
    if (items.empty()) {
        throw Error("");
    }
    return *items.begin();
}

template <typename Error = NoElementError, typename Items>
decltype(auto) last_of(Items&& items) {
    if (items.empty()) {
        throw Error("");
    }
    return *std::prev(items.end());
}

template <typename Items>
Item<Items> take_first(Items& items) {
    Item<Items> item = first_of(items);
    items.erase(items.begin());
    return item;
}

template <typename Error = NoElementError, typename Items>
Item<Items> take_last(Items& items) {
    Item<Items> item = last_of<Error>(items);
    items.erase(std::prev(items.end()));
    return item;
}

// A map's entry can be assigned once it is taken out.
template <typename Items>
auto item_at(const Items& items, decltype(items.begin()) place) {
    if constexpr (Mapping<Items>) {
        using Entry = std::optional<std::pair<typename Items::key_type, typename Items::mapped_type>>;
        return place == items.end() ? Entry() : Entry(*place);
    } else {
        return place == items.end() ? Maybe<Item<Items>>() : Maybe<Item<Items>>(*place);
    }
}

// The first item, or null.
template <typename Items>
auto peek_first(const Items& items) {
    return item_at(items, items.begin());
}

template <typename Items>
auto peek_last(const Items& items) {
    return item_at(items, std::prev(items.end(), !items.empty()));
}

template <typename Items>
auto poll_first(Items& items) {
    auto item = peek_first(items);
    if (!items.empty()) {
        items.erase(items.begin());
    }
    return item;
}

template <typename Items>
auto poll_last(Items& items) {
    auto item = peek_last(items);
    if (!items.empty()) {
        items.erase(std::prev(items.end()));
    }
    return item;
}

// The least item above a key, or null.
template <typename Sorted>
auto item_above(const Sorted& items, const typename Sorted::key_type& key, bool inclusive) {
    return item_at(items, inclusive ? items.lower_bound(key) : items.upper_bound(key));
}

template <typename Sorted>
auto item_below(const Sorted& items, const typename Sorted::key_type& key, bool inclusive) {
    auto place = inclusive ? items.upper_bound(key) : items.lower_bound(key);
    return item_at(items, place == items.begin() ? items.end() : std::prev(place));
}

template <typename Sorted>
Sorted head_of(Sorted items, const typename Sorted::key_type& key, bool inclusive) {
    items.erase(inclusive ? items.upper_bound(key) : items.lower_bound(key), items.end());
    return items;
}

template <typename Sorted>
Sorted tail_of(Sorted items, const typename Sorted::key_type& key, bool inclusive) {
    items.erase(items.begin(), inclusive ? items.lower_bound(key) : items.upper_bound(key));
    return items;
}

template <typename Sorted, typename Found>
Maybe<typename Sorted::key_type> key_or_null(const Found& found) {
    if constexpr (Mapping<Sorted>) {
        return found ? found->first : Maybe<typename Sorted::key_type>();
    } else {
        return found;
    }
}

template <typename Sorted>
auto key_above(const Sorted& items, const typename Sorted::key_type& key, bool inclusive) {
    return key_or_null<Sorted>(item_above(items, key, inclusive));
}

template <typename Sorted>
auto key_below(const Sorted& items, const typename Sorted::key_type& key, bool inclusive) {
    return key_or_null<Sorted>(item_below(items, key, inclusive));
}

template <typename Items>
std::vector<Item<Items>> slice(const Items& items, int start, int end) {
    check_range(start, end, items.size());
    return {items.begin() + start, items.begin() + end};
}

template <typename Items>
std::vector<Item<Items>> part_of(const Items& items, int start, int count) {
    check_range(count, count, items.size());
    check_range(start, start, items.size() - count);
    return slice(items, start, start + count);
}

inline void check_order(int start, int end) {
    if (start > end) {
        throw std::invalid_argument(std::to_string(start) + " > " + std::to_string(end));
    }
}

// What lies past the end is filled with default values.
template <typename T>
std::vector<T> padded_slice(const std::vector<T>& items, int start, int end) {
    check_order(start, end);
    std::vector<T> result = slice(items, start, std::min(end, size_of(items)));
    result.resize(end - start);
    return result;
}

template <typename T>
std::vector<T> resized(std::vector<T> items, int size) {
    items.resize(array_size(size));
    return items;
}

template <typename Source, typename T>
void store_items(const Source& source, std::vector<T>& target, int start) {
    check_range(size_of(source), size_of(source), target.size());
    check_range(start, start, target.size() - source.size());
    for (const auto& item : source) {
        target[start++] = convert<T>(item);
    }
}

template <typename Items>
void fill_range(Items& items, int start, int end, Item<Items> item) {
    check_order(start, end);
    check_range(start, end, items.size());
    std::fill(items.begin() + start, items.begin() + end, item);
}

template <typename Items>
void fill_with(Items& items, Item<Items> item) {
    std::fill(items.begin(), items.end(), item);
}

// Stable, and defined even for a comparison that contradicts itself, which the standard sorts are not.
template <typename Items, typename Comparison = NaturalOrder>
void sort_range(Items& items, int start, int end, Comparison comparison = {}) {
    check_order(start, end);
    check_range(start, end, items.size());
    if constexpr (std::is_integral_v<Item<Items>> && std::is_same_v<Comparison, NaturalOrder>) {
        std::sort(items.begin() + start, items.begin() + end);
    } else {
        std::list<Item<Items>> sorted(items.begin() + start, items.begin() + end);
        sorted.sort([&](const auto& left, const auto& right) { return comparison(left, right) < 0; });
        std::move(sorted.begin(), sorted.end(), items.begin() + start);
    }
}

template <typename Items, typename Comparison = NaturalOrder>
void sort_items(Items& items, Comparison comparison = {}) {
    sort_range(items, 0, size_of(items), comparison);
}

// The item's index, or else -1 minus the index at which it belongs.
template <typename Items, typename Comparison>
int search_range(const Items& items, int start, int end, const Item<Items>& sought, Comparison comparison) {
    check_order(start, end);
    check_range(start, end, items.size());
    for (int last = end - 1; start <= last;) {
        int middle = start + (last - start) / 2;
        int order = comparison(items[middle], sought);
        if (order == 0) {
            return middle;
        }
        (order < 0 ? start : last) = middle + (order < 0 ? 1 : -1);
    }
    return -start - 1;
}

// The value for a key, or null. A container comes as a pointer into the map.
template <typename Map>
auto value_for(Map&& map, const typename std::remove_cvref_t<Map>::key_type& key) {
    using Value = typename std::remove_cvref_t<Map>::mapped_type;
    auto found = map.find(key);
    if constexpr (Container<Value> && !Lazy<Value> || Units<Value>) {
        return found == map.end() ? nullptr : &found->second;
    } else {
        return found == map.end() ? Maybe<Value>() : Maybe<Value>(found->second);
    }
}

// The value for a key. Throws if there is none.
template <typename Error = NullError, typename Map>
auto& value_at(Map&& map, const typename std::remove_cvref_t<Map>::key_type& key) {
    auto found = map.find(key);
    if (found == map.end()) {
        throw Error("the key is missing");
    }
    return found->second;
}

template <typename Map, typename Value>
Value value_or(const Map& map, const typename Map::key_type& key, Value otherwise) {
    auto found = map.find(key);
    return found == map.end() ? otherwise : convert<Value>(found->second);
}

template <typename Map>
Maybe<typename Map::mapped_type> remove_key(Map& map, const typename Map::key_type& key) {
    auto found = map.find(key);
    Maybe<typename Map::mapped_type> old{};
    if (found != map.end()) {
        old = std::move(found->second);
        map.erase(found);
    }
    return old;
}

// Gives the value that was there, or null.
template <typename Map>
auto put_value(Map& map, typename Map::key_type key, typename Map::mapped_type value) {
    auto old = value_or(map, key, Maybe<typename Map::mapped_type>());
    map.insert_or_assign(key, std::move(value));
    return old;
}

template <typename Map>
auto put_if_absent(Map& map, typename Map::key_type key, typename Map::mapped_type value) {
    auto old = value_or(map, key, Maybe<typename Map::mapped_type>());
    if (is_null(old)) {
        map.insert_or_assign(key, std::move(value));
    }
    return old;
}

template <typename Map, typename Others>
void put_all(Map& map, const Others& others) {
    for (auto entry : convert<std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>>>(others)) {
        map.insert_or_assign(entry.first, std::move(entry.second));
    }
}

template <typename Map, typename Make>
auto& compute_if_absent(Map& map, typename Map::key_type key, Make make) {
    if (!map.contains(key) || is_null(map[key])) {
        map.insert_or_assign(key, convert<typename Map::mapped_type>(make(key)));
    }
    return map[key];
}

// A result of null removes the key.
template <typename Map, typename Combine>
auto merge_value(Map& map, typename Map::key_type key, typename Map::mapped_type value, Combine combine) {
    using Value = typename Map::mapped_type;
    value = !map.contains(key) || is_null(map[key]) ? value : convert<Value>(combine(map[key], value));
    if (is_null(value)) {
        map.erase(key);
    } else {
        map.insert_or_assign(key, value);
    }
    return value;
}

template <typename Map>
std::vector<typename Map::key_type> keys_of(const Map& map) {
    std::vector<typename Map::key_type> keys;
    for (const auto& entry : map) {
        keys.push_back(entry.first);
    }
    return keys;
}

template <typename Map>
std::vector<typename Map::mapped_type> values_of(const Map& map) {
    std::vector<typename Map::mapped_type> values;
    for (const auto& entry : map) {
        values.push_back(entry.second);
    }
    return values;
}

template <typename Map>
Map map_with(std::initializer_list<Item<Map>> entries) {
    Map map;
    for (const auto& entry : entries) {
        if (!add(map, entry)) {
            throw std::invalid_argument("duplicate key");
        }
    }
    return map;
}

// Each row is a copy of its own.
template <typename Rows, typename Row>
Rows filled(std::size_t count, const Row& row) {
    return convert<Rows>(std::vector<Row>(count, row));
}

// An empty container. A capacity is only checked, since it may be far more than is ever used.
template <typename Items>
Items reserved(std::size_t) {
    return {};
}

template <typename Items>
Items with_order(decltype(Order<Item<Items>>::comparison) comparison) requires (!Mapping<Items>) {
    return comparison ? Items(Order<Item<Items>>{comparison}) : Items();
}

template <typename Map>
Map with_order(decltype(Order<typename Map::key_type>::comparison) comparison) requires Mapping<Map> {
    return comparison ? Map(Order<typename Map::key_type>{comparison}) : Map();
}

template <typename Map>
auto key_set_of(const Map& map) {
    return convert<OrderedSet<typename Map::key_type>>(keys_of(map));
}

template <typename Map>
std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> entries_of(const Map& map) {
    return {map.begin(), map.end()};
}

template <typename Map, typename Action>
void for_each_entry(const Map& map, Action action) {
    for (const auto& [key, value] : entries_of(map)) {
        action(key, value);
    }
}

template <typename Map, typename Keys>
bool remove_keys(Map& map, Keys keys) {
    return remove_where(map, [&](const auto& entry) { return has_item(keys, entry.first); });
}

template <typename Items, typename Comparison>
int search_items(const Items& items, const Item<Items>& sought, Comparison comparison) {
    return search_range(items, 0, size_of(items), sought, comparison);
}

template <typename Items>
void reverse_items(Items& items) {
    std::reverse(items.begin(), items.end());
}

template <typename Source, typename T>
void copy_items(const Source& source, int from, std::vector<T>& target, int to, int count) {
    store_items(part_of(source, from, count), target, to);
}

// The deleter of a pointer through which a container may not be changed. It keeps the container alive.
struct ReadOnly {
    std::shared_ptr<void> owner;

    void operator()(void*) const {}
};

template <typename Items>
std::shared_ptr<Items> read_only(const std::shared_ptr<Items>& items) {
    return std::shared_ptr<Items>(checked(items).get(), ReadOnly{items});
}

// Throws if the pointer came from `read_only`.
template <typename Items>
const std::shared_ptr<Items>& writable(const std::shared_ptr<Items>& items) {
    if (std::get_deleter<ReadOnly>(items)) {
        throw UnsupportedError("");
    }
    return items;
}
