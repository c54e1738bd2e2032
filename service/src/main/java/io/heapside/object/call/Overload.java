package io.heapside.object.call;

import io.heapside.jni.DeclaredMethod;
import io.heapside.jni.Members;
import io.heapside.object.ClassNames;
import java.lang.ref.WeakReference;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A method or a constructor. It holds its class weakly, so whoever uses it must hold that. */
final class Overload {
  static final String CONSTRUCTOR = "<init>";
  private static final int ACC_VARARGS = 0x80;

  final List<JavaType> parameters;
  final boolean isStatic;
  final boolean isVarargs;

  /** As in {@code put(java.lang.String, int)}. */
  final String signature;

  /** With the class that declares it. */
  final String fullName;

  /** Why it must not be called, if so. */
  final @Nullable String danger;

  private final WeakReference<Class<?>> owner;
  private final String descriptor;
  private final long id;
  private final String letters;
  private final char resultLetter;

  Overload(DeclaredMethod method) {
    owner = new WeakReference<>(method.owner());
    descriptor = method.descriptor();
    id = Members.idOf(method);
    parameters = SignatureParser.types(descriptor, Members.methodSignature(id), method.owner());
    isStatic = Modifier.isStatic(method.modifiers());
    isVarargs =
        (method.modifiers() & ACC_VARARGS) != 0
            && !parameters.isEmpty()
            && parameters.get(parameters.size() - 1).component() != null;
    letters =
        parameters.stream().map(p -> String.valueOf(p.letter())).collect(Collectors.joining());
    boolean givesReference =
        descriptor.endsWith(";") || descriptor.charAt(descriptor.length() - 2) == '[';
    resultLetter = givesReference ? 'L' : descriptor.charAt(descriptor.length() - 1);
    signature =
        parameters.stream()
            .map(JavaType::name)
            .collect(Collectors.joining(", ", method.name() + "(", ")"));
    fullName = method.owner().getTypeName() + "." + signature;
    danger = Dangers.ofCalling(method, isVarargs);
  }

  /** The type that argument {@code index} must have when the last parameter is spread out. */
  JavaType spreadParameter(int index) {
    int last = parameters.size() - 1;
    return index < last
        ? parameters.get(index)
        : Objects.requireNonNull(parameters.get(last).component());
  }

  /** Takes a descriptor, or parameter types with or without packages, parentheses and a name. */
  boolean hasSignature(String written) {
    String text = written.replaceAll("\\s", "");
    String inner = text.replaceAll("^[^(]*\\(|\\).*$", "");
    if (descriptor.startsWith("(" + inner + ")")) {
      return true;
    }
    String[] names = inner.replace("...", "[]").split(",", -1);
    return names.length == parameters.size()
        && IntStream.range(0, names.length)
            .allMatch(
                i ->
                    ("." + ClassNames.dotted(parameters.get(i).name()))
                        .endsWith("." + ClassNames.dotted(names[i])));
  }

  /** The values must come from fits to {@link #parameters}, here and in {@link #construct}. */
  @Nullable Object call(@Nullable Object receiver, @Nullable Object[] values) {
    Class<?> type = Objects.requireNonNull(owner.get());
    if (isStatic) {
      HostClasses.initialize(type);
    }
    Object self = isStatic ? null : Objects.requireNonNull(type.cast(receiver));
    return Members.call(type, self, id, resultLetter, letters, values);
  }

  Object construct(@Nullable Object[] values) {
    Class<?> type = Objects.requireNonNull(owner.get());
    HostClasses.initialize(type);
    return Members.construct(type, id, letters, values);
  }
}
