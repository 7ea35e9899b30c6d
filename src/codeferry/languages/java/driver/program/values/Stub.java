package codeferry.driver.values;

import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.probes.Stop;
import codeferry.wire.JsonObject;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Acts as `records.values.Stub` describes, behind a proxy for the interface that a parameter wants. */
final class Stub implements InvocationHandler {
    final JsonObject description;
    final List<Object[]> calls = new ArrayList<>();

    private final Heap heap;
    private final Decoder decoder;
    private final Type wanted;
    private final Map<String, Integer> turns = new HashMap<>();

    private Stub(JsonObject description, Heap heap, Decoder decoder, Type wanted) {
        this.description = description;
        this.heap = heap;
        this.decoder = decoder;
        this.wanted = wanted;
    }

    static Object make(JsonObject description, Heap heap, Decoder decoder, Type wanted) {
        String id = description.text("type");
        Class<?> type = id.isEmpty() ? Types.raw(wanted) : heap.names.find(id).orElse(Types.raw(wanted));
        return Proxy.newProxyInstance(heap.loader, new Class<?>[] {type}, new Stub(description, heap, decoder, wanted));
    }

    /** Null for any other object. */
    static Stub behind(Object value) {
        return value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof Stub stub ? stub : null;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        if (method.getDeclaringClass() == Object.class) {
            return asObject(proxy, method.getName(), arguments);
        } else if (method.isDefault()) {
            return method.getDeclaringClass().getModule().isNamed()
                    ? InvocationHandler.invokeDefault(proxy, method, arguments)
                    : (Object) Handles.exact(method).invokeExact(proxy, arguments);
        }
        Object result = switch (description.text("behaviour")) {
            case "first_argument" -> arguments.length == 0 ? null : arguments[0];
            case "ascending" -> compare(arguments[0], arguments[1]);
            case "descending" -> compare(arguments[1], arguments[0]);
            default -> answer(method, arguments);
        };
        Class<?> type = method.getReturnType();
        if (type != void.class && (result == null ? type.isPrimitive() : !Fields.boxed(type).isInstance(result))) {
            throw Stop.voided("a stub has no answer that fits " + method.getName());
        }
        return result;
    }

    private Object asObject(Object proxy, String name, Object[] arguments) {
        return switch (name) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> throw Stop.voided("it asked a stub for its text");
        };
    }

    private Object answer(Method method, Object[] arguments) {
        calls.add(arguments);
        String id = idOf(method);
        List<Object> answers = description.<List<Object>>map("answers").getOrDefault(id, List.of());
        if (answers.isEmpty() || method.getReturnType() == void.class) {
            return null;
        }
        int turn = turns.merge(id, 1, Integer::sum) - 1;
        return decoder.decode(answers.get(turn % answers.size()), resultType(method));
    }

    private String idOf(Method method) {
        List<String> signature = Arrays.stream(method.getParameterTypes()).map(Class::getTypeName).toList();
        Function function = heap.catalogue.find(method.getDeclaringClass().getName(), method.getName(), signature);
        return function == null || description.text("type").isEmpty() ? "" : function.id();
    }

    private Type resultType(Method method) {
        int position = Arrays.asList(Types.raw(wanted).getTypeParameters()).indexOf(method.getGenericReturnType());
        return position < 0 ? method.getGenericReturnType() : Types.argument(wanted, position);
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object left, Object right) {
        if (!(left instanceof Comparable) || right == null) {
            throw Stop.voided("a stub was asked to order values that have no order");
        }
        return Integer.signum(((Comparable<Object>) left).compareTo(right));
    }
}
