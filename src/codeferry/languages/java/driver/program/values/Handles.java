package codeferry.driver.values;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;

/** Reflection always dispatches on the receiver. These handles call one method and no override of it. */
public final class Handles {
    private static final MethodType RECEIVER_AND_ARGUMENTS =
            MethodType.methodType(Object.class, Object.class, Object[].class);

    private Handles() {}

    /** Takes the receiver and an array of the arguments. */
    public static MethodHandle exact(Method method) throws IllegalAccessException {
        Class<?> owner = method.getDeclaringClass();
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .asFixedArity()
                .asSpreader(Object[].class, method.getParameterCount())
                .asType(RECEIVER_AND_ARGUMENTS);
    }
}
