#ifndef HEAPSIDE_SNAPSHOT_SELF_TEST_H_
#define HEAPSIDE_SNAPSHOT_SELF_TEST_H_

#include "snapshot/heap_image.h"

namespace heapside {

// Ends the child unless the image reads the known objects as Java said that it would.
void SelfTest(const HeapImage& image, Address known_objects,
              const std::vector<Expectation>& expectations);

}  // namespace heapside

#endif  // HEAPSIDE_SNAPSHOT_SELF_TEST_H_
