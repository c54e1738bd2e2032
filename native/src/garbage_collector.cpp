#include "GarbageCollector_jni.h"
#include "jvmti_env.h"

namespace heapside {

void JNI_GarbageCollector_Run(JNIEnv* env) {
  Check(SharedJvmti(env)->ForceGarbageCollection(), "ForceGarbageCollection");
}

}  // namespace heapside
