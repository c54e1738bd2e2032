package io.heapside.bridge.generator;

import io.heapside.bridge.generator.Signature.Parameter;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Works out what javac will write into the class file for a declaration. */
final class SignatureReader {
  private final Elements elements;
  private final Types types;

  SignatureReader(Elements elements, Types types) {
    this.elements = elements;
    this.types = types;
  }

  Signature read(TypeElement owner, ExecutableElement method) {
    List<Parameter> parameters = new ArrayList<>();
    if (method.getKind() == ElementKind.CONSTRUCTOR
        && !owner.getModifiers().contains(Modifier.STATIC)
        && owner.getEnclosingElement() instanceof TypeElement outer) {
      parameters.add(new Parameter("outer", typeOf(outer.asType())));
    }
    for (VariableElement parameter : method.getParameters()) {
      parameters.add(
          new Parameter(parameter.getSimpleName().toString(), typeOf(parameter.asType())));
    }
    return new Signature(
        method.getSimpleName().toString(),
        method.getModifiers().contains(Modifier.STATIC),
        parameters,
        typeOf(method.getReturnType()));
  }

  String internalName(TypeElement type) {
    return elements.getBinaryName(type).toString().replace('.', '/');
  }

  private JniType typeOf(TypeMirror declared) {
    TypeMirror type = types.erasure(declared);
    return switch (type.getKind()) {
      case VOID -> JniType.VOID;
      case BOOLEAN -> new JniType("Z", "jboolean");
      case BYTE -> new JniType("B", "jbyte");
      case CHAR -> new JniType("C", "jchar");
      case SHORT -> new JniType("S", "jshort");
      case INT -> new JniType("I", "jint");
      case LONG -> new JniType("J", "jlong");
      case FLOAT -> new JniType("F", "jfloat");
      case DOUBLE -> new JniType("D", "jdouble");
      case ARRAY -> typeOf(((ArrayType) type).getComponentType()).array();
      case DECLARED -> classType(type);
      // A name that does not resolve: javac reports it, and the build fails.
      default -> JniType.object("java/lang/Object", "jobject");
    };
  }

  private JniType classType(TypeMirror type) {
    String name = internalName((TypeElement) types.asElement(type));
    TypeMirror throwable = elements.getTypeElement("java.lang.Throwable").asType();
    return JniType.object(
        name,
        switch (name) {
          case "java/lang/String" -> "jstring";
          case "java/lang/Class" -> "jclass";
          default -> types.isSubtype(type, throwable) ? "jthrowable" : "jobject";
        });
  }
}
