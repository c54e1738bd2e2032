package io.heapside.object.call;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A declared type, as the loader of the class that declares it sees it. It is loaded only when its
 * name cannot settle a question, and no class is held strongly.
 */
final class JavaType {
  static final Map<String, Class<?>> PRIMITIVES =
      Stream.<Class<?>>of(
              boolean.class,
              byte.class,
              char.class,
              short.class,
              int.class,
              long.class,
              float.class,
              double.class)
          .collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));
  static final JavaType OBJECT = of(Object.class);

  private final String name;
  private final WeakReference<Class<?>> declarer;
  private final @Nullable JavaType component;
  private final List<JavaType> arguments;
  private final @Nullable Class<?> primitive;
  private volatile WeakReference<Class<?>> loaded = new WeakReference<>(null);

  private JavaType(
      String name, Class<?> declarer, @Nullable JavaType component, List<JavaType> arguments) {
    this.name = name;
    this.declarer = new WeakReference<>(declarer);
    this.component = component;
    this.arguments = arguments;
    this.primitive = null;
  }

  private JavaType(Class<?> type) {
    name = type.getTypeName();
    loaded = new WeakReference<>(type);
    declarer = loaded;
    component = type.isArray() ? of(type.getComponentType()) : null;
    arguments = List.of();
    primitive = type.isPrimitive() ? type : null;
  }

  static JavaType of(Class<?> type) {
    return new JavaType(type);
  }

  static JavaType named(String name, Class<?> declarer, List<JavaType> arguments) {
    return new JavaType(name, declarer, null, arguments);
  }

  JavaType arrayType() {
    return new JavaType(name + "[]", Object.class, this, List.of());
  }

  /** As {@link Class#getTypeName()}. */
  String name() {
    return name;
  }

  @Nullable Class<?> primitive() {
    return primitive;
  }

  @Nullable JavaType component() {
    return component;
  }

  /** A type argument or its bound; Object where the declaration does not tell. */
  JavaType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : OBJECT;
  }

  /** The letter that {@link io.heapside.jni.Members} wants. */
  char letter() {
    return primitive == null ? 'L' : primitive.descriptorString().charAt(0);
  }

  /** Whether a variable of this type can hold an instance of the class. */
  boolean accepts(Class<?> actual) {
    Class<?> type = loaded.get();
    if (type == null && isNamedAmongSupertypesOf(actual)) {
      type = load();
    }
    return type != null && type.isAssignableFrom(actual);
  }

  boolean isSubtypeOf(JavaType other) {
    if (primitive != null || other.primitive != null) {
      return primitive != null
          && other.primitive != null
          && Primitives.widens(primitive, other.primitive);
    }
    if (name.equals(other.name) || other.name.equals(OBJECT.name)) {
      return true;
    }
    Class<?> type = load();
    return type != null && other.accepts(type);
  }

  /** Null if the class is missing. This may run a class loader, but no static initializer. */
  @Nullable Class<?> load() {
    Class<?> type = loaded.get();
    if (type == null) {
      type = find();
      loaded = new WeakReference<>(type);
    }
    return type;
  }

  private @Nullable Class<?> find() {
    if (component != null) {
      Class<?> element = component.load();
      return element == null ? null : element.arrayType();
    }
    Class<?> owner = declarer.get();
    if (owner == null) {
      return null;
    }
    // No other loader may define such a class, so the application's need not be asked.
    ClassLoader loader =
        name.startsWith("java.") ? ClassLoader.getPlatformClassLoader() : owner.getClassLoader();
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError | RuntimeException missing) {
      return null;
    }
  }

  private boolean isNamedAmongSupertypesOf(Class<?> actual) {
    if (component != null) {
      return actual.isArray() && component.isNamedAmongSupertypesOf(actual.getComponentType());
    }
    return name.startsWith("java.")
        || HostClasses.hierarchy(actual).stream().anyMatch(type -> type.getName().equals(name));
  }
}
