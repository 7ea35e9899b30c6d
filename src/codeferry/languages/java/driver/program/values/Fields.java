package codeferry.driver.values;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;
import sun.reflect.ReflectionFactory;

/** Reaches fields that reflection will not: those of the JDK's classes, and those of records. */
public final class Fields {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Fields() {}

    /** The field must hold a reference. */
    public static Object read(Object holder, Class<?> owner, String name) {
        return UNSAFE.getReference(holder, UNSAFE.objectFieldOffset(owner, name));
    }

    /** The field must hold a reference, of a type that fits the value. */
    public static void write(Object holder, Class<?> owner, String name, Object value) {
        UNSAFE.putReference(holder, UNSAFE.objectFieldOffset(owner, name), value);
    }

    public static Object get(Object holder, Field field) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    public static void set(Object holder, Field field, Object value) throws IllegalAccessException {
        if (holder instanceof Record) {
            setComponent(holder, field, boxed(field.getType()).cast(value));
        } else {
            field.set(holder, value);
        }
    }

    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    /** Runs none of the project's constructors, but that of a library base class, which may need it. */
    static Constructor<?> blankConstructor(Class<?> type, Class<?> libraryBase) {
        try {
            return ReflectionFactory.getReflectionFactory()
                    .newConstructorForSerialization(type, libraryBase.getDeclaredConstructor());
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    private static void setComponent(Object holder, Field field, Object value) {
        long offset = UNSAFE.objectFieldOffset(field);
        switch (field.getType().getName()) {
            case "boolean" -> UNSAFE.putBoolean(holder, offset, (Boolean) value);
            case "byte" -> UNSAFE.putByte(holder, offset, (Byte) value);
            case "char" -> UNSAFE.putChar(holder, offset, (Character) value);
            case "short" -> UNSAFE.putShort(holder, offset, (Short) value);
            case "int" -> UNSAFE.putInt(holder, offset, (Integer) value);
            case "long" -> UNSAFE.putLong(holder, offset, (Long) value);
            case "float" -> UNSAFE.putFloat(holder, offset, (Float) value);
            case "double" -> UNSAFE.putDouble(holder, offset, (Double) value);
            default -> UNSAFE.putReference(holder, offset, value);
        }
    }
}
