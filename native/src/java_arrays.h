#ifndef HEAPSIDE_JAVA_ARRAYS_H_
#define HEAPSIDE_JAVA_ARRAYS_H_

#include <vector>

#include "jni_bridge.h"

namespace heapside {

// Copies a long[] into records that consist of 64-bit members.
template <typename Record>
std::vector<Record> ReadRecords(JNIEnv* env, jni::Ref<jlongArray> array) {
  constexpr size_t kMembers = sizeof(Record) / sizeof(int64_t[1]);
  static_assert(kMembers * sizeof(jlong) == sizeof(Record));
  std::vector<Record> records(env->GetArrayLength(array.get()) / kMembers);
  if (!records.empty()) {
    env->GetLongArrayRegion(array.get(), 0, static_cast<jsize>(records.size() * kMembers),
                            reinterpret_cast<jlong*>(records.data()));
    jni::CheckException(env);
  }
  return records;
}

template <typename Record>
jni::Local<jlongArray> WriteRecords(JNIEnv* env, const std::vector<Record>& records) {
  const auto length = static_cast<jsize>(records.size() * sizeof(Record) / sizeof(jlong));
  jni::Local<jlongArray> array(env, env->NewLongArray(length));
  jni::CheckException(env);
  if (length > 0) {
    env->SetLongArrayRegion(array.get(), 0, length, reinterpret_cast<const jlong*>(records.data()));
    jni::CheckException(env);
  }
  return array;
}

}  // namespace heapside

#endif  // HEAPSIDE_JAVA_ARRAYS_H_
