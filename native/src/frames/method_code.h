#ifndef HEAPSIDE_FRAMES_METHOD_CODE_H_
#define HEAPSIDE_FRAMES_METHOD_CODE_H_

#include <string_view>

#include "frames/frame_layout.h"
#include "snapshot/vm_layout.h"

namespace heapside {

// The opcodes of the JVM Specification that need more than a table's row.
enum Opcode : uint8_t {
  kLdc = 18,
  kLdcWide = 19,
  kIload = 21,
  kAload0 = 42,
  kIstore = 54,
  kAstore = 58,
  kIstore0 = 59,
  kAstore3 = 78,
  kDup = 89,
  kDup2X2 = 94,
  kSwap = 95,
  kIinc = 132,
  kIfEqual = 153,
  kGoto = 167,
  kTableSwitch = 170,
  kLookupSwitch = 171,
  kIreturn = 172,
  kReturn = 177,
  kGetStatic = 178,
  kPutStatic = 179,
  kGetField = 180,
  kPutField = 181,
  kInvokeVirtual = 182,
  kInvokeStatic = 184,
  kInvokeDynamic = 186,
  kThrow = 191,
  kWide = 196,
  kMultiNewArray = 197,
  kIfNull = 198,
  kIfNonNull = 199,
  kGotoWide = 200
};

// A method's bytecode as the interpreter has it: with opcodes of HotSpot's own, and with operands
// that index its tables of resolved entries, in the machine's byte order. For the child only.
class MethodCode {
 public:
  struct Handler {
    uint16_t start;
    uint16_t end;
    uint16_t target;
    uint16_t type;
  };

  struct Handlers {
    const Handler* begin() const { return first; }
    const Handler* end() const { return first + count; }

    const Handler* first;
    size_t count;
  };

  MethodCode(const VmLayout& vm, const FrameLayout& layout, Address method);

  bool is_static() const { return (access_ & 0x8U) != 0; }
  bool is_native() const { return (access_ & 0x100U) != 0; }
  Address start() const { return constants_ + layout_.const_method_code; }
  uint32_t size() const { return Short(layout_.const_method_code_size); }
  uint32_t max_locals() const { return Short(layout_.const_method_max_locals); }
  uint32_t max_stack() const { return Short(layout_.const_method_max_stack); }
  std::string_view descriptor() const { return Text(Short(layout_.const_method_signature)); }
  Handlers handlers() const;

  // The opcode that the class file has there.
  uint8_t OpcodeAt(uint32_t bci) const;

  // Operands that are as in the class file.
  uint8_t ByteAt(uint32_t bci) const { return Peek<uint8_t>(start() + bci); }
  uint16_t ShortAt(uint32_t bci) const { return __builtin_bswap16(Peek<uint16_t>(start() + bci)); }
  uint32_t IntAt(uint32_t bci) const { return __builtin_bswap32(Peek<uint32_t>(start() + bci)); }

  // Of the field, method or call site that the instruction names.
  std::string_view DescriptorAt(uint32_t bci) const;

  // For an ldc or ldc_w.
  bool LoadsReferenceAt(uint32_t bci) const;

 private:
  uint16_t Short(Address field) const { return Peek<uint16_t>(constants_ + field); }
  Address Entry(uint32_t index) const {
    return pool_ + layout_.pool_entries + index * sizeof(Address);
  }
  std::string_view Text(uint32_t index) const { return vm_.TextOf(Peek<Address>(Entry(index))); }

  const VmLayout& vm_;
  const FrameLayout& layout_;
  uint16_t access_;
  Address constants_;
  Address pool_;
};

}  // namespace heapside

#endif  // HEAPSIDE_FRAMES_METHOD_CODE_H_
