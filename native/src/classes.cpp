#include "Classes_jni.h"
#include "jvmti_env.h"

namespace heapside {

jni::Local<jobjectArray> JNI_Classes_Loaded(JNIEnv* env) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jclass> classes(jvmti);
  Check(jvmti->GetLoadedClasses(&count, classes.out()), "GetLoadedClasses");
  return MoveToArray(env, "java/lang/Class", reinterpret_cast<jobject*>(classes.get()), count);
}

void JNI_Classes_DeclaredFields(JNIEnv* env, jni::Ref<jclass> type, jni::Ref<jobject> fields) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jfieldID> ids(jvmti);
  Check(jvmti->GetClassFields(type.get(), &count, ids.out()), "GetClassFields");
  for (jint i = 0; i < count; i++) {
    JvmtiBuffer<char> name(jvmti);
    JvmtiBuffer<char> descriptor(jvmti);
    jint modifiers = 0;
    Check(jvmti->GetFieldName(type.get(), ids[i], name.out(), descriptor.out(), nullptr),
          "GetFieldName");
    Check(jvmti->GetFieldModifiers(type.get(), ids[i], &modifiers), "GetFieldModifiers");
    Java_Classes_addField(env, fields, type, jni::NewString(env, name.get()),
                          jni::NewString(env, descriptor.get()), modifiers);
  }
}

void JNI_Classes_DeclaredMethods(JNIEnv* env, jni::Ref<jclass> type, jni::Ref<jobject> methods) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jmethodID> ids(jvmti);
  Check(jvmti->GetClassMethods(type.get(), &count, ids.out()), "GetClassMethods");
  for (jint i = 0; i < count; i++) {
    JvmtiBuffer<char> name(jvmti);
    JvmtiBuffer<char> descriptor(jvmti);
    jint modifiers = 0;
    Check(jvmti->GetMethodName(ids[i], name.out(), descriptor.out(), nullptr), "GetMethodName");
    Check(jvmti->GetMethodModifiers(ids[i], &modifiers), "GetMethodModifiers");
    Java_Classes_addMethod(env, methods, type, jni::NewString(env, name.get()),
                           jni::NewString(env, descriptor.get()), modifiers);
  }
}

jni::Local<jobjectArray> JNI_Classes_Interfaces(JNIEnv* env, jni::Ref<jclass> type) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  jint count = 0;
  JvmtiBuffer<jclass> interfaces(jvmti);
  Check(jvmti->GetImplementedInterfaces(type.get(), &count, interfaces.out()),
        "GetImplementedInterfaces");
  return MoveToArray(env, "java/lang/Class", reinterpret_cast<jobject*>(interfaces.get()), count);
}

jint JNI_Classes_Status(JNIEnv* env, jni::Ref<jclass> type) {
  jint status = 0;
  Check(SharedJvmti(env)->GetClassStatus(type.get(), &status), "GetClassStatus");
  return status;
}

jlong JNI_Classes_SizeOf(JNIEnv* env, jni::Ref<jobject> object) {
  jlong size = 0;
  Check(SharedJvmti(env)->GetObjectSize(object.get(), &size), "GetObjectSize");
  return size;
}

}  // namespace heapside
