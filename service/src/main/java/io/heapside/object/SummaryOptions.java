package io.heapside.object;

/**
 * How much a summary shows.
 *
 * @param depth levels of objects to open; at 1, an object's fields are scalars and references
 * @param raw plain fields in place of a collection's elements
 * @param admin whether the caller holds the admin token, from which nothing is masked
 */
public record SummaryOptions(int depth, boolean raw, boolean admin) {
  public static final int MAX_DEPTH = 10;

  public SummaryOptions {
    if (depth < 0 || depth > MAX_DEPTH) {
      throw new IllegalArgumentException("depth " + depth);
    }
  }
}
