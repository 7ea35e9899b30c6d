public static partial class Support
{
    /// <summary>Without doubled separators, or one at its end. One that FileInfo would refuse names no file.</summary>
    public static FileInfo PathOf(string text)
    {
        text = Regex.Replace(text, "(?<=/)/+|(?<=[^/])/+$", "");
        var path = new FileInfo(text == "" ? "\uFFFD" : text.Replace('\0', '\uFFFD'));
        OriginalPathOf(path) = text;
        return path;
    }

    public static FileInfo JoinedPath(string first, string[] more) => Path.Join([first, .. more]) is var text && text.Contains('\0')
        ? throw new InvalidPathException("Nul character not allowed: " + text)
        : PathOf(text);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "OriginalPath")]
    static extern ref string OriginalPathOf(FileSystemInfo path);

    public static FileInfo? ParentOf(FileInfo path) =>
        Path.GetDirectoryName(path.ToString()) is [_, ..] parent ? new(parent) : null;

    public static Stream OpenInput(FileInfo path) =>
        File.Exists(path.FullName) ? path.OpenRead() : throw new FileNotFoundException(path + " (No such file or directory)");

    public static Stream OpenOutput(FileInfo path, bool append) => path.Directory is { Exists: true } && !Directory.Exists(path.FullName)
        ? new FileStream(path.FullName, append ? FileMode.Append : FileMode.Create)
        : throw new FileNotFoundException(path + " (No such file or directory)");

    public static FileInfo WriteFile(FileInfo path, sbyte[] content, bool append)
    {
        using var stream = OpenOutput(path, append);
        stream.Write(Unsigned(content));
        return path;
    }

    public static bool TryDelete(FileInfo path)
    {
        FileSystemInfo entry = Directory.Exists(path.FullName) ? new DirectoryInfo(path.FullName) : new FileInfo(path.FullName);
        if (!entry.Exists || (entry is DirectoryInfo folder && folder.EnumerateFileSystemInfos().Any()))
            return false;
        entry.Delete();
        return true;
    }

    public static FileInfo TemporaryFile(string? prefix, string? suffix) =>
        WriteFile(new(Path.Join(Path.GetTempPath(), prefix + Guid.NewGuid().ToString("N") + (suffix ?? ".tmp"))), [], false);

    /// <summary>A file among the projects' resources. A relative name starts in the package of a class, if one is given.</summary>
    public static FileInfo? FindResource(string name, Type? beside = null)
    {
        string package = beside is null || name.StartsWith('/') ? "" : string.Join('/', NameOf(beside).Split('.')[..^1]);
        string[] projects = ["tests", "src"];
        return projects.Where(Directory.Exists).SelectMany(Directory.GetDirectories).Prepend(AppContext.BaseDirectory)
            .Select(root => new FileInfo(Path.GetFullPath(Path.Join(root, "Resources", package, name))))
            .FirstOrDefault(file => Path.Exists(file.FullName));
    }

    public static DateOnly DateOf(int year, int month, int day) =>
        year is >= 1 and <= 9999 && month is >= 1 and <= 12 && day >= 1 && day <= DateTime.DaysInMonth(year, month)
            ? new(year, month, day)
            : throw new DateException($"Invalid date {year}-{month}-{day}");

    public static DateOnly ParseDate(string text) =>
        DateOnly.TryParseExact(Required(text), "O", out var date) ? date : throw new DateException($"Text '{text}' could not be parsed");

    public static DateOnly WithDay(DateOnly date, int day) => DateOf(date.Year, date.Month, day);

    public static int DaysInMonthOf(DateOnly date) => DateTime.DaysInMonth(date.Year, date.Month);

    /// <summary>The difference of the first parts that differ.</summary>
    public static int CompareDates(DateOnly first, DateOnly second) => first.Year != second.Year ? first.Year - second.Year
        : first.Month != second.Month ? first.Month - second.Month : first.Day - second.Day;

    public static DateTimeOffset Moment(long milliseconds) =>
        DateTimeOffset.FromUnixTimeMilliseconds(Math.Clamp(milliseconds, -62_000_000_000_000, 253_000_000_000_000));

    /// <summary>A zone that is not known is GMT.</summary>
    public static TimeZoneInfo ZoneNamed(string name)
    {
        if (TimeZoneInfo.TryFindSystemTimeZoneById(name, out var known))
            return known;
        var parts = Regex.Match(name, "^GMT([-+])([0-9]{1,2}):?([0-9]{2})?$").Groups;
        var offset = new TimeSpan(int.Parse("0" + parts[2].Value), int.Parse("0" + parts[3].Value), 0);
        string id = parts[0].Success ? $@"GMT{parts[1].Value}{offset:hh\:mm}" : "GMT";
        return TimeZoneInfo.CreateCustomTimeZone(id, parts[1].Value == "-" ? -offset : offset, id, id);
    }

    public static string ZoneAbbreviation(TimeZoneInfo zone, bool inSummer) =>
        (inSummer ? zone.DaylightName : zone.StandardName) is var name && name.Contains(' ')
            ? (name.StartsWith("Coordinated") ? "UTC" : string.Concat(name.Where(char.IsUpper)))
            : name;

    /// <summary>Writes an object's fields, and theirs, in a form that only <see cref="ReadObject"/> reads.</summary>
    public static void WriteObject(Stream stream, object? value) => new ObjectStore(stream).Save(value);

    /// <summary>It makes objects of whichever classes the stream names, so the stream must be one that is trusted.</summary>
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
                writer.Write((value as Type)?.AssemblyQualifiedName ?? Convert.ToString(value, CultureInfo.InvariantCulture)!);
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
            var (type, place) = (reader.ReadString() is [_, ..] name ? Type.GetType(name, throwOnError: true) : null, _loaded.Count);
            _loaded.Add(this);
            if (type is null || type.IsAssignableTo(typeof(IConvertible)))
            {
                string text = reader.ReadString();
                return _loaded[place] = type is null ? Type.GetType(text)!
                    : type.IsEnum ? Enum.Parse(type, text) : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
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
            .. type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly),
        ];
    }
}
