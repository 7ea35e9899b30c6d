final class GenericArrays {
    public static int lengthOf(Object array) {
        return java.lang.reflect.Array.getLength(array);
    }

    public static <T> T element(Object array, int index) {
        return cast(java.lang.reflect.Array.get(array, index));
    }

    /** In an array of primitives, null stands for zero. */
    public static <T> T setElement(Object array, int index, T value) {
        Class<?> type = array.getClass().getComponentType();
        boolean isZero = value == null && type.isPrimitive();
        java.lang.reflect.Array.set(array, index, isZero ? element(java.lang.reflect.Array.newInstance(type, 1), 0) : value);
        return value;
    }

    public static Object copyOf(Object array) {
        return resized(array, lengthOf(array));
    }

    public static Object resized(Object array, int length) {
        Object copy = java.lang.reflect.Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, Math.min(length, lengthOf(array)));
        return copy;
    }

    /** Generic code makes arrays of objects, which are copied to one of the class that its caller knows. */
    public static <A> A asArray(Object array, Class<A> type) {
        if (array == null || type.isInstance(array)) {
            return type.cast(array);
        }
        Object copy = java.lang.reflect.Array.newInstance(type.getComponentType(), lengthOf(array));
        copyInto(array, 0, copy, 0, lengthOf(array));
        return type.cast(copy);
    }

    /** As `System.arraycopy`, and also between an array of primitives and one of objects. */
    public static void copyInto(Object source, int start, Object target, int position, int count) {
        if (source.getClass() == target.getClass()) {
            System.arraycopy(source, start, target, position, count);
            return;
        }
        Objects.checkFromIndexSize(start, count, lengthOf(source));
        Objects.checkFromIndexSize(position, count, lengthOf(target));
        for (int offset = 0; offset < count; offset++) {
            setElement(target, position + offset, element(source, start + offset));
        }
    }
}
