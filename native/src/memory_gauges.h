#ifndef HEAPSIDE_MEMORY_GAUGES_H_
#define HEAPSIDE_MEMORY_GAUGES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "jni_bridge.h"

namespace heapside {

// Reads how much memory is left from the kernel's files. This is not Java because
// MemoryWatch reads it during a collection, when every Java thread is stopped.
class MemoryGauges {
 public:
  void AddGauge(JNIEnv* env, jlong constant);
  void AddTerm(JNIEnv* env, jni::Ref<jstring> file, jni::Ref<jstring> key, jlong factor);
  void Destroy(JNIEnv* /*env*/) { delete this; }

  // The least of the gauges, in bytes. Throws std::runtime_error if a file cannot be read.
  jlong Headroom(JNIEnv* env) const;

 private:
  // The number that follows `key` at the start of a line, times `factor`; zero if there is no such
  // line.
  struct Term {
    std::string file;
    std::string key;
    int64_t factor;
  };

  struct Gauge {
    int64_t constant;
    std::vector<Term> terms;
  };

  std::vector<Gauge> gauges_;
};

}  // namespace heapside

#endif  // HEAPSIDE_MEMORY_GAUGES_H_
