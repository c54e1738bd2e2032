package io.heapside.object.filter;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.regex.Matcher;

/** {@code text.matches(pattern)}: an RE2 search, whose time is linear in the text. */
final class Matches implements Site {
  private static final int MAX_SIZE = 4_000;

  /** A counted repeat, and the character before it if more than one atom may end there. */
  private static final java.util.regex.Pattern REPEAT =
      java.util.regex.Pattern.compile("(?s)(?<=([)}*+?E])|.)\\{(\\d{1,4})(?:,(\\d{0,4}))?}");

  private final Pattern pattern;

  Matches(String regex) {
    if (expandedSize(regex) > MAX_SIZE) {
      throw new Fault("the pattern repeats too much; use smaller counts in {}");
    }
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new Fault("the pattern is not in RE2 syntax (" + e.getDescription() + ")");
    }
  }

  /**
   * An upper bound. RE2/J writes repeats out, so nested ones could fill the heap as it compiles.
   */
  private static double expandedSize(String regex) {
    double size = regex.length();
    double factor = 1;
    for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
      String most = repeat.group(3);
      int count = Integer.parseInt(most == null || most.isEmpty() ? repeat.group(2) : most);
      if (repeat.group(1) == null) {
        size += count;
      } else {
        factor *= Math.max(count, 1);
      }
    }
    return size * factor;
  }

  @Override
  public Object apply(Scope scope, Object[] operands) {
    if (!(operands[0] instanceof String text)) {
      throw Fault.mismatch("matches", operands);
    }
    scope.spendOnScan((long) text.length() * pattern.programSize());
    return pattern.matcher(text).find();
  }
}
