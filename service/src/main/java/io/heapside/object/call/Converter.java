package io.heapside.object.call;

import io.heapside.base.Problem;
import io.heapside.object.call.Fit.Level;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks an argument against a declared type. Every value that reaches JNI has passed here. */
final class Converter {
  private final NamedClasses classes;
  private final boolean converts;

  /**
   * @param converts whether to go beyond what javac would accept of a literal, as from a string to
   *     an enum
   */
  Converter(NamedClasses classes, boolean converts) {
    this.classes = classes;
    this.converts = converts;
  }

  Fit fit(Argument argument, JavaType type) {
    Fit fit = plainFit(argument, type);
    if (fit.fits() || !converts || !type.name().equals("java.util.Optional")) {
      return fit;
    }
    Fit held = fit(argument, type.argument(0)).atBest(Level.CONVERTED);
    return new Fit(held.level(), () -> Optional.ofNullable(held.value().get()), held.fault());
  }

  private Fit plainFit(Argument argument, JavaType type) {
    if (argument instanceof Argument.Literal literal) {
      return literal(literal.value(), type);
    }
    if (argument instanceof Argument.Elements list) {
      return new Aggregates(this, converts).elements(list.elements(), type);
    }
    if (argument instanceof Argument.Entries map) {
      return new Aggregates(this, converts).entries(map.entries(), type);
    }
    if (argument instanceof Argument.Cast cast) {
      Fit inner = new Converter(classes, true).fit(cast.value(), JavaType.of(cast.type()));
      boolean isNull = cast.value() instanceof Argument.Instance held && held.object() == null;
      return !inner.fits() || (isNull && type.primitive() != null)
          ? Fit.none(isNull ? nullFault(type) : inner.fault())
          : assigned(cast.type(), inner.value(), type);
    }
    Object object = ((Argument.Instance) argument).object();
    if (object != null) {
      return assigned(object.getClass(), () -> object, type);
    }
    return type.primitive() == null ? Fit.of(Level.STRICT, () -> null) : Fit.none(nullFault(type));
  }

  private static String nullFault(JavaType type) {
    return "is null, which is no " + type.name();
  }

  private Fit literal(Object literal, JavaType type) {
    Object natural = literal instanceof BigDecimal fraction ? Literals.asDouble(fraction) : literal;
    Fit fit =
        natural == null
            ? Fit.none("is beyond the range of a double")
            : assigned(Primitives.unboxed(natural.getClass()), () -> natural, type);
    if (fit.fits() || !converts) {
      return fit;
    }
    Fit parsed = Literals.parse(literal, type.name());
    if (parsed != null) {
      return parsed;
    }
    Class<?> target = literal instanceof String ? type.load() : null;
    if (target == Class.class) {
      return classNamed((String) literal);
    }
    return target != null && target.getSuperclass() == Enum.class
        ? EnumConstants.named((String) literal, target)
        : fit;
  }

  private Fit classNamed(String name) {
    try {
      Class<?> named = classes.type(name);
      return Fit.of(Level.CONVERTED, () -> named);
    } catch (Problem unknown) {
      return Fit.none("does not name exactly one loaded class; send the class's id");
    }
  }

  /** The conversions that Java allows an expression of type {@code from} in a call. */
  private static Fit assigned(Class<?> from, Supplier<@Nullable Object> value, JavaType type) {
    Class<?> primitive = type.primitive();
    Level level = from.isPrimitive() == (primitive != null) ? Level.STRICT : Level.BOXED;
    if (primitive == null && type.accepts(Primitives.boxed(from))) {
      return Fit.of(level, value);
    }
    if (primitive != null && Primitives.widens(Primitives.unboxed(from), primitive)) {
      return Fit.of(level, () -> Primitives.widen(Objects.requireNonNull(value.get()), primitive));
    }
    String name = from.getTypeName();
    return Fit.none(
        name.equals(type.name())
            ? "is a " + name + " from another class loader than the one that is declared"
            : "is of type " + name + ", not " + type.name());
  }
}
