package io.heapside.bridge.generator;

/**
 * An erased Java type as JNI sees it.
 *
 * @param descriptor such as {@code I} or {@code Ljava/lang/String;}
 * @param raw the type from jni.h, such as {@code jint} or {@code jstring}
 */
record JniType(String descriptor, String raw) {
  static final JniType VOID = new JniType("V", "void");

  static JniType object(String internalName, String raw) {
    return new JniType("L" + internalName + ";", raw);
  }

  boolean isReference() {
    return descriptor.length() > 1;
  }

  JniType array() {
    return new JniType("[" + descriptor, isReference() ? "jobjectArray" : raw + "Array");
  }

  String asParameter() {
    return isReference() ? "::jni::Ref<" + raw + ">" : raw;
  }

  String asResult() {
    return isReference() ? "::jni::Local<" + raw + ">" : raw;
  }

  /** The part that varies in {@code CallIntMethod}, {@code CallObjectMethod} and their kin. */
  String callFamily() {
    if (isReference()) {
      return "Object";
    }
    return equals(VOID) ? "Void" : CppText.capitalize(raw.substring(1));
  }
}
