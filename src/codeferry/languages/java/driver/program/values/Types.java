package codeferry.driver.values;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;

/** Reads the generic types that say what a decoded value must be. */
final class Types {
    private Types() {}

    static Class<?> raw(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        } else if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        } else if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        }
        return raw(bound(type));
    }

    /** Object where the type does not say. */
    static Type argument(Type type, int position) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return position < arguments.length ? arguments[position] : Object.class;
        }
        return type instanceof WildcardType ? argument(bound(type), position) : Object.class;
    }

    /** Null for a type that is no array. */
    static Type element(Type type) {
        return type instanceof GenericArrayType array ? array.getGenericComponentType() : raw(type).getComponentType();
    }

    private static Type bound(Type type) {
        return type instanceof WildcardType wildcard
                ? wildcard.getUpperBounds()[0]
                : ((TypeVariable<?>) type).getBounds()[0];
    }
}
