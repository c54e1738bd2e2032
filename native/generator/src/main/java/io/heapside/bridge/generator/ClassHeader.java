package io.heapside.bridge.generator;

import static io.heapside.bridge.generator.CppParameter.each;
import static io.heapside.bridge.generator.CppParameter.withSelf;
import static io.heapside.bridge.generator.CppText.inNamespace;
import static io.heapside.bridge.generator.CppText.literal;

import io.heapside.bridge.generator.BoundClass.Caller;
import io.heapside.bridge.generator.BoundClass.Member;
import io.heapside.bridge.generator.BoundClass.Native;
import java.util.List;

/** X_jni.h: the bindings of one top-level class and of the classes nested in it. */
record ClassHeader(String className, String namespace, List<BoundClass> classes) {
  String fileName() {
    return className + "_jni.h";
  }

  String render() {
    StringBuilder imports = new StringBuilder();
    StringBuilder functions = new StringBuilder();
    StringBuilder registrations = new StringBuilder();
    for (BoundClass bound : classes) {
      imports.append("extern binding::Class %s;\n\n".formatted(bound.classSymbol()));
      for (Caller caller : bound.callers()) {
        imports.append("extern binding::Method %s;\n\n".formatted(bound.methodSymbol(caller)));
        functions.append(caller(bound, caller));
      }
      bound.natives().forEach(method -> functions.append(stub(method)));
      if (!bound.natives().isEmpty()) {
        registrations.append(registration(bound));
      }
    }
    return """
        // Generated from the Java class %s. Do not edit.
        #pragma once

        #include "jni_binding.h"

        """
            .formatted(className)
        + inNamespace("jni::generated", imports)
        + inNamespace(namespace, functions)
        + inNamespace("jni::generated", registrations);
  }

  private static String caller(BoundClass bound, Caller caller) {
    Signature signature = caller.signature();
    JniType result =
        signature.isConstructor()
            ? JniType.object(bound.internalName(), "jobject")
            : signature.result();
    String function =
        signature.isConstructor()
            ? "NewObject"
            : "Call" + (signature.isStatic() ? "Static" : "") + result.callFamily() + "Method";
    List<CppParameter> parameters = CppParameter.of(signature);
    return """
        inline %s %s(JNIEnv* env%s) {
          return ::jni::generated::%s.Call<%s>(
              env, &JNIEnv::%s%s);
        }

        """
        .formatted(
            result.asResult(),
            caller.function(),
            each(withSelf(signature, parameters), CppParameter::declaration),
            bound.methodSymbol(caller),
            result.raw(),
            function,
            each(withSelf(signature, parameters), CppParameter::unwrapped));
  }

  /** The function that the JVM calls, after the declaration of the one that it forwards to. */
  private static String stub(Native method) {
    Signature signature = method.signature();
    Member member = method.member();
    List<CppParameter> parameters = CppParameter.of(signature);
    List<CppParameter> forwarded =
        withSelf(signature, parameters.subList(member == null ? 0 : 1, parameters.size()));
    String result = signature.result().asResult();
    String declared = "(JNIEnv* env" + each(forwarded, CppParameter::declaration) + ")";
    String declaration = result + " " + method.function() + declared + ";";
    String target = method.function();
    if (member != null) {
      String name = member.owner() + "::" + member.name();
      declaration = "// Calls " + result + " " + name + declared;
      target =
          "(::jni::binding::Pointee<%s>(env, %s, %s)->*\n        ::jni::binding::Exactly<%s%s>::Member(&%s))"
              .formatted(
                  member.owner(),
                  parameters.get(0).name(),
                  literal(name + " was called on a null pointer"),
                  result,
                  each(forwarded, parameter -> parameter.type().asParameter()),
                  name);
    }
    return """
        %s
        static %s JNICALL Stub_%s(JNIEnv* env, %s%s) {
          return ::jni::binding::Guard(env, [&] {
            return %s(env%s)%s;
          });
        }

        """
        .formatted(
            declaration,
            signature.result().raw(),
            method.function(),
            signature.hasReceiver() ? "jobject self" : "jclass",
            each(parameters, CppParameter::rawDeclaration),
            target,
            each(forwarded, CppParameter::wrapped),
            signature.result().isReference() ? ".release()" : "");
  }

  /** Not inline: the link fails unless exactly one source file includes this header. */
  private String registration(BoundClass bound) {
    StringBuilder table = new StringBuilder();
    for (Native method : bound.natives()) {
      table.append(
          "      binding::Native(%s, %s, &%s::Stub_%s),\n"
              .formatted(
                  literal(method.signature().name()),
                  literal(method.signature().descriptor()),
                  namespace.isEmpty() ? "" : "::" + namespace,
                  method.function()));
    }
    return """
        void %s(JNIEnv* env) {
          %s.Register(env, {
        %s  });
        }

        """
        .formatted(bound.registerSymbol(), bound.classSymbol(), table);
  }
}
