package io.heapside.bridge.generator;

import io.heapside.bridge.CalledByNative;
import io.heapside.bridge.JNINamespace;
import io.heapside.bridge.NativeClassQualifiedName;
import io.heapside.bridge.generator.BoundClass.Caller;
import io.heapside.bridge.generator.BoundClass.Member;
import io.heapside.bridge.generator.BoundClass.Native;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bindings of top-level classes, and reports each misuse as an error on its element. One
 * reader serves a whole compilation, since C++ names must differ across all of it.
 */
final class BindingReader {
  private static final String PREFIX = "native";

  private final SignatureReader signatures;
  private final Messager messager;
  private final Map<String, Element> claimed = new HashMap<>();
  private boolean failed;

  BindingReader(SignatureReader signatures, Messager messager) {
    this.signatures = signatures;
    this.messager = messager;
  }

  boolean failed() {
    return failed;
  }

  /** Empty if neither the class nor one nested in it has a binding. */
  Optional<ClassHeader> read(TypeElement topLevel) {
    String namespace = namespaceOf(topLevel);
    List<BoundClass> classes = new ArrayList<>();
    collect(topLevel, namespace, classes);
    if (classes.isEmpty()) {
      return Optional.empty();
    }
    ClassHeader header = new ClassHeader(topLevel.getSimpleName().toString(), namespace, classes);
    claim(header.fileName(), topLevel, "rename one of the classes");
    return Optional.of(header);
  }

  private String namespaceOf(TypeElement topLevel) {
    JNINamespace namespace = topLevel.getAnnotation(JNINamespace.class);
    if (namespace == null) {
      return "";
    }
    if (!CppText.isQualifiedName(namespace.value())) {
      error(topLevel, "@JNINamespace needs a C++ namespace such as \"a::b\"");
    }
    return namespace.value();
  }

  private void collect(TypeElement type, String namespace, List<BoundClass> classes) {
    List<Native> natives = new ArrayList<>();
    List<Caller> callers = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof ExecutableElement method) {
        if (method.getModifiers().contains(Modifier.NATIVE)) {
          natives.add(readNative(type, method, namespace));
        } else if (method.getAnnotation(NativeClassQualifiedName.class) != null) {
          error(method, "@NativeClassQualifiedName belongs on a native method");
        }
        CalledByNative called = method.getAnnotation(CalledByNative.class);
        if (called != null) {
          callers.add(readCaller(type, method, called, namespace));
        }
      }
    }
    if (!natives.isEmpty() || !callers.isEmpty()) {
      classes.add(new BoundClass(signatures.internalName(type), natives, callers));
    }
    for (TypeElement nested : ElementFilter.typesIn(type.getEnclosedElements())) {
      if (nested.getAnnotation(JNINamespace.class) != null) {
        error(nested, "@JNINamespace belongs on the top-level class, and covers nested ones");
      }
      collect(nested, namespace, classes);
    }
  }

  private Native readNative(TypeElement owner, ExecutableElement method, String namespace) {
    Signature signature = signatures.read(owner, method);
    String name = afterPrefix(signature.name()).orElse(CppText.capitalize(signature.name()));
    String function = "JNI_" + owner.getSimpleName() + "_" + name;
    claimFunction(namespace, function, method, "rename one of the methods");
    String pointee = pointeeOf(method, signature);
    return new Native(signature, function, pointee == null ? null : new Member(pointee, name));
  }

  /** The C++ class that the first parameter points to, or null if it is no pointer. */
  private @Nullable String pointeeOf(ExecutableElement method, Signature signature) {
    boolean startsWithLong = signature.descriptor().startsWith("(J");
    NativeClassQualifiedName named = method.getAnnotation(NativeClassQualifiedName.class);
    if (named == null) {
      return startsWithLong
          ? afterPrefix(signature.parameters().get(0).javaName()).orElse(null)
          : null;
    }
    if (!startsWithLong) {
      error(method, "@NativeClassQualifiedName needs a long first parameter to hold the pointer");
    }
    if (!CppText.isQualifiedName(named.value().replaceFirst("^::", ""))) {
      error(method, "@NativeClassQualifiedName needs a C++ class name such as \"A::B\"");
    }
    return named.value();
  }

  private Caller readCaller(
      TypeElement owner, ExecutableElement method, CalledByNative called, String namespace) {
    Signature signature = signatures.read(owner, method);
    String name = signature.name();
    if (signature.isConstructor()) {
      name = "Constructor";
      if (owner.getKind() == ElementKind.ENUM || owner.getModifiers().contains(Modifier.ABSTRACT)) {
        error(method, "C++ cannot construct an enum or an abstract class; call a static method");
      }
    }
    String function =
        "Java_" + owner.getSimpleName() + "_" + (called.name().isEmpty() ? name : called.name());
    claimFunction(namespace, function, method, "give one of them @CalledByNative(name = \"...\")");
    return new Caller(signature, function);
  }

  /** {@code Foo} for {@code nativeFoo}; empty for {@code foo} and {@code natively}. */
  private static Optional<String> afterPrefix(String name) {
    return name.matches(PREFIX + "\\p{Lu}.*")
        ? Optional.of(name.substring(PREFIX.length()))
        : Optional.empty();
  }

  private void claimFunction(String namespace, String function, Element element, String remedy) {
    if (!CppText.isIdentifier(function)) {
      error(element, function + " is no C++ name; use only ASCII letters, digits and '_'");
    }
    claim(namespace.isEmpty() ? function : namespace + "::" + function, element, remedy);
  }

  private void claim(String name, Element element, String remedy) {
    Element first = claimed.putIfAbsent(name, element);
    if (first != null) {
      String holder =
          first instanceof TypeElement
              ? first.toString()
              : first.getEnclosingElement() + "." + first;
      error(element, name + " is already generated for " + holder + "; " + remedy);
    }
  }

  private void error(Element element, String message) {
    failed = true;
    messager.printMessage(Diagnostic.Kind.ERROR, message, element);
  }
}
