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

  private static final java.util.regex.Pattern IGNORES_CASE =
      java.util.regex.Pattern.compile("\\(\\?[msU]*i");
  private static final java.util.regex.Pattern CHARACTER =
      java.util.regex.Pattern.compile("(?s)\\\\x\\{0*(\\p{XDigit}{1,6})}|\\\\?(.)");

  /** RE2/J 1.8 loops for ever in search of the other cases of these old Cyrillic letters. */
  private static final int FIRST_UNFOLDABLE = 0x1c80;

  private static final int LAST_UNFOLDABLE = 0x1c88;

  private final Pattern pattern;

  Matches(String regex) {
    if (expandedSize(regex) > MAX_SIZE) {
      throw new Fault("the pattern repeats too much; use smaller counts in {}");
    }
    if (IGNORES_CASE.matcher(regex).find() && spansUnfoldable(regex)) {
      throw new Fault(
          "a pattern with (?i) cannot take U+1C80 to U+1C88, even in a range; leave out (?i), or"
              + " write a class such as [^\\x00-\\x7f]");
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

  /** Errs on the safe side: after the first bracket, every dash counts as a range. */
  private static boolean spansUnfoldable(String regex) {
    boolean bracket = false;
    int previous = 0;
    int beforePrevious = 0;
    for (Matcher next = CHARACTER.matcher(regex); next.find(); ) {
      int high =
          next.group(1) == null
              ? next.group(2).codePointAt(0)
              : Integer.parseInt(next.group(1), 16);
      int low = bracket && previous == '-' ? Math.min(beforePrevious, high) : high;
      if (low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE) {
        return true;
      }
      bracket |= high == '[';
      beforePrevious = previous;
      previous = high;
    }
    return false;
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
