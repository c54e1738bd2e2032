#include "snapshot/heap_image.h"

#include "snapshot/child_memory.h"

namespace heapside {

HeapImage::HeapImage(const VmLayout& vm, const Landmarks& landmarks)
    : vm_(vm),
      landmarks_(landmarks),
      reference_size_(vm.compressed_oops ? 4 : 8),
      own_loader_(LoaderOf(LoaderDataOf(landmarks.own_klass))) {
  // No table gives the injected field's offset, so find it in a loader whose value is known.
  const uint32_t size = ShapeOf(KlassOf(own_loader_)).size;
  while (LoaderDataOfLoader(own_loader_) != LoaderDataOf(landmarks.own_klass)) {
    loader_data_ += sizeof(Address);
    if (loader_data_ >= size) {
      Fail(Failure::kSelfTest);
    }
  }
}

// Klass::_layout_helper is an instance's size, with a flag in bit 0, or else negative: from the
// top byte down an array tag, the header size, the element type, and log2 of the element size.
Shape HeapImage::ShapeOf(Address klass) const {
  const auto helper = Peek<uint32_t>(klass + vm_.klass_layout_helper);
  Shape shape{};
  if (static_cast<int32_t>(helper) < 0) {
    constexpr uint32_t kObjectArrayTag = 2;
    shape.kind = helper >> 30U == kObjectArrayTag ? Shape::kObjectArray : Shape::kPrimitiveArray;
    shape.size = (helper >> 16U) & 0xFFU;
    shape.element_shift = helper & 0x3FU;
    return shape;
  }
  const Address table_words = Peek<uint32_t>(klass + vm_.klass_vtable_length) +
                              Peek<uint32_t>(klass + vm_.klass_itable_length);
  shape.blocks = reinterpret_cast<const Shape::Block*>(klass + vm_.klass_tables +
                                                       sizeof(Address) * table_words);
  shape.block_count = Peek<uint32_t>(klass + vm_.klass_oop_map_count);
  for (; shape.block_count > 0; shape.block_count--, shape.blocks++) {
    const uint32_t first = shape.blocks->offset / reference_size_;
    if (first + shape.blocks->count >= 64) {
      break;
    }
    shape.first_slots |= ((uint64_t{1} << shape.blocks->count) - 1) << first;
  }
  shape.size = helper & ~1U;
  shape.kind = InstanceKind(klass);
  return shape;
}

Shape::Kind HeapImage::InstanceKind(Address klass) const {
  if (klass == landmarks_.class_klass) {
    return Shape::kMirror;
  }
  if (klass == landmarks_.chunk_klass) {
    return Shape::kStackChunk;
  }
  for (; klass != 0; klass = Peek<Address>(klass + vm_.klass_super)) {
    if (klass == landmarks_.soft_reference_klass) {
      return Shape::kSoftReference;
    }
    if (klass == landmarks_.class_loader_klass) {
      return Shape::kLoader;
    }
  }
  return Shape::kPlain;
}

// The fields, then the stack, then a bitmap with a bit for each possible reference slot.
size_t HeapImage::ChunkSize(Address chunk, const Shape& shape) const {
  const size_t stack_bytes = sizeof(Address) * Peek<uint32_t>(chunk + landmarks_.chunk_size_offset);
  const size_t bitmap_words = (stack_bytes / reference_size_ + 63) / 64;
  return Aligned(shape.size + stack_bytes + sizeof(Address) * bitmap_words);
}

}  // namespace heapside
