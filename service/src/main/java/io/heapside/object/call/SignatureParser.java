package io.heapside.object.call;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads declared types from a descriptor, and their type arguments from a generic signature. */
final class SignatureParser {
  private final String text;
  private final Class<?> declarer;
  private int position;

  private SignatureParser(String text, Class<?> declarer) {
    this.text = text;
    this.declarer = declarer;
    position = text.indexOf('(') + 1;
  }

  /**
   * A method's parameter types, or a field's one type. The descriptor decides each class, since the
   * JVM goes by it alone and never checks a signature.
   */
  static List<JavaType> types(String descriptor, @Nullable String signature, Class<?> declarer) {
    List<JavaType> types = new SignatureParser(descriptor, declarer).upTo(')');
    List<JavaType> generic;
    try {
      generic = signature == null ? List.of() : new SignatureParser(signature, declarer).upTo(')');
    } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
      return types;
    }
    // A signature leaves out the outer instance that an inner class's constructor takes first.
    int skipped = types.size() - generic.size();
    for (int i = Math.max(0, skipped); i < types.size(); i++) {
      JavaType detailed = generic.get(i - skipped);
      if (detailed.name().equals(types.get(i).name())
          && detailed.letter() == types.get(i).letter()) {
        types.set(i, detailed);
      }
    }
    return types;
  }

  private List<JavaType> upTo(char end) {
    List<JavaType> types = new ArrayList<>();
    while (position < text.length() && text.charAt(position) != end) {
      types.add(type());
    }
    position++;
    return types;
  }

  private JavaType type() {
    char letter = text.charAt(position++);
    return switch (letter) {
      case '[' -> type().arrayType();
      case '+', '-' -> type();
      case '*' -> JavaType.OBJECT;
      case 'T' -> {
        nameBefore(";");
        position++;
        yield JavaType.OBJECT;
      }
      case 'L' -> classType();
      default ->
          JavaType.PRIMITIVES.values().stream()
              .filter(primitive -> primitive.descriptorString().charAt(0) == letter)
              .map(JavaType::of)
              .findFirst()
              .orElseThrow(IllegalArgumentException::new);
    };
  }

  /** As in {@code a/Outer<TT;>.Inner<La/B;>;}. */
  private JavaType classType() {
    List<String> names = new ArrayList<>();
    List<JavaType> arguments;
    do {
      names.add(nameBefore("<.;").replace('/', '.'));
      arguments = List.of();
      if (text.charAt(position) == '<') {
        position++;
        arguments = upTo('>');
      }
    } while (text.charAt(position++) == '.');
    return JavaType.named(String.join("$", names), declarer, arguments);
  }

  private String nameBefore(String ends) {
    int start = position;
    while (ends.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position);
  }
}
