#ifndef HEAPSIDE_GRAPH_GRAPH_FILE_H_
#define HEAPSIDE_GRAPH_GRAPH_FILE_H_

// Writes the format that GraphFile.java describes. The forked child may use all of this.

#include <algorithm>
#include <atomic>

#include "graph/array_digest.h"

namespace heapside {

// A slot that is no field or element: the JVM itself holds the target for the holder.
constexpr uint32_t kOpaqueSlot = INT32_MAX;

// A view of zeroed memory that becomes a graph. Several threads may add records to it.
class GraphFile {
 public:
  static constexpr uint32_t kMaxNodes = 1U << 30;

  struct Type {
    // Of an instance whose record gives none, in units of 8 bytes.
    uint32_t size;
    uint32_t class_node;
  };

  GraphFile(void* memory, size_t words)
      : words_(static_cast<uint32_t*>(memory)), capacity_(words) {}

  static size_t TableWords(size_t nodes, size_t types, size_t subjects) {
    return kHeadWords + nodes + 2 * types + subjects;
  }

  // False if the tables do not fit.
  bool Begin(size_t nodes, size_t types, size_t subjects) {
    if (Claim(nodes > kMaxNodes ? capacity_ + 1 : TableWords(nodes, types, subjects)) == nullptr) {
      return false;
    }
    words_[kNodes] = nodes;
    words_[kTypes] = types;
    words_[kSubjects] = subjects;
    return true;
  }

  Type* types() const { return reinterpret_cast<Type*>(words_ + kHeadWords + words_[kNodes]); }
  uint32_t* subjects() const { return reinterpret_cast<uint32_t*>(types() + words_[kTypes]); }

  void SetRecord(uint32_t node, const uint32_t* record) const {
    words_[kHeadWords + node] = record - words_;
  }

  // For an object with no edges and no digest. False if it is too large to go without a record.
  bool SetLeaf(uint32_t node, uint32_t type, size_t bytes) const {
    constexpr size_t kSizeLimit = 256;
    if (bytes / 8 >= kSizeLimit || type >= kLink / kSizeLimit) {
      return false;
    }
    words_[kHeadWords + node] = ~(type * kSizeLimit + bytes / 8);
    return true;
  }

  // For an object of its type's size with one edge. False if that takes a record.
  bool SetLink(uint32_t node, uint32_t type, uint32_t slot, uint32_t target) const {
    const int64_t distance = int64_t{target} - node;
    if (type >= 1U << 16 || slot >= 1U << 6 || distance < INT8_MIN || distance > INT8_MAX) {
      return false;
    }
    words_[kHeadWords + node] = ~(kLink | type << 14 | slot << 8 | static_cast<uint8_t>(distance));
    return true;
  }

  // Null from when the file is full.
  uint32_t* Claim(size_t words) {
    const size_t first = used_.fetch_add(words, std::memory_order_relaxed);
    return first + words <= capacity_ ? words_ + first : nullptr;
  }

  // A file that is full keeps a length of zero.
  void Finish() const { words_[kLength] = used_ <= capacity_ ? used_.load() : 0; }

 private:
  static constexpr uint32_t kLink = 1U << 30;

  enum Head : size_t { kLength, kNodes, kTypes, kSubjects, kHeadWords };

  uint32_t* words_;
  size_t capacity_;
  std::atomic<size_t> used_{0};
};

// One thread's way to append records.
class RecordWriter {
 public:
  // The most that a record takes beside its edges, with the zero that may have to end it.
  static constexpr size_t kFixedWords = 6;
  static constexpr size_t kBlockWords = size_t{16} * 1024;

  explicit RecordWriter(GraphFile& file) : file_(file) {}

  // `edge_words` is at least two for each edge, or one for each element of an array. False if the
  // file is full, and then nothing may be added.
  bool Begin(uint32_t node, uint32_t type, size_t edge_words) {
    const size_t needed = kFixedWords + edge_words;
    if (next_ == nullptr || needed > static_cast<size_t>(end_ - next_)) {
      const size_t block = std::max(needed, kBlockWords);
      next_ = file_.Claim(block);
      end_ = next_ == nullptr ? nullptr : next_ + block;
      if (next_ == nullptr) {
        return false;
      }
    }
    header_ = next_++;
    *header_ = kHeader | type << kTypeShift;
    file_.SetRecord(node, header_);
    slot_ = kUnset;
    return true;
  }

  // Directly after Begin, for an object whose size is not its type's.
  void Size(size_t bytes) {
    *header_ |= kHasSize;
    Number(std::min<size_t>(bytes / 8, INT32_MAX));
  }

  // Directly after Size, for a primitive array.
  void Digest(ArrayDigest digest) {
    Number(digest.hash >> 33U);
    Number(digest.hash);
    Number(digest.zero_tail_kib);
  }

  void Edge(uint32_t slot, uint32_t target) {
    if (slot_ == kUnset && slot <= kMaxFirstSlot) {
      *header_ |= slot;
    } else if (slot != slot_) {
      Number(slot);
    }
    *next_++ = target;
    slot_ = slot == kOpaqueSlot ? slot : slot + 1;
  }

  // May end the record of an object that has its type's size. Takes it back if a short form will
  // do.
  void Shorten(uint32_t node, size_t bytes) {
    const uint32_t type = (*header_ & ~kHeader) >> kTypeShift;
    if (next_ == header_ + 1
            ? file_.SetLeaf(node, type, bytes)
            : next_ == header_ + 2 &&
                  file_.SetLink(node, type, *header_ & kMaxFirstSlot, header_[1])) {
      std::fill(header_, next_, 0);
      next_ = header_;
    }
  }

 private:
  static constexpr uint32_t kHeader = 1U << 30;
  static constexpr uint32_t kHasSize = 1U << 29;
  static constexpr uint32_t kTypeShift = 6;
  static constexpr uint32_t kMaxFirstSlot = (1U << kTypeShift) - 1;
  static constexpr uint32_t kUnset = UINT32_MAX;

  void Number(uint32_t value) { *next_++ = ~(value & uint32_t{INT32_MAX}); }

  GraphFile& file_;
  uint32_t* header_ = nullptr;
  uint32_t* next_ = nullptr;
  uint32_t* end_ = nullptr;
  uint32_t slot_ = kUnset;
};

}  // namespace heapside

#endif  // HEAPSIDE_GRAPH_GRAPH_FILE_H_
