public static partial class Support
{
    /// <summary>What the original called a class, for code that shows or looks up such names.</summary>
    public sealed class SourceName(string name) : Attribute
    {
        public string Name => name;
    }

    public static string NameOf(Type type, object? libraryNames = null) =>
        (Attribute.GetCustomAttribute(type, typeof(SourceName), inherit: false) as SourceName)?.Name
        ?? (libraryNames as IEnumerable<KeyValuePair<Type, string>>)?.FirstOrDefault(each => each.Key == type).Value
        ?? type.Name;

    public static Type TypeNamed(string name, IDictionary<string, Type> libraryTypes)
    {
        if (libraryTypes.TryGetValue(Required(name), out var known))
            return known;
        var assemblies = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Support).Assembly)!.Assemblies
            .Where(each => !each.IsDynamic && each.FullName!.StartsWith(typeof(Support).Assembly.GetName().Name!));
        return assemblies.SelectMany(each => each.GetTypes())
            .FirstOrDefault(type => type.IsDefined(typeof(SourceName), false) && NameOf(type) == name)
            ?? throw new TypeNotFoundException(name);
    }

    /// <summary>The class to make, if it can be made from so many arguments.</summary>
    public static Type ConstructorOf(Type type, int parameters) =>
        type == typeof(IList<object>) ? typeof(List<object>)
        : type == typeof(IDictionary<object, object>) ? typeof(Dictionary<object, object>)
        : type == typeof(string) || Array.Exists(type.GetConstructors(),
            each => each.GetParameters().Length == parameters) ? type
        : throw new ReflectionException(NameOf(type) + " has no such constructor");

    public static object Construct(Type type, object arguments)
    {
        try
        {
            return type == typeof(string) ? string.Concat(ItemsOf(arguments))
                : Activator.CreateInstance(type, [.. ItemsOf(arguments)])!;
        }
        catch (Exception failure) when (failure is TargetInvocationException or System.MemberAccessException)
        {
            throw new ReflectionException(null, failure.InnerException);
        }
    }

    public static object? CastTo(Type type, object? value) => value is null || type.IsInstanceOfType(value) ? value
        : throw new InvalidCastException("Cannot cast " + NameOf(value.GetType()) + " to " + NameOf(type));

    public static T Cloned<T>(T value) where T : notnull => value is Array array ? (T)array.Clone()
        : (T)value.GetType().GetMethod("Clone", [])!.Invoke(value, BindingFlags.DoNotWrapExceptions, null, [], null)!;

    /// <summary>The base of an enum whose members have data or behaviour. They are its static fields.</summary>
    public abstract class Enumeration : IComparable
    {
        public string Name { get; init; } = "";

        public int Ordinal { get; init; }

        public int CompareTo(object? other) => Ordinal - ((Enumeration)other!).Ordinal;

        public override string ToString() => Name;
    }

    public static bool IsEnum(Type type) => type.IsEnum || type.BaseType == typeof(Enumeration);

    public static T[] ValuesOf<T>() =>
    [
        .. (Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T)).GetFields(BindingFlags.Public | BindingFlags.Static)
            .Select(field => field.GetValue(null)).OfType<T>().Distinct().Order(),
    ];

    public static string MemberName(Enum member) => member.ToString();

    public static string MemberName(Enumeration member) => member.Name;

    public static int OrdinalOf(Enum member) => Convert.ToInt32(member);

    public static int OrdinalOf(Enumeration member) => member.Ordinal;

    public static T MemberNamed<T>(string name)
    {
        Required(name, "Name is null");
        var found = ValuesOf<T>().Where(each => ((each as Enumeration)?.Name ?? each!.ToString()) == name).ToList();
        return found.Count > 0 ? found[0]
            : throw new ArgumentException("No enum constant "
                + NameOf(Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T)).Replace('$', '.') + "." + name);
    }

    public static readonly IDictionary<object, object> SystemProperties = new Dictionary<object, object>
    {
        ["file.encoding"] = "UTF-8",
        ["file.separator"] = Path.DirectorySeparatorChar.ToString(),
        ["java.io.tmpdir"] = Path.GetTempPath(),
        ["line.separator"] = "\n",
        ["path.separator"] = Path.PathSeparator.ToString(),
        ["user.dir"] = Environment.CurrentDirectory,
    };

    /// <summary>With room for the deep recursion that programs start a thread for.</summary>
    public static Thread NewThread(Action work) => new(work.Invoke, maxStackSize: 256 << 20);
}
