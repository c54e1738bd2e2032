package io.heapside.object.call;

import io.heapside.base.Problem;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks calls and construction. Checking may load classes, so it belongs on a {@link CallPool}.
 */
public final class Invoker {
  private final MethodIndex methods = new MethodIndex();
  private final OverloadChoice choice;

  public Invoker(NamedClasses classes) {
    choice = new OverloadChoice(classes);
  }

  /**
   * Checks a call.
   *
   * @param signature picks an overload
   */
  public Action method(
      Target target, String name, @Nullable String signature, List<Argument> arguments) {
    if (name.startsWith("<")) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          "Constructors and initializers are no methods. Use POST /classes/{name}/new.");
    }
    List<Overload> overloads = methods.overloads(target.type(), name);
    if (target.object() == null) {
      overloads = overloads.stream().filter(overload -> overload.isStatic).toList();
    }
    if (overloads.isEmpty()) {
      throw target.needsInstance(name, "POST /objects/{id}/invoke");
    }
    OverloadChoice.Match match = safe(choice.choose(overloads, signature, arguments));
    return new Action(
        "calls " + match.overload().fullName,
        () -> {
          try {
            return match.overload().call(target.object(), match.values());
          } finally {
            Reference.reachabilityFence(target);
          }
        });
  }

  public Action constructor(Class<?> type, @Nullable String signature, List<Argument> arguments) {
    String danger = Dangers.ofConstructing(type);
    if (danger != null) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST, type.getTypeName() + " cannot be constructed: " + danger + ".");
    }
    OverloadChoice.Match match =
        safe(choice.choose(methods.overloads(type, Overload.CONSTRUCTOR), signature, arguments));
    return new Action(
        "constructs with " + match.overload().fullName,
        () -> type.cast(match.overload().construct(match.values())));
  }

  private static OverloadChoice.Match safe(OverloadChoice.Match match) {
    Overload overload = match.overload();
    if (overload.danger != null) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          overload.fullName + " cannot be called: " + overload.danger + ".");
    }
    return match;
  }
}
