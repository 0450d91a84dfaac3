/** The JavaFX-style pair that LeetCode supplies. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    Pair(K key, V value) {
        super(key, value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && super.equals(other);
    }

    /** The inherited hash is the same for (a, b) and (b, a), which makes maps of pairs slow. */
    @Override
    public int hashCode() {
        return 31 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
    }
}
