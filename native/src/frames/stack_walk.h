#ifndef HEAPSIDE_FRAMES_STACK_WALK_H_
#define HEAPSIDE_FRAMES_STACK_WALK_H_

#include "frames/slot_flow.h"

namespace heapside {

// Finds the references that a stopped platform thread holds, as a collection does on x86-64. For
// the child only, which it ends at anything unknown, such as a foreign function's upcall.
class StackWalk {
 public:
  // What the walks have found. An object can be there many times.
  struct Found {
    Stack<Address> references;
    // The constants of code that has scalar-replaced objects, and so the classes of those.
    Stack<Address> beside_scalars;
  };

  StackWalk(const VmLayout& vm, const FrameLayout& layout, Found& found)
      : vm_(vm), layout_(layout), found_(found) {}

  void Walk(Address thread);

 private:
  struct Frame {
    Address pc;
    // The lowest address of the frame as it was made. An interpreted callee extends its caller.
    Address sp;
    Address fp;
  };

  // What is the same for all frames that are at one place in generated code.
  struct CallSite {
    Address blob;
    // Zero if the code holds no references.
    Address oop_map;
    bool is_deoptimized;
  };

  // The same for bytecode. The slots are at `kinds` in slot_kinds_.
  struct Instruction {
    size_t kinds;
    uint32_t locals;
    uint32_t count;
    uint32_t arguments;
    bool is_known;
  };

  // Walks the frames from a call out of Java, and gives the JavaCallWrapper of the call into it.
  Address WalkFrom(Address anchor, Address stack_base);
  Frame ReadInterpreted(const Frame& frame, bool is_top);
  Instruction InstructionAt(const MethodCode& method, Address pointer);
  Frame ReadGenerated(const Frame& frame);
  CallSite SiteAt(Address pc);
  Address OopMapAt(Address blob, Address pc) const;
  void AddConstants(Address blob, Stack<Address>& to) const;
  void ReadOopMap(Address map, const Frame& frame);
  void ReadLocalReferences(Address chain);
  void ReadDeferredUpdates(Address updates);
  void Add(Address reference);

  const VmLayout& vm_;
  const FrameLayout& layout_;
  Found& found_;
  AddressMap<CallSite> sites_;
  SlotFlow flow_;
  AddressMap<Instruction> instructions_;
  Stack<uint8_t> slot_kinds_;
  // Where callees have saved each register.
  Address* saved_registers_ = MapArray<Address>(layout_.first_stack_slot);
};

}  // namespace heapside

#endif  // HEAPSIDE_FRAMES_STACK_WALK_H_
