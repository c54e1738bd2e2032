package io.heapside.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Suggestions for a name that matched nothing. */
public final class NearestNames {
  private static final int MAX_LENGTH = 300;

  private record Candidate(String name, int distance) {}

  private NearestNames() {}

  /**
   * The known names that are a few typing errors from {@code typed} or contain it, nearest first.
   * Letter case is ignored.
   */
  public static List<String> to(String typed, Collection<String> known, int limit) {
    if (typed.length() > MAX_LENGTH) {
      return List.of();
    }
    String wanted = typed.toLowerCase(Locale.ROOT);
    int allowed = Math.min(4, 1 + wanted.length() / 5);
    return known.stream()
        .map(name -> new Candidate(name, distance(wanted, name.toLowerCase(Locale.ROOT), allowed)))
        .filter(candidate -> candidate.distance() != Integer.MAX_VALUE)
        .distinct()
        .sorted(Comparator.comparingInt(Candidate::distance).thenComparing(Candidate::name))
        .limit(limit)
        .map(Candidate::name)
        .toList();
  }

  /** A sentence to append to an error, with its leading space; empty if no name is near. */
  public static String hint(String typed, Collection<String> known) {
    List<String> nearest = to(typed, known, 1);
    return nearest.isEmpty() ? "" : " Did you mean '" + nearest.get(0) + "'?";
  }

  private static int distance(String wanted, String name, int allowed) {
    int extra = name.length() - wanted.length();
    if (wanted.length() >= 3 && name.contains(wanted)) {
      return extra;
    }
    int edits = Math.abs(extra) > allowed ? Integer.MAX_VALUE : edits(wanted, name);
    return edits <= allowed ? edits : Integer.MAX_VALUE;
  }

  /** Insertions, deletions, replacements and swaps of neighbours, each counted as one. */
  private static int edits(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] oneBack = new int[b.length() + 1];
    int[] row = new int[b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] spare = twoBack;
      twoBack = oneBack;
      oneBack = row;
      row = spare;
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int replace = oneBack[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replace, Math.min(oneBack[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
    }
    return row[b.length()];
  }
}
