#ifndef HEAPSIDE_GRAPH_EDGE_LIST_H_
#define HEAPSIDE_GRAPH_EDGE_LIST_H_

#include <deque>

#include "graph/graph_export.h"
#include "jvmti_env.h"

namespace heapside {

// Collects the references that a HeapWalk follows, and writes them as a graph after the pause.
// A type is the tag of a known class. EdgeList.java documents the methods that take an env.
class EdgeList {
 public:
  EdgeList(GraphExport& out, size_t max_bytes) : out_(out), max_bytes_(max_bytes) {}

  void Begin(const TaggingEnv& jvmti, size_t known, std::vector<jlong> gate_owners);

  // Gives the object a node and a tag, unless it has them.
  uint32_t Reach(jlong* tag, jlong class_tag, jlong size);

  void AddRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong tag);
  void AddThroughGate(jint element, uint32_t target);
  void Add(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong holder_tag,
           uint32_t target);
  void AddContents(jlong tag, jint length, jvmtiPrimitiveType type, const void* elements);

  // No exception may pass through HotSpot's frames.
  template <typename Work>
  void Guarded(Work work) {
    try {
      work();
    } catch (const std::bad_alloc&) {
      max_bytes_ = 0;
    }
  }

  // The walk must end: it has used up its memory.
  bool IsOverflowing() const;

  jboolean HasOverflowed(JNIEnv* /*env*/) const { return IsOverflowing() ? JNI_TRUE : JNI_FALSE; }
  jlong Words(JNIEnv* env, jint subjects) const;
  void Write(JNIEnv* env, jni::Ref<jobjectArray> subjects);
  jni::Local<jobjectArray> TakeRoots(JNIEnv* env);
  void Destroy(JNIEnv* /*env*/) { delete this; }

 private:
  struct Node {
    uint32_t type;
    uint32_t size;
    // The index of its newest edge, or of its digest.
    uint32_t last;
    uint32_t edges;
  };

  struct Edge {
    uint32_t slot;
    uint32_t target;
    uint32_t previous;
  };

  struct Gated {
    jlong owner;
    uint32_t target;
  };

  uint32_t NodeOf(jlong tag) const;
  jlong TagOf(JNIEnv* env, jni::Ref<jobjectArray> objects, jsize index) const;
  void Link(uint32_t holder, uint32_t slot, uint32_t target);

  GraphExport& out_;
  size_t max_bytes_;
  const TaggingEnv* jvmti_ = nullptr;
  std::vector<jlong> gate_owners_;
  std::vector<uint32_t> known_nodes_;
  std::deque<Node> nodes_;
  std::deque<Edge> edges_;
  std::vector<Gated> gated_;
  std::deque<ArrayDigest> digests_;
};

}  // namespace heapside

#endif  // HEAPSIDE_GRAPH_EDGE_LIST_H_
