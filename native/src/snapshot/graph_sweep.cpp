#include "snapshot/graph_sweep.h"

#include "graph/graph_export.h"
#include "snapshot/child_process.h"

namespace heapside {
namespace {

// Of the mark bitmap: 1 MiB of the heap, which is G1's smallest region.
constexpr size_t kSegmentWords = 2048;

// Each 64 bits of the mark bitmap, with the number of the first node among them.
class Numbering {
 public:
  explicit Numbering(const Marking& marking)
      : image_(marking.image),
        marks_(marking.marks),
        start_(marking.image.vm().heap_start),
        bytes_(marking.image.vm().heap_end - start_),
        firsts_(MapArray<uint32_t>(words())) {
    for (size_t from = 0; from < words(); from += kSegmentWords) {
      for (size_t word = from, to = EndOfMarks(from); word < to; word++) {
        if (const uint64_t bits = marks_.Word(word)) {
          firsts_[word] = count_;
          count_ += CountBits(bits);
        }
      }
    }
  }

  size_t count() const { return count_; }
  size_t words() const { return bytes_ / MarkBitmap::kBytesPerWord + 1; }

  // Zero for what was not counted. A guessed object's references may be any number.
  uint32_t NodeOf(Address object) const {
    if (object - start_ >= bytes_ || object % sizeof(Address) != 0) {
      return 0;
    }
    const Address offset = image_.Current(object) - start_;
    if (offset >= bytes_) {
      return 0;
    }
    const size_t word = offset / MarkBitmap::kBytesPerWord;
    const uint64_t upto = marks_.Word(word) << (63 - offset / sizeof(Address) % 64);
    return static_cast<int64_t>(upto) < 0 ? firsts_[word] + CountBits(upto) - 1 : 0;
  }

  // Calls visit(node, object) for a segment's objects, until it returns false.
  template <typename Visit>
  void ForEach(size_t from_word, Visit visit) const {
    for (size_t word = from_word, to = EndOfMarks(from_word); word < to; word++) {
      const Address base = start_ + word * MarkBitmap::kBytesPerWord;
      uint64_t bits = marks_.Word(word);
      for (uint32_t node = bits == 0 ? 0 : firsts_[word]; bits != 0; bits &= bits - 1) {
        if (!visit(node++, base + sizeof(Address) * __builtin_ctzll(bits))) {
          return;
        }
      }
    }
  }

 private:
  // Skips G1's free regions, so that the cost follows the heap in use and not its maximum.
  size_t EndOfMarks(size_t segment_start) const {
    if (const std::optional<G1Regions>& regions = image_.vm().regions) {
      const size_t region = segment_start * MarkBitmap::kBytesPerWord / (bytes_ / regions->count);
      if (region >= regions->count || regions->IsFree(region)) {
        return segment_start;
      }
    }
    return std::min(segment_start + kSegmentWords, words());
  }

  // The builtin is a library call unless the compiler may assume a recent processor.
  static uint32_t CountBits(uint64_t bits) {
    bits -= (bits >> 1U) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
    return (((bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56U;
  }

  const HeapImage& image_;
  const MarkBitmap marks_;
  Address start_;
  size_t bytes_;
  uint32_t* firsts_;
  // Node 0 stands for the roots.
  size_t count_ = 1;
};

class Sweep {
 public:
  Sweep(Marking& marking, GraphExport& out)
      : marking_(marking), image_(marking.image), out_(out), nodes_(marking) {}

  void Run() {
    const Address subjects = image_.Current(marking_.frozen.subjects);
    if (!out_.file.Begin(nodes_.count(), marking_.results.rows.size, image_.LengthOf(subjects))) {
      return;
    }
    WriteTypes();
    image_.ForEachElement(
        subjects, image_.ShapeOf(image_.KlassOf(subjects)), 0, image_.LengthOf(subjects),
        [&](uint32_t i, Address subject) { out_.file.subjects()[i] = nodes_.NodeOf(subject); });
    WriteRoots();
    for (int i = 1; i < marking_.order.threads; i++) {
      StartChildThread(
          [](void* self) {
            static_cast<Sweep*>(self)->WriteSegments();
            return 0;
          },
          this);
    }
    WriteSegments();
    while (words_done_ < nodes_.words()) {
      sched_yield();
    }
    out_.file.Finish();
  }

 private:
  void WriteTypes() {
    const Appendable<ClassRow>& rows = marking_.results.rows;
    for (size_t i = 0; i < rows.size; i++) {
      const ClassRow& row = rows.items[i];
      if (!row.hidden && rows_.Get(row.klass) == nullptr) {
        rows_.Put(row.klass, &row);
        out_.file.types()[i] = {row.shape.size / 8, nodes_.NodeOf(image_.MirrorOf(row.klass))};
      }
    }
  }

  // Calls each(visit) twice: to count, and to write what it passes to visit(slot, target).
  template <typename Each>
  bool WriteCounted(RecordWriter& writer, uint32_t node, uint32_t type, size_t size, Each each) {
    size_t edges = 0;
    each([&](uint32_t /*slot*/, Address /*target*/) { edges++; });
    if (!writer.Begin(node, type, 2 * edges)) {
      return false;
    }
    writer.Size(size);
    each([&](uint32_t slot, Address target) { Edge(writer, slot, target); });
    return true;
  }

  void Edge(RecordWriter& writer, uint32_t slot, Address target) const {
    if (const uint32_t node = nodes_.NodeOf(target)) {
      writer.Edge(slot, node);
    }
  }

  void WriteRoots() {
    RecordWriter writer(out_.file);
    WriteCounted(writer, 0, 0, 0, [&](auto visit) {
      for (const Root& root : marking_.frozen.roots) {
        visit(out_.roots.NumberOf(root.tag), root.object);
      }
      image_.ForEachHandle(boot_data_, [&](Address /*slot*/, Address held) { visit(0, held); });
    });
  }

  void WriteSegments() {
    RecordWriter writer(out_.file);
    size_t from = 0;
    while ((from = next_word_.fetch_add(kSegmentWords)) < nodes_.words()) {
      const size_t to = std::min(from + kSegmentWords, nodes_.words());
      nodes_.ForEach(from,
                     [&](uint32_t node, Address object) { return Write(writer, node, object); });
      // A sign of life for the parent.
      marking_.results.objects_marked.fetch_add(1, std::memory_order_relaxed);
      words_done_ += to - from;
    }
  }

  bool Write(RecordWriter& writer, uint32_t node, Address object) {
    const ClassRow& row = *rows_.Get(image_.KlassOf(object));
    const Shape& shape = row.shape;
    if (shape.kind >= Shape::kMirror) {
      return WriteCounted(writer, node, row.index, image_.SizeOf(object, shape), [&](auto visit) {
        image_.ForEachField(object, shape, [&](uint32_t offset, Address target) {
          visit(offset >> slot_shift_, target);
        });
        ForEachOpaque(object, shape.kind, [&](Address target) { visit(kOpaqueSlot, target); });
      });
    }
    const bool is_leaf = shape.kind == Shape::kPlain
                             ? !shape.has_references()
                             : shape.kind == Shape::kPrimitiveArray && !out_.key;
    if (is_leaf && out_.file.SetLeaf(node, row.index, image_.SizeOf(object, shape))) {
      return true;
    }
    const bool has_elements = shape.kind == Shape::kObjectArray;
    const uint32_t length = shape.is_array() ? image_.LengthOf(object) : 0;
    if (!writer.Begin(node, row.index, has_elements ? length : shape.size / 2)) {
      return false;
    }
    if (!shape.is_array()) {
      image_.ForEachField(object, shape, [&](uint32_t offset, Address target) {
        Edge(writer, offset >> slot_shift_, target);
      });
      writer.Shorten(node, shape.size);
      return true;
    }
    writer.Size(image_.SizeOf(object, shape));
    if (has_elements) {
      image_.ForEachElement(object, shape, 0, length,
                            [&](uint32_t index, Address target) { Edge(writer, index, target); });
    } else if (out_.key) {
      writer.Digest(DigestOf(*out_.key, reinterpret_cast<const void*>(object + shape.size), length,
                             shape.element_shift));
    }
    return true;
  }

  // What the JVM holds for the object. Marker has followed the same, in phases of their own.
  template <typename Visit>
  void ForEachOpaque(Address object, Shape::Kind kind, Visit visit) const {
    if (kind != Shape::kStackChunk) {
      const Address data = OwnLoaderData(object, kind);
      if (data != 0 && data != boot_data_ && marking_.live_loader_data.Get(data)) {
        image_.ForEachHandle(data, [&](Address /*slot*/, Address held) { visit(held); });
      }
    } else if (marking_.chunks.HasBitmap(object)) {
      marking_.chunks.ForEachReference(object, visit);
    } else if (!marking_.chunks.IsWalked(object)) {
      marking_.chunks.ForEachGuess(object, visit);
    }
  }

  // A loader has one, and so has a weak hidden class. Any other class leads to its loader's.
  Address OwnLoaderData(Address object, Shape::Kind kind) const {
    if (kind == Shape::kLoader) {
      return image_.LoaderDataOfLoader(object);
    }
    const Address described = image_.DescribedBy(object);
    const Address data = described == 0 ? 0 : image_.LoaderDataOf(described);
    const Address loader = data == 0 ? 0 : image_.LoaderOf(data);
    return loader != 0 && image_.LoaderDataOfLoader(loader) == data ? 0 : data;
  }

  Marking& marking_;
  const HeapImage& image_;
  GraphExport& out_;
  const Numbering nodes_;
  const Address boot_data_ = image_.LoaderDataOf(image_.landmarks().class_klass);
  const int slot_shift_ = image_.vm().compressed_oops ? 2 : 3;
  AddressMap<const ClassRow*> rows_;
  std::atomic<size_t> next_word_{0};
  std::atomic<size_t> words_done_{0};
};

}  // namespace

void ExportGraph(Marking& marking, GraphExport& out) {
  marking.marks.Clear(marking.image.own_loader());
  for (const Address object : marking.uncounted) {
    marking.marks.Clear(object);
  }
  // Never destroyed: a thread that starts late still reads it.
  (new (MapArray<Sweep>(1)) Sweep(marking, out))->Run();
}

}  // namespace heapside
