#include "snapshot/child_main.h"

#include "snapshot/child_process.h"
#include "snapshot/graph_sweep.h"
#include "snapshot/marker.h"
#include "snapshot/self_test.h"

namespace heapside {
namespace {

void ReportCandidates(const Marking& marking) {
  const HeapImage& image = marking.image;
  uint8_t* live = marking.results.live_candidates.items;
  for (const Address slot : marking.order.candidates) {
    const auto object = Peek<Address>(slot);
    const bool is_in_heap = object >= image.vm().heap_start && object < image.vm().heap_end;
    *live++ = is_in_heap && marking.marks.IsMarked(image.Current(object)) ? 1 : 0;
  }
}

}  // namespace

void ChildMain(const VmLayout& vm, const Order& order, const FrozenRoots& frozen,
               Results& results) {
  // Until then the JVM needs every processor, to wake its threads.
  AwaitSignal(results.resumed, std::chrono::milliseconds(50));
  const HeapImage image(vm, order.landmarks);
  SelfTest(image, frozen.known_objects, order.expectations);
  results.self_tested = 1;
  ReadRoots read;
  if (order.frames != nullptr) {
    read.Read(image, *order.frames, frozen);
  }
  results.has_roots = 1;
  Marking marking(image, order, frozen, read, results);
  for (int i = 1; i < order.threads; i++) {
    StartChildThread(
        [](void* shared) {
          Marker(*static_cast<Marking*>(shared)).Help();
          return 0;
        },
        &marking);
  }
  Marker(marking).Lead();
  marking.paths.Compile(results.steps);
  ReportCandidates(marking);
  if (order.graph != nullptr) {
    ExportGraph(marking, *order.graph);
  }
  Signal(results.finished);
  _exit(0);
}

}  // namespace heapside
