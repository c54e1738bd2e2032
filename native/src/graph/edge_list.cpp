#include "graph/edge_list.h"

#include "EdgeList_jni.h"

namespace heapside {
namespace {

// HeapWalk uses the tags above this; node n has this tag less n.
constexpr jlong kRootNodeTag = -2;

int ElementShift(jvmtiPrimitiveType type) {
  switch (type) {
    case JVMTI_PRIMITIVE_TYPE_BOOLEAN:
    case JVMTI_PRIMITIVE_TYPE_BYTE:
      return 0;
    case JVMTI_PRIMITIVE_TYPE_CHAR:
    case JVMTI_PRIMITIVE_TYPE_SHORT:
      return 1;
    case JVMTI_PRIMITIVE_TYPE_INT:
    case JVMTI_PRIMITIVE_TYPE_FLOAT:
      return 2;
    default:
      return 3;
  }
}

// Ends at the first class, since on JDK 17 any later abort costs a pass over the heap.
jint JNICALL TagRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* /*info*/,
                     jlong /*class_tag*/, jlong /*referrer_class_tag*/, jlong /*size*/, jlong* tag,
                     jlong* /*referrer_tag*/, jint /*length*/, void* room) {
  if (kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS || *static_cast<size_t*>(room) == 0) {
    return JVMTI_VISIT_ABORT;
  }
  *static_cast<size_t*>(room) -= *tag == 0 ? 1 : 0;
  *tag = 1;
  return 0;
}

}  // namespace

jlong JNI_EdgeList_Create(JNIEnv* /*env*/, jlong graph_export, jlong max_bytes) {
  return reinterpret_cast<jlong>(
      new EdgeList(*reinterpret_cast<GraphExport*>(graph_export), max_bytes));
}

void EdgeList::Begin(const TaggingEnv& jvmti, size_t known, std::vector<jlong> gate_owners) {
  jvmti_ = &jvmti;
  gate_owners_ = std::move(gate_owners);
  known_nodes_.assign(known, 0);
  nodes_.assign(1, {});
  edges_.clear();
  gated_.clear();
  digests_.assign(1, {});
  out_.roots = {};
}

uint32_t EdgeList::NodeOf(jlong tag) const {
  return tag > 0 ? known_nodes_[tag] : std::max<jlong>(kRootNodeTag - tag, 0);
}

uint32_t EdgeList::Reach(jlong* tag, jlong class_tag, jlong size) {
  if (const uint32_t node = NodeOf(*tag)) {
    return node;
  }
  const auto node = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({static_cast<uint32_t>(class_tag), static_cast<uint32_t>(size / 8), 0, 0});
  if (*tag > 0) {
    known_nodes_[*tag] = node;
  } else {
    *tag = kRootNodeTag - node;
  }
  return node;
}

void EdgeList::Link(uint32_t holder, uint32_t slot, uint32_t target) {
  Node& node = nodes_[holder];
  edges_.push_back({slot, target, node.last});
  node.last = edges_.size() - 1;
  node.edges++;
}

void EdgeList::AddRoot(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong tag) {
  const jlong described = kind == JVMTI_HEAP_REFERENCE_SYSTEM_CLASS ? 0 : tag;
  Link(0, out_.roots.Note(described, kind, info), NodeOf(tag));
}

void EdgeList::AddThroughGate(jint element, uint32_t target) {
  // After an earlier walk a gate may open before its owner has a node, which Write then finds.
  gated_.push_back({gate_owners_[element], target});
}

void EdgeList::Add(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                   jlong holder_tag, uint32_t target) {
  const uint32_t holder = NodeOf(holder_tag);
  if (kind == JVMTI_HEAP_REFERENCE_FIELD || kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD) {
    Link(holder, info->field.index, target);
  } else if (kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) {
    Link(holder, info->array.index, target);
  } else if (kind != JVMTI_HEAP_REFERENCE_CLASS || nodes_[holder].type == 0) {
    Link(holder, kOpaqueSlot, target);
  }
}

void EdgeList::AddContents(jlong tag, jint length, jvmtiPrimitiveType type, const void* elements) {
  if (out_.key && NodeOf(tag) != 0) {
    digests_.push_back(DigestOf(*out_.key, elements, length, ElementShift(type)));
    nodes_[NodeOf(tag)].last = digests_.size() - 1;
  }
}

bool EdgeList::IsOverflowing() const {
  // HotSpot's tag map takes an entry, a bucket and a weak handle for each object.
  constexpr size_t kTagBytes = 80;
  return nodes_.size() * (sizeof(Node) + kTagBytes) + edges_.size() * sizeof(Edge) +
             digests_.size() * sizeof(ArrayDigest) >
         max_bytes_;
}

jlong EdgeList::Words(JNIEnv* /*env*/, jint subjects) const {
  // What is left of a block is less than the record that did not fit into it.
  const size_t records =
      nodes_.size() * RecordWriter::kFixedWords + 2 * (edges_.size() + gated_.size());
  return static_cast<jlong>(GraphFile::TableWords(nodes_.size(), known_nodes_.size(), subjects) +
                            2 * records + RecordWriter::kBlockWords);
}

jlong EdgeList::TagOf(JNIEnv* env, jni::Ref<jobjectArray> objects, jsize index) const {
  const jni::Local<jobject> object(env, env->GetObjectArrayElement(objects.get(), index));
  jlong tag = 0;
  Check((*jvmti_)->GetTag(object.get(), &tag), "GetTag");
  return tag;
}

void EdgeList::Write(JNIEnv* env, jni::Ref<jobjectArray> subjects) {
  GraphFile& file = out_.file;
  const jsize subject_count = env->GetArrayLength(subjects.get());
  if (!file.Begin(nodes_.size(), known_nodes_.size(), subject_count)) {
    return;
  }
  for (const Gated& gated : gated_) {
    Link(NodeOf(gated.owner), kOpaqueSlot, gated.target);
  }
  for (jsize i = 0; i < subject_count; i++) {
    file.subjects()[i] = NodeOf(TagOf(env, subjects, i));
  }
  for (size_t type = 0; type < known_nodes_.size(); type++) {
    file.types()[type].class_node = known_nodes_[type];
  }
  RecordWriter writer(file);
  std::vector<Edge> edges;
  for (size_t id = 0; id < nodes_.size(); id++) {
    const Node& node = nodes_[id];
    if (!writer.Begin(id, node.type, size_t{2} * node.edges)) {
      break;
    }
    uint32_t& usual_size = file.types()[node.type].size;
    usual_size = usual_size == 0 ? node.size : usual_size;
    const bool digested = node.edges == 0 && node.last != 0;
    const bool sized = node.size != usual_size || digested || id == 0;
    if (sized) {
      writer.Size(size_t{8} * node.size);
    }
    if (digested) {
      writer.Digest(digests_[node.last]);
    }
    edges.resize(node.edges);
    for (uint32_t i = node.edges, at = node.last; i-- > 0; at = edges_[at].previous) {
      edges[i] = edges_[at];
    }
    for (const Edge& edge : edges) {
      writer.Edge(edge.slot, edge.target);
    }
    if (!sized) {
      writer.Shorten(id, size_t{8} * node.size);
    }
  }
  file.Finish();
}

// Asking the walk's own environment would compare the tag of every object with that of every root.
jni::Local<jobjectArray> EdgeList::TakeRoots(JNIEnv* env) {
  const TaggingEnv second(env);
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = TagRoot;
  size_t room = 60'000;
  Check(second->FollowReferences(0, nullptr, nullptr, &callbacks, &room), "FollowReferences");
  const jni::Local<jobjectArray> found = second.ObjectsWithTag(env, 1);
  jni::Local<jobjectArray> roots =
      second.ObjectsByTag(env, {}, static_cast<jint>(out_.roots.entries().size()));
  for (jsize i = 0; i < env->GetArrayLength(found.get()); i++) {
    if (const uint32_t number = out_.roots.NumberOf(TagOf(env, found, i))) {
      const jni::Local<jobject> root(env, env->GetObjectArrayElement(found.get(), i));
      env->SetObjectArrayElement(roots.get(), static_cast<jsize>(number), root.get());
      jni::CheckException(env);
    }
  }
  return roots;
}

}  // namespace heapside
