using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Codeferry.Values;

/// <summary>The state of everything that an object leads to, which can be compared and put back in place.</summary>
sealed class Memento
{
    /// <summary>
    /// The framework's classes that are plain data. The rest are immutable, or the runtime's own business.
    /// </summary>
    static readonly Regex PlainData = new(
        @"^System\.(Collections\.(?!Concurrent\.ConcurrentBag)|Text\.(StringBuilder|DecoderNLS)|Random|Lazy`"
        + @"|(Value)?Tuple`|Nullable`|IO\.(String|Stream|Memory|Buffered))");

    static readonly ConcurrentDictionary<Type, FieldInfo[]> Fields = [];

    readonly List<(object Holder, FieldInfo Field, object? Value)> values = [];
    readonly List<(Array Array, Array Copy)> arrays = [];

    /// <summary>Objects that are `apart` are left out, with all that only they lead to. The root never is.</summary>
    public Memento(object? root, Predicate<object> apart)
    {
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Stack<object?>([root]);
        while (pending.TryPop(out object? next))
        {
            if (next is null or string || next.GetType().IsPrimitive || next != root && apart(next) || !seen.Add(next))
                continue;
            if (next is Array array)
                Save(array, pending);
            else
                Save(next, pending);
        }
    }

    public bool Differs() =>
        values.Exists(saved => !RuntimeHelpers.Equals(saved.Field.GetValue(saved.Holder), saved.Value))
        || arrays.Exists(saved => !Bytes(saved.Array).SequenceEqual(Bytes(saved.Copy)));

    public void Restore()
    {
        values.ForEach(saved => saved.Field.SetValue(saved.Holder, saved.Value));
        arrays.ForEach(saved => Array.Copy(saved.Copy, saved.Array, saved.Copy.Length));
    }

    void Save(Array array, Stack<object?> pending)
    {
        arrays.Add((array, (Array)array.Clone()));
        if (!array.GetType().GetElementType()!.IsPrimitive)
        {
            foreach (object? item in array)
                pending.Push(item);
        }
    }

    void Save(object holder, Stack<object?> pending)
    {
        foreach (var field in Fields.GetOrAdd(holder.GetType(), FieldsOf))
        {
            object? value = field.GetValue(holder);
            values.Add((holder, field, value));
            pending.Push(value);
        }
    }

    static FieldInfo[] FieldsOf(Type type) => type.Assembly == typeof(Memento).Assembly ? [] :
    [
        .. Heap.Lineage(type)
            .Where(owner => owner.Assembly.IsCollectible
                || PlainData.IsMatch($"{owner.Namespace}.{owner.DeclaringType?.Name}{owner.Name}"))
            .SelectMany(owner => owner.GetFields(Heap.Declared & ~BindingFlags.Static))
            .Where(field => !field.FieldType.IsPointer),
    ];

    static ReadOnlySpan<byte> Bytes(Array array) => MemoryMarshal.CreateReadOnlySpan(
        ref MemoryMarshal.GetArrayDataReference(array),
            array.Length * RuntimeHelpers.SizeOf(array.GetType().GetElementType()!.TypeHandle));
}
