#include "snapshot/injected_fields.h"

#include <stdexcept>

namespace heapside {
namespace {

// HotSpot's UNSIGNED5: bytes are stored plus one, and those below 191 end a number.
uint32_t ReadUnsigned5(Address& position) {
  uint32_t sum = 0;
  for (uint32_t shift = 0;; shift += 6) {
    const uint32_t digit = Peek<uint8_t>(position++) - 1U;
    sum += digit << shift;
    if (digit < 191 || shift == 24) {
      return sum;
    }
  }
}

std::string_view VmSymbol(const VmLayout& vm, uint32_t id) {
  const auto symbol = Peek<Address>(vm.vm_symbols + sizeof(Address) * id);
  return {reinterpret_cast<const char*>(symbol + vm.symbol_body),
          Peek<uint16_t>(symbol + vm.symbol_length)};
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
  const uint32_t declared = ReadUnsigned5(position);
  const uint32_t total = declared + ReadUnsigned5(position);
  for (uint32_t i = 0; i < total; i++) {
    const uint32_t name_id = ReadUnsigned5(position);
    ReadUnsigned5(position);
    const uint32_t offset = ReadUnsigned5(position);
    ReadUnsigned5(position);
    for (int parts = __builtin_popcount(ReadUnsigned5(position) & kOptionalParts); parts > 0;
         parts--) {
      ReadUnsigned5(position);
    }
    if (i >= declared && VmSymbol(vm, name_id) == name) {
      return offset;
    }
  }
  throw std::runtime_error("this JVM injects no field " + std::string(name));
}

}  // namespace heapside
