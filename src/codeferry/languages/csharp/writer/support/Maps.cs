public static partial class Support
{
    /// <summary>Null is no key of a dictionary that cannot hold it.</summary>
    static bool Finds<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, out TValue value)
    {
        try
        {
            return map.TryGetValue(key, out value!);
        }
        catch (ArgumentNullException) when (key is null)
        {
            value = default!;
            return false;
        }
    }

    public static bool HasKey<TKey, TValue>(IDictionary<TKey, TValue> map, object? key) =>
        (key is TKey || (key is null && default(TKey) is null)) && Finds(map, (TKey)key!, out _);

    public static TValue GetOr<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, TValue otherwise) =>
        Finds(map, key, out var value) ? value : otherwise;

    public static TValue? GetOrDefault<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key) =>
        Finds(map, key, out var value) ? value : default;

    public static TValue? GetOrNull<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key) where TValue : struct =>
        Finds(map, key, out var value) ? value : null;

    public static TValue? PutOrDefault<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, TValue value) =>
        Before(GetOrDefault(map, key), map[key] = value);

    public static TValue? PutOrNull<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, TValue value) where TValue
        : struct =>
        Before(GetOrNull(map, key), map[key] = value);

    public static TValue? PutIfAbsentOrDefault<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, TValue value) =>
        Finds(map, key, out var old) && old is not null ? old : PutOrDefault(map, key, value);

    public static TValue? PutIfAbsentOrNull<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, TValue value)
        where TValue : struct => GetOrNull(map, key) ?? PutOrNull(map, key, value);

    public static TValue? TakeOrDefault<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key) =>
        Finds(map, key, out var value) && map.Remove(key) ? value : default;

    public static TValue? TakeOrNull<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key) where TValue : struct =>
        Finds(map, key, out var value) && map.Remove(key) ? value : null;

    public static void PutAll<TKey, TValue>(IDictionary<TKey, TValue> map, IDictionary<TKey, TValue> added) =>
        added.ToList().ForEach(entry => map[entry.Key] = entry.Value);

    public static TValue GetOrAdd<TKey, TValue>(IDictionary<TKey, TValue> map, TKey key, Func<TKey, TValue> create)
    {
        if ((!Finds(map, key, out var value) || value is null) && (value = create(key)) is not null)
            map[key] = value;
        return value;
    }

    public static TValue Merge<TKey, TValue>(
        IDictionary<TKey, TValue> map, TKey key, TValue value, Func<TValue, TValue, TValue> merge)
    {
        value = Finds(map, key, out var old) && old is not null ? merge(old, value) : Required(value);
        if (value is null)
            map.Remove(key);
        else
            map[key] = value;
        return value;
    }

    public static IDictionary<TKey, TValue> MapOf<TKey, TValue>(object?[] keysAndValues) where TKey : notnull =>
        keysAndValues.Chunk(2).ToDictionary(pair => (TKey)Required(pair[0])!, pair => (TValue)Required(pair[1])!)
            .AsReadOnly();

    public static TKey KeyIn<TKey, TValue>(KeyValuePair<TKey, TValue> entry) => entry.Key;

    public static TValue ValueIn<TKey, TValue>(KeyValuePair<TKey, TValue> entry) => entry.Value;

    /// <summary>A view through which entries can be removed, as those of a Dictionary do not allow.</summary>
    public static ISet<TKey> KeysOf<TKey, TValue>(IDictionary<TKey, TValue> map) => new KeyView<TKey, TValue>(
        Required(map));

    public static ICollection<TValue> ValuesIn<TKey, TValue>(IDictionary<TKey, TValue> map) =>
        new ValueView<TKey, TValue>(Required(map));

    public static ISet<KeyValuePair<TKey, TValue>> EntriesOf<TKey, TValue>(IDictionary<TKey, TValue> map) =>
        new EntryView<TKey, TValue>(Required(map));

    sealed class KeyView<TKey, TValue>(IDictionary<TKey, TValue> map) : SetBase<TKey>
    {
        public override int Count => map.Count;

        public override IEnumerator<TKey> GetEnumerator() => map.Select(KeyIn).GetEnumerator();

        public override bool Contains(TKey key) => Finds(map, key, out _);

        public override bool Remove(TKey key) => Contains(key) && map.Remove(key);
    }

    sealed class ValueView<TKey, TValue>(IDictionary<TKey, TValue> map) : CollectionBase<TValue>
    {
        public override int Count => map.Count;

        public override IEnumerator<TValue> GetEnumerator() => map.Select(ValueIn).GetEnumerator();

        public override bool Remove(TValue value) =>
            map.Where(entry => AreEqual(value, entry.Value)).Take(1).ToList().Exists(entry => map.Remove(entry.Key));
    }

    sealed class EntryView<TKey, TValue>(IDictionary<TKey, TValue> map) : SetBase<KeyValuePair<TKey, TValue>>
    {
        public override int Count => map.Count;

        public override IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => map.GetEnumerator();

        public override bool Remove(KeyValuePair<TKey, TValue> entry) => map.Remove(entry);
    }

    /// <summary>
    /// Takes null for a key, and keeps the order of insertion through removals. Dictionary does neither.
    /// </summary>
    public class LinkedDictionary<TKey, TValue> : MapBase<TKey, TValue>
    {
        readonly LinkedList<KeyValuePair<TKey, TValue>> _entries = [];
        readonly Dictionary<Tuple<TKey>, LinkedListNode<KeyValuePair<TKey, TValue>>> _nodes = new(
            EqualityComparer<Tuple<TKey>>.Create((left, right) => AreEqual(left!.Item1, right!.Item1),
                key => HashOf(key.Item1)));

        public LinkedDictionary() { }

        public LinkedDictionary(IDictionary<TKey, TValue> map) => PutAll(this, map);

        public override int Count => _entries.Count;

        public override IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => _entries.GetEnumerator();

        public override bool TryGetValue(TKey key, out TValue value)
        {
            value = _nodes.TryGetValue(new(key), out var node) ? node.Value.Value : default!;
            return node != null;
        }

        public override bool Remove(TKey key)
        {
            if (_nodes.Remove(new(key), out var node))
                _entries.Remove(node);
            return node != null;
        }

        protected override void Put(TKey key, TValue value)
        {
            if (_nodes.TryGetValue(new(key), out var node))
                node.Value = new(node.Value.Key, value);
            else
                _nodes[new(key)] = _entries.AddLast(KeyValuePair.Create(key, value));
        }
    }

    public abstract class MapBase<TKey, TValue> : CollectionBase<KeyValuePair<TKey, TValue>>, IDictionary<TKey, TValue>
    {
        public ICollection<TKey> Keys => KeysOf(this);

        public ICollection<TValue> Values => ValuesIn(this);

        public TValue this[TKey key]
        {
            get => TryGetValue(key, out var value) ? value : throw new KeyNotFoundException();
            set => Put(key, value);
        }

        public abstract bool TryGetValue(TKey key, out TValue value);

        public abstract bool Remove(TKey key);

        public bool ContainsKey(TKey key) => TryGetValue(key, out _);

        public void Add(TKey key, TValue value) => Put(key, value);

        public override void Add(KeyValuePair<TKey, TValue> entry) => Put(entry.Key, entry.Value);

        public override bool Remove(KeyValuePair<TKey, TValue> entry) =>
            TryGetValue(entry.Key, out var value) && AreEqual(value, entry.Value) && Remove(entry.Key);

        protected abstract void Put(TKey key, TValue value);
    }
}
