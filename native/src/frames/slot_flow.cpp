#include "frames/slot_flow.h"

#include <algorithm>

namespace heapside {
namespace {

// For each opcode: its length, how many slots it pops, and what it pushes: a reference (a), a
// value of one slot (v) or of two (w), or nothing (-). "???" is left to StepUnusual.
constexpr std::string_view kEffects =
    "10- 10a 10v 10v 10v 10v 10v 10v 10v 10w "  // nop, constants
    "10w 10v 10v 10v 10w 10w 20v 30v ??? ??? "  // 10: constants, ldc
    "30w 20v 20w 20v 20w 20a 10v 10v 10v 10v "  // 20: ldc2_w, loads
    "10w 10w 10w 10w 10v 10v 10v 10v 10w 10w "  // 30
    "10w 10w 10a 10a 10a 10a 12v 12w 12v 12w "  // 40: loads, array loads
    "12a 12v 12v 12v ??? ??? ??? ??? ??? ??? "  // 50: array loads, stores
    "??? ??? ??? ??? ??? ??? ??? ??? ??? ??? "  // 60
    "??? ??? ??? ??? ??? ??? ??? ??? ??? 13- "  // 70: stores, array stores
    "14- 13- 14- 13- 13- 13- 13- 11- 12- ??? "  // 80: array stores, pop, dup
    "??? ??? ??? ??? ??? ??? 12v 14w 12v 14w "  // 90: dup, swap, add
    "12v 14w 12v 14w 12v 14w 12v 14w 12v 14w "  // 100: sub, mul, div
    "12v 14w 12v 14w 12v 14w 11v 12w 11v 12w "  // 110: div, rem, neg
    "12v 13w 12v 13w 12v 13w 12v 14w 12v 14w "  // 120: shifts, and, or
    "12v 14w 30- 11w 11v 11w 12v 12v 12w 11v "  // 130: xor, iinc, conversions
    "11w 11w 12v 12w 12v 11v 11v 11v 14v 12v "  // 140: conversions, comparisons
    "12v 14v 14v 31- 31- 31- 31- 31- 31- 32- "  // 150: comparisons, branches
    "32- 32- 32- 32- 32- 32- 32- ??? ??? ??? "  // 160: branches, goto, jsr, ret
    "??? ??? ??? ??? ??? ??? ??? ??? ??? ??? "  // 170: switches, returns, fields
    "??? ??? ??? ??? ??? ??? ??? 30a 21a 31a "  // 180: fields, calls, new
    "11v ??? 31a 31v 11- 11- ??? ??? 31- 31- "  // 190: arraylength to ifnonnull
    "??? ";                                     // 200: goto_w
static_assert(kEffects.size() == 4 * (kGotoWide + size_t{1}));

// Loads and stores come in the order int, long, float, double, reference.
constexpr std::string_view kTypeOrder = "vwvwa";

uint32_t WidthOf(char kind) { return kind == '-' ? 0 : kind == 'w' ? 2 : 1; }

// Takes a type from the front of a descriptor, and gives its letter as in kEffects.
char TakeType(std::string_view& descriptor) {
  const char first = descriptor[0];
  const size_t element = descriptor.find_first_not_of('[');
  descriptor.remove_prefix(1 + (descriptor[element] == 'L' ? descriptor.find(';') : element));
  if (first == 'L' || first == '[') {
    return 'a';
  }
  return first == 'V' ? '-' : first == 'J' || first == 'D' ? 'w' : 'v';
}

// Calls take(letter) for each parameter, and gives the result's.
template <typename Take>
char ForEachParameter(std::string_view descriptor, bool has_receiver, Take take) {
  RequireKnown(!descriptor.empty() && descriptor[0] == '(');
  if (has_receiver) {
    take('a');
  }
  for (descriptor.remove_prefix(1); descriptor[0] != ')';) {
    take(TakeType(descriptor));
  }
  descriptor.remove_prefix(1);
  return TakeType(descriptor);
}

struct CallEffect {
  uint32_t arguments = 0;
  char result = '-';
};

// All zero if the instruction is no call.
CallEffect EffectOfCall(const MethodCode& method, uint32_t bci) {
  const uint8_t opcode = method.OpcodeAt(bci);
  CallEffect effect;
  if (opcode >= kInvokeVirtual && opcode <= kInvokeDynamic) {
    effect.result = ForEachParameter(method.DescriptorAt(bci),
                                     opcode != kInvokeStatic && opcode != kInvokeDynamic,
                                     [&](char kind) { effect.arguments += WidthOf(kind); });
  }
  return effect;
}

}  // namespace

SlotFlow::Slots SlotFlow::Before(const MethodCode& method, uint32_t bci) {
  method_ = &method;
  slots_.Truncate(0);
  ForEachParameter(method.descriptor(), !method.is_static(), [&](char kind) { Push(kind); });
  if (method.is_native()) {
    const auto count = static_cast<uint32_t>(slots_.size());
    return {slots_.begin(), count, count, 0};
  }
  locals_ = method.max_locals();
  RequireKnown(slots_.size() <= locals_ && bci < method.size());
  while (slots_.size() < locals_) {
    Push('v');
  }
  Solve(bci);
  const Join& found = joins_[bci];
  RequireKnown(found.is_reached);
  return {&saved_[found.kinds], locals_, found.count, EffectOfCall(method, bci).arguments};
}

void SlotFlow::Solve(uint32_t wanted) {
  handlers_ = method_->handlers();
  saved_.Truncate(0);
  joins_.Truncate(0);
  while (joins_.size() < method_->size()) {
    joins_.Push({});
  }
  for (FlowTo(0); !due_.empty();) {
    RunFrom(due_.Pop(), wanted);
  }
}

void SlotFlow::RunFrom(uint32_t bci, uint32_t wanted) {
  Join& join = joins_[bci];
  join.is_due = false;
  slots_.Truncate(0);
  std::for_each_n(&saved_[join.kinds], join.count, [&](uint8_t kind) { slots_.Push(kind); });
  do {
    FlowToHandlers(bci);
    bci = Step(bci);
    RequireKnown(bci < joins_.size() && slots_.size() <= locals_ + method_->max_stack());
  } while (bci != 0 && bci != wanted && !joins_[bci].is_reached);
  if (bci != 0) {
    FlowTo(bci);
  }
}

uint32_t SlotFlow::Step(uint32_t bci) {
  const uint8_t opcode = method_->OpcodeAt(bci);
  const char* effect = &kEffects[size_t{4} * opcode];
  if (effect[0] == '?') {
    return StepUnusual(bci, opcode);
  }
  Pop(effect[1] - '0');
  Push(effect[2]);
  if ((opcode >= kIfEqual && opcode < kGoto) || opcode == kIfNull || opcode == kIfNonNull) {
    FlowTo(bci + static_cast<int16_t>(method_->ShortAt(bci + 1)));
    FlowTo(bci + 3);
    return 0;
  }
  return bci + (effect[0] - '0');
}

uint32_t SlotFlow::StepUnusual(uint32_t bci, uint8_t opcode) {
  if (opcode >= kIstore && opcode <= kAstore) {
    Store(kTypeOrder[opcode - kIstore], method_->ByteAt(bci + 1));
    return bci + 2;
  }
  if (opcode >= kIstore0 && opcode <= kAstore3) {
    Store(kTypeOrder[(opcode - kIstore0) / 4], (opcode - kIstore0) % 4);
    return bci + 1;
  }
  if (opcode >= kDup && opcode <= kDup2X2) {
    Duplicate(1 + (opcode - kDup) / 3, (opcode - kDup) % 3);
    return bci + 1;
  }
  if (opcode >= kGetStatic && opcode <= kPutField) {
    std::string_view descriptor = method_->DescriptorAt(bci);
    const char kind = TakeType(descriptor);
    const bool puts = opcode == kPutStatic || opcode == kPutField;
    Pop((puts ? WidthOf(kind) : 0) + (opcode >= kGetField ? 1 : 0));
    Push(puts ? '-' : kind);
    return bci + 3;
  }
  if (opcode >= kInvokeVirtual && opcode <= kInvokeDynamic) {
    const CallEffect call = EffectOfCall(*method_, bci);
    Pop(call.arguments);
    Push(call.result);
    return bci + (opcode > kInvokeStatic ? 5 : 3);
  }
  switch (opcode) {
    case kLdc:
    case kLdcWide:
      Push(method_->LoadsReferenceAt(bci) ? 'a' : 'v');
      return bci + (opcode == kLdc ? 2 : 3);
    case kSwap:
      Duplicate(1, 1);
      Pop(1);
      return bci + 1;
    case kMultiNewArray:
      Pop(method_->ByteAt(bci + 3));
      Push('a');
      return bci + 4;
    case kWide:
      return StepWide(bci);
    case kGoto:
      FlowTo(bci + static_cast<int16_t>(method_->ShortAt(bci + 1)));
      return 0;
    case kGotoWide:
      FlowTo(bci + method_->IntAt(bci + 1));
      return 0;
    case kTableSwitch:
    case kLookupSwitch:
      Switch(bci, opcode);
      return 0;
    default:
      // Not the subroutines of class files from before Java 7.
      RequireKnown(opcode == kThrow || (opcode >= kIreturn && opcode <= kReturn));
      return 0;
  }
}

uint32_t SlotFlow::StepWide(uint32_t bci) {
  const uint8_t opcode = method_->ByteAt(bci + 1);
  if (opcode == kIinc) {
    return bci + 6;
  }
  if (opcode >= kIstore && opcode <= kAstore) {
    Store(kTypeOrder[opcode - kIstore], method_->ShortAt(bci + 2));
  } else {
    RequireKnown(opcode >= kIload && opcode < kIload + kTypeOrder.size());
    Push(kTypeOrder[opcode - kIload]);
  }
  return bci + 4;
}

// The default comes first. Both kinds have their first other target three words after it.
void SlotFlow::Switch(uint32_t bci, uint8_t opcode) {
  Pop(1);
  const uint32_t table = (bci + 4) & ~3U;
  FlowTo(bci + method_->IntAt(table));
  const bool has_keys = opcode == kLookupSwitch;
  const uint32_t count = has_keys ? method_->IntAt(table + 4)
                                  : method_->IntAt(table + 8) - method_->IntAt(table + 4) + 1;
  for (uint32_t i = 0; i < count; i++) {
    FlowTo(bci + method_->IntAt(table + 12 + i * (has_keys ? 8 : 4)));
  }
}

void SlotFlow::Store(char kind, uint32_t local) {
  Pop(WidthOf(kind));
  RequireKnown(local + WidthOf(kind) <= locals_);
  std::fill_n(&slots_[local], WidthOf(kind), kind == 'a' ? 1 : 0);
}

// Copies the top slots to below those under them.
void SlotFlow::Duplicate(uint32_t count, uint32_t under) {
  RequireKnown(slots_.size() >= locals_ + count + under);
  for (uint32_t i = 0; i < count; i++) {
    slots_.Push(uint8_t{slots_[slots_.size() - count]});
  }
  std::rotate(slots_.end() - count - count - under, slots_.end() - count, slots_.end());
}

// HotSpot leaves out instructions that cannot throw. Like the verifier this takes all, which can
// only drop a local that the handler may not read.
void SlotFlow::FlowToHandlers(uint32_t bci) {
  for (const MethodCode::Handler& handler : handlers_) {
    if (bci >= handler.start && bci < handler.end) {
      FlowTo(handler.target, true);
    }
  }
}

void SlotFlow::FlowTo(uint32_t bci, bool throws) {
  RequireKnown(bci < joins_.size());
  Join& join = joins_[bci];
  const auto count = static_cast<uint32_t>(throws ? locals_ + 1 : slots_.size());
  bool has_changed = !join.is_reached;
  if (!join.is_reached) {
    join = {saved_.size(), count, true, false};
    while (saved_.size() < join.kinds + count) {
      saved_.Push(1);
    }
  }
  RequireKnown(join.count == count);
  // The exception, which follows the locals, is a reference.
  for (uint32_t i = 0; i < (throws ? locals_ : count); i++) {
    has_changed |= saved_[join.kinds + i] > slots_[i];
    saved_[join.kinds + i] &= slots_[i];
  }
  if (has_changed && !join.is_due) {
    join.is_due = true;
    due_.Push(bci);
  }
}

void SlotFlow::Push(char kind) {
  for (uint32_t i = 0; i < WidthOf(kind); i++) {
    slots_.Push(kind == 'a' ? 1 : 0);
  }
}

void SlotFlow::Pop(uint32_t count) {
  RequireKnown(slots_.size() >= locals_ + count);
  slots_.Truncate(slots_.size() - count);
}

}  // namespace heapside
