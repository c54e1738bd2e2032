#include "snapshot/vm_layout.h"

#include <stdexcept>

namespace heapside {
namespace {

void CheckCollector(const VmStructs& vm) {
  if (vm.IsOn("UseZGC")) {
    throw std::runtime_error("ZGC keeps its heap in shared memory, which a fork does not copy");
  }
  if (!vm.IsOn("UseG1GC") && !vm.IsOn("UseParallelGC") && !vm.IsOn("UseSerialGC") &&
      !vm.IsOn("UseShenandoahGC")) {
    throw std::runtime_error("the collector is not G1, Parallel, Serial or Shenandoah");
  }
  // If the pool has no spare page to copy into, the kernel takes the page from the child.
  if (vm.IsOn("UseLargePages") && !vm.IsOn("UseTransparentHugePages")) {
    throw std::runtime_error("the heap is in explicit large pages, which a fork cannot rely on");
  }
  // Early updates of JDK 17 let Shenandoah's workers copy objects through a safepoint.
  if (vm.IsOn("UseShenandoahGC") && vm.HasFlag("ShenandoahSuspendibleWorkers") &&
      !vm.IsOn("ShenandoahSuspendibleWorkers")) {
    throw std::runtime_error("Shenandoah runs with -XX:-ShenandoahSuspendibleWorkers");
  }
}

Address MirrorField(const VmStructs& vm, const char* name) { return Peek<int>(vm.Field(name)); }

// By JDK 25 the names of these types have gained a "G1".
G1Regions ReadG1Regions(const VmStructs& vm, Address heap) {
  const Address table =
      heap + vm.Field("G1CollectedHeap::_hrm") +
      vm.FirstField({"G1HeapRegionManager::_regions", "HeapRegionManager::_regions"});
  return {Peek<Address>(table + vm.Field("G1HeapRegionTable::_base")),
          Peek<size_t>(table + vm.Field("G1HeapRegionTable::_length")),
          vm.FirstField({"G1HeapRegion::_type", "HeapRegion::_type"}) +
              vm.FirstField({"G1HeapRegionType::_tag", "HeapRegionType::_tag"}),
          static_cast<int32_t>(vm.Constant(vm.HasField("G1HeapRegionType::_tag")
                                               ? "G1HeapRegionType::FreeTag"
                                               : "HeapRegionType::FreeTag"))};
}

}  // namespace

VmLayout::VmLayout(const VmStructs& vm) {
  CheckCollector(vm);
  const auto heap = Peek<Address>(vm.Field("Universe::_collectedHeap"));
  const Address reserved = heap + vm.Field("CollectedHeap::_reserved");
  heap_start = Peek<Address>(reserved + vm.Field("MemRegion::_start"));
  heap_end =
      heap_start + sizeof(Address) * Peek<size_t>(reserved + vm.Field("MemRegion::_word_size"));
  alignment = vm.IntFlag("ObjectAlignmentInBytes");
  forwards = vm.IsOn("UseShenandoahGC");
  if (vm.IsOn("UseG1GC")) {
    regions = ReadG1Regions(vm, heap);
  }

  compressed_oops = vm.IsOn("UseCompressedOops");
  oop_base =
      Peek<Address>(vm.FirstField({"CompressedOops::_base", "CompressedOops::_narrow_oop._base"}));
  oop_shift =
      Peek<int>(vm.FirstField({"CompressedOops::_shift", "CompressedOops::_narrow_oop._shift"}));

  compact_headers = vm.IsOn("UseCompactObjectHeaders");
  compact_klass_shift =
      compact_headers ? static_cast<int>(vm.Constant("markWord::klass_shift")) : 0;
  compressed_klasses = vm.IsOn("UseCompressedClassPointers");
  klass_base = Peek<Address>(vm.FirstField(
      {"CompressedKlassPointers::_base", "CompressedKlassPointers::_narrow_klass._base"}));
  klass_shift = Peek<int>(vm.FirstField(
      {"CompressedKlassPointers::_shift", "CompressedKlassPointers::_narrow_klass._shift"}));
  array_length = compact_headers ? 8 : compressed_klasses ? 12 : 16;

  klass_layout_helper = vm.Field("Klass::_layout_helper");
  klass_mirror = vm.Field("Klass::_java_mirror");
  klass_super = vm.Field("Klass::_super");
  klass_loader_data = vm.Field("Klass::_class_loader_data");
  klass_next = vm.Field("Klass::_next_link");
  klass_vtable_length = vm.Field("Klass::_vtable_len");
  klass_itable_length = vm.Field("InstanceKlass::_itable_len");
  klass_oop_map_count = vm.Field("InstanceKlass::_nonstatic_oop_map_size");
  klass_tables = vm.SizeOf("InstanceKlass");
  const char* field_stream = "InstanceKlass::_fieldinfo_stream";
  klass_field_stream = vm.HasField(field_stream) ? vm.Field(field_stream) : 0;

  mirror_klass = MirrorField(vm, "java_lang_Class::_klass_offset");
  mirror_size = MirrorField(vm, "java_lang_Class::_oop_size_offset");
  mirror_static_count = MirrorField(vm, "java_lang_Class::_static_oop_field_count_offset");

  loader_data_head = vm.Field("ClassLoaderDataGraph::_head");
  loader_data_next = vm.Field("ClassLoaderData::_next");
  loader_data_loader = vm.Field("ClassLoaderData::_class_loader");
  loader_data_klasses = vm.Field("ClassLoaderData::_klasses");
  // Not exported. On JDK 17 to 25 it is the word before _klasses, which the self-test confirms.
  loader_data_handles = loader_data_klasses - sizeof(Address);

  vm_symbols = vm.Field("Symbol::_vm_symbols[0]");
  symbol_length = vm.Field("Symbol::_length");
  symbol_body = vm.Field("Symbol::_body");
  packed_zero = klass_field_stream == 0 ? 0 : 1;
}

}  // namespace heapside
