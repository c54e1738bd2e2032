package io.heapside.bridge.generator;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Spells Java's names in C++. */
final class CppText {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private CppText() {}

  static boolean isIdentifier(String name) {
    return IDENTIFIER.matcher(name).matches();
  }

  static boolean isQualifiedName(String name) {
    return Arrays.stream(name.split("::", -1)).allMatch(CppText::isIdentifier);
  }

  static String capitalize(String name) {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
  }

  /** JNI's own escaping, under which two internal names never give one identifier. */
  static String mangle(String internalName) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < internalName.length(); i++) {
      char c = internalName.charAt(i);
      if (c == '/') {
        out.append('_');
      } else if (c == '_') {
        out.append("_1");
      } else if (c < 128 && Character.isLetterOrDigit(c)) {
        out.append(c);
      } else {
        out.append(String.format("_0%04x", (int) c));
      }
    }
    return out.toString();
  }

  /** A string literal in modified UTF-8. The name holds no quote, backslash or line break. */
  static String literal(String name) {
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    try {
      new DataOutputStream(encoded).writeUTF(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] bytes = encoded.toByteArray();
    StringBuilder out = new StringBuilder("\"");
    for (int i = Short.BYTES; i < bytes.length; i++) { // writeUTF puts the length first.
      out.append(bytes[i] < 0 ? String.format("\\%o", bytes[i] & 0xff) : (char) bytes[i]);
    }
    return out.append('"').toString();
  }

  /** The empty name stands for the global namespace. */
  static String inNamespace(String namespace, CharSequence code) {
    return namespace.isEmpty() || code.isEmpty()
        ? code.toString()
        : "namespace %s {\n\n%s}  // namespace %s\n\n".formatted(namespace, code, namespace);
  }
}
