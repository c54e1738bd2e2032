#ifndef HEAPSIDE_SNAPSHOT_INJECTED_FIELDS_H_
#define HEAPSIDE_SNAPSHOT_INJECTED_FIELDS_H_

#include <string_view>

#include "snapshot/vm_layout.h"

namespace heapside {

// The offset of a field that the JVM adds to a JDK class, which Unsafe cannot see. JDK 21 and
// later.
Address InjectedFieldOffset(const VmLayout& vm, Address klass, std::string_view name);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_INJECTED_FIELDS_H_
