// Finds return addresses on the stacks of threads that keep running, and looks them up in a code
// cache that keeps changing. So every read is guarded, and the result is only an estimate.
#include <optional>
#include <unordered_map>

#include "CompiledFrames_jni.h"
#include "guarded_memory.h"
#include "java_arrays.h"
#include "jvmti_env.h"

namespace heapside {
namespace {

// What the compiler has noted for one call in its code.
struct PcDesc {
  int32_t pc_offset;
  int32_t scope_offset;
  // Zero if no object is scalar-replaced there.
  int32_t object_offset;
  uint32_t flags;

  bool HasLocalObject() const {
    // has_ea_local_in_scope and arg_escape, which HotSpot does not export.
    constexpr uint32_t kEscapeFlags = (1U << 4U) | (1U << 5U);
    return object_offset != 0 || (flags & kEscapeFlags) != 0;
  }
};

const VmStructs& Tables(JNIEnv* env) {
  // Never destroyed, since a scan may run during exit.
  static const auto* const tables =
      new VmStructs(reinterpret_cast<const void*>(SharedJvmti(env)->functions->GetTag));
  return *tables;
}

class FrameCounter {
 public:
  explicit FrameCounter(const VmStructs& vm) : vm_(vm) {
    if (vm.SizeOf("PcDesc") != sizeof(PcDesc)) {
      throw GuardedMemory::Unreadable();
    }
    const Address list = memory_.Word(vm.Field("CodeCache::_heaps"));
    const Address data = memory_.Word(list + vm.Field("GrowableArray<int>::_data"));
    const Address end = data + sizeof(Address) * Int(list, "GrowableArrayBase::_len");
    for (const Address heap : memory_.ReadAll<Address>(data, end)) {
      const Address code = heap + vm.Field("CodeHeap::_memory");
      heaps_.push_back({Word(code, "VirtualSpace::_low"), Word(code, "VirtualSpace::_high"),
                        Word(heap + vm.Field("CodeHeap::_segmap"), "VirtualSpace::_low"),
                        Int(heap, "CodeHeap::_log2_segment_size")});
    }
  }

  // Nothing for a thread that is running Java code, which records no stack pointer, or has ended.
  std::optional<jlong> Count(Address thread) {
    try {
      const Address top =
          Word(thread + vm_.Field("JavaThread::_anchor"), "JavaFrameAnchor::_last_Java_sp");
      const auto stack = memory_.ReadAll<Address>(top, Word(thread, "JavaThread::_stack_base"));
      return std::count_if(stack.begin(), stack.end(), [&](Address pc) { return Qualifies(pc); });
    } catch (const GuardedMemory::Unreadable&) {
      return std::nullopt;
    }
  }

 private:
  struct CodeHeap {
    Address start;
    Address end;
    // A byte for each segment: how many segments to go back towards the start of its block.
    Address segment_map;
    uint32_t segment_shift;
  };

  bool Qualifies(Address pc) {
    for (const CodeHeap& heap : heaps_) {
      if (pc >= heap.start && pc < heap.end) {
        const auto [known, is_new] = verdicts_.try_emplace(pc, false);
        if (is_new) {
          const Address blob = BlobAt(heap, pc);
          known->second = blob != 0 && IsCompiledMethod(blob) && HasLocalObject(blob, pc);
        }
        return known->second;
      }
    }
    return false;
  }

  Address BlobAt(const CodeHeap& heap, Address pc) const {
    constexpr uint8_t kFree = 0xFF;
    Address segment = (pc - heap.start) >> heap.segment_shift;
    while (const auto back = memory_.Read<uint8_t>(heap.segment_map + segment)) {
      if (back == kFree || back > segment) {
        return 0;
      }
      segment -= back;
    }
    return heap.start + (segment << heap.segment_shift) + vm_.SizeOf("HeapBlock");
  }

  bool IsCompiledMethod(Address blob) const {
    using Name = std::array<char, 8>;
    return memory_.Read<Name>(Word(blob, "CodeBlob::_name")) == Name{"nmethod"};
  }

  // JDK 23 moved the compiler's notes out of the blob.
  bool HasLocalObject(Address blob, Address pc) const {
    const bool has_moved = vm_.HasField("nmethod::_immutable_data");
    const Address notes = has_moved ? Word(blob, "nmethod::_immutable_data") : blob;
    const Address code = has_moved ? blob + Int(blob, "CodeBlob::_code_offset")
                                   : Word(blob, "CodeBlob::_code_begin");
    const char* next = has_moved ? "nmethod::_scopes_data_offset" : "nmethod::_dependencies_offset";
    const auto calls = memory_.ReadAll<PcDesc>(notes + Int(blob, "nmethod::_scopes_pcs_offset"),
                                               notes + Int(blob, next));
    return std::any_of(calls.begin(), calls.end(), [&](const PcDesc& call) {
      return code + call.pc_offset == pc && call.HasLocalObject();
    });
  }

  Address Word(Address base, const char* field) const {
    return memory_.Word(base + vm_.Field(field));
  }
  uint32_t Int(Address base, const char* field) const {
    return memory_.Read<uint32_t>(base + vm_.Field(field));
  }

  const VmStructs& vm_;
  const GuardedMemory memory_;
  std::vector<CodeHeap> heaps_;
  std::unordered_map<Address, bool> verdicts_;
};

}  // namespace

jdouble JNI_CompiledFrames_MeanWithLocalObjects(JNIEnv* env, jni::Ref<jlongArray> threads) {
  FrameCounter counter(Tables(env));
  double frames = 0;
  double counted = 0;
  for (const Address thread : ReadRecords<Address>(env, threads)) {
    if (const std::optional<jlong> count = counter.Count(thread)) {
      frames += static_cast<double>(*count);
      counted++;
    }
  }
  return counted == 0 ? 0 : frames / counted;
}

}  // namespace heapside
