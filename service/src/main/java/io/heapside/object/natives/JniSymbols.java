package io.heapside.object.natives;

import io.heapside.jni.DeclaredMethod;
import java.util.HexFormat;

/**
 * The names that the JVM looks for, from "Resolving Native Method Names" in the JNI specification.
 */
public final class JniSymbols {
  private JniSymbols() {}

  /** Tried first. */
  public static String shortName(DeclaredMethod method) {
    return "Java_" + escaped(method.owner().getName()) + "_" + escaped(method.name());
  }

  /** With the parameter types, which overloaded native methods need. */
  public static String longName(DeclaredMethod method) {
    String descriptor = method.descriptor();
    return shortName(method) + "__" + escaped(descriptor.substring(1, descriptor.indexOf(')')));
  }

  private static String escaped(String name) {
    StringBuilder symbol = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char unit = name.charAt(i);
      switch (unit) {
        case '/', '.' -> symbol.append('_');
        case '_' -> symbol.append("_1");
        case ';' -> symbol.append("_2");
        case '[' -> symbol.append("_3");
        default ->
            symbol.append(
                unit < 128 && Character.isLetterOrDigit(unit)
                    ? String.valueOf(unit)
                    : "_0" + HexFormat.of().toHexDigits(unit));
      }
    }
    return symbol.toString();
  }
}
