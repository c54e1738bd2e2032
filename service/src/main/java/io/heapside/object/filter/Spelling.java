package io.heapside.object.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is read from an expression's text before CEL parses it. String literals are left alone. */
final class Spelling {
  private static final Pattern LITERAL_OR_MARK =
      Pattern.compile(
          "(?s)\\b[rR](['\"]).*?\\1|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\""
              + "|[$@,()\\[\\]{}]|[^\\x00-\\x7F]");

  private static final Pattern ESCAPED = Pattern.compile("_U([0-9a-f]{4})_");

  private Spelling() {}

  /** Spells out the characters that a field's name may hold and a CEL name may not. */
  static String escapeNames(String text) {
    return LITERAL_OR_MARK.matcher(text).replaceAll(Spelling::escape);
  }

  static String unescape(String name) {
    return ESCAPED
        .matcher(name)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  /** Splits at the commas that are outside all brackets. */
  static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (Matcher mark = LITERAL_OR_MARK.matcher(text); mark.find(); ) {
      char first = text.charAt(mark.start());
      if ("([{".indexOf(first) >= 0) {
        depth++;
      } else if (")]}".indexOf(first) >= 0) {
        depth--;
      } else if (first == ',' && depth == 0) {
        parts.add(text.substring(start, mark.start()).strip());
        start = mark.end();
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  private static String escape(MatchResult found) {
    char first = found.group().charAt(0);
    boolean inName =
        found.group().length() == 1 && (first == '@' || Character.isJavaIdentifierPart(first));
    return inName ? "_U%04x_".formatted((int) first) : Matcher.quoteReplacement(found.group());
  }
}
