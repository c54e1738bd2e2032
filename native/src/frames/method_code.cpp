#include "frames/method_code.h"

namespace heapside {
namespace {

constexpr uint8_t kFirstRewritten = 203;
constexpr uint8_t kFirstReferenceLoad = 230;

// What each of HotSpot's own opcodes stands for. One that takes in the next instruction too leaves
// that one's bytes in place.
constexpr std::array<uint8_t, 35> kOriginals = {
    kGetField, kGetField, kGetField,      kGetField,      kGetField,     kGetField,     kGetField,
    kGetField, kPutField, kPutField,      kPutField,      kPutField,     kPutField,     kPutField,
    kPutField, kPutField, kPutField,      kAload0,        kAload0,       kAload0,       kAload0,
    kIload,    kIload,    kIload,         kInvokeVirtual, kLookupSwitch, kLookupSwitch, kLdc,
    kLdcWide,  kReturn,   kInvokeVirtual, kGetField,      kPutField,     kAload0,       kIload};

}  // namespace

MethodCode::MethodCode(const VmLayout& vm, const FrameLayout& layout, Address method)
    : vm_(vm),
      layout_(layout),
      access_(Peek<uint16_t>(method + layout.method_access)),
      constants_(Peek<Address>(method + layout.method_constants)),
      pool_(Peek<Address>(constants_ + layout.const_method_pool)) {}

// A ConstMethod's optional parts lie before its end, in the order in which they are skipped here.
// Each table has its length after it.
MethodCode::Handlers MethodCode::handlers() const {
  constexpr uint32_t kHasCheckedExceptions = 2;
  constexpr uint32_t kHasHandlers = 8;
  constexpr uint32_t kHasGenericSignature = 16;
  constexpr uint32_t kHasParameterNames = 32;
  constexpr uint32_t kAnnotationKinds = 128 | 256 | 512 | 1024;
  const uint32_t flags = Short(layout_.const_method_flags);
  Address at =
      constants_ + sizeof(Address) * (Peek<uint32_t>(constants_ + layout_.const_method_words) -
                                      __builtin_popcount(flags & kAnnotationKinds));
  const auto skip_table = [&](uint32_t flag, size_t row_size) -> size_t {
    if ((flags & flag) == 0) {
      return 0;
    }
    const size_t rows = Peek<uint16_t>(at - 2);
    at -= 2 + rows * row_size;
    return rows;
  };
  skip_table(kHasGenericSignature, 0);
  skip_table(kHasParameterNames, 4);
  skip_table(kHasCheckedExceptions, 2);
  const size_t count = skip_table(kHasHandlers, sizeof(Handler));
  return {reinterpret_cast<const Handler*>(at), count};
}

uint8_t MethodCode::OpcodeAt(uint32_t bci) const {
  RequireKnown(bci < size());
  const uint8_t opcode = ByteAt(bci);
  if (opcode <= kGotoWide) {
    return opcode;
  }
  // Not jsr_w, nor a debugger's breakpoint.
  RequireKnown(opcode >= kFirstRewritten && opcode < kFirstRewritten + kOriginals.size());
  return kOriginals[opcode - kFirstRewritten];
}

std::string_view MethodCode::DescriptorAt(uint32_t bci) const {
  const uint8_t opcode = OpcodeAt(bci);
  const FrameLayout::ResolvedEntries& entries = opcode == kInvokeDynamic
                                                    ? layout_.resolved_call_sites
                                                : opcode <= kPutField ? layout_.resolved_fields
                                                                      : layout_.resolved_methods;
  const Address operand = start() + bci + 1;
  int32_t index = opcode == kInvokeDynamic ? Peek<int32_t>(operand) : Peek<uint16_t>(operand);
  // Up to JDK 22 a call site's index is stored inverted.
  index = index < 0 ? ~index : index;
  const auto cache = Peek<Address>(pool_ + layout_.pool_cache);
  const Address table = entries.table == 0 ? cache : Peek<Address>(cache + entries.table);
  const auto member = Peek<uint16_t>(table + entries.first_index + index * entries.entry_size);
  // The upper half of a member is its name and type, and the upper half of that is the type.
  return Text(Peek<uint16_t>(Entry(Peek<uint16_t>(Entry(member) + 2)) + 2));
}

// HotSpot rewrites the load of every reference but a class.
bool MethodCode::LoadsReferenceAt(uint32_t bci) const {
  constexpr uint8_t kClass = 7;
  constexpr uint8_t kUnresolvedClass = 100;
  constexpr uint8_t kUnresolvableClass = 103;
  if (ByteAt(bci) >= kFirstReferenceLoad) {
    return true;
  }
  const uint32_t index = ByteAt(bci) == kLdc ? ByteAt(bci + 1) : ShortAt(bci + 1);
  const auto tag =
      Peek<uint8_t>(Peek<Address>(pool_ + layout_.pool_tags) + sizeof(int32_t) + index);
  return tag == kClass || tag == kUnresolvedClass || tag == kUnresolvableClass;
}

}  // namespace heapside
