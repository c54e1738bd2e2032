#ifndef HEAPSIDE_FRAMES_SLOT_FLOW_H_
#define HEAPSIDE_FRAMES_SLOT_FLOW_H_

#include "frames/method_code.h"

namespace heapside {

// Works out which slots of an interpreted frame hold references, as HotSpot does for a collection:
// those that do on every way to the instruction. Any other slot may hold a number, or the address
// that an object once had. For the child only.
class SlotFlow {
 public:
  // Slots are the locals, and then the operand stack from its bottom.
  struct Slots {
    // Valid until the next call of Before.
    const uint8_t* is_reference;
    uint32_t locals;
    uint32_t count;
    // How many of the last are the arguments of the instruction, if it is a call.
    uint32_t arguments;
  };

  // For a native method, gives its parameters.
  Slots Before(const MethodCode& method, uint32_t bci);

 private:
  // What is known where ways join. Its slots start at `kinds` in saved_.
  struct Join {
    size_t kinds;
    uint32_t count;
    bool is_reached;
    bool is_due;
  };

  void Solve(uint32_t wanted);
  void RunFrom(uint32_t bci, uint32_t wanted);
  // Gives the next instruction's index, or zero if the way ends or has been passed to FlowTo.
  uint32_t Step(uint32_t bci);
  uint32_t StepUnusual(uint32_t bci, uint8_t opcode);
  uint32_t StepWide(uint32_t bci);
  void Switch(uint32_t bci, uint8_t opcode);
  void Store(char kind, uint32_t local);
  void Duplicate(uint32_t count, uint32_t under);
  void FlowToHandlers(uint32_t bci);
  void FlowTo(uint32_t bci, bool throws = false);

  // A kind is a letter of the table of effects.
  void Push(char kind);
  void Pop(uint32_t count);

  const MethodCode* method_ = nullptr;
  MethodCode::Handlers handlers_{};
  uint32_t locals_ = 0;
  Stack<uint8_t> slots_;
  // One for each byte of code.
  Stack<Join> joins_;
  Stack<uint8_t> saved_;
  Stack<uint32_t> due_;
};

}  // namespace heapside

#endif  // HEAPSIDE_FRAMES_SLOT_FLOW_H_
