#include <jni.h>
#include <unistd.h>

#define NATIVE(name) JNIEXPORT void JNICALL Java_io_heapside_heap_apps_FramesApp_##name

static jobject make(JNIEnv* env, jclass app, const char* holder) {
  jmethodID live = (*env)->GetStaticMethodID(env, app, "live", "(Ljava/lang/String;)Ljava/lang/Object;");
  jobject made = (*env)->CallStaticObjectMethod(env, app, live, (*env)->NewStringUTF(env, holder));
  return (*env)->ExceptionCheck(env) ? NULL : made;
}

static void call(JNIEnv* env, jclass app, const char* name) {
  (*env)->CallStaticVoidMethod(env, app, (*env)->GetStaticMethodID(env, app, name, "()V"));
  (*env)->ExceptionCheck(env);
}

NATIVE(holdArgument)(JNIEnv* env, jclass app, jlong before, jdouble also, jobject argument) {
  call(env, app, "arrive");
  for (;;) {
    pause();
  }
}

NATIVE(holdInReferences)(JNIEnv* env, jclass app) {
  jobject global = make(env, app, "jniGlobal");
  (*env)->NewGlobalRef(env, global);
  (*env)->DeleteLocalRef(env, global);
  jobject dropped = make(env, app, "dead");
  (*env)->NewWeakGlobalRef(env, dropped);
  (*env)->DeleteLocalRef(env, dropped);
  make(env, app, "jniLocal");
  (*env)->PushLocalFrame(env, 100);
  for (int i = 0; i < 40; i++) {
    (*env)->NewStringUTF(env, "fills the first block");
  }
  make(env, app, "jniLocalInPushedFrame");
  call(env, app, "rest");
}
