#ifndef HEAPSIDE_SNAPSHOT_VM_LAYOUT_H_
#define HEAPSIDE_SNAPSHOT_VM_LAYOUT_H_

#include <optional>
#include <string_view>

#include "snapshot/vm_structs.h"

namespace heapside {

// G1's table of regions, which divide the heap evenly.
struct G1Regions {
  bool IsFree(size_t index) const {
    // Null for a region that has never been committed.
    const auto region = Peek<Address>(table + index * sizeof(Address));
    return region == 0 || Peek<int32_t>(region + tag) == free_tag;
  }

  Address table;
  size_t count;
  // The offset of a region's type, and its value in a free one.
  Address tag;
  int32_t free_tag;
};

// Where this JVM keeps what a marker must read. Members named after a structure are byte offsets
// within it.
struct VmLayout {
  // Throws std::runtime_error, with the reason, if a fork of this JVM gives no usable snapshot.
  explicit VmLayout(const VmStructs& vm);

  // An address in 32 bits: a compressed reference if the JVM has those, or else the low bits of the
  // address divided by 8, which repeat in a heap of over 32 GB.
  uint32_t Abbreviate(Address object) const {
    return static_cast<uint32_t>(compressed_oops ? (object - oop_base) >> oop_shift : object >> 3);
  }
  Address Expand(uint32_t brief) const {
    return compressed_oops ? oop_base + (Address{brief} << oop_shift)
                           : heap_start + (Address{brief - Abbreviate(heap_start)} << 3);
  }

  std::string_view TextOf(Address symbol) const {
    return {reinterpret_cast<const char*>(symbol + symbol_body),
            Peek<uint16_t>(symbol + symbol_length)};
  }

  // Reads a number in HotSpot's UNSIGNED5, where a byte below 192 is the last, and moves past it.
  uint32_t ReadPacked(Address& position) const {
    uint32_t sum = 0;
    for (uint32_t shift = 0;; shift += 6) {
      const uint32_t byte = Peek<uint8_t>(position++);
      sum += (byte - packed_zero) << shift;
      if (byte < 192 || shift == 24) {
        return sum;
      }
    }
  }

  Address heap_start;
  Address heap_end;
  uint32_t alignment;
  // Shenandoah moves objects while the application runs, and leaves forwarding pointers.
  bool forwards;
  std::optional<G1Regions> regions;

  bool compressed_oops;
  Address oop_base;
  int oop_shift;

  bool compact_headers;
  int compact_klass_shift;
  bool compressed_klasses;
  Address klass_base;
  int klass_shift;
  uint32_t array_length;

  Address klass_layout_helper;
  Address klass_mirror;
  Address klass_super;
  Address klass_loader_data;
  Address klass_next;
  Address klass_vtable_length;
  Address klass_itable_length;
  Address klass_oop_map_count;
  Address klass_tables;
  // Zero before JDK 21.
  Address klass_field_stream;

  Address mirror_klass;
  Address mirror_size;
  Address mirror_static_count;

  Address loader_data_head;
  Address loader_data_next;
  Address loader_data_loader;
  Address loader_data_klasses;
  Address loader_data_handles;

  Address vm_symbols;
  Address symbol_length;
  Address symbol_body;
  // The byte that stands for a zero digit: 0 in JDK 17, and 1 from JDK 21 on.
  uint32_t packed_zero;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_VM_LAYOUT_H_
