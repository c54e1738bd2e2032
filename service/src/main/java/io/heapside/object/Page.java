package io.heapside.object;

/**
 * The part of a collection or a text that a summary shows.
 *
 * @param items how many elements or entries
 * @param characters how many UTF-16 units of a text
 */
public record Page(long offset, int items, int characters) {
  public static final int MAX_LIMIT = 100_000;

  /** For whatever is inside another object, or in a listing. */
  public static final Page FIRST = new Page(0, 100, 1_000);

  /** For an object that is asked for by itself. */
  public static Page at(long offset) {
    return new Page(offset, FIRST.items(), 10 * FIRST.characters());
  }

  public static Page at(long offset, int limit) {
    return new Page(offset, limit, limit);
  }
}
