#include <jni.h>
#include <unistd.h>

JNIEXPORT void JNICALL Java_io_heapside_heap_apps_Holders_holdInJniGlobal(JNIEnv* env, jclass type,
                                                                          jobject object) {
  (void)type;
  (*env)->NewGlobalRef(env, object);
}

JNIEXPORT void JNICALL Java_io_heapside_heap_apps_Holders_blockInNativeCode(JNIEnv* env,
                                                                            jclass type) {
  (void)env;
  (void)type;
  for (;;) {
    pause();
  }
}
