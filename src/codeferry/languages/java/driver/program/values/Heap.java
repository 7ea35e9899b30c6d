package codeferry.driver.values;

import codeferry.driver.build.Catalogue;
import codeferry.driver.build.Catalogue.FieldEntry;
import codeferry.driver.build.ProjectLoader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What encoding and decoding need to know about one loaded copy of the project. */
public final class Heap {
    /** The instance fields of a project class by id, those of its bases first, and the library class above. */
    record Shape(String id, Map<String, Field> fields, Class<?> libraryBase) {}

    public final Catalogue catalogue;
    public final ProjectLoader loader;
    public final TypeNames names;
    final Tokens tokens;

    private final Map<Object, String> constants = new IdentityHashMap<>();
    private final Map<String, Field> fields = new HashMap<>();
    private final Map<Class<?>, Shape> shapes = new HashMap<>();
    private final Map<Class<?>, Constructor<?>> blankConstructors = new HashMap<>();

    public Heap(Catalogue catalogue, Map<String, String> libraryTypes, ProjectLoader loader) {
        this.catalogue = catalogue;
        this.loader = loader;
        names = new TypeNames(catalogue, libraryTypes, loader);
        tokens = new Tokens(loader);
    }

    /** Null where the class files have no such field. */
    public Field field(String id) {
        return fields.computeIfAbsent(id, this::findField);
    }

    /** Notes what a final static field holds, if its identity can matter. */
    public void addConstant(String id, Object value) {
        if (value != null && (isProjects(value.getClass()) || !Immutables.includes(value))) {
            constants.putIfAbsent(value, id);
        }
    }

    /** The id of the field that holds this very object, or null. */
    public String constant(Object value) {
        if (value instanceof Enum<?> member) {
            for (FieldEntry field : catalogue.fieldsOf(member.getDeclaringClass().getName())) {
                if (field.name().equals(member.name())) {
                    return field.id();
                }
            }
        }
        return constants.get(value);
    }

    boolean isProjects(Class<?> type) {
        return shape(type).id != null;
    }

    Shape shape(Class<?> type) {
        Shape shape = shapes.get(type);
        if (shape == null) {
            shape = describe(type);
            shapes.put(type, shape);
        }
        return shape;
    }

    /** Null for what is no `Instance`. A test's subclass has the state of the project's class, unlike a mock. */
    Shape shapeOfInstance(Class<?> type) {
        if (isProjects(type) && type.getSuperclass().isEnum()) {
            // Other languages have no class for a member's body, so it counts as the enum's while it adds no field.
            Shape base = shape(type.getSuperclass());
            return base.fields.equals(shape(type).fields) ? base : shape(type);
        } else if (isProjects(type)) {
            return Modifier.isAbstract(type.getModifiers()) ? null : shape(type);
        }
        return loader.compiled(type) ? shapeOfInstance(type.getSuperclass()) : null;
    }

    Object blank(Class<?> type) throws ReflectiveOperationException {
        Class<?> base = shape(type).libraryBase;
        Constructor<?> constructor = base == Object.class || base == Record.class
                ? null
                : blankConstructors.computeIfAbsent(type, key -> Fields.blankConstructor(type, base));
        return constructor == null ? Fields.UNSAFE.allocateInstance(type) : constructor.newInstance();
    }

    private Shape describe(Class<?> type) {
        String id = type.getClassLoader() == loader ? catalogue.typeId(type.getName()) : null;
        if (id == null || type.isInterface()) {
            return new Shape(id, Map.of(), type);
        }
        Shape base = shape(type.getSuperclass());
        var all = new LinkedHashMap<>(base.fields);
        for (FieldEntry entry : catalogue.fieldsOf(type.getName())) {
            Field field = field(entry.id());
            if (field != null && !Modifier.isStatic(field.getModifiers())) {
                all.put(entry.id(), field);
            }
        }
        return new Shape(id, all, base.libraryBase);
    }

    private Field findField(String id) {
        FieldEntry entry = catalogue.field(id);
        if (entry == null) {
            return null;
        }
        try {
            Field field = Class.forName(entry.owner(), false, loader).getDeclaredField(entry.name());
            field.setAccessible(true);
            return field;
        } catch (ReflectiveOperationException | LinkageError missing) {
            return null;
        }
    }
}
