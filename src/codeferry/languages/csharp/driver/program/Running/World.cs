using System.Reflection;
using System.Runtime.CompilerServices;
using Codeferry.Building;
using Codeferry.Probes;
using Codeferry.Values;

namespace Codeferry.Running;

/// <summary>One loaded copy of the project, in which scripts run.</summary>
sealed class World
{
    const long InitialisingWork = 200_000_000;

    readonly Dictionary<(Function, Type), Invoker> invokers = [];
    readonly Dictionary<string, Type> owners = [];

    /// <summary>
    /// Some types are initialised at once, so that their statics can be put back after a script. The rest are
    /// when first used, as in a real run.
    /// </summary>
    public World(Heap heap, Func<Type, bool> watched)
    {
        Heap = heap;
        var types = heap.Assembly.GetTypes().Where(type => !type.Name.StartsWith('<') && !type.ContainsGenericParameters
            && !type.IsEnum && watched(type));
        var initialised = types.Where(Initialise).ToList();
        Measures.Begin("", InitialisingWork);
        Statics = new(heap, initialised);
    }

    public Heap Heap { get; }
    public Statics Statics { get; }

    /// <summary>Leaves its trace in the probes.</summary>
    public static bool Initialise(Type type)
    {
        Measures.Begin("", InitialisingWork);
        try
        {
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            return true;
        }
        catch (TypeInitializationException)
        {
            return false;
        }
    }

    /// <summary>The static field that a step reads, or null for a step that calls.</summary>
    public FieldInfo? Reading(string id) =>
        Heap.Catalogue.Function(id) is var function && function is { IsInitialiser: false } ? null
        : Heap.Field(function?.Field ?? id) is { IsStatic: true } field ? field
            : throw Stop.Voided($"{id} cannot be called alone");

    public Type Owner(Function function) => owners.TryGetValue(function.Owner, out var owner) ? owner
        : owners[function.Owner] =
            Heap.Closed(Heap.Assembly.GetType(function.Owner) ?? throw Stop.Voided($"{function.Id} does not compile"));

    /// <summary>A generic class's arguments are those that the receiver has.</summary>
    public Invoker Invoker(Function function, object? receiver)
    {
        var owner = Owner(function);
        if (receiver != null && owner.IsGenericType)
            owner = Heap.Lineage(receiver.GetType()).Concat(receiver.GetType().GetInterfaces())
                .FirstOrDefault(owner.HasSameMetadataDefinitionAs) ?? owner;
        if (invokers.TryGetValue((function, owner), out var known))
            return known;
        var method = Method(function, owner);
        if (method.IsConstructor && owner.IsAbstract)
            throw Stop.Voided($"{function.Id} cannot be called alone");
        if (method is MethodInfo { IsGenericMethodDefinition: true } generic)
            method = Heap.Closed(generic.GetGenericArguments().Length, generic.MakeGenericMethod);
        return invokers[(function, owner)] = new(method, function.Role == "ABSTRACT" || method.IsAbstract);
    }

    public static MethodBase Method(Function function, Type owner) =>
        owner.GetMember(function.Name, MemberTypes.Method | MemberTypes.Constructor, Heap.Declared)
            .OrderBy(member => member.MetadataToken).ElementAtOrDefault(function.Overload) as MethodBase
        ?? throw Stop.Voided($"{function.Id} does not compile");
}

/// <summary>What the probes saw since `Begin`, in the shape of `records.cases.Trace`.</summary>
record Measures(Dictionary<string, List<int>> Branches, long Work, bool Overflowed, List<string> Environment)
{
    public static void Begin(string stdin, long work)
    {
        Coverage.Rewind(0);
        Probes.Work.Allow(work);
        Arithmetic.Overflowed = false;
        Surroundings.Touched.Clear();
        Surroundings.Threads.Clear();
        Terminal.Begin(stdin);
    }

    public static Measures Now(ProbeTable probes) =>
        new(probes.Branches(Coverage.Taken()), Probes.Work.Done, Arithmetic.Overflowed,
            [.. Surroundings.Touched.Keys.Order()]);
}
