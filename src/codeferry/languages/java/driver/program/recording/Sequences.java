package codeferry.driver.recording;

import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.running.Target;
import codeferry.driver.running.World;
import codeferry.driver.values.Encoder;
import codeferry.driver.values.Encoder.Purpose;
import codeferry.wire.JsonObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the calls that a test itself makes, as scripts over handles, which need none of the original's
 * fields. Each ends with a call of its function, and has only the earlier calls that touch the same objects.
 */
final class Sequences {
    private static final int MOST_CALLS_A_TEST = 200;
    private static final int MOST_STEPS = 24;
    private static final int MOST_VALUES = 300;
    private static final int KEPT = 12;

    /** A project object among a call's values, before the steps have their final numbers. */
    private record Made(int call) {}

    private static final class Call {
        Function function;
        Object receiver;
        List<Object> arguments = new ArrayList<>();
        /** The calls that this one is tied to through objects. They all share this set. */
        BitSet tied = new BitSet();
        boolean open = true;
    }

    private final World world;
    private final Map<String, Set<JsonObject>> scripts = new LinkedHashMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final Map<Object, Made> made = new IdentityHashMap<>();
    private volatile String expected;

    Sequences(World world) {
        this.world = world;
    }

    Map<String, Set<JsonObject>> scripts() {
        return scripts;
    }

    synchronized void nextTest() {
        calls.clear();
        made.clear();
    }

    void calling(String name) {
        expected = calls.size() < MOST_CALLS_A_TEST ? name : null;
    }

    boolean expects(Function function) {
        return function.name().equals(expected);
    }

    synchronized void received(Function function, Object receiver, Object[] passed) {
        expected = null;
        if (!(world.target(function.id()) instanceof Target.Call target)) {
            return;
        }
        var call = new Call();
        call.function = function;
        call.tied.set(calls.size());
        try {
            call.receiver = portable(receiver, Object.class, call);
            for (Object argument : target.declared(passed)) {
                call.arguments.add(portable(argument, target.parameterClass(call.arguments.size()), call));
            }
        } catch (RuntimeException | LinkageError unportable) {
            return;
        }
        calls.add(call);
        call.tied.stream().forEach(index -> calls.get(index).tied = call.tied);
        keep(call);
    }

    synchronized void returned(Object result, String name) {
        expected = null;
        Call last = calls.isEmpty() ? null : calls.get(calls.size() - 1);
        if (last != null && last.open && last.function.name().equals(name)) {
            last.open = false;
            if (result != null && !(result instanceof String) && world.heap.constant(result) == null) {
                made.putIfAbsent(result, new Made(calls.size() - 1));
            }
        }
    }

    private Object portable(Object value, Class<?> declared, Call call) {
        Made handle = made.get(value);
        if (handle != null) {
            call.tied.or(calls.get(handle.call).tied);
            return handle;
        }
        Object encoded = new Encoder(world.heap, Purpose.SNAPSHOT, MOST_VALUES).encode(value, declared);
        if (!isPlain(encoded)) {
            throw new IllegalArgumentException("it holds an object that no call gave");
        }
        return encoded;
    }

    private static boolean isPlain(Object encoded) {
        if (encoded instanceof JsonObject node) {
            return !Set.of("instance", "token", "alias").contains(node.text("$"))
                    && node.values().stream().allMatch(Sequences::isPlain);
        }
        return !(encoded instanceof List<?> items) || items.stream().allMatch(Sequences::isPlain);
    }

    private void keep(Call last) {
        Set<JsonObject> kept = scripts.computeIfAbsent(last.function.id(), id -> new LinkedHashSet<>());
        if (kept.size() < KEPT && last.tied.cardinality() <= MOST_STEPS) {
            List<JsonObject> steps =
                    last.tied.stream().mapToObj(calls::get).map(call -> step(call, last.tied)).toList();
            kept.add(Scripts.of(steps, new JsonObject()));
        }
    }

    private static JsonObject step(Call call, BitSet included) {
        List<Object> arguments = call.arguments.stream().map(value -> numbered(value, included)).toList();
        return Scripts.step(call.function, numbered(call.receiver, included), arguments);
    }

    private static Object numbered(Object value, BitSet included) {
        return value instanceof Made handle
                ? new JsonObject().with("$", "handle").with("step", included.get(0, handle.call).cardinality())
                : value;
    }
}
