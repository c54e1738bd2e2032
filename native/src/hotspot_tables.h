#ifndef HEAPSIDE_HOTSPOT_TABLES_H_
#define HEAPSIDE_HOTSPOT_TABLES_H_

#include "jvmti_env.h"
#include "snapshot/vm_structs.h"

namespace heapside {

inline const void* AddressInsideJvm(JNIEnv* env) {
  return reinterpret_cast<const void*>(SharedJvmti(env)->functions->GetTag);
}

// Parsed at the first use. Never destroyed, since a scan may run during exit.
inline const VmStructs& HotSpotTables(JNIEnv* env) {
  static const auto* const tables = new VmStructs(AddressInsideJvm(env));
  return *tables;
}

}  // namespace heapside

#endif  // HEAPSIDE_HOTSPOT_TABLES_H_
