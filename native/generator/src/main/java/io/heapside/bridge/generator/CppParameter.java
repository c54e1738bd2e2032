package io.heapside.bridge.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A parameter of a generated function. */
record CppParameter(JniType type, String name) {
  private static final CppParameter SELF =
      new CppParameter(JniType.object("java/lang/Object", "jobject"), "self");

  /** The Java parameters, under names that cannot meet a C++ keyword, a macro or each other. */
  static List<CppParameter> of(Signature signature) {
    List<CppParameter> parameters = new ArrayList<>();
    for (Signature.Parameter parameter : signature.parameters()) {
      String hint = CppText.isIdentifier(parameter.javaName()) ? "_" + parameter.javaName() : "";
      parameters.add(new CppParameter(parameter.type(), "p" + parameters.size() + hint));
    }
    return parameters;
  }

  /** Puts {@code self} first, if the method has a receiver. */
  static List<CppParameter> withSelf(Signature signature, List<CppParameter> parameters) {
    List<CppParameter> all = new ArrayList<>(parameters);
    if (signature.hasReceiver()) {
      all.add(0, SELF);
    }
    return all;
  }

  /** A comma before each item, to follow a fixed first one such as {@code env}. */
  static String each(List<CppParameter> parameters, Function<CppParameter, String> form) {
    return parameters.stream().map(parameter -> ", " + form.apply(parameter)).collect(joining());
  }

  String declaration() {
    return type.asParameter() + " " + name;
  }

  String rawDeclaration() {
    return type.raw() + " " + name;
  }

  String wrapped() {
    return type.isReference() ? type.asParameter() + "(" + name + ")" : name;
  }

  String unwrapped() {
    return type.isReference() ? name + ".get()" : name;
  }
}
