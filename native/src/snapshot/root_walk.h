#ifndef HEAPSIDE_SNAPSHOT_ROOT_WALK_H_
#define HEAPSIDE_SNAPSHOT_ROOT_WALK_H_

#include <exception>
#include <functional>

#include "deadline.h"
#include "graph/root_log.h"
#include "jvmti_env.h"
#include "root_filter.h"
#include "snapshot/order.h"

namespace heapside {

// Stops the application, collects its roots, and calls `at_safepoint` with their addresses. The
// walk is abandoned there, from a root callback where possible: on JDK 17 any later abort costs a
// pass over the whole heap.
class RootWalk {
 public:
  // The tags of what Heapside passes in. Roots get positive tags.
  enum Tag : jlong { kOwnThreadClass = -1, kParked = -2 };

  struct Limits {
    // The walk gives up, without calling at_safepoint, when this has passed.
    int64_t root_nanos;
    // No more parked threads are walked when this has passed.
    int64_t parked_nanos;
    uint32_t max_tags;
  };

  RootWalk(Limits limits, std::function<void(FrozenRoots&)> at_safepoint);

  // Rethrows what at_safepoint threw. The array tagged kParked, if any, must not be empty.
  void Run(const TaggingEnv& jvmti);

  // Call it before Run. A root's number in the log is its tag.
  void DescribeRootsTo(RootLog& log) { log_ = &log; }

  uint32_t tags_used() const { return tags_used_; }

 private:
  static jint JNICALL OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                  jlong class_tag, jlong referrer_class_tag, jlong size, jlong* tag,
                                  jlong* referrer_tag, jint length, void* self);
  jint OnRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong class_tag,
              jlong* tag);
  jint OnParkedEdge(jvmtiHeapReferenceKind kind, const jlong* tag, const jlong* referrer_tag);
  jint Finish();

  Deadline root_deadline_;
  Deadline parked_deadline_;
  uint32_t max_tags_;
  std::function<void(FrozenRoots&)> at_safepoint_;

  RootLog* log_ = nullptr;
  RootFilter filter_;
  FrozenRoots frozen_;
  uint32_t tags_used_ = 0;
  bool has_parked_ = false;
  Address last_parked_ = 0;
  bool finished_ = false;
  std::exception_ptr failure_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_ROOT_WALK_H_
