// Finds return addresses on the stacks of threads that keep running, and looks them up in a code
// cache that keeps changing. So every read is guarded, and the result is only an estimate.
#include <optional>
#include <unordered_map>

#include "CompiledFrames_jni.h"
#include "code_cache.h"
#include "guarded_memory.h"
#include "hotspot_tables.h"
#include "java_arrays.h"

namespace heapside {
namespace {

class FrameCounter {
 public:
  explicit FrameCounter(const VmStructs& vm) : vm_(vm), code_(vm, memory_) {}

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
  bool Qualifies(Address pc) {
    if (!code_.Contains(pc)) {
      return false;
    }
    const auto [known, is_new] = verdicts_.try_emplace(pc, false);
    if (is_new) {
      const Address blob = code_.BlobAt(memory_, pc);
      known->second = blob != 0 && code_.IsCompiledMethod(memory_, blob) &&
                      code_.CallAt(memory_, blob, pc).HasLocalObject();
    }
    return known->second;
  }

  Address Word(Address base, const char* field) const {
    return memory_.Word(base + vm_.Field(field));
  }

  const VmStructs& vm_;
  const GuardedMemory memory_;
  const CodeCache code_;
  std::unordered_map<Address, bool> verdicts_;
};

}  // namespace

jdouble JNI_CompiledFrames_MeanWithLocalObjects(JNIEnv* env, jni::Ref<jlongArray> threads) {
  FrameCounter counter(HotSpotTables(env));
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
