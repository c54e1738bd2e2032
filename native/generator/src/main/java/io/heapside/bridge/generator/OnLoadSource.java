package io.heapside.bridge.generator;

import static io.heapside.bridge.generator.CppText.inNamespace;
import static io.heapside.bridge.generator.CppText.literal;

import io.heapside.bridge.generator.BoundClass.Caller;
import java.util.List;

/** jni_onload.cpp: the cached classes and IDs of a whole library, and its entry point. */
record OnLoadSource(List<BoundClass> classes) {
  String render() {
    StringBuilder definitions = new StringBuilder();
    StringBuilder classList = new StringBuilder();
    StringBuilder methodList = new StringBuilder();
    for (BoundClass bound : classes) {
      String register = "nullptr";
      if (!bound.natives().isEmpty()) {
        register = bound.registerSymbol();
        definitions.append("void %s(JNIEnv* env);\n".formatted(register));
      }
      definitions.append(
          "binding::Class %s(%s, %s);\n"
              .formatted(
                  bound.classSymbol(), literal("[L" + bound.internalName() + ";"), register));
      classList.append(addressOf(bound.classSymbol()));
      for (Caller caller : bound.callers()) {
        definitions.append(method(bound, caller));
        methodList.append(addressOf(bound.methodSymbol(caller)));
      }
      definitions.append('\n');
    }
    return """
        // Generated from the Java classes with JNI bindings. Do not edit.
        #include "jni_binding.h"

        %sextern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void*) {
          return jni::binding::Load(vm, {
        %s  }, {
        %s  });
        }
        """
        .formatted(inNamespace("jni::generated", definitions), classList, methodList);
  }

  private static String method(BoundClass bound, Caller caller) {
    Signature signature = caller.signature();
    return "binding::Method %s(%s, %s, %s, &JNIEnv::%s);\n"
        .formatted(
            bound.methodSymbol(caller),
            bound.classSymbol(),
            literal(signature.name()),
            literal(signature.descriptor()),
            signature.isStatic() ? "GetStaticMethodID" : "GetMethodID");
  }

  private static String addressOf(String symbol) {
    return "      &jni::generated::" + symbol + ",\n";
  }
}
