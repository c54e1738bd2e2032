#include "snapshot/vm_internals.h"

#include "VmInternals_jni.h"
#include "hotspot_tables.h"
#include "snapshot/injected_fields.h"

namespace heapside {

const VmLayout& ThisVm(JNIEnv* env) {
  static const VmLayout layout(HotSpotTables(env));
  return layout;
}

const FrameLayout& FramesOfThisVm(JNIEnv* env) {
  static const FrameLayout layout(HotSpotTables(env));
  return layout;
}

void JNI_VmInternals_CheckFrames(JNIEnv* env) { FramesOfThisVm(env); }

jni::Local<jobject> JNI_VmInternals_Read(JNIEnv* env) {
  const VmLayout& vm = ThisVm(env);
  return Java_Layout_Constructor(env, static_cast<jlong>(vm.heap_start),
                                 static_cast<jlong>(vm.heap_end),
                                 static_cast<jlong>(vm.mirror_klass), vm.compressed_oops);
}

jlong JNI_VmInternals_InjectedFieldOffset(JNIEnv* env, jlong klass, jni::Ref<jstring> name) {
  return static_cast<jlong>(InjectedFieldOffset(ThisVm(env), klass, jni::ToUtf8(env, name)));
}

}  // namespace heapside
