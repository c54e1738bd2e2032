#ifndef HEAPSIDE_CODE_CACHE_H_
#define HEAPSIDE_CODE_CACHE_H_

#include <array>
#include <stdexcept>

#include "snapshot/vm_structs.h"

namespace heapside {

// What the compiler has noted for one call in its code.
struct PcDesc {
  int32_t pc_offset;
  int32_t scope_offset;
  // Zero if no object is scalar-replaced there.
  int32_t object_offset;
  uint32_t flags;

  bool HasLocalObject() const {
    // has_ea_local_in_scope and arg_escape, which HotSpot does not export.
    constexpr uint32_t kEscapeFlags = (1U << 4U) | (1U << 5U);
    return object_offset != 0 || (flags & kEscapeFlags) != 0;
  }
};

// Finds generated code by a return address. Memory has Read<T>(address).
class CodeCache {
 public:
  // Throws std::runtime_error if this JVM does not describe it.
  template <typename Memory>
  CodeCache(const VmStructs& vm, const Memory& memory)
      : block_header_(vm.SizeOf("HeapBlock")),
        name_(vm.Field("CodeBlob::_name")),
        is_compact_(vm.HasField("nmethod::_immutable_data")),
        code_(vm.Field(is_compact_ ? "CodeBlob::_code_offset" : "CodeBlob::_code_begin")),
        notes_(is_compact_ ? vm.Field("nmethod::_immutable_data") : 0),
        calls_start_(vm.Field("nmethod::_scopes_pcs_offset")),
        calls_end_(vm.Field(is_compact_ ? "nmethod::_scopes_data_offset"
                                        : "nmethod::_dependencies_offset")) {
    const Address list = Word(memory, vm.Field("CodeCache::_heaps"));
    heap_count_ = Int(memory, list + vm.Field("GrowableArrayBase::_len"));
    if (vm.SizeOf("PcDesc") != sizeof(PcDesc) || heap_count_ > heaps_.size()) {
      throw std::runtime_error("this JVM's code cache is of an unknown kind");
    }
    const Address data = Word(memory, list + vm.Field("GrowableArray<int>::_data"));
    const Address low = vm.Field("VirtualSpace::_low");
    for (size_t i = 0; i < heap_count_; i++) {
      const Address heap = Word(memory, data + i * sizeof(Address));
      const Address space = heap + vm.Field("CodeHeap::_memory");
      heaps_[i] = {Word(memory, space + low),
                   Word(memory, space + vm.Field("VirtualSpace::_high_boundary")),
                   Word(memory, heap + vm.Field("CodeHeap::_segmap") + low),
                   Int(memory, heap + vm.Field("CodeHeap::_log2_segment_size"))};
    }
  }

  // Whether the address is in the space that is reserved for code.
  bool Contains(Address pc) const { return HeapOf(pc) != nullptr; }

  // The CodeBlob around the address, or zero.
  template <typename Memory>
  Address BlobAt(const Memory& memory, Address pc) const {
    constexpr uint8_t kFree = 0xFF;
    const Heap* heap = HeapOf(pc);
    if (heap == nullptr) {
      return 0;
    }
    Address segment = (pc - heap->start) >> heap->segment_shift;
    while (const auto back = memory.template Read<uint8_t>(heap->segment_map + segment)) {
      if (back == kFree || back > segment) {
        return 0;
      }
      segment -= back;
    }
    return heap->start + (segment << heap->segment_shift) + block_header_;
  }

  // Whether the blob is a Java method's. Not so for the wrapper of a native method.
  template <typename Memory>
  bool IsCompiledMethod(const Memory& memory, Address blob) const {
    using Name = std::array<char, 8>;
    return memory.template Read<Name>(Word(memory, blob + name_)) == Name{"nmethod"};
  }

  template <typename Memory>
  Address CodeOf(const Memory& memory, Address blob) const {
    return is_compact_ ? blob + Int(memory, blob + code_) : Word(memory, blob + code_);
  }

  // The call in a compiled method that returns to `pc`. All zeros if there is none.
  template <typename Memory>
  PcDesc CallAt(const Memory& memory, Address blob, Address pc) const {
    const Address notes = is_compact_ ? Word(memory, blob + notes_) : blob;
    const Address calls = notes + Int(memory, blob + calls_start_);
    const auto offset = static_cast<int32_t>(pc - CodeOf(memory, blob));
    size_t end = (notes + Int(memory, blob + calls_end_) - calls) / sizeof(PcDesc);
    for (size_t first = 0; first < end;) {
      const size_t middle = first + (end - first) / 2;
      const auto call = memory.template Read<PcDesc>(calls + middle * sizeof(PcDesc));
      if (call.pc_offset == offset) {
        return call;
      }
      call.pc_offset < offset ? first = middle + 1 : end = middle;
    }
    return {};
  }

 private:
  struct Heap {
    Address start;
    Address end;
    // A byte for each segment: how many segments to go back towards the start of its block.
    Address segment_map;
    uint32_t segment_shift;
  };

  const Heap* HeapOf(Address pc) const {
    for (size_t i = 0; i < heap_count_; i++) {
      if (pc >= heaps_[i].start && pc < heaps_[i].end) {
        return &heaps_[i];
      }
    }
    return nullptr;
  }

  template <typename Memory>
  static Address Word(const Memory& memory, Address address) {
    return memory.template Read<Address>(address);
  }
  template <typename Memory>
  static uint32_t Int(const Memory& memory, Address address) {
    return memory.template Read<uint32_t>(address);
  }

  Address block_header_;
  Address name_;
  // JDK 23 turned a blob's addresses into offsets, and moved the compiler's notes out of it.
  bool is_compact_;
  Address code_;
  Address notes_;
  Address calls_start_;
  Address calls_end_;
  std::array<Heap, 4> heaps_{};
  size_t heap_count_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_CODE_CACHE_H_
