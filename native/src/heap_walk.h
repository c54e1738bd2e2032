#ifndef HEAPSIDE_HEAP_WALK_H_
#define HEAPSIDE_HEAP_WALK_H_

#include <optional>
#include <vector>

#include "deadline.h"
#include "graph/edge_list.h"
#include "jvmti_env.h"
#include "root_filter.h"

namespace heapside {

// One walk of the live heap with standard JVMTI. HeapWalk.java documents the methods.
//
// Tagging every object would take gigabytes, so most are counted without one: HotSpot visits each
// object once, and then reports the edge to its class, or a primitive array's values.
class HeapWalk {
 public:
  // What to do with a class or loader that Java has listed. It is tagged with its index plus one.
  struct Known {
    enum Flags : int64_t {
      kOwn = 1,
      // Its instances differ in size, so each is tagged when first met, and counted then.
      kVariesInSize = 2,
      kPrimitiveArray = 4,
      kReached = 8,
      // Beside kVariesInSize: once a size has proved common, arrays of that size need no tag.
      kObjectArray = 16
    };

    int64_t flags;
    uint64_t selections;
    // The JVMTI indexes of fields in its instances that keep nothing alive, or -1.
    int64_t weak_fields[2];
  };

  struct Tally {
    int64_t count;
    int64_t bytes;
    int64_t reached;
  };

  HeapWalk(JNIEnv* env, std::vector<Known> known, std::vector<jlong> wanted, jlong max_tags)
      : jvmti_(env), known_(std::move(known)), wanted_(std::move(wanted)), tags_left_(max_tags) {}

  void RecordTo(JNIEnv* /*env*/, jlong edges) { edges_ = reinterpret_cast<EdgeList*>(edges); }
  jlong Run(JNIEnv* env, jni::Ref<jobjectArray> known, jni::Ref<jobjectArray> gates,
            jni::Ref<jlongArray> gate_owners, jlong nanos);
  jboolean RanOutOfTags(JNIEnv* /*env*/) const { return tags_left_ < 0 ? JNI_TRUE : JNI_FALSE; }
  jboolean IsComplete(JNIEnv* env) const;
  jboolean MissedGate(JNIEnv* env) const;
  jni::Local<jlongArray> Tallies(JNIEnv* env) const;
  jni::Local<jobjectArray> OfLateClasses(JNIEnv* env) const;
  jint Batches(JNIEnv* env) const;
  jni::Local<jobjectArray> Batch(JNIEnv* env, jint batch) const;
  void Destroy(JNIEnv* /*env*/) { delete this; }

 private:
  // Settles for good on an array size that has come much more often than all others together.
  class CommonSize {
   public:
    // Zero until it has settled.
    jlong size() const { return lead_ == kDecisiveLead ? candidate_ : 0; }

    void Vote(jlong size) {
      if (lead_ < kDecisiveLead) {
        candidate_ = lead_ == 0 ? size : candidate_;
        lead_ += size == candidate_ ? 1 : -1;
      }
    }

   private:
    static constexpr int kDecisiveLead = 1000;

    jlong candidate_ = 0;
    int lead_ = 0;
  };

  static jint JNICALL OnReference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                  jlong class_tag, jlong referrer_class_tag, jlong size, jlong* tag,
                                  jlong* referrer_tag, jint length, void* self);
  static jint JNICALL OnPrimitiveArray(jlong class_tag, jlong size, jlong* tag, jint length,
                                       jvmtiPrimitiveType type, const void* elements, void* self);
  bool Follows(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
               jlong referrer_class, jlong referrer_tag);
  void Record(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, uint32_t target,
              jlong tag, const jlong* referrer_tag);
  bool OpensGate(jint index);
  jint Reach(jlong class_tag, jlong size, jlong* tag);
  bool Selects(uint64_t selections);

  TaggingEnv jvmti_;
  // Index 0 stands for the classes that were loaded after Java made its list.
  std::vector<Known> known_;
  std::vector<jlong> wanted_;
  int64_t tags_left_;
  std::vector<Tally> tallies_;
  std::vector<jlong> instance_sizes_;
  std::vector<CommonSize> common_sizes_;
  // For each element of a gate, the tag of the class or loader that holds it; zero once followed.
  std::vector<jlong> gate_owners_;
  std::optional<Deadline> deadline_;
  RootFilter roots_;
  EdgeList* edges_ = nullptr;
  int64_t selected_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_HEAP_WALK_H_
