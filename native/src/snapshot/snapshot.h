#ifndef HEAPSIDE_SNAPSHOT_SNAPSHOT_H_
#define HEAPSIDE_SNAPSHOT_SNAPSHOT_H_

#include <optional>

#include "jvmti_env.h"
#include "snapshot/child_process.h"
#include "snapshot/memory_watch.h"
#include "snapshot/results.h"
#include "snapshot/vm_internals.h"

namespace heapside {

// The parent's side of one snapshot. Snapshot.java documents the methods.
class Snapshot {
 public:
  Snapshot(Order order, size_t rows, size_t steps)
      : order_(std::move(order)), results_(rows, steps, kMaxCandidates) {}

  void ExportTo(JNIEnv* /*env*/, jlong graph) {
    order_.graph = reinterpret_cast<GraphExport*>(graph);
  }
  void AskAbout(JNIEnv* env, jlong iteration);
  void KeepReserve(JNIEnv* /*env*/, jlong gauges, jlong reserve) {
    watch_.emplace(*reinterpret_cast<const MemoryGauges*>(gauges), reserve, child_);
  }
  void ReadFrames(JNIEnv* env) { order_.frames = &FramesOfThisVm(env); }
  jlong Freeze(JNIEnv* env, jni::Ref<jobjectArray> known_objects, jni::Ref<jobjectArray> threads);
  jlong FreezeNamingRoots(JNIEnv* env, jni::Ref<jclass> own_thread,
                          jni::Ref<jobjectArray> known_objects, jni::Ref<jobjectArray> threads,
                          jni::Ref<jobjectArray> subjects, jni::Ref<jobjectArray> parked,
                          jlong root_nanos, jlong parked_nanos, jlong frame_bytes);
  jboolean HasForked(JNIEnv* /*env*/) const { return child_.forked() ? JNI_TRUE : JNI_FALSE; }
  jint Await(JNIEnv* env, jint millis);
  jni::Local<jstring> Ending(JNIEnv* env);
  void Settle(JNIEnv* env);
  void Destroy(JNIEnv* /*env*/) { delete this; }

  jlong ObjectsMarked(JNIEnv* env) const;
  jlong NeedNamedRoots(JNIEnv* env) const;
  jlong Guessed(JNIEnv* env) const;
  jni::Local<jlongArray> Rows(JNIEnv* env) const;
  jboolean IsLive(JNIEnv* env, jint candidate) const;
  jint CopySteps(JNIEnv* env, jlong first, jni::Ref<jintArray> into) const;
  jint HandleKeeper(JNIEnv* env, jint handle) const;
  jlong HandleAddress(JNIEnv* env, jint handle) const;
  jni::Local<jobjectArray> TakeRoots(JNIEnv* env);

 private:
  static constexpr size_t kMaxCandidates = size_t{1} << 24;

  void Fork(const VmLayout& vm, const FrozenRoots& frozen);
  // Lets the child begin, and gives the length of the pause.
  jlong Resumed(std::chrono::steady_clock::time_point stopped_at);
  std::vector<jlong> TagsInSteps() const;

  Order order_;
  SharedResults results_;
  ChildProcess child_;
  std::optional<MemoryWatch> watch_;
  std::optional<TaggingEnv> jvmti_;
  uint32_t tags_used_ = 0;
  long faults_at_fork_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_SNAPSHOT_H_
