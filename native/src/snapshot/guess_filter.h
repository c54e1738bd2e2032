#ifndef HEAPSIDE_SNAPSHOT_GUESS_FILTER_H_
#define HEAPSIDE_SNAPSHOT_GUESS_FILTER_H_

#include "snapshot/child_memory.h"
#include "snapshot/heap_image.h"

namespace heapside {

// Decides whether an arbitrary number can be read as an object without a fault. A number that
// passes may still be garbage, so everything read from it must pass too.
class GuessFilter {
 public:
  // Makes the whole heap readable, and learns every class.
  explicit GuessFilter(const HeapImage& image);

  bool IsObject(Address address) const;
  bool IsKlass(Address address) const { return known_.Get(address) == kKlass; }
  bool IsLoaderData(Address address) const { return known_.Get(address) == kLoaderData; }

 private:
  enum Metadata : uint8_t { kUnknown, kKlass, kLoaderData };

  bool IsInHeap(Address address) const;

  const HeapImage& image_;
  AddressMap<Metadata> known_;
};

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_GUESS_FILTER_H_
