using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Codeferry.Building;
using Codeferry.Probes;
using Codeferry.Values;
using Codeferry.Wire;

namespace Codeferry.Running;

/// <summary>The static fields of initialised types: which have changed, and how to put them back.</summary>
sealed class Statics
{
    const int MostValuesKept = 5_000;

    readonly List<Slot> slots;
    readonly Dictionary<Slot, string?> overlaid = [];

    public Statics(Heap heap, List<Type> initialised)
    {
        var fields = initialised.SelectMany(type => type.GetFields(Heap.Declared & ~BindingFlags.Instance))
            .Where(field => !field.IsLiteral).ToHashSet();
        var entries = new Dictionary<FieldInfo, FieldEntry>();
        foreach (var entry in heap.Catalogue.Fields)
        {
            if (!entry.Owner.Contains('`') && heap.Field(entry.Id) is { } field && fields.Contains(field)
                && entries.TryAdd(field, entry) && entry.Final)
                heap.AddConstant(entry.Id, field.GetValue(null));
        }
        slots = [.. fields.Select(field => new Slot(heap, field, entries.GetValueOrDefault(field)))];
    }

    /// <summary>The fields that differ from how the script found them, by id.</summary>
    public Node Changed(Encoder encoder) => slots
        .Where(slot => slot.Entry != null
            && (overlaid.TryGetValue(slot, out string? text) ? slot.DiffersFrom(text) : slot.HasChanged()))
        .ToDictionary(slot => slot.Entry!.Id, slot => slot.Encode(encoder));

    public void Overlay(List<JsonProperty> values, Decoder decoder)
    {
        var laid = values.ConvertAll(each => slots.Find(slot => slot.Entry?.Id == each.Name)
            ?? throw Stop.Voided($"there is no static field {each.Name}"));
        foreach (var (slot, each) in laid.Zip(values))
            slot.Overlay(each.Value, decoder);
        laid.ForEach(slot => overlaid[slot] = slot.Text());
    }

    /// <summary>A function's caller would have flushed the static writers around standard output.</summary>
    public void Flush()
    {
        foreach (var writer in slots.Select(slot => slot.Value).OfType<StreamWriter>()
            .Where(writer => Terminal.NameOf(writer) != null))
        {
            try
            {
                writer.Flush();
            }
            catch (ObjectDisposedException)
            {
                // Closing it flushed it.
            }
        }
    }

    public void Restore()
    {
        overlaid.Clear();
        slots.ForEach(slot => slot.Restore());
    }

    sealed class Slot
    {
        readonly Heap heap;
        readonly FieldInfo holder;
        readonly object? initial;
        readonly Memento content;
        readonly string? initialText;

        public Slot(Heap heap, FieldInfo holder, FieldEntry? entry)
        {
            (this.heap, this.holder, Entry) = (heap, holder, entry);
            initial = Value;
            content = new(initial, reached => heap.Constant(reached) != null);
            initialText = entry is null ? null : Text();
        }

        /// <summary>Null for a field that the pivot does not have, which is only put back.</summary>
        public FieldEntry? Entry { get; }
        public object? Value => holder.GetValue(null);

        bool IsReassigned => !RuntimeHelpers.Equals(initial, Value);

        /// <summary>Caches change without any change in meaning, so the encoded value has the last word.</summary>
        public bool HasChanged() => (IsReassigned || content.Differs()) && DiffersFrom(initialText);

        public bool DiffersFrom(string? text) => text is null || text != Text();

        public object? Encode(Encoder encoder) =>
            encoder.Encode(Value, holder.FieldType, inFull: Value is { } value && heap.Constant(value) == Entry!.Id);

        /// <summary>Null when the value is too large to keep.</summary>
        public string? Text()
        {
            try
            {
                return JsonSerializer.Serialize(Encode(new(heap, Purpose.State, MostValuesKept)), Server.Options);
            }
            catch (TooLarge)
            {
                return null;
            }
        }

        public void Overlay(JsonElement value, Decoder decoder) =>
            Set(decoder.Decode(value, holder.FieldType, Entry!.Final ? initial : null));

        public void Restore()
        {
            Set(initial);
            if (content.Differs())
                content.Restore();
        }

        void Set(object? value)
        {
            if (!RuntimeHelpers.Equals(value, Value))
                holder.SetValue(null,
                    holder.IsInitOnly ? throw Stop.Voided($"{holder.Name} cannot be given another value") : value);
        }
    }
}
