package codeferry.driver.running;

import codeferry.driver.build.Catalogue;
import codeferry.driver.build.Catalogue.Function;
import codeferry.driver.build.Catalogue.Role;
import codeferry.driver.probes.Stop;
import codeferry.driver.values.Handles;
import codeferry.driver.values.Heap;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a step names: a method, a constructor, a static field, or something that cannot be called alone. */
public sealed interface Target {
    record Missing(String reason) implements Target {}

    record Reading(Field field) implements Target {}

    static Target find(String id, Heap heap) {
        Function function = heap.catalogue.function(id);
        if (function == null || function.isInitialiser()) {
            Field field = heap.field(function == null ? id : function.field());
            boolean readable = field != null && Modifier.isStatic(field.getModifiers());
            return readable ? new Reading(field) : new Missing(id + " cannot be called alone");
        }
        try {
            Class<?> owner = Class.forName(function.owner(), false, heap.loader);
            boolean constructs = function.name().equals("<init>");
            if (constructs && (Modifier.isAbstract(owner.getModifiers()) || Enum.class.isAssignableFrom(owner))) {
                return new Missing(id + " cannot be called alone");
            }
            for (Executable each : constructs ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
                if (constructs ? Call.matches(each, function)
                        : each.getName().equals(function.name()) && !each.isSynthetic()
                        && Call.matches(each, function)) {
                    return new Call(each, function);
                }
            }
        } catch (ClassNotFoundException | LinkageError missing) {
            return new Missing(id + " does not compile: " + missing);
        }
        return new Missing(id + " does not compile");
    }

    /** A method or constructor. The pivot's parameters are some of the JVM's, maybe in another order. */
    final class Call implements Target {
        private final Executable executable;
        private final boolean dispatched;
        private final int[] positions;
        private final Type[] types;
        private final Class<?>[] classes;
        private final Map<Class<?>, Boolean> overriders = new HashMap<>();
        private MethodHandle exact;

        private Call(Executable executable, Function function) {
            executable.setAccessible(true);
            this.executable = executable;
            dispatched = function.role() == Role.ABSTRACT || Modifier.isAbstract(executable.getModifiers());
            Parameter[] parameters = executable.getParameters();
            positions = positions(parameters, function.parameters());
            types = Arrays.stream(positions)
                    .mapToObj(at -> at < 0 ? Object.class : parameters[at].getParameterizedType()).toArray(Type[]::new);
            classes = Arrays.stream(positions)
                    .mapToObj(at -> at < 0 ? Object.class : parameters[at].getType()).toArray(Class<?>[]::new);
        }

        /** Null where there is none. */
        public Class<?> receiverClass() {
            boolean none = executable instanceof Constructor || Modifier.isStatic(executable.getModifiers());
            return none ? null : executable.getDeclaringClass();
        }

        public Class<?> resultClass() {
            return executable instanceof Method method ? method.getReturnType() : Object.class;
        }

        public Class<?> parameterClass(int position) {
            return classes[position];
        }

        Type[] parameterTypes() {
            return types;
        }

        /** The pivot's arguments, out of all that the JVM passed. */
        public Object[] declared(Object[] passed) {
            var arguments = new Object[positions.length];
            Arrays.setAll(arguments, index -> positions[index] < 0 ? null : passed[positions[index]]);
            return arguments;
        }

        Object invoke(Object receiver, Object[] arguments) throws Throwable {
            var passed = new Object[executable.getParameterCount()];
            for (int index = 0; index < arguments.length; index++) {
                if (positions[index] >= 0) {
                    passed[positions[index]] = arguments[index];
                }
            }
            if (receiver != null && !dispatched && overriders.computeIfAbsent(receiver.getClass(), this::mayOverride)) {
                exact = exact == null ? Handles.exact((Method) executable) : exact;
                return (Object) exact.invokeExact(receiver, passed);
            }
            try {
                return executable instanceof Method method
                        ? method.invoke(receiver, passed)
                        : ((Constructor<?>) executable).newInstance(passed);
            } catch (InvocationTargetException raised) {
                throw raised.getCause();
            } catch (IllegalArgumentException | ReflectiveOperationException unfit) {
                throw Stop.voided("the call cannot be made: " + unfit);
            }
        }

        private boolean mayOverride(Class<?> type) {
            Class<?> owner = executable.getDeclaringClass();
            if (owner.isInterface()) {
                return !Modifier.isPrivate(executable.getModifiers());
            }
            return type != owner && (mayOverride(type.getSuperclass()) || Arrays.stream(type.getDeclaredMethods())
                    .anyMatch(method -> method.getName().equals(executable.getName())));
        }

        private static boolean matches(Executable executable, Function function) {
            return Arrays.stream(executable.getParameters())
                    .filter(parameter -> !Catalogue.isHidden(parameter.getName()))
                    .map(parameter -> parameter.getType().getTypeName())
                    .toList()
                    .equals(function.signature());
        }

        /** A captured constant is a parameter in the pivot and none in the JVM, so its position is negative. */
        private static int[] positions(Parameter[] parameters, List<String> hiddenNames) {
            List<String> names = Arrays.stream(parameters).map(Parameter::getName).toList();
            var declared = new ArrayList<>(names);
            declared.removeIf(Catalogue::isHidden);
            return hiddenNames.stream()
                    .mapToInt(name -> names.indexOf(name.isEmpty() && !declared.isEmpty() ? declared.remove(0) : name))
                    .toArray();
        }
    }
}
