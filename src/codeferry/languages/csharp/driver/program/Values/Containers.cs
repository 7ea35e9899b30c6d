using System.Collections;
using System.Collections.ObjectModel;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using Codeferry.Probes;

namespace Codeferry.Values;

/// <summary>Sorts collections into the kinds of `records.values`, and makes one of a kind.</summary>
static class Containers
{
    static readonly string[] Adders = ["Add", "Enqueue", "Push", "AddLast", "TryAdd"];
    static readonly Dictionary<string, Type> Usual = new()
    {
        ["deque"] = typeof(Queue<>), ["set"] = typeof(HashSet<>), ["ordered_set"] = typeof(HashSet<>),
        ["sorted_set"] = typeof(SortedSet<>), ["sorted_map"] = typeof(SortedDictionary<,>),
    };

    static readonly Dictionary<string, string> Helpers = new()
    {
        ["heap"] = "Heap", ["deque"] = "Deque", ["ordered_set"] = "LinkedSet", ["map"] = "LinkedDictionary",
        ["ordered_map"] = "LinkedDictionary",
    };

    /// <summary>Whether it matters which of two equal values this is.</summary>
    public static bool HasIdentity(object value) =>
        !(value is ValueType or string or Type or Regex || value is ITuple && !value.GetType().Assembly.IsCollectible
            || IsReadOnly(value) || Terminal.NameOf(value) != null
          || value is Array { Length: 0 });  // the library shares its empty arrays

    /// <summary>
    /// Whether it is a collection that the project made, and not an empty one that the library shares.
    /// </summary>
    public static bool IsOwnCollection(object value) => value is Array array
        ? array != typeof(Array).GetMethod("Empty")!.MakeGenericMethod(array.GetType().GetElementType()!)
            .Invoke(null, [])
        : IsReadOnly(value) && value is not ValueType && value != value.GetType().GetProperty("Empty")?.GetValue(null);

    public static bool IsReadOnly(object value) =>
        value is IEnumerable && value.GetType().Name is var name && (name.StartsWith("ReadOnly")
            || name.StartsWith("Immutable") || name.Contains("Frozen") || name.StartsWith("<>z__ReadOnly"));

    /// <summary>A sequence that is no collection may run the project's code, or never end.</summary>
    public static bool IsCollection(object value) =>
        value is ICollection || Implemented(value.GetType(), typeof(ICollection<>)) != null
            || Implemented(value.GetType(), typeof(IReadOnlyCollection<>)) != null;

    public static bool IsMap(Type type) =>
        typeof(IDictionary).IsAssignableFrom(type)
            || (Implemented(type, typeof(IDictionary<,>)) ?? Implemented(type, typeof(IReadOnlyDictionary<,>))) != null;

    public static string Kind(Type type)
    {
        bool sorted = type.Name.Contains("Sorted");
        return IsMap(type) ? (sorted ? "sorted_map" : "ordered_map")
            : Implemented(type, typeof(ISet<>)) != null ? (sorted ? "sorted_set" : "ordered_set")
            : type.Name.Contains("Queue") || type.Name.StartsWith("LinkedList") ? "deque"
            : type.Name == "Heap`1" ? "heap" : "list";
    }

    /// <summary>A stack's items go from the bottom up.</summary>
    public static List<object?> Content(IEnumerable items)
    {
        var content = items.Cast<object?>().ToList();
        if (items.GetType().Name.Contains("Stack") || items.GetType().Name.StartsWith("ConcurrentBag"))
            content.Reverse();
        return content;
    }

    /// <summary>Whether a container of the same kind and content would behave the same.</summary>
    public static bool IsItsContent(object container)
    {
        var property = container.GetType().GetProperty("Comparer");
        return property?.GetValue(container) is not { } comparer || comparer == StringComparer.Ordinal
            || comparer.GetType().Namespace == "System.Collections.Generic"
                && !comparer.GetType().Name.StartsWith("Comparison");
    }

    public static Type? Implemented(Type type, Type definition) =>
        type.GetInterfaces().Prepend(type)
            .FirstOrDefault(each => each.IsGenericType && each.GetGenericTypeDefinition() == definition);

    /// <summary>The types of an item's parts: its own, or those of a key and a value.</summary>
    public static Type[] Parts(Type wanted, bool map)
    {
        var item = (Implemented(wanted, typeof(IEnumerable<>))
            ?? Implemented(wanted, typeof(IEnumerator<>)))?.GenericTypeArguments[0];
        return !map ? [item ?? typeof(object)] : item?.GenericTypeArguments is { Length: 2 } pair ? pair
            : [typeof(object), typeof(object)];
    }

    /// <summary>A translation with a `heap` has the support classes that its own code would make.</summary>
    public static object Make(string kind, Type wanted, Type[] parts, Heap? heap = null)
    {
        if (heap?.Helper(Helpers.GetValueOrDefault(kind, ""))?.MakeGenericType(parts) is { } own
            && wanted.IsAssignableFrom(own))
            return Activator.CreateInstance(own)!;
        if (wanted != typeof(object) && !wanted.IsAbstract && wanted.GetConstructor([]) is { } constructor)
            return constructor.Invoke([]);
        Type?[] candidates = parts.Length == 2
            ? [Usual.GetValueOrDefault(kind), typeof(Dictionary<,>)]
            : [Usual.GetValueOrDefault(kind), typeof(List<>), typeof(HashSet<>)];
        var closed = candidates.OfType<Type>().Select(each => each.MakeGenericType(parts)).ToList();
        return Activator.CreateInstance(closed.Find(wanted.IsAssignableFrom) ?? closed[parts.Length == 2 ? ^1 : ^2])!;
    }

    /// <summary>The container itself where no read-only wrapper fits its place.</summary>
    public static object ReadOnly(object container, Type wanted, Type[] parts)
    {
        var wrapper = (parts.Length == 2 ? typeof(ReadOnlyDictionary<,>)
            : container is IList ? typeof(ReadOnlyCollection<>) : typeof(ReadOnlySet<>)).MakeGenericType(parts);
        var constructor = wrapper.GetConstructor([container.GetType()]);
        return wanted.IsAssignableFrom(wrapper) && constructor != null ? constructor.Invoke([container]) : container;
    }

    public static void Fill(object container, Type[] parts, IEnumerable<object?[]> rows)
    {
        var add = Adders.Select(name => container.GetType().GetMethod(name, parts)).First(method => method != null)!;
        foreach (object?[] row in rows)
            add.Invoke(container, BindingFlags.DoNotWrapExceptions, null, row, null);
    }
}
