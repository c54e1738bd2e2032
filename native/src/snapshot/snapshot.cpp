#include "snapshot/snapshot.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "Snapshot_jni.h"
#include "graph/graph_export.h"
#include "heap_iteration.h"
#include "java_arrays.h"
#include "snapshot/bare_safepoint.h"
#include "snapshot/child_main.h"
#include "snapshot/frame_memory.h"
#include "snapshot/free_regions.h"
#include "snapshot/root_walk.h"
#include "snapshot/write_faults.h"

namespace heapside {
namespace {

using Clock = std::chrono::steady_clock;

// The ordinals of Snapshot.State.
enum State : jint {
  kRunning,
  kFinished,
  kLowMemory,
  kDied,
  kFailedSelfTest,
  kUnknownFrame,
  kNeedsNamedRoots
};

// Each tag lengthens the pause. What hangs only on a root beyond these is counted but not traced.
constexpr uint32_t kMaxRootTags = RootLog::kMaxRoots;

// A HotSpot reference is the address of a slot, with its kind in the two low bits.
Address SlotOf(jobject reference) { return reinterpret_cast<Address>(reference) & ~Address{3}; }

// Only at a safepoint.
Address AddressOf(jni::Ref<jobject> object) { return Peek<Address>(SlotOf(object.get())); }

}  // namespace

jlong JNI_Snapshot_Create(JNIEnv* env, jni::Ref<jlongArray> landmarks,
                          jni::Ref<jlongArray> expectations, jni::Ref<jlongArray> selected,
                          jni::Ref<jlongArray> wanted, jint threads, jint deadline_seconds,
                          jlong classes, jlong objects) {
  Order order;
  order.landmarks = ReadRecords<Landmarks>(env, landmarks).at(0);
  order.expectations = ReadRecords<Expectation>(env, expectations);
  order.selected = ReadRecords<SelectedClass>(env, selected);
  const std::vector<jlong> counts = ReadRecords<jlong>(env, wanted);
  for (size_t i = 0; i < counts.size(); i++) {
    order.wanted.at(i) = counts[i];
  }
  order.threads = threads;
  order.deadline_seconds = deadline_seconds;
  const size_t rows = std::min<size_t>(classes * threads, Step::kMaxRows);
  const size_t steps = counts.empty() ? 1 : std::min<size_t>(objects, INT32_MAX);
  return reinterpret_cast<jlong>(new Snapshot(std::move(order), rows, steps));
}

void Snapshot::AskAbout(JNIEnv* /*env*/, jlong iteration) {
  const std::vector<jweak>& found = reinterpret_cast<const HeapIteration*>(iteration)->found();
  if (found.size() > kMaxCandidates) {
    throw std::length_error("too many candidates");
  }
  for (const jweak weak : found) {
    order_.candidates.push_back(SlotOf(weak));
  }
}

jlong Snapshot::Freeze(JNIEnv* env, jni::Ref<jobjectArray> known_objects,
                       jni::Ref<jobjectArray> threads) {
  const VmLayout& vm = ThisVm(env);
  const jni::Local<jobject> known(env, env->NewLocalRef(known_objects.get()));
  const Clock::time_point start = Clock::now();
  RunAtBareSafepoint(env, threads, [&] {
    FrozenRoots frozen;
    frozen.known_objects = AddressOf(known);
    frozen.threads = AddressOf(threads);
    Fork(vm, frozen);
  });
  return Resumed(start);
}

jlong Snapshot::FreezeNamingRoots(JNIEnv* env, jni::Ref<jclass> own_thread,
                                  jni::Ref<jobjectArray> known_objects,
                                  jni::Ref<jobjectArray> threads, jni::Ref<jobjectArray> subjects,
                                  jni::Ref<jobjectArray> parked, jlong root_nanos,
                                  jlong parked_nanos, jlong frame_bytes) {
  const VmLayout& vm = ThisVm(env);
  order_.names_roots = true;
  const TaggingEnv& jvmti = jvmti_.emplace(env);
  jvmti.Tag(own_thread, RootWalk::kOwnThreadClass);
  const jni::Local<jobject> known(env, env->NewLocalRef(known_objects.get()));
  // FollowReferences does not report a native method's arguments, but it does its local references.
  const jni::Local<jobject> parked_root(env, env->NewLocalRef(parked.get()));
  if (env->GetArrayLength(parked.get()) > 0) {
    jvmti.Tag(parked, RootWalk::kParked);
  }
  const bool traces = !order_.selected.empty() || order_.graph != nullptr;
  const WarmFrameMemory frame_memory(frame_bytes);
  const Clock::time_point start = Clock::now();
  RootWalk walk({root_nanos, parked_nanos, traces ? kMaxRootTags : 0}, [&](FrozenRoots& frozen) {
    frozen.known_objects = AddressOf(known);
    frozen.threads = AddressOf(threads);
    frozen.subjects = AddressOf(subjects);
    Fork(vm, frozen);
  });
  if (order_.graph != nullptr) {
    walk.DescribeRootsTo(order_.graph->roots);
  }
  walk.Run(jvmti);
  tags_used_ = walk.tags_used();
  return Resumed(start);
}

void Snapshot::Fork(const VmLayout& vm, const FrozenRoots& frozen) {
  const FreeRegionsLeftOut free_regions(vm);
  if (child_.Fork(order_.deadline_seconds)) {
    free_regions.FillHoles();
    ChildMain(vm, order_, frozen, *results_);
  }
}

jlong Snapshot::Resumed(Clock::time_point stopped_at) {
  const std::chrono::nanoseconds pause = Clock::now() - stopped_at;
  Signal(results_->resumed);
  faults_at_fork_ = CountPageFaults();
  return pause.count();
}

jint Snapshot::Await(JNIEnv* /*env*/, jint millis) {
  AwaitSignal(results_->finished, std::chrono::milliseconds(millis));
  const bool ended = child_.Ending().has_value();
  if (results_->finished != 0) {
    watch_.reset();
    return kFinished;
  }
  if (!ended) {
    return kRunning;
  }
  if (watch_ && watch_->has_killed()) {
    return kLowMemory;
  }
  if (child_.misread() && results_->has_roots == 0) {
    return results_->self_tested == 0 ? kFailedSelfTest : kUnknownFrame;
  }
  return child_.FailedWith(Failure::kNeedsNamedRoots) ? kNeedsNamedRoots : kDied;
}

void Snapshot::Settle(JNIEnv* env) {
  // An idle application will not miss the pages, and its next fork is quicker if they stay as they
  // are.
  constexpr long kFaultsOfABusyHost = 10'000;
  child_.Reap();
  if (CountPageFaults() - faults_at_fork_ > kFaultsOfABusyHost) {
    MakeWritable(ThisVm(env).heap_start, ThisVm(env).heap_end);
  }
}

jni::Local<jstring> Snapshot::Ending(JNIEnv* env) {
  return jni::NewString(env, child_.Ending().value_or("still runs").c_str());
}

jlong Snapshot::ObjectsMarked(JNIEnv* /*env*/) const {
  return static_cast<jlong>(results_->objects_marked);
}

jlong Snapshot::NeedNamedRoots(JNIEnv* /*env*/) const {
  return static_cast<jlong>(results_->need_named_roots);
}

jlong Snapshot::Guessed(JNIEnv* /*env*/) const { return static_cast<jlong>(results_->guessed); }

jni::Local<jlongArray> Snapshot::Rows(JNIEnv* env) const {
  std::vector<std::array<uint64_t, 3>> rows(results_->rows.size);
  for (size_t i = 0; i < rows.size(); i++) {
    const ClassRow& row = results_->rows.items[i];
    rows[i] = {row.hidden ? 0 : row.klass, row.count, row.bytes};
  }
  return WriteRecords(env, rows);
}

jboolean Snapshot::IsLive(JNIEnv* /*env*/, jint candidate) const {
  return results_->live_candidates.items[candidate];
}

jint Snapshot::CopySteps(JNIEnv* env, jlong first, jni::Ref<jintArray> into) const {
  constexpr size_t kIntsPerStep = sizeof(Step) / sizeof(jint);
  const size_t count = std::min<size_t>(results_->steps.size - first,
                                        env->GetArrayLength(into.get()) / kIntsPerStep);
  // Most objects have not moved. A prefetch cannot fault, and many can be under way at once,
  // whereas the replay would wait for each object before it could ask for the next.
  const VmLayout& vm = ThisVm(env);
  for (size_t i = 0; i < count; i++) {
    const Address object = vm.Expand(results_->steps.items[first + i].address);
    __builtin_prefetch(reinterpret_cast<const void*>(object + 8), 0, 2);
  }
  env->SetIntArrayRegion(into.get(), 0, static_cast<jsize>(count * kIntsPerStep),
                         reinterpret_cast<const jint*>(results_->steps.items + first));
  return static_cast<jint>(count);
}

jint Snapshot::HandleKeeper(JNIEnv* /*env*/, jint handle) const {
  return static_cast<jint>(results_->handles.items[handle].keeper_row);
}

jlong Snapshot::HandleAddress(JNIEnv* /*env*/, jint handle) const {
  return static_cast<jlong>(results_->handles.items[handle].slot);
}

std::vector<jlong> Snapshot::TagsInSteps() const {
  std::vector<jlong> tags(order_.graph == nullptr ? 0 : tags_used_);
  std::iota(tags.begin(), tags.end(), 1);
  const Step* steps = results_->steps.items;
  std::for_each(steps, steps + results_->steps.size, [&](const Step& step) {
    if ((step.bits & Step::kSourceMask) == Step::kTag) {
      tags.push_back(step.slot);
    }
  });
  return tags;
}

jni::Local<jobjectArray> Snapshot::TakeRoots(JNIEnv* env) {
  jni::Local<jobjectArray> roots =
      jvmti_.value().ObjectsByTag(env, TagsInSteps(), static_cast<jint>(tags_used_) + 1);
  jvmti_.reset();
  return roots;
}

}  // namespace heapside
