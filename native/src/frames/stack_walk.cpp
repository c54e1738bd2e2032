#include "frames/stack_walk.h"

#include <algorithm>

namespace heapside {
namespace {

// The words of a frame, counted from its frame pointer, as in HotSpot's frame_x86.hpp.
enum FrameWord : int {
  kNativeTemporary = 2,
  kReturnAddress = 1,
  kCallerFp = 0,
  kCallerSp = -1,
  kSpAtCall = -2,
  kMethod = -3,
  kMirror = -4,
  kCallWrapper = -6,
  kLocals = -7,
  kBytecodePointer = -8,
  kLastMonitor = -9
};

// As an oop map numbers it.
constexpr uint32_t kFpRegister = 10;

constexpr UnguardedMemory kMemory;

Address PlaceOf(Address base, int64_t word) { return base + word * sizeof(Address); }
Address WordAt(Address base, int64_t word) { return Peek<Address>(PlaceOf(base, word)); }

// Since JDK 21 and 22, an interpreted frame gives places within it in words from its frame pointer.
Address PlaceNamedBy(Address fp, FrameWord word) {
  const auto value = static_cast<int64_t>(WordAt(fp, word));
  return value != 0 && value <= INT32_MAX ? PlaceOf(fp, value) : value;
}

}  // namespace

void StackWalk::Walk(Address thread) {
  Add(Peek<Address>(thread + layout_.thread_pending_exception));
  ReadLocalReferences(Peek<Address>(thread + layout_.thread_local_references));
  ReadDeferredUpdates(Peek<Address>(thread + layout_.thread_deferred_updates));
  const auto stack_base = Peek<Address>(thread + layout_.thread_stack_base);
  Address anchor = thread + layout_.thread_anchor;
  while (Peek<Address>(anchor + layout_.anchor_sp) != 0) {
    // A JavaCallWrapper begins with its thread, and the local references from before the call.
    const Address wrapper = WalkFrom(anchor, stack_base);
    RequireKnown(WordAt(wrapper, 0) == thread);
    ReadLocalReferences(WordAt(wrapper, 1));
    anchor = wrapper + layout_.call_wrapper_anchor;
  }
}

Address StackWalk::WalkFrom(Address anchor, Address stack_base) {
  std::fill_n(saved_registers_, layout_.first_stack_slot, 0);
  Frame frame{Peek<Address>(anchor + layout_.anchor_pc), Peek<Address>(anchor + layout_.anchor_sp),
              Peek<Address>(anchor + layout_.anchor_fp)};
  frame.pc = frame.pc != 0 ? frame.pc : WordAt(frame.sp, -1);
  for (bool is_top = true; frame.pc != layout_.call_stub_return; is_top = false) {
    const bool is_interpreted =
        frame.pc >= layout_.interpreter_start && frame.pc < layout_.interpreter_end;
    const Frame caller = is_interpreted ? ReadInterpreted(frame, is_top) : ReadGenerated(frame);
    RequireKnown(caller.sp > frame.sp && caller.sp < stack_base);
    frame = caller;
  }
  return WordAt(frame.fp, kCallWrapper);
}

StackWalk::Frame StackWalk::ReadInterpreted(const Frame& frame, bool is_top) {
  const Address fp = frame.fp;
  const MethodCode method(vm_, layout_, WordAt(fp, kMethod));
  Add(WordAt(fp, kMirror));
  if (method.is_native()) {
    Add(WordAt(fp, kNativeTemporary));
  }
  // A monitor is a lock word and then its object.
  const Address monitors = PlaceNamedBy(fp, kLastMonitor);
  RequireKnown(monitors >= frame.sp && monitors <= PlaceOf(fp, kLastMonitor));
  for (Address at = monitors; at < PlaceOf(fp, kLastMonitor); at = PlaceOf(at, 2)) {
    Add(WordAt(at, 1));
  }

  const Instruction instruction =
      InstructionAt(method, method.is_native() ? method.start() : WordAt(fp, kBytecodePointer));
  // A Java callee owns its arguments. The JVM's own code may have popped any operand already.
  const uint32_t count = instruction.count - (is_top ? 0 : instruction.arguments);
  const Address sp_at_call = PlaceNamedBy(fp, kSpAtCall);
  const Address top = sp_at_call != 0 ? sp_at_call : frame.sp;
  const Address locals = PlaceNamedBy(fp, kLocals);
  for (uint32_t slot = 0; slot < count; slot++) {
    const Address place = slot < instruction.locals
                              ? PlaceOf(locals, -int64_t{slot})
                              : PlaceOf(monitors, int64_t{instruction.locals} - 1 - slot);
    if (slot_kinds_[instruction.kinds + slot] != 0 && place >= top) {
      Add(Peek<Address>(place));
    }
  }
  saved_registers_[kFpRegister] = PlaceOf(fp, kCallerFp);
  return {WordAt(fp, kReturnAddress), WordAt(fp, kCallerSp), WordAt(fp, kCallerFp)};
}

StackWalk::Instruction StackWalk::InstructionAt(const MethodCode& method, Address pointer) {
  Instruction instruction = instructions_.Get(pointer);
  if (!instruction.is_known) {
    RequireKnown(pointer - method.start() <= method.size());
    const SlotFlow::Slots slots =
        flow_.Before(method, static_cast<uint32_t>(pointer - method.start()));
    instruction = {slot_kinds_.size(), slots.locals, slots.count, slots.arguments, true};
    std::for_each_n(slots.is_reference, slots.count, [&](uint8_t kind) { slot_kinds_.Push(kind); });
    instructions_.Put(pointer, instruction);
  }
  return instruction;
}

StackWalk::Frame StackWalk::ReadGenerated(const Frame& frame) {
  CallSite site = SiteAt(frame.pc);
  if (site.is_deoptimized) {
    site = SiteAt(Peek<Address>(frame.sp + Peek<int32_t>(site.blob + layout_.nmethod_original_pc)));
    RequireKnown(!site.is_deoptimized);
  }
  if (site.oop_map != 0) {
    ReadOopMap(site.oop_map, frame);
  }
  const Address caller_sp = PlaceOf(frame.sp, Peek<int32_t>(site.blob + layout_.blob_frame_words));
  saved_registers_[kFpRegister] = PlaceOf(caller_sp, -2);
  return {WordAt(caller_sp, -1), caller_sp, WordAt(caller_sp, -2)};
}

StackWalk::CallSite StackWalk::SiteAt(Address pc) {
  CallSite site = sites_.Get(pc);
  if (site.blob != 0) {
    return site;
  }
  const CodeCache& code = layout_.code;
  const Address blob = site.blob = code.BlobAt(kMemory, pc);
  RequireKnown(blob != 0 && Peek<int32_t>(blob + layout_.blob_frame_words) > 0);
  if (code.IsCompiledMethod(kMemory, blob)) {
    for (const Address handler :
         {layout_.nmethod_deopt_handler, layout_.nmethod_deopt_mh_handler}) {
      site.is_deoptimized |=
          pc == (layout_.has_handler_offsets ? blob + Peek<int32_t>(blob + handler)
                                             : Peek<Address>(blob + handler));
    }
    AddConstants(blob, found_.references);
    if (code.CallAt(kMemory, blob, pc).object_offset != 0) {
      AddConstants(blob, found_.beside_scalars);
    }
  }
  site.oop_map = site.is_deoptimized ? 0 : OopMapAt(blob, pc);
  sites_.Put(pc, site);
  return site;
}

// The set has its count and its size, a pair of offsets for each map, and then the maps.
Address StackWalk::OopMapAt(Address blob, Address pc) const {
  struct Pair {
    uint32_t code;
    uint32_t map;
  };
  const auto set = Peek<Address>(blob + layout_.blob_oop_maps);
  if (set == 0) {
    return 0;
  }
  const auto* first = reinterpret_cast<const Pair*>(set + 2 * sizeof(int32_t));
  const Pair* end = first + Peek<int32_t>(set);
  const Address offset = pc - layout_.code.CodeOf(kMemory, blob);
  const Pair* pair = std::find_if(first, end, [&](Pair each) { return each.code == offset; });
  RequireKnown(pair != end);
  return reinterpret_cast<Address>(end) + pair->map;
}

// These have all that the frame would get if it were deoptimized, and the loaders of its methods.
void StackWalk::AddConstants(Address blob, Stack<Address>& to) const {
  const Address end = blob + Peek<int32_t>(blob + layout_.nmethod_constants_end);
  for (Address at = blob + Peek<int32_t>(blob + layout_.nmethod_constants_start); at < end;
       at += sizeof(Address)) {
    const auto constant = Peek<Address>(at);
    // All ones marks a free entry.
    if (constant != 0 && constant != ~Address{0}) {
      to.Push(constant);
    }
  }
}

// An entry is a register or stack slot above two bits of type. The last two types have a second
// number. A derived pointer's base has an entry of its own.
void StackWalk::ReadOopMap(Address map, const Frame& frame) {
  enum Type : uint32_t { kReference, kNarrowReference, kSavedRegister, kDerivedPointer };
  Address position = map + layout_.oop_map_header;
  for (auto left = Peek<int32_t>(map); left > 0; left--) {
    const uint32_t entry = vm_.ReadPacked(position) & 0xFFFFU;
    const uint32_t type = entry & 3U;
    const uint32_t slot = entry >> 2U;
    const uint32_t other = type >= kSavedRegister ? vm_.ReadPacked(position) : 0;
    const Address place = slot < layout_.first_stack_slot
                              ? saved_registers_[slot]
                              : frame.sp + sizeof(uint32_t) * (slot - layout_.first_stack_slot);
    if (type == kSavedRegister) {
      RequireKnown(other < layout_.first_stack_slot);
      saved_registers_[other] = place;
    } else if (type != kDerivedPointer) {
      RequireKnown(place != 0);
      const Address reference =
          type == kNarrowReference
              ? vm_.oop_base + (Address{Peek<uint32_t>(place)} << vm_.oop_shift)
              : Peek<Address>(place);
      // Compiled code may widen a null without looking at it.
      Add(reference == vm_.oop_base ? 0 : reference);
    }
  }
}

// PushLocalFrame starts a new chain of blocks, which links to the old one two words after `next`.
void StackWalk::ReadLocalReferences(Address chain) {
  constexpr int32_t kBlockLength = 32;
  for (; chain != 0; chain = WordAt(chain + layout_.reference_block_next, 2)) {
    for (Address block = chain; block != 0;) {
      const auto used = Peek<int32_t>(block + layout_.reference_block_top);
      RequireKnown(used >= 0 && used <= kBlockLength);
      for (int32_t i = 0; i < used; i++) {
        // A link of the free list is odd.
        Add(WordAt(block, i) % 2 == 0 ? WordAt(block, i) : 0);
      }
      block = used == kBlockLength ? Peek<Address>(block + layout_.reference_block_next) : 0;
    }
  }
}

// Where JVMTI has put a compiled frame's scalar-replaced objects on the heap, the thread holds them
// until the frame resumes. None of this is exported: see jvmtiDeferredUpdates.hpp.
void StackWalk::ReadDeferredUpdates(Address updates) {
  constexpr int kSetsWord = 1;
  constexpr int kVariablesWord = 4;
  constexpr uint8_t kObjectType = 12;
  const auto for_each = [&](Address array, auto visit) {
    const auto items = Peek<Address>(array + layout_.growable_array_items);
    for (auto i = Peek<int32_t>(array + layout_.growable_array_length); i-- > 0;) {
      visit(WordAt(items, i));
    }
  };
  if (updates != 0) {
    for_each(PlaceOf(updates, kSetsWord), [&](Address set) {
      for_each(WordAt(set, kVariablesWord), [&](Address variable) {
        Add(Peek<uint8_t>(variable) == kObjectType ? WordAt(variable, 1) : 0);
      });
    });
  }
}

void StackWalk::Add(Address reference) {
  if (reference != 0) {
    found_.references.Push(reference);
  }
}

}  // namespace heapside
