#ifndef HEAPSIDE_SNAPSHOT_HEAP_IMAGE_H_
#define HEAPSIDE_SNAPSHOT_HEAP_IMAGE_H_

#include "snapshot/order.h"
#include "snapshot/vm_layout.h"

// For the marker's inner loop, which a call would slow by half.
#define HEAPSIDE_INLINE inline __attribute__((always_inline))

namespace heapside {

// How the instances of one class are laid out.
struct Shape {
  enum Kind : uint8_t {
    kPlain,
    kPrimitiveArray,
    kObjectArray,
    kSoftReference,
    kMirror,
    kLoader,
    kStackChunk
  };

  // A run of reference fields, as HotSpot stores it.
  struct Block {
    uint32_t offset;
    uint32_t count;
  };

  // A bit for each of the first 64 reference-sized slots, set if it holds a reference.
  uint64_t first_slots;
  // The runs of references that `first_slots` has no room for.
  const Block* blocks;
  uint32_t block_count;
  // Of an instance, or of an array's header.
  uint32_t size;
  Kind kind;
  uint8_t element_shift;

  bool has_references() const { return first_slots != 0 || block_count != 0; }
  bool is_array() const { return kind == kPrimitiveArray || kind == kObjectArray; }
};

// What a reader may take for granted, so that the compiler can drop the other cases. kUsual is
// compressed references, compressed class pointers in a header word of their own, and no
// forwarding.
enum class Format { kAny, kUsual };

// Reads objects and class metadata from the child's frozen copy of the JVM. Nothing is checked:
// a wrong address kills the child, which is why only the child may use this.
class HeapImage {
 public:
  HeapImage(const VmLayout& vm, const Landmarks& landmarks);

  const VmLayout& vm() const { return vm_; }
  const Landmarks& landmarks() const { return landmarks_; }
  bool has_usual_format() const {
    return vm_.compressed_oops && vm_.compressed_klasses && !vm_.compact_headers && !vm_.forwards;
  }

  template <Format kFormat = Format::kAny>
  uint32_t reference_size() const {
    return kFormat == Format::kUsual ? 4 : reference_size_;
  }

  Address Widen(uint32_t narrow) const {
    return narrow == 0 ? 0 : vm_.oop_base + (Address{narrow} << vm_.oop_shift);
  }

  // The reference in a field or an element. It may be stale until passed through Current.
  Address ReferenceAt(Address slot) const {
    return vm_.compressed_oops ? Widen(Peek<uint32_t>(slot)) : Peek<Address>(slot);
  }

  // Follows Shenandoah's forwarding pointer: both low bits of the mark word set, the rest not zero.
  template <Format kFormat = Format::kAny>
  Address Current(Address object) const {
    if (kFormat == Format::kAny && vm_.forwards && object != 0) {
      const auto mark = Peek<Address>(object);
      if ((mark & 3U) == 3 && mark != 3) {
        return mark - 3;
      }
    }
    return object;
  }

  Address FieldOf(Address object, Address offset) const {
    return Current(ReferenceAt(object + offset));
  }

  template <Format kFormat = Format::kAny>
  Address KlassOf(Address object) const {
    if (kFormat == Format::kAny && !vm_.compressed_klasses) {
      return Peek<Address>(object + 8);
    }
    const Address narrow = kFormat == Format::kAny && vm_.compact_headers
                               ? Peek<Address>(object) >> vm_.compact_klass_shift
                               : Peek<uint32_t>(object + 8);
    return vm_.klass_base + (narrow << vm_.klass_shift);
  }

  Shape ShapeOf(Address klass) const;

  uint32_t LengthOf(Address array) const { return Peek<uint32_t>(array + vm_.array_length); }

  size_t ArraySize(Address array, const Shape& shape) const {
    return Aligned(shape.size + (size_t{LengthOf(array)} << shape.element_shift));
  }

  size_t SizeOf(Address object, const Shape& shape) const {
    switch (shape.kind) {
      case Shape::kPrimitiveArray:
      case Shape::kObjectArray:
        return ArraySize(object, shape);
      case Shape::kMirror:
        return sizeof(Address) * Peek<uint32_t>(object + vm_.mirror_size);
      case Shape::kStackChunk:
        return ChunkSize(object, shape);
      default:
        return shape.size;
    }
  }

  // Calls visit(index, target) for the non-null elements from `from` up to `to`.
  template <Format kFormat = Format::kAny, typename Visit>
  HEAPSIDE_INLINE void ForEachElement(Address array, const Shape& shape, uint32_t from, uint32_t to,
                                      Visit visit) const {
    const Address elements = array + shape.size;
    for (uint32_t index = from; index < to; index++) {
      IfSet<kFormat>(elements + size_t{index} * reference_size<kFormat>(), index, visit);
    }
  }

  // Calls visit(offset, target) for the non-null fields that hold their target strongly or softly.
  // HotSpot leaves a Reference's `referent` and `discovered` out of its class's blocks.
  template <typename Visit>
  void ForEachField(Address object, const Shape& shape, Visit visit) const {
    ForEachFirstField(object, shape, visit);
    ForEachLaterField(object, shape, visit);
  }

  // The two halves of ForEachField. Only the first finds any in a kPlain shape with no blocks.
  template <Format kFormat = Format::kAny, typename Visit>
  HEAPSIDE_INLINE void ForEachFirstField(Address object, const Shape& shape, Visit visit) const {
    for (uint64_t slots = shape.first_slots; slots != 0; slots &= slots - 1) {
      const uint32_t offset = __builtin_ctzll(slots) * reference_size<kFormat>();
      IfSet<kFormat>(object + offset, offset, visit);
    }
  }

  template <typename Visit>
  void ForEachLaterField(Address object, const Shape& shape, Visit visit) const {
    for (uint32_t i = 0; i < shape.block_count; i++) {
      ForEachInBlock(object, shape.blocks[i], visit);
    }
    if (shape.kind == Shape::kSoftReference) {
      ForEachInBlock(object, {static_cast<uint32_t>(landmarks_.referent_offset), 1}, visit);
    } else if (shape.kind == Shape::kMirror && DescribedBy(object) != 0) {
      ForEachInBlock(object, {shape.size, Peek<uint32_t>(object + vm_.mirror_static_count)}, visit);
    }
  }

  // The object in an OopHandle, or zero.
  Address InHandle(Address handle) const {
    const auto slot = Peek<Address>(handle);
    return slot == 0 ? 0 : Current(Peek<Address>(slot));
  }

  // The class that a Class object stands for; zero for a primitive type.
  Address DescribedBy(Address mirror) const { return Peek<Address>(mirror + vm_.mirror_klass); }

  // Zero for a class in the CDS archive that is not loaded.
  Address MirrorOf(Address klass) const { return InHandle(klass + vm_.klass_mirror); }

  // Classes live and die by ClassLoaderData: one for each loader and each weak hidden class.
  Address LoaderDataOf(Address klass) const { return Peek<Address>(klass + vm_.klass_loader_data); }
  Address LoaderDataOfLoader(Address loader) const { return Peek<Address>(loader + loader_data_); }
  Address LoaderOf(Address data) const { return InHandle(data + vm_.loader_data_loader); }
  Address FirstKlassOf(Address data) const { return Peek<Address>(data + vm_.loader_data_klasses); }

  Address own_loader() const { return own_loader_; }

  // Whether instances of the class, and its Class object, are out of the application's sight.
  bool IsHidden(Address klass) const {
    return MirrorOf(klass) == 0 || LoaderOf(LoaderDataOf(klass)) == own_loader_;
  }

  // Calls visit(slot, target) for what a ClassLoaderData keeps alive: its loader, its Class
  // objects, their resolved constants, and the loaders that it depends on.
  template <typename Visit>
  void ForEachHandle(Address data, Visit visit) const {
    struct Chunk {
      Address objects[32];
      uint32_t used;
      const Chunk* next;
    };
    for (const auto* chunk = Peek<const Chunk*>(data + vm_.loader_data_handles); chunk != nullptr;
         chunk = chunk->next) {
      for (uint32_t i = 0; i < chunk->used; i++) {
        if (chunk->objects[i] != 0) {
          visit(reinterpret_cast<Address>(&chunk->objects[i]), chunk->objects[i]);
        }
      }
    }
  }

 private:
  template <Format kFormat, typename Visit>
  HEAPSIDE_INLINE void IfSet(Address slot, uint32_t name, Visit& visit) const {
    const Address target =
        kFormat == Format::kUsual ? Widen(Peek<uint32_t>(slot)) : ReferenceAt(slot);
    if (target != 0) {
      visit(name, target);
    }
  }

  template <typename Visit>
  void ForEachInBlock(Address object, Shape::Block block, Visit& visit) const {
    for (; block.count > 0; block.count--, block.offset += reference_size_) {
      IfSet<Format::kAny>(object + block.offset, block.offset, visit);
    }
  }

  size_t Aligned(size_t size) const { return (size + vm_.alignment - 1) & -size_t{vm_.alignment}; }
  size_t ChunkSize(Address chunk, const Shape& shape) const;
  Shape::Kind InstanceKind(Address klass) const;

  VmLayout vm_;
  Landmarks landmarks_;
  uint32_t reference_size_;
  Address own_loader_;
  // The offset of the field that HotSpot injects into every ClassLoader.
  Address loader_data_ = 0;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_HEAP_IMAGE_H_
