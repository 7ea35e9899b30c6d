final class Containers {
    /** An array of primitives as a list. Changes to either show in the other. */
    public static <T> List<T> listOf(Object array) {
        int size = lengthOf(array);
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return element(array, index);
            }

            @Override
            public T set(int index, T item) {
                T old = get(index);
                setElement(array, index, item);
                return old;
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    public static <A> A toArray(Collection<?> items, Class<A> type) {
        Object array = java.lang.reflect.Array.newInstance(type.getComponentType(), items.size());
        int index = 0;
        for (Object item : items) {
            setElement(array, index++, item);
        }
        return type.cast(array);
    }

    public static <A> A part(A array, int start, int count) {
        Objects.checkFromIndexSize(start, count, lengthOf(array));
        Object copy = java.lang.reflect.Array.newInstance(array.getClass().getComponentType(), count);
        System.arraycopy(array, start, copy, 0, count);
        return cast(copy);
    }

    public static <A> A slice(A array, int start, int end) {
        return part(array, start, end - start);
    }

    public static void store(Object source, Object target, int start) {
        copyInto(source, 0, target, start, lengthOf(source));
    }

    public static <T> List<T> collected(Iterable<T> items) {
        List<T> all = new ArrayList<>();
        items.forEach(all::add);
        return all;
    }

    public static <T> List<T> collected(Iterator<T> items) {
        return collected(iterable(items));
    }

    public static List<Object> collected(Object items) {
        if (items instanceof Stream<?> stream) {
            return new ArrayList<>(stream.toList());
        }
        return items.getClass().isArray() ? listOf(items) : collected(Support.<Iterable<Object>>cast(items));
    }

    public static <T> Iterable<T> iterable(Stream<T> items) {
        return items::iterator;
    }

    public static <T> Iterable<T> iterable(Iterator<T> items) {
        return () -> items;
    }

    public static <T> Iterable<T> iterableOf(Supplier<Iterator<T>> start) {
        return start::get;
    }

    public static <T> Stream<T> streamOf(Iterable<T> items) {
        return StreamSupport.stream(items.spliterator(), false);
    }

    public static <T> Stream<T> streamOf(Iterator<T> items) {
        return streamOf(iterable(items));
    }

    /** For `flatMap`, from a function that gives a stream, an array or a collection. */
    public static <T, R> Function<T, Stream<R>> streaming(Function<T, ?> function) {
        return item -> cast(collected(function.apply(item)).stream());
    }

    public static <T, R> R fold(Stream<T> items, R start, BiFunction<R, T, R> combine) {
        R result = start;
        for (T item : iterable(items)) {
            result = combine.apply(result, item);
        }
        return result;
    }

    public static BigInteger sum(Stream<? extends Number> numbers) {
        return numbers.map(Support::toBig).reduce(BigInteger.ZERO, BigInteger::add);
    }

    public static Optional<Double> average(Stream<? extends Number> numbers) {
        return numbers.mapToDouble(Number::doubleValue).average().stream().boxed().findAny();
    }

    public static <T> ListIterator<T> inList(Iterator<T> iterator) {
        return (ListIterator<T>) iterator;
    }

    public static <T> Stack<T> stackOf(Collection<T> items) {
        Stack<T> stack = new Stack<>();
        stack.addAll(items);
        return stack;
    }

    public static <T> T top(List<T> stack) {
        if (stack.isEmpty()) {
            throw new EmptyStackException();
        }
        return stack.get(stack.size() - 1);
    }

    public static <T> T pop(List<T> stack) {
        T item = top(stack);
        stack.remove(stack.size() - 1);
        return item;
    }

    public static <K, V> V valueAt(Map<K, V> map, K key) {
        V value = map.get(key);
        if (value == null && !map.containsKey(key)) {
            throw new NoSuchElementException(String.valueOf(key));
        }
        return value;
    }

    /** A map in the order of its insertions, in which two functions say which keys are the same. */
    public static final class EqualityMap<K, V> extends AbstractMap<K, V> {
        private final Map<Key, Entry<K, V>> entries = new LinkedHashMap<>();
        private final BiPredicate<K, K> same;
        private final ToIntFunction<K> hash;

        public EqualityMap(BiPredicate<K, K> same, ToIntFunction<K> hash) {
            this.same = same;
            this.hash = hash;
        }

        @Override
        public boolean containsKey(Object key) {
            return entries.containsKey(new Key(key));
        }

        @Override
        public V get(Object key) {
            return valueOf(entries.get(new Key(key)));
        }

        @Override
        public V put(K key, V value) {
            return entries.computeIfAbsent(new Key(key), absent -> new SimpleEntry<>(key, null)).setValue(value);
        }

        @Override
        public V remove(Object key) {
            return valueOf(entries.remove(new Key(key)));
        }

        @Override
        public Set<Entry<K, V>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public Iterator<Entry<K, V>> iterator() {
                    return entries.values().iterator();
                }

                @Override
                public int size() {
                    return entries.size();
                }
            };
        }

        private V valueOf(Entry<K, V> entry) {
            return entry == null ? null : entry.getValue();
        }

        private final class Key {
            private final K key;

            Key(Object key) {
                this.key = cast(key);
            }

            @Override
            public boolean equals(Object other) {
                return same.test(key, Support.<Key>cast(other).key);
            }

            @Override
            public int hashCode() {
                return hash.applyAsInt(key);
            }
        }
    }

    /** From keys and values in turn. */
    public static <K, V> Map<K, V> mapOf(Object... pairs) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            map.put(cast(pairs[index]), cast(pairs[index + 1]));
        }
        return Collections.unmodifiableMap(map);
    }
}
