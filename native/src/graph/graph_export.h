#ifndef HEAPSIDE_GRAPH_GRAPH_EXPORT_H_
#define HEAPSIDE_GRAPH_GRAPH_EXPORT_H_

#include <optional>

#include "graph/graph_file.h"
#include "graph/root_log.h"
#include "jni_bridge.h"

namespace heapside {

// What either engine needs to export one graph. GraphExport.java documents the methods.
struct GraphExport {
  jni::Local<jlongArray> Roots(JNIEnv* env) const;
  void Destroy(JNIEnv* /*env*/) { delete this; }

  GraphFile file;
  // Present if primitive arrays are to be digested.
  std::optional<DigestKey> key;
  RootLog roots;
};

}  // namespace heapside

#endif  // HEAPSIDE_GRAPH_GRAPH_EXPORT_H_
