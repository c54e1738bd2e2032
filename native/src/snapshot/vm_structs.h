#ifndef HEAPSIDE_SNAPSHOT_VM_STRUCTS_H_
#define HEAPSIDE_SNAPSHOT_VM_STRUCTS_H_

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <map>
#include <string>

namespace heapside {

using Address = uintptr_t;

template <typename T>
T Peek(Address address) {
  T value;
  // NOLINTNEXTLINE(bugprone-sizeof-expression,clang-analyzer-core.NonNullParamChecker)
  std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof(T));
  return value;
}

// For code that is generic in how it reads. A wrong address is a signal.
struct UnguardedMemory {
  template <typename T>
  T Read(Address address) const {
    return Peek<T>(address);
  }
};

// The tables in which HotSpot describes its own data structures for its Serviceability Agent.
// A look-up throws std::runtime_error if this JVM does not have the entry.
class VmStructs {
 public:
  // `inside_jvm` is any address within libjvm.
  explicit VmStructs(const void* inside_jvm);

  // The offset of an instance field, or the address of a static one, such as "Klass::_name".
  Address Field(const char* name) const { return FirstField({name}); }
  Address FirstField(std::initializer_list<const char*> names) const;
  bool HasField(const char* name) const { return fields_.count(name) != 0; }

  size_t SizeOf(const char* type) const;
  int64_t Constant(const char* name) const;

  // A -XX flag. One that this JVM does not have is off.
  bool IsOn(const char* flag) const;
  bool HasFlag(const char* flag) const { return flags_.count(flag) != 0; }
  int IntFlag(const char* flag) const;

 private:
  using Table = std::map<std::string, Address>;
  static Address Find(const Table& table, const char* name);

  Table fields_;
  Table sizes_;
  Table constants_;
  Table flags_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_VM_STRUCTS_H_
