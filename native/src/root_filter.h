#ifndef HEAPSIDE_ROOT_FILTER_H_
#define HEAPSIDE_ROOT_FILTER_H_

#include <jvmti.h>

namespace heapside {

// Tells the application's roots from the rest, as FollowReferences reports them in HotSpot's order:
// each thread followed by its frames (a mounted virtual thread as OTHER), JNI globals, the boot
// loader's classes, and last the JVM's own objects as OTHER. The frames of a parked virtual thread
// come later, when the walk visits it.
class RootFilter {
 public:
  // `is_own` says whether the root is an instance of one of Heapside's classes.
  bool Admit(jvmtiHeapReferenceKind kind, bool is_own) {
    switch (kind) {
      case JVMTI_HEAP_REFERENCE_STACK_LOCAL:
      case JVMTI_HEAP_REFERENCE_JNI_LOCAL:
        return !in_own_thread_;
      case JVMTI_HEAP_REFERENCE_THREAD:
        in_own_thread_ = is_own;
        return !is_own;
      default:
        in_own_thread_ = false;
        past_threads_ |= kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS;
        // The JVM's own roots lead to objects in the CDS archive whose classes are not loaded.
        // The application cannot reach those, and touching one from Java would crash.
        return kind != JVMTI_HEAP_REFERENCE_OTHER || !past_threads_;
    }
  }

  bool past_threads() const { return past_threads_; }

 private:
  bool in_own_thread_ = false;
  bool past_threads_ = false;
};

}  // namespace heapside

#endif  // HEAPSIDE_ROOT_FILTER_H_
