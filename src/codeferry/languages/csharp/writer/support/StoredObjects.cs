public static partial class Support
{
    /// <summary>Writes an object's fields, and theirs, in a form that only <see cref="ReadObject"/> reads.</summary>
    public static void WriteObject(Stream stream, object? value) => new ObjectStore(stream).Save(value);

    /// <summary>
    /// It makes objects of whichever classes the stream names, so the stream must be one that is trusted.
    /// </summary>
    public static object? ReadObject(Stream stream) => new ObjectStore(stream).Load();

    sealed class ObjectStore(Stream stream)
    {
        readonly Dictionary<object, int> _numbers = new(ReferenceEqualityComparer.Instance);
        readonly List<object> _loaded = [];

        public void Save(object? value)
        {
            var writer = new BinaryWriter(stream);
            writer.Write(value is null ? -1 : _numbers.GetValueOrDefault(value, -2));
            if (value is null || !_numbers.TryAdd(value, _numbers.Count))
                return;
            writer.Write(value is Type ? "" : value.GetType().AssemblyQualifiedName!);
            if (value is Delegate or IDisposable)
                throw new NotSerializableException(NameOf(value.GetType()));
            if (value is Type or IConvertible)
                writer.Write((value as Type)?.AssemblyQualifiedName
                    ?? Convert.ToString(value, CultureInfo.InvariantCulture)!);
            else if (value is Array array)
                new object?[] { array.Length }.Concat(ItemsOf(array)).ToList().ForEach(Save);
            else
                FieldsOf(value.GetType()).ForEach(field => Save(field.GetValue(value)));
        }

        public object? Load()
        {
            var reader = new BinaryReader(stream);
            if (reader.ReadInt32() is var number and > -2)
                return number < 0 ? null : _loaded[number];
            var (type, place) = (reader.ReadString() is [_, ..] name ? Type.GetType(name, throwOnError: true) : null,
                _loaded.Count);
            _loaded.Add(this);
            if (type is null || type.IsAssignableTo(typeof(IConvertible)))
            {
                string text = reader.ReadString();
                return _loaded[place] = type is null ? Type.GetType(text)!
                    : type.IsEnum ? Enum.Parse(type, text)
                        : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
            }
            object made = _loaded[place] = type.IsArray ? Array.CreateInstanceFromArrayType(type, (int)Load()!)
                : RuntimeHelpers.GetUninitializedObject(type);
            for (int index = 0; index < (made as Array)?.Length; index++)
                ((Array)made).SetValue(Load(), index);
            FieldsOf(type).ForEach(field => field.SetValue(made, Load()));
            return made;
        }

        static List<FieldInfo> FieldsOf(Type? type) => type is null ? [] :
        [
            .. FieldsOf(type.BaseType),
            .. type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
                | BindingFlags.DeclaredOnly),
        ];
    }
}
