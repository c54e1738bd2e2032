#include "snapshot/guess_filter.h"

namespace heapside {

GuessFilter::GuessFilter(const HeapImage& image) : image_(image) {
  const VmLayout& vm = image.vm();
  mprotect(reinterpret_cast<void*>(vm.heap_start), vm.heap_end - vm.heap_start, PROT_READ);
  for (auto data = Peek<Address>(vm.loader_data_head); data != 0;
       data = Peek<Address>(data + vm.loader_data_next)) {
    known_.Put(data, kLoaderData);
    for (Address klass = image.FirstKlassOf(data); klass != 0;
         klass = Peek<Address>(klass + vm.klass_next)) {
      known_.Put(klass, kKlass);
    }
  }
}

bool GuessFilter::IsInHeap(Address address) const {
  constexpr size_t kLongestFixedPart = 256;
  const VmLayout& vm = image_.vm();
  return address >= vm.heap_start && address < vm.heap_end - kLongestFixedPart &&
         address % vm.alignment == 0;
}

bool GuessFilter::IsObject(Address address) const {
  if (!IsInHeap(address) || !IsInHeap(image_.Current(address))) {
    return false;
  }
  const Address object = image_.Current(address);
  const Address klass = image_.KlassOf(object);
  return IsKlass(klass) &&
         image_.SizeOf(object, image_.ShapeOf(klass)) <= image_.vm().heap_end - object;
}

}  // namespace heapside
