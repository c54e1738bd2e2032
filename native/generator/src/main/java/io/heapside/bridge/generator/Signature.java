package io.heapside.bridge.generator;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A method or constructor as the class file declares it. */
record Signature(String name, boolean isStatic, List<Parameter> parameters, JniType result) {
  record Parameter(String javaName, JniType type) {}

  boolean isConstructor() {
    return name.equals("<init>");
  }

  boolean hasReceiver() {
    return !isStatic && !isConstructor();
  }

  String descriptor() {
    return parameters.stream()
        .map(parameter -> parameter.type().descriptor())
        .collect(joining("", "(", ")" + result.descriptor()));
  }
}
