// Stands in for src/snapshot, which rests on Linux's clone, futex and /proc.
#include <stdexcept>

#include "VmInternals_jni.h"

namespace heapside {
namespace {

[[noreturn]] void Refuse() { throw std::runtime_error("it runs on Linux only"); }

}  // namespace

jni::Local<jobject> JNI_VmInternals_Read(JNIEnv* /*env*/) { Refuse(); }

void JNI_VmInternals_CheckFrames(JNIEnv* /*env*/) { Refuse(); }

jlong JNI_VmInternals_InjectedFieldOffset(JNIEnv* /*env*/, jlong /*klass*/,
                                          jni::Ref<jstring> /*name*/) {
  Refuse();
}

}  // namespace heapside

namespace jni::generated {

// Snapshot's methods stay unbound: Java makes none once VmInternals.read has refused.
void RegisterNatives_io_heapside_jni_Snapshot(JNIEnv* /*env*/) {}

}  // namespace jni::generated
