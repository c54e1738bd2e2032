#include "frames/read_roots.h"

#include <algorithm>

namespace heapside {
namespace {

// Calls visit(thread, its Thread object) for each that has one and has not begun to exit.
template <typename Visit>
void ForEachThread(const HeapImage& image, const FrameLayout& layout, Visit visit) {
  const auto list = Peek<Address>(layout.thread_list);
  const auto* threads = Peek<const Address*>(list + layout.thread_list_items);
  std::for_each_n(threads, Peek<uint32_t>(list + layout.thread_list_length), [&](Address thread) {
    const Address object = image.InHandle(thread + layout.thread_object);
    if (object != 0 &&
        Peek<int32_t>(thread + layout.thread_termination) == layout.thread_not_terminated) {
      visit(thread, object);
    }
  });
}

// An OopStorage's layout is not exported, so each block must name the storage as its owner.
void ReadGlobalReferences(Address storage, Stack<Address>& to) {
  struct Block {
    std::array<Address, 64> references;
    uint64_t allocated;
    Address owner;
  };
  struct BlockList {
    size_t capacity;
    size_t count;
    size_t users;
  };
  // It follows the name.
  const auto* list = Peek<const BlockList*>(storage + sizeof(const char*));
  RequireKnown(list->count > 0 && list->count <= list->capacity);
  std::for_each_n(reinterpret_cast<const Block* const*>(list + 1), list->count,
                  [&](const Block* block) {
                    RequireKnown(block->owner == storage);
                    for (const Address reference : block->references) {
                      if (reference != 0) {
                        to.Push(reference);
                      }
                    }
                  });
}

// A misread slot fails this, or kills the child in the attempt.
void RequireObject(const HeapImage& image, Address reference) {
  const VmLayout& vm = image.vm();
  RequireKnown(reference >= vm.heap_start && reference < vm.heap_end &&
               reference % vm.alignment == 0);
  const Address klass = image.KlassOf(image.Current(reference));
  RequireKnown(image.DescribedBy(image.MirrorOf(klass)) == klass);
}

// The scanning thread has the known objects in the frames of its call, and in a local reference.
void TestOnOwnThread(const HeapImage& image, const FrameLayout& layout, const FrozenRoots& frozen,
                     Address thread) {
  StackWalk::Found found;
  StackWalk(image.vm(), layout, found).Walk(thread);
  int times = 0;
  for (const Address reference : found.references) {
    RequireObject(image, reference);
    times += image.Current(reference) == image.Current(frozen.known_objects) ? 1 : 0;
  }
  RequireKnown(times >= 2);
}

}  // namespace

void ReadRoots::Read(const HeapImage& image, const FrameLayout& layout, const FrozenRoots& frozen) {
  AddressMap<uint32_t> tags;
  const Address listed = image.Current(frozen.threads);
  image.ForEachElement(
      listed, image.ShapeOf(image.KlassOf(listed)), 0, image.LengthOf(listed),
      [&](uint32_t index, Address thread) { tags.Put(image.Current(thread), index); });

  Address scanning = 0;
  ForEachThread(image, layout, [&](Address thread, Address object) {
    scanning = tags.Get(object) == kScanningThreadTag ? thread : scanning;
  });
  RequireKnown(scanning != 0);
  TestOnOwnThread(image, layout, frozen, scanning);

  StackWalk walk(image.vm(), layout, others);
  ForEachThread(image, layout, [&](Address thread, Address object) {
    const uint32_t tag = tags.Get(object);
    // The JVM's hidden threads are unlisted, like a new one, but are of a subclass of JavaThread.
    const bool is_hidden = tag == 0 && Peek<Address>(thread) != Peek<Address>(scanning);
    if (is_hidden || image.IsHidden(image.KlassOf(object))) {
      return;
    }
    // Not the frames of a virtual thread.
    RequireKnown(layout.thread_mounted == 0 ||
                 image.InHandle(thread + layout.thread_mounted) == object);
    tag == 0 ? others.references.Push(object) : threads.Push({object, tag, true});
    walk.Walk(thread);
  });
  ReadGlobalReferences(layout.global_references, others.references);
  for (const Address reference : others.references) {
    RequireObject(image, reference);
  }
}

}  // namespace heapside
