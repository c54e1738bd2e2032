#ifndef HEAPSIDE_SNAPSHOT_VM_INTERNALS_H_
#define HEAPSIDE_SNAPSHOT_VM_INTERNALS_H_

#include <jni.h>

#include "frames/frame_layout.h"
#include "snapshot/vm_layout.h"

namespace heapside {

// This JVM's layout, read once. Throws std::runtime_error as VmLayout's constructor does.
const VmLayout& ThisVm(JNIEnv* env);
const FrameLayout& FramesOfThisVm(JNIEnv* env);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_VM_INTERNALS_H_
