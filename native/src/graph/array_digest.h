#ifndef HEAPSIDE_GRAPH_ARRAY_DIGEST_H_
#define HEAPSIDE_GRAPH_ARRAY_DIGEST_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace heapside {

// All that leaves the heap of a primitive array's contents.
struct ArrayDigest {
  // Zero unless the elements are single bytes, as a String's are.
  uint64_t hash;
  // How many whole KiB at the end hold only zeros.
  uint32_t zero_tail_kib;
};

// Random for each graph, and never written anywhere, so a hash confirms no guess at the contents.
using DigestKey = std::array<uint64_t, 2>;

ArrayDigest DigestOf(const DigestKey& key, const void* elements, size_t length, int element_shift);

}  // namespace heapside

#endif  // HEAPSIDE_GRAPH_ARRAY_DIGEST_H_
