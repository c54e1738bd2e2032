#include "snapshot/marker.h"

namespace heapside {
namespace {

constexpr uint32_t kSliceLog2 = 8;
constexpr uint32_t kTasksBetweenChores = 1024;

}  // namespace

Marking::Marking(const HeapImage& heap, const Order& asked, const FrozenRoots& roots, Results& out)
    : image(heap),
      order(asked),
      frozen(roots),
      results(out),
      marks(heap.vm()),
      chunks(heap, roots),
      paths(out.steps.capacity),
      pool(asked.threads) {
  for (const SelectedClass& selected : asked.selected) {
    selections.Put(selected.klass, selected.mask);
  }
  // Marked and never visited, so nothing is reached through it.
  marks.Claim(heap.own_loader());
}

Marker::Marker(Marking& marking)
    : shared_(marking),
      image_(marking.image),
      marks_(marking.marks),
      trail_(marking.paths),
      wanted_(marking.order.wanted) {
  for (int i = 0; i < kMaxSelections; i++) {
    wanting_ |= wanted_[i] > 0 ? uint64_t{1} << i : 0;
  }
}

void Marker::Lead() {
  // Meeting a class of the boot loader keeps them all, and so reaches most of the heap by statics.
  RowOf(image_.landmarks().class_klass);
  Work();
}

void Marker::Help() {
  if (TakeFromPool()) {
    Work();
  }
}

void Marker::Work() {
  do {
    Drain();
  } while (shared_.pool.FinishedLast() ? StartNextPhase() : TakeFromPool());
}

bool Marker::TakeFromPool() {
  const bool taken = shared_.pool.Take([&](Task task) {
    if (task.origin.has_holder()) {
      task.origin.holder = trail_.Adopt(task.origin.holder);
    }
    stack_.Push(task);
  });
  guesses_ = shared_.guesses ? &*shared_.guesses : nullptr;
  return taken;
}

// Runs while every other thread is idle. The phases go from the surest way in to the least sure.
bool Marker::StartNextPhase() {
  const auto reach = [&](Address object) { Reach(object, Origin::None()); };
  if (!shared_.roots_taken) {
    shared_.roots_taken = true;
    for (const Root& root : shared_.frozen.roots) {
      if (root.tag == 0) {
        shared_.untraceable.Push(root.object);
      } else {
        Reach(root.object, Origin::Anchor(Step::kTag, root.tag));
      }
    }
  } else if (!shared_.untraceable.empty() || !shared_.mapped_chunks.empty()) {
    while (!shared_.untraceable.empty()) {
      reach(shared_.untraceable.Pop());
    }
    while (!shared_.mapped_chunks.empty()) {
      shared_.chunks.ForEachReference(shared_.mapped_chunks.Pop(), reach);
    }
  } else if (!shared_.unmapped_chunks.empty()) {
    guesses_ = shared_.guesses ? &*shared_.guesses : &shared_.guesses.emplace(shared_.image);
    while (!shared_.unmapped_chunks.empty()) {
      shared_.chunks.ForEachGuess(shared_.unmapped_chunks.Pop(), reach);
    }
  } else {
    shared_.pool.Close();
    return false;
  }
  return true;
}

inline __attribute__((always_inline)) void Marker::Reach(Address object, Origin origin) {
  if (guesses_ != nullptr && !guesses_->IsObject(object)) {
    return;
  }
  object = image_.Current(object);
  if (marks_.Claim(object)) {
    stack_.Push({object, origin});
  }
}

inline __attribute__((always_inline)) ClassRow& Marker::RowOf(Address klass) {
  ClassRow* row = rows_.Get(klass);
  return row != nullptr ? *row : NewRow(klass);
}

inline __attribute__((always_inline)) void Marker::Visit(Task task) {
  const Address object = task.object();
  ClassRow& row = RowOf(image_.KlassOf(object));
  const Shape& shape = row.shape;
  if (task.slice_log2() != 0) {
    ScanSlice(object, shape, task.origin, task.slice_log2());
    return;
  }
  if (row.hidden || (shape.kind == Shape::kMirror && !EnterMirror(object, task.origin))) {
    const std::lock_guard<SpinLock> guard(shared_.lock);
    shared_.uncounted.Push(object);
    return;
  }
  row.count++;
  row.bytes += image_.SizeOf(object, shape);
  if (guesses_ != nullptr) {
    shared_.results.guessed++;
  }

  const bool traced = wanting_ != 0 && task.origin.holder != Origin::kUntraceable;
  const uint32_t here = traced ? trail_.Add(task.origin, row.index, image_.vm().Abbreviate(object))
                               : Origin::kUntraceable;
  if (traced && (row.mask & wanting_) != 0) {
    Select(row.mask, here);
  }
  const size_t tasks_before = stack_.size();
  if (shape.kind == Shape::kObjectArray) {
    const uint32_t log2_length = 32 - __builtin_clz(image_.LengthOf(object) | 1U);
    ScanSlice(object, shape, {here, 0}, log2_length);
  } else {
    image_.ForEachField(object, shape, [&](uint32_t offset, Address target) {
      Reach(target, {here, offset});
    });
  }
  if (traced && stack_.size() == tasks_before) {
    trail_.DropLast();
  }
  if (shape.kind >= Shape::kLoader) {
    EnterSpecial(object, shape.kind);
  }
}

void Marker::Drain() {
  for (uint32_t done = 1;; done++) {
    while (ring_tail_ - ring_head_ < kRingSize && stack_.size() > bottom_) {
      const Task task = stack_.Pop();
      __builtin_prefetch(reinterpret_cast<const void*>(task.object() + 8));
      ring_[ring_tail_++ % kRingSize] = task;
    }
    if (ring_head_ == ring_tail_) {
      stack_.Truncate(bottom_ = 0);
      return;
    }
    Visit(ring_[ring_head_++ % kRingSize]);
    if (done % kTasksBetweenChores == 0) {
      DoChores();
    }
  }
}

void Marker::DoChores() {
  shared_.results.objects_marked.fetch_add(kTasksBetweenChores, std::memory_order_relaxed);
  if (shared_.pool.HasIdleThread()) {
    ShareWork();
  }
  if (trail_.IsCrowded()) {
    trail_.Compact([&](auto visit) {
      for (size_t i = bottom_; i < stack_.size(); i++) {
        visit(stack_[i].origin);
      }
      for (uint32_t i = ring_head_; i != ring_tail_; i++) {
        visit(ring_[i % kRingSize].origin);
      }
    });
  }
}

// The oldest tasks are nearest the roots, so they have the most below them.
void Marker::ShareWork() {
  const size_t count = std::min<size_t>((stack_.size() - bottom_) / 2, 1024);
  for (size_t i = bottom_; i < bottom_ + count; i++) {
    Origin& origin = stack_[i].origin;
    if (origin.has_holder()) {
      static_assert(PathTree::kNone == Origin::kUntraceable);
      origin.holder = wanting_ != 0 ? trail_.Publish(origin.holder) : Origin::kUntraceable;
    }
  }
  if (count > 0) {
    shared_.pool.Give(&stack_[bottom_], count);
    bottom_ += count;
  }
}

// A long array is halved until a piece is short, so the stack stays small and threads can share it.
void Marker::ScanSlice(Address array, const Shape& shape, Origin from, uint32_t log2_length) {
  const uint32_t length = image_.LengthOf(array);
  while (log2_length > kSliceLog2) {
    log2_length--;
    const uint64_t middle = from.slot + (uint64_t{1} << log2_length);
    if (middle < length) {
      stack_.Push({array | Address{log2_length} << Task::kSliceShift,
                   {from.holder, static_cast<uint32_t>(middle)}});
    }
  }
  image_.ForEachElement(array, shape, from.slot, std::min(length, from.slot + (1U << log2_length)),
                        [&](uint32_t index, Address target) {
                          Reach(target, {from.holder, index});
                        });
}

void Marker::Select(uint64_t mask, uint32_t trail_index) {
  const uint32_t node = trail_.Publish(trail_index);
  if (node == PathTree::kNone) {
    return;
  }
  shared_.paths.Select(node);
  for (mask &= wanting_; mask != 0; mask &= mask - 1) {
    const int selection = __builtin_ctzll(mask);
    if (--wanted_[selection] == 0) {
      wanting_ &= ~(uint64_t{1} << selection);
    }
  }
}

// The parent has every Class object at hand, so a path starts afresh at each.
bool Marker::EnterMirror(Address mirror, Origin& origin) {
  const Address described = image_.DescribedBy(mirror);
  if (described == 0) {
    return true;
  }
  if ((guesses_ != nullptr && !guesses_->IsKlass(described)) ||
      image_.MirrorOf(described) != mirror) {
    return false;
  }
  const ClassRow& row = RowOf(described);
  origin = Origin::Anchor(Step::kClass, row.index);
  return !row.hidden;
}

void Marker::EnterSpecial(Address object, Shape::Kind kind) {
  if (kind == Shape::kLoader) {
    const Address data = image_.LoaderDataOfLoader(object);
    if (data != 0 && (guesses_ == nullptr || guesses_->IsLoaderData(data))) {
      const Address klass = image_.FirstKlassOf(data);
      KeepLoaderData(data, klass == 0 ? nullptr : &RowOf(klass));
    }
    return;
  }
  const std::lock_guard<SpinLock> guard(shared_.lock);
  if (shared_.chunks.HasBitmap(object)) {
    shared_.mapped_chunks.Push(object);
  } else if (!shared_.chunks.IsWalked(object)) {
    shared_.unmapped_chunks.Push(object);
  }
}

ClassRow& Marker::NewRow(Address klass) {
  Appendable<ClassRow>& rows = shared_.results.rows;
  const size_t index = rows.size++;
  if (index >= rows.capacity) {
    Fail(Failure::kTooManyClasses);
  }
  ClassRow& row = rows.items[index];
  row.shape = image_.ShapeOf(klass);
  row.mask = shared_.selections.Get(klass);
  row.klass = klass;
  row.index = static_cast<uint32_t>(index);
  row.hidden = image_.IsHidden(klass);
  rows_.Put(klass, &row);
  if (!row.hidden) {
    KeepLoaderData(image_.LoaderDataOf(klass), &row);
  }
  return row;
}

void Marker::KeepLoaderData(Address data, const ClassRow* keeper) {
  const std::lock_guard<SpinLock> guard(shared_.lock);
  if (shared_.live_loader_data.Get(data)) {
    return;
  }
  shared_.live_loader_data.Put(data, true);
  Appendable<HandleSlot>& handles = shared_.results.handles;
  image_.ForEachHandle(data, [&](Address slot, Address object) {
    if (image_.KlassOf(image_.Current(object)) == image_.landmarks().class_klass) {
      Reach(object, Origin::None());
    } else if (keeper == nullptr || image_.vm().forwards || handles.size == handles.capacity) {
      // The parent reads a slot with no GC barrier, which Shenandoah does not allow.
      shared_.untraceable.Push(object);
    } else {
      handles.items[handles.size] = {slot, keeper->index};
      Reach(object, Origin::Anchor(Step::kHandle, static_cast<uint32_t>(handles.size++)));
    }
  });
}

}  // namespace heapside
