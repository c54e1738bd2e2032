#include "heap_walk.h"

#include <algorithm>

#include "HeapWalk_jni.h"
#include "java_arrays.h"

namespace heapside {
namespace {

// Selected objects are tagged by batch, from kFirstBatch down, so Java can fetch a few at a time.
enum Tag : jlong { kGate = -1, kSeen = -2, kOfLateClass = -3, kFirstBatch = -4 };

// Each fetch goes through all tags, so large batches are much faster. But -Xcheck:jni may warn of
// over 65,536 local references on JDK 17, so the first few are smaller than that.
int64_t BatchOf(int64_t selected) {
  constexpr int64_t kSmallSize = 60'000;
  constexpr int64_t kSmallBatches = 8;
  constexpr int64_t kSmallInLarge = 16;
  const int64_t small = selected / kSmallSize;
  return small < kSmallBatches ? small : kSmallBatches + (small - kSmallBatches) / kSmallInLarge;
}

// The Class object of a class loaded too late for Java's list is tagged like any other object.
jlong ClassIndex(jlong class_tag) { return std::max<jlong>(class_tag, 0); }

}  // namespace

jlong JNI_HeapWalk_Create(JNIEnv* env, jni::Ref<jlongArray> known, jni::Ref<jlongArray> wanted,
                          jlong max_tags) {
  std::vector<HeapWalk::Known> rules = ReadRecords<HeapWalk::Known>(env, known);
  rules.insert(rules.begin(), {HeapWalk::Known::kVariesInSize, 0, {-1, -1}});
  return reinterpret_cast<jlong>(
      new HeapWalk(env, std::move(rules), ReadRecords<jlong>(env, wanted), max_tags));
}

jlong HeapWalk::Run(JNIEnv* env, jni::Ref<jobjectArray> known, jni::Ref<jobjectArray> gates,
                    jni::Ref<jlongArray> gate_owners, jlong nanos) {
  tallies_.resize(known_.size());
  instance_sizes_.resize(known_.size());
  common_sizes_.resize(known_.size());
  gate_owners_ = ReadRecords<jlong>(env, gate_owners);
  jvmti_.TagElements(env, known, 1);
  if (edges_ != nullptr) {
    edges_->Begin(jvmti_, known_.size(), gate_owners_);
  }
  // The first gate becomes a root by this local reference; each leads to the next.
  const jni::Local<jobject> first_gate(env, env->NewLocalRef(gates.get()));
  for (jni::Local<jobject> gate(env, env->NewLocalRef(gates.get())); gate;
       gate = jni::Local<jobject>(
           env, env->GetObjectArrayElement(static_cast<jobjectArray>(gate.get()), 0))) {
    jvmti_.Tag(gate, kGate);
  }

  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = OnReference;
  callbacks.array_primitive_value_callback = OnPrimitiveArray;
  const auto start = std::chrono::steady_clock::now();
  deadline_.emplace(nanos);
  Check(jvmti_->FollowReferences(0, nullptr, nullptr, &callbacks, this), "FollowReferences");
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

jint HeapWalk::OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                           jlong class_tag, jlong referrer_class_tag, jlong size, jlong* tag,
                           jlong* referrer_tag, jint /*length*/, void* self) {
  HeapWalk& walk = *static_cast<HeapWalk*>(self);
  if (walk.deadline_->HasPassed() || walk.tags_left_ < 0 ||
      (walk.edges_ != nullptr && walk.edges_->IsOverflowing())) {
    return JVMTI_VISIT_ABORT;
  }
  class_tag = ClassIndex(class_tag);
  const bool is_own = (walk.known_[class_tag].flags & Known::kOwn) != 0;
  const bool follows =
      referrer_tag == nullptr
          ? walk.roots_.Admit(kind, is_own)
          : walk.Follows(kind, info, ClassIndex(referrer_class_tag), *referrer_tag);
  if (*tag == kGate) {
    return JVMTI_VISIT_OBJECTS;
  }
  const bool was_untagged = *tag == 0;
  const jint visits = follows && !is_own ? walk.Reach(class_tag, size, tag) : 0;
  if (visits != 0 && walk.edges_ != nullptr) {
    walk.edges_->Guarded([&] {
      const uint32_t target = walk.edges_->Reach(tag, class_tag, size);
      walk.Record(kind, info, target, *tag, referrer_tag);
    });
  }
  walk.tags_left_ -= was_untagged && *tag != 0 ? 1 : 0;
  return visits;
}

void HeapWalk::Record(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                      uint32_t target, jlong tag, const jlong* referrer_tag) {
  if (referrer_tag == nullptr) {
    edges_->AddRoot(kind, info, tag);
  } else if (*referrer_tag == kGate) {
    edges_->AddThroughGate(info->array.index, target);
  } else {
    edges_->Add(kind, info, *referrer_tag, target);
  }
}

bool HeapWalk::Follows(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                       jlong referrer_class, jlong referrer_tag) {
  if (referrer_tag == kGate) {
    return kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT && OpensGate(info->array.index);
  }
  const Known& referrer = known_[referrer_class];
  if (kind == JVMTI_HEAP_REFERENCE_CLASS &&
      (referrer.flags & (Known::kVariesInSize | Known::kPrimitiveArray)) == 0) {
    tallies_[referrer_class].count++;
    tallies_[referrer_class].bytes += instance_sizes_[referrer_class];
  } else if (kind == JVMTI_HEAP_REFERENCE_CLASS && referrer_tag == 0 &&
             (referrer.flags & Known::kObjectArray) != 0) {
    tallies_[referrer_class].count++;
    tallies_[referrer_class].bytes += common_sizes_[referrer_class].size();
  }
  return kind != JVMTI_HEAP_REFERENCE_FIELD || (info->field.index != referrer.weak_fields[0] &&
                                                info->field.index != referrer.weak_fields[1]);
}

bool HeapWalk::OpensGate(jint index) {
  jlong& owner = gate_owners_[index];
  if (owner == 0 ||
      (tallies_[owner].reached == 0 && (known_[owner].flags & Known::kReached) == 0)) {
    return false;
  }
  owner = 0;
  return true;
}

jint HeapWalk::Reach(jlong class_tag, jlong size, jlong* tag) {
  const Known& type = known_[class_tag];
  instance_sizes_[class_tag] = size;
  bool is_new = *tag == 0;
  if (*tag > 0) {
    if ((known_[*tag].flags & Known::kOwn) != 0) {
      return 0;
    }
    is_new = tallies_[*tag].reached++ == 0;
  } else if (is_new && class_tag == 0 && edges_ == nullptr) {
    *tag = kOfLateClass;
  } else if (is_new && Selects(type.selections)) {
    *tag = kFirstBatch - BatchOf(selected_++);
  }
  if (is_new && (type.flags & Known::kObjectArray) != 0 && edges_ == nullptr) {
    if (*tag == 0 && size == common_sizes_[class_tag].size()) {
      return JVMTI_VISIT_OBJECTS;
    }
    common_sizes_[class_tag].Vote(size);
  }
  if (is_new && (type.flags & Known::kVariesInSize) != 0) {
    *tag = *tag == 0 ? kSeen : *tag;
    tallies_[class_tag].count++;
    tallies_[class_tag].bytes += size;
  }
  return JVMTI_VISIT_OBJECTS;
}

bool HeapWalk::Selects(uint64_t selections) {
  bool selects = false;
  for (; selections != 0; selections &= selections - 1) {
    selects |= wanted_[__builtin_ctzll(selections)]-- > 0;
  }
  return selects;
}

jint HeapWalk::OnPrimitiveArray(jlong class_tag, jlong size, jlong* tag, jint length,
                                jvmtiPrimitiveType type, const void* elements, void* self) {
  if (EdgeList* edges = static_cast<HeapWalk*>(self)->edges_) {
    edges->Guarded([&] { edges->AddContents(*tag, length, type, elements); });
  }
  Tally& tally = static_cast<HeapWalk*>(self)->tallies_[ClassIndex(class_tag)];
  tally.count++;
  tally.bytes += size;
  return 0;
}

jboolean HeapWalk::IsComplete(JNIEnv* /*env*/) const {
  return deadline_ && deadline_->was_met() ? JNI_TRUE : JNI_FALSE;
}

jboolean HeapWalk::MissedGate(JNIEnv* /*env*/) const {
  const bool missed = std::any_of(gate_owners_.begin(), gate_owners_.end(), [&](jlong owner) {
    return owner != 0 && tallies_[owner].reached != 0;
  });
  return missed ? JNI_TRUE : JNI_FALSE;
}

jni::Local<jlongArray> HeapWalk::Tallies(JNIEnv* env) const { return WriteRecords(env, tallies_); }

jni::Local<jobjectArray> HeapWalk::OfLateClasses(JNIEnv* env) const {
  return jvmti_.ObjectsWithTag(env, kOfLateClass);
}

jint HeapWalk::Batches(JNIEnv* /*env*/) const {
  return selected_ == 0 ? 0 : static_cast<jint>(BatchOf(selected_ - 1) + 1);
}

jni::Local<jobjectArray> HeapWalk::Batch(JNIEnv* env, jint batch) const {
  return jvmti_.ObjectsWithTag(env, kFirstBatch - batch);
}

}  // namespace heapside
