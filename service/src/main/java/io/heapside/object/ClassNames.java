package io.heapside.object;

import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The ways in which people and tools spell a class. */
public final class ClassNames {
  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F",
          "float", "D", "double", "V", "void");

  /** What toString puts before a name, and what jcmd, source code or a file name put after. */
  private static final Pattern DECORATION =
      Pattern.compile("^(?:class|interface) +| \\(.*\\)$|<.*>|\\.class$");

  private static final Pattern DESCRIPTOR = Pattern.compile("(\\[*)(?:L([^;]+);|([ZBCSIJFDV]))");

  private ClassNames() {}

  /** Undoes decoration and descriptor syntax: {@code [B} gives {@code byte[]}. */
  static String clean(String written) {
    String name = DECORATION.matcher(written.strip()).replaceAll("").replace(" ", "");
    boolean isDescriptor = name.startsWith("[") || name.endsWith(";");
    return isDescriptor && DESCRIPTOR.matcher(name).matches() ? typeNames(name)[0] : name;
  }

  /** The types in a field's or a method's descriptor, in order, as source code spells them. */
  static String[] typeNames(String descriptor) {
    return DESCRIPTOR
        .matcher(descriptor)
        .results()
        .map(ClassNames::typeName)
        .toArray(String[]::new);
  }

  private static String typeName(MatchResult type) {
    String element =
        type.group(2) != null ? type.group(2).replace('/', '.') : PRIMITIVES.get(type.group(3));
    return element + "[]".repeat(type.group(1).length());
  }

  /** The same for every choice of separators. */
  public static String dotted(String name) {
    return name.replace('/', '.').replace('$', '.');
  }

  /** The same for every choice of separators and of letter case. */
  static String folded(String name) {
    return dotted(name).toLowerCase(Locale.ROOT);
  }

  /** Without the package and any enclosing class. */
  static String simple(String name) {
    return lastPart(dotted(name));
  }

  static String lastPart(String dotted) {
    return dotted.substring(dotted.lastIndexOf('.') + 1);
  }
}
