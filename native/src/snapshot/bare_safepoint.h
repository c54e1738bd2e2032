#ifndef HEAPSIDE_SNAPSHOT_BARE_SAFEPOINT_H_
#define HEAPSIDE_SNAPSHOT_BARE_SAFEPOINT_H_

#include <functional>

#include "jvmti_env.h"

namespace heapside {

// Stops the application for `at_safepoint` alone, and rethrows what that throws. It walks no stack
// and deoptimizes no frame. `threads` is as for Snapshot.freeze.
void RunAtBareSafepoint(JNIEnv* env, jni::Ref<jobjectArray> threads,
                        const std::function<void()>& at_safepoint);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_BARE_SAFEPOINT_H_
