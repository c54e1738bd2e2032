#include "snapshot/injected_fields.h"

#include <stdexcept>

namespace heapside {
namespace {

std::string_view VmSymbol(const VmLayout& vm, uint32_t id) {
  return vm.TextOf(Peek<Address>(vm.vm_symbols + sizeof(Address) * id));
}

}  // namespace

// The class's field stream lists injected fields last,
// each as name, signature, offset, access flags, flags, and a value for each optional part.
Address InjectedFieldOffset(const VmLayout& vm, Address klass, std::string_view name) {
  if (vm.klass_field_stream == 0) {
    throw std::runtime_error("this JVM does not describe its field streams");
  }
  constexpr uint32_t kOptionalParts = 0b10101;
  Address position = Peek<Address>(klass + vm.klass_field_stream) + sizeof(int32_t);
  const uint32_t declared = vm.ReadPacked(position);
  const uint32_t total = declared + vm.ReadPacked(position);
  for (uint32_t i = 0; i < total; i++) {
    const uint32_t name_id = vm.ReadPacked(position);
    vm.ReadPacked(position);
    const uint32_t offset = vm.ReadPacked(position);
    vm.ReadPacked(position);
    for (int parts = __builtin_popcount(vm.ReadPacked(position) & kOptionalParts); parts > 0;
         parts--) {
      vm.ReadPacked(position);
    }
    if (i >= declared && VmSymbol(vm, name_id) == name) {
      return offset;
    }
  }
  throw std::runtime_error("this JVM injects no field " + std::string(name));
}

}  // namespace heapside
