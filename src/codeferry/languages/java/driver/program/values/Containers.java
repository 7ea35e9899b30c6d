package codeferry.driver.values;

import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Sorts the JDK's collections into the kinds of `records.values`, and makes one of a kind. */
final class Containers {
    private record Traits(boolean readOnly, boolean view, boolean orderedView) {}

    private static final Pattern READ_ONLY =
            Pattern.compile(
                    "java\\.util\\.(ImmutableCollections|Collections\\$(Unmodifiable|Empty|Singleton|Copies)).*");
    private static final Pattern VIEW = Pattern.compile("java\\.util\\..*\\$.*(Key|Entry|Value|Sub|\\d).*");
    private static final Pattern ORDERED_VIEW = Pattern.compile("java\\.util\\.(LinkedHash|Tree|Enum)Map\\$.*");
    private static final ClassValue<Traits> TRAITS = new ClassValue<>() {
        @Override
        protected Traits computeValue(Class<?> type) {
            String name = type.getName();
            return new Traits(
                    READ_ONLY.matcher(name).matches(), VIEW.matcher(name).matches(),
                            ORDERED_VIEW.matcher(name).matches());
        }
    };

    private static final Map<String, Supplier<Object>> USUAL = Map.of(
            "list", ArrayList::new, "deque", ArrayDeque::new, "heap", PriorityQueue::new,
            "set", HashSet::new, "ordered_set", LinkedHashSet::new, "sorted_set", TreeSet::new,
            "map", HashMap::new, "ordered_map", LinkedHashMap::new, "sorted_map", TreeMap::new);
    private static final List<Supplier<Object>> OTHER_COLLECTIONS =
            List.of(ArrayList::new, LinkedList::new, LinkedHashSet::new, TreeSet::new, LinkedBlockingDeque::new);
    private static final List<Supplier<Object>> OTHER_MAPS = List.of(TreeMap::new, ConcurrentHashMap::new);

    private Containers() {}

    static boolean isReadOnly(Object value) {
        return (value instanceof Collection || value instanceof Map) && TRAITS.get(value.getClass()).readOnly;
    }

    /** A map's keys, values or entries, or a part of a list. */
    static boolean isView(Object container) {
        return TRAITS.get(container.getClass()).view;
    }

    static String kind(Object container) {
        Object inner = unwrapped(container);
        String order = inner instanceof SortedSet || inner instanceof SortedMap || inner instanceof EnumSet
                || inner instanceof EnumMap ? "sorted_"
                : inner instanceof LinkedHashSet || inner instanceof LinkedHashMap
                || TRAITS.get(inner.getClass()).orderedView ? "ordered_" : "";
        if (container instanceof Map) {
            return order + "map";
        } else if (container instanceof Set) {
            return order + "set";
        } else if (inner instanceof PriorityQueue) {
            return "heap";
        } else if (inner instanceof List || !order.isEmpty()) {
            return "list";
        }
        return inner instanceof Queue ? "deque" : "set";
    }

    /** Whether a container of the same kind and content would behave the same. */
    static boolean isItsContent(Object container) {
        Object inner = unwrapped(container);
        return !(inner instanceof SortedSet<?> set && set.comparator() != null
                || inner instanceof SortedMap<?, ?> map && map.comparator() != null
                || inner instanceof PriorityQueue<?> heap && heap.comparator() != null
                || inner instanceof IdentityHashMap);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static Object make(String kind, Type wanted) throws ReflectiveOperationException {
        Class<?> type = Types.raw(wanted);
        Object usual = USUAL.getOrDefault(kind, ArrayList::new).get();
        if (type.isInstance(usual)) {
            return usual;
        } else if (type == EnumMap.class) {
            return new EnumMap(Types.raw(Types.argument(wanted, 0)));
        } else if (type == EnumSet.class) {
            return EnumSet.noneOf((Class) Types.raw(Types.argument(wanted, 0)));
        } else if (!Modifier.isAbstract(type.getModifiers()) && type.getModule().isNamed()) {
            return type.getConstructor().newInstance();
        }
        return (usual instanceof Map ? OTHER_MAPS : OTHER_COLLECTIONS).stream()
                .map(Supplier::get).filter(type::isInstance).findFirst().orElse(usual);
    }

    static Object readOnly(Object container) {
        if (container instanceof List<?> list) {
            return Collections.unmodifiableList(list);
        } else if (container instanceof NavigableSet<?> set) {
            return Collections.unmodifiableNavigableSet(set);
        } else if (container instanceof Set<?> set) {
            return Collections.unmodifiableSet(set);
        } else if (container instanceof NavigableMap<?, ?> map) {
            return Collections.unmodifiableNavigableMap(map);
        } else if (container instanceof Map<?, ?> map) {
            return Collections.unmodifiableMap(map);
        }
        return Collections.unmodifiableCollection((Collection<?>) container);
    }

    /** What lies under the read-only and synchronised wrappers of `Collections`. */
    private static Object unwrapped(Object container) {
        for (Class<?> type = container.getClass(); type != null; type = type.getSuperclass()) {
            switch (type.getName()) {
                case "java.util.Collections$UnmodifiableCollection", "java.util.Collections$SynchronizedCollection":
                    return unwrapped(Fields.read(container, type, "c"));
                case "java.util.Collections$UnmodifiableMap", "java.util.Collections$SynchronizedMap":
                    return unwrapped(Fields.read(container, type, "m"));
                default:
            }
        }
        return container;
    }
}
