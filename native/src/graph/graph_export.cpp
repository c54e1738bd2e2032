#include "graph/graph_export.h"

#include <random>

#include "GraphExport_jni.h"
#include "java_arrays.h"
#include "jvmti_env.h"

namespace heapside {

jlong JNI_GraphExport_Create(JNIEnv* /*env*/, jlong address, jlong words, jboolean digests) {
  std::optional<DigestKey> key;
  if (digests == JNI_TRUE) {
    std::random_device source("/dev/urandom");
    std::uniform_int_distribution<uint64_t> any;
    key = DigestKey{any(source), any(source)};
  }
  return reinterpret_cast<jlong>(
      new GraphExport{GraphFile(reinterpret_cast<void*>(address), words), key, {}});
}

jni::Local<jlongArray> GraphExport::Roots(JNIEnv* env) const {
  return WriteRecords(env, roots.entries());
}

jni::Local<jclass> JNI_GraphExport_MethodOwner(JNIEnv* env, jlong method) {
  jclass owner = nullptr;
  SharedJvmti(env)->GetMethodDeclaringClass(reinterpret_cast<jmethodID>(method), &owner);
  return {env, owner};
}

jni::Local<jstring> JNI_GraphExport_MethodName(JNIEnv* env, jlong method) {
  jvmtiEnv* jvmti = SharedJvmti(env);
  JvmtiBuffer<char> name(jvmti);
  Check(jvmti->GetMethodName(reinterpret_cast<jmethodID>(method), name.out(), nullptr, nullptr),
        "GetMethodName");
  return jni::NewString(env, name.get());
}

}  // namespace heapside
