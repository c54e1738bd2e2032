#ifndef HEAPSIDE_GRAPH_ROOT_LOG_H_
#define HEAPSIDE_GRAPH_ROOT_LOG_H_

#include <jvmti.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace heapside {

// What FollowReferences says about each tagged root. Roots are numbered from 1 as they first come.
class RootLog {
 public:
  static constexpr size_t kMaxRoots = 100'000;

  // As GraphExport.roots gives them to Java.
  struct Entry {
    int64_t kind;
    // The number of the root that is the thread, or zero.
    int64_t thread;
    int64_t thread_id;
    int64_t method;
  };

  // Call it for the admitted roots, in their order. Gives zero for one that is not described.
  uint32_t Note(jlong tag, jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info) {
    // Frames after these belong to parked virtual threads, which are no roots themselves.
    if (kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS || kind == JVMTI_HEAP_REFERENCE_JNI_GLOBAL) {
      thread_ = 0;
    }
    const bool is_thread =
        kind == JVMTI_HEAP_REFERENCE_THREAD || kind == JVMTI_HEAP_REFERENCE_OTHER;
    uint32_t number = NumberOf(tag);
    if (number == 0 && tag != 0 && entries_.size() <= kMaxRoots) {
      number = numbers_[tag] = entries_.size();
      entries_.push_back(Describe(kind, info));
    }
    if (is_thread && number != 0) {
      entries_[number] = {JVMTI_HEAP_REFERENCE_THREAD, number, 0, 0};
    }
    thread_ = is_thread ? number : thread_;
    return number;
  }

  uint32_t NumberOf(jlong tag) const {
    const auto found = numbers_.find(tag);
    return found == numbers_.end() ? 0 : found->second;
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  Entry Describe(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info) const {
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL) {
      return {kind, thread_, info->stack_local.thread_id,
              reinterpret_cast<int64_t>(info->stack_local.method)};
    }
    if (kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL) {
      return {kind, thread_, info->jni_local.thread_id,
              reinterpret_cast<int64_t>(info->jni_local.method)};
    }
    return {kind, 0, 0, 0};
  }

  std::vector<Entry> entries_{1};
  std::unordered_map<jlong, uint32_t> numbers_;
  uint32_t thread_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_GRAPH_ROOT_LOG_H_
