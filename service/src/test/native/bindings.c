#include <jni.h>

#define EXPORT(name, ...)                                                        \
  JNIEXPORT void JNICALL Java_io_heapside_object_natives_apps_Bind_1ings_##name( \
      JNIEnv* env, jclass type, ##__VA_ARGS__)

EXPORT(byName) {}
EXPORT(overloaded___3ILjava_lang_String_2, jintArray numbers, jstring text) {}
EXPORT(overloaded__) {}
EXPORT(caf_000e9_00024) {}
EXPORT(later) {}

EXPORT(leak, jobject object, jint times) {
  while (times-- > 0) {
    (*env)->NewGlobalRef(env, object);
  }
}

static void unexported(JNIEnv* env, jclass type) {}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* reserved) {
  JNIEnv* env;
  (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8);
  JNINativeMethod method = {"registered", "()V", (void*)unexported};
  jclass type = (*env)->FindClass(env, "io/heapside/object/natives/apps/Bind_ings");
  (*env)->RegisterNatives(env, type, &method, 1);
  return JNI_VERSION_1_8;
}
