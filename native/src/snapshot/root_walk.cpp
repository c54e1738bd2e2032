#include "snapshot/root_walk.h"

namespace heapside {
namespace {

// A callback's tag pointers point into HotSpot's CallbackWrapper, where on JDK 17 to 25 the
// object's address lies just before them. Only the child follows it, and only after its self-test.
Address ObjectOf(const jlong* tag) { return static_cast<Address>(tag[-2]); }
Address ReferrerOf(const jlong* referrer_tag) { return static_cast<Address>(referrer_tag[-1]); }

}  // namespace

RootWalk::RootWalk(Limits limits, std::function<void(FrozenRoots&)> at_safepoint)
    : root_deadline_(limits.root_nanos),
      parked_deadline_(limits.parked_nanos),
      max_tags_(limits.max_tags),
      at_safepoint_(std::move(at_safepoint)) {}

void RootWalk::Run(const TaggingEnv& jvmti) {
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = OnReference;
  // No filter: HotSpot follows a root that is filtered out without asking.
  Check(jvmti->FollowReferences(0, nullptr, nullptr, &callbacks, this), "FollowReferences");
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

jint RootWalk::OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                           jlong class_tag, jlong /*referrer_class_tag*/, jlong /*size*/,
                           jlong* tag, jlong* referrer_tag, jint /*length*/, void* self) {
  RootWalk& walk = *static_cast<RootWalk*>(self);
  if (walk.finished_ || walk.root_deadline_.HasPassed()) {
    return JVMTI_VISIT_ABORT;
  }
  try {
    return referrer_tag == nullptr ? walk.OnRoot(kind, info, class_tag, tag)
                                   : walk.OnParkedEdge(kind, tag, referrer_tag);
  } catch (...) {
    walk.failure_ = std::current_exception();
    walk.finished_ = true;
    return JVMTI_VISIT_ABORT;
  }
}

jint RootWalk::OnRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                      jlong class_tag, jlong* tag) {
  const bool admitted = filter_.Admit(kind, class_tag == kOwnThreadClass);
  if (kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS) {
    // The child finds the boot loader's classes by itself.
    return has_parked_ ? 0 : Finish();
  }
  if (*tag == kParked) {
    has_parked_ = true;
    return JVMTI_VISIT_OBJECTS;
  }
  if (admitted && kind == JVMTI_HEAP_REFERENCE_OTHER) {
    frozen_.walked_threads.push_back(ObjectOf(tag));
  }
  if (admitted && *tag == 0) {
    if (tags_used_ < max_tags_) {
      *tag = ++tags_used_;
    }
    frozen_.roots.push_back(
        {ObjectOf(tag), static_cast<uint32_t>(*tag), kind == JVMTI_HEAP_REFERENCE_THREAD});
  }
  if (admitted && log_ != nullptr) {
    log_->Note(*tag > 0 ? *tag : 0, kind, info);
  }
  return 0;
}

// HotSpot visits the array's elements last to first. For each it reports the thread's frames as
// roots, and then the edge to its class.
jint RootWalk::OnParkedEdge(jvmtiHeapReferenceKind kind, const jlong* tag,
                            const jlong* referrer_tag) {
  if (*referrer_tag == kParked) {
    if (kind != JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) {
      return 0;
    }
    last_parked_ = last_parked_ == 0 ? ObjectOf(tag) : last_parked_;
    return JVMTI_VISIT_OBJECTS;
  }
  if (kind != JVMTI_HEAP_REFERENCE_CLASS) {
    return 0;
  }
  frozen_.walked_threads.push_back(ReferrerOf(referrer_tag));
  return ReferrerOf(referrer_tag) == last_parked_ || parked_deadline_.HasPassed() ? Finish() : 0;
}

jint RootWalk::Finish() {
  finished_ = true;
  at_safepoint_(frozen_);
  return JVMTI_VISIT_ABORT;
}

}  // namespace heapside
