package codeferry.driver.running;

import codeferry.driver.build.Catalogue.FieldEntry;
import codeferry.driver.probes.Stop;
import codeferry.driver.values.Decoder;
import codeferry.driver.values.Encoder;
import codeferry.driver.values.Encoder.Purpose;
import codeferry.driver.values.Fields;
import codeferry.driver.values.Heap;
import codeferry.driver.values.Memento;
import codeferry.driver.values.Streams;
import codeferry.wire.Json;
import codeferry.wire.JsonObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The static fields of initialised classes: which have changed, and how to put them back. */
public final class Statics {
    private static final int MOST_VALUES_KEPT = 5_000;

    private final Heap heap;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Map<Slot, String> overlaid = new HashMap<>();

    public Statics(Heap heap, List<String> initialisedClasses) {
        this.heap = heap;
        var fields = new LinkedHashMap<FieldEntry, Field>();
        for (String name : initialisedClasses) {
            for (FieldEntry entry : heap.catalogue.fieldsOf(name)) {
                Field field = heap.field(entry.id());
                if (field != null && Modifier.isStatic(field.getModifiers())) {
                    fields.put(entry, field);
                }
            }
        }
        fields.forEach((entry, field) -> {
            if (entry.isFinal()) {
                heap.addConstant(entry.id(), Fields.get(null, field));
            }
        });
        fields.forEach((entry, field) -> {
            if (!entry.isFinal() || !field.getType().isPrimitive() && field.getType() != String.class) {
                slots.put(entry.id(), new Slot(entry, field));
            }
        });
    }

    /** The fields that differ from how the script found them, by id. */
    public JsonObject changed(Encoder encoder) {
        var changed = new JsonObject();
        slots.forEach((id, slot) -> {
            if (overlaid.containsKey(slot) ? slot.differsFrom(overlaid.get(slot)) : slot.hasChanged()) {
                changed.put(id, slot.encode(encoder));
            }
        });
        return changed;
    }

    void overlay(Map<String, Object> values, Decoder decoder) {
        values.forEach((id, value) -> {
            if (!slots.containsKey(id)) {
                throw Stop.voided("there is no static field " + id);
            }
            slots.get(id).overlay(value, decoder);
        });
        values.keySet().forEach(id -> overlaid.put(slots.get(id), slots.get(id).text()));
    }

    /** The static fields' wrappers around standard streams. */
    List<Object> consoles() {
        var consoles = new ArrayList<>();
        for (Slot slot : slots.values()) {
            if (slot.value() instanceof AutoCloseable stream && Streams.console(stream) != null) {
                consoles.add(stream);
            }
        }
        return consoles;
    }

    void restore() {
        overlaid.clear();
        slots.values().forEach(Slot::restore);
    }

    private final class Slot {
        private final FieldEntry entry;
        private final Field field;
        private final Object initial;
        private final Memento content;
        private final String initialText;

        Slot(FieldEntry entry, Field field) {
            this.entry = entry;
            this.field = field;
            initial = value();
            content = new Memento(initial, reached -> heap.constant(reached) != null);
            initialText = text();
        }

        Object value() {
            return Fields.get(null, field);
        }

        /** Caches change without any change in meaning, so the encoded value has the last word. */
        boolean hasChanged() {
            return (isReassigned() || content.differs()) && differsFrom(initialText);
        }

        boolean differsFrom(String text) {
            return text == null || !text.equals(text());
        }

        Object encode(Encoder encoder) {
            Object value = value();
            String constant = value == null ? null : heap.constant(value);
            return entry.id().equals(constant)
                    ? encoder.inFull(value, field.getType())
                    : encoder.encode(value, field.getType());
        }

        /** Null when the value is too large to keep. */
        String text() {
            try {
                return Json.write(encode(new Encoder(heap, Purpose.STATE, MOST_VALUES_KEPT)));
            } catch (Encoder.TooLarge large) {
                return null;
            }
        }

        void overlay(Object value, Decoder decoder) {
            if (!entry.isFinal() || !decoder.decodeInto(initial, value)) {
                set(decoder.decode(value, field.getGenericType()));
            }
        }

        void restore() {
            if (isReassigned()) {
                set(initial);
            }
            if (content.differs()) {
                content.restore();
            }
        }

        private boolean isReassigned() {
            return field.getType().isPrimitive() ? !Objects.equals(initial, value()) : initial != value();
        }

        private void set(Object value) {
            try {
                field.set(null, value);
            } catch (IllegalAccessException fixed) {
                throw Stop.voided(entry.id() + " cannot be given another value");
            }
        }
    }
}
