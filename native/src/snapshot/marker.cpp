#include "snapshot/marker.h"

#include <utility>

namespace heapside {
namespace {

constexpr uint32_t kSliceLog2 = 8;
constexpr uint32_t kVisitsBetweenChores = 2048;

// A reference stays within a cluster if it leads at most this many bytes forward. An allocating
// thread and a copying collector both put an object's parts behind it.
constexpr Address kClusterStep = 128;
constexpr uint32_t kMaxClusterSize = 128;
constexpr uint32_t kMaxClusterElements = 32;
constexpr Address kPrefetchedBytes = 256;
constexpr Address kCacheLine = 64;

// Of no class, and never written.
ClassRow no_row{};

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
  recent_rows_.fill(&no_row);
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

template <Format kFormat>
HEAPSIDE_INLINE void Marker::Reach(Address object, Origin origin) {
  if (kFormat == Format::kAny && guesses_ != nullptr && !guesses_->IsObject(object)) {
    return;
  }
  reached_.Push({image_.Current<kFormat>(object), origin});
  trail_.Pin(origin);
  if (reached_.full()) {
    ClaimReached();
  }
}

void Marker::ClaimReached() {
  for (const Task& task : reached_) {
    marks_.Prefetch(task.word);
  }
  for (const Task& task : reached_) {
    if (marks_.Claim(task.word)) {
      stack_.Push(task);
    }
  }
  reached_.Clear();
}

HEAPSIDE_INLINE ClassRow& Marker::RowOf(Address klass) {
  // No two Klass structures are closer than this.
  constexpr Address kSpacing = 256;
  ClassRow*& row = recent_rows_[klass / kSpacing % recent_rows_.size()];
  if (__builtin_expect(row->klass != klass, 0)) {
    row = &LookUpRow(klass);
  }
  return *row;
}

ClassRow& Marker::LookUpRow(Address klass) {
  ClassRow* row = rows_.Get(klass);
  return row != nullptr ? *row : NewRow(klass);
}

// A long array is halved until a piece is short, so the stack stays small and threads can share it.
template <Format kFormat>
void Marker::ScanSlice(Address array, Origin from, uint32_t log2_length) {
  const Shape& shape = RowOf(image_.KlassOf<kFormat>(array)).shape;
  const uint32_t length = image_.LengthOf(array);
  while (log2_length > kSliceLog2) {
    log2_length--;
    const uint64_t middle = from.slot + (uint64_t{1} << log2_length);
    if (middle < length) {
      stack_.Push({array | Address{log2_length} << Task::kSliceShift,
                   {from.holder, static_cast<uint32_t>(middle)}});
      trail_.Pin(from);
    }
  }
  image_.ForEachElement<kFormat>(array, shape, from.slot,
                                 std::min(length, from.slot + (1U << log2_length)),
                                 [&](uint32_t index, Address target) {
                                   Reach<kFormat>(target, {from.holder, index});
                                 });
  visits_++;
}

// Returns the object's place on the trail.
template <bool kTraces>
HEAPSIDE_INLINE uint32_t Marker::Count(Address object, size_t size, ClassRow& row, Origin origin) {
  row.count++;
  row.bytes += size;
  if (!kTraces || origin.holder == Origin::kUntraceable) {
    return Origin::kUntraceable;
  }
  const bool is_wanted = (row.mask & wanting_) != 0;
  if (!is_wanted && row.is_leaf) {
    return Origin::kUntraceable;
  }
  const uint32_t here = trail_.Add(origin, row.index, image_.vm().Abbreviate(object));
  if (is_wanted) {
    Select(row.mask, here);
  }
  return here;
}

void Marker::VisitSpecial(Address object, ClassRow& row, Origin origin) {
  const Shape& shape = row.shape;
  if (row.hidden || (shape.kind == Shape::kMirror && !EnterMirror(object, origin))) {
    const std::lock_guard<SpinLock> guard(shared_.lock);
    shared_.uncounted.Push(object);
    shared_.results.guessed -= guesses_ != nullptr ? 1 : 0;
    return;
  }
  const uint32_t here = Count<true>(object, image_.SizeOf(object, shape), row,
                                    wanting_ != 0 ? origin : Origin::None());
  image_.ForEachField(object, shape, [&](uint32_t offset, Address target) {
    Reach(target, {here, offset});
  });
  if (shape.kind >= Shape::kLoader) {
    EnterSpecial(object, shape.kind);
  }
}

template <Format kFormat, bool kTraces>
HEAPSIDE_INLINE void Marker::VisitCluster(Task first) {
  std::array<Address, kMaxClusterSize> pending;
  std::array<Origin, kMaxClusterSize> origins;
  uint32_t pending_count = 0;
  // A guess may be no object at all, which only Reach finds out.
  const bool is_guess = kFormat == Format::kAny && guesses_ != nullptr;
  uint32_t room = is_guess ? 0 : kMaxClusterSize;
  const MarkBitmap marks = marks_;
  Address object = first.word;
  Origin origin = first.origin;
  uint32_t here = 0;
  const auto follow = [&](uint32_t slot, Address target) __attribute__((always_inline)) {
    if (target - object > kClusterStep || room == 0) {
      Reach<kFormat>(target, {here, slot});
    } else if (target = image_.Current<kFormat>(target); marks.Claim(target)) {
      if constexpr (kTraces) {
        origins[pending_count] = {here, slot};
      }
      pending[pending_count++] = target;
      room--;
    }
  };
  if (is_guess) {
    shared_.results.guessed++;
  }
  while (true) {
    ClassRow& row = RowOf(image_.KlassOf<kFormat>(object));
    const Shape& shape = row.shape;
    if (__builtin_expect(row.is_special, 0)) {
      VisitSpecial(object, row, kTraces ? origin : Origin::None());
    } else if (shape.kind == Shape::kPlain) {
      here = Count<kTraces>(object, shape.size, row, origin);
      image_.ForEachFirstField<kFormat>(object, shape, follow);
    } else {
      here = Count<kTraces>(object, image_.ArraySize(object, shape), row, origin);
      if (shape.kind == Shape::kObjectArray) {
        const uint32_t length = image_.LengthOf(object);
        if (length <= kMaxClusterElements) {
          image_.ForEachElement<kFormat>(object, shape, 0, length, follow);
        } else {
          ScanSlice<kFormat>(object, {here, 0}, 32 - __builtin_clz(length));
        }
      }
    }
    if (pending_count == 0) {
      break;
    }
    object = pending[--pending_count];
    if constexpr (kTraces) {
      origin = origins[pending_count];
    }
  }
  visits_ += is_guess ? 1 : 1 + kMaxClusterSize - room;
}

template <Format kFormat, bool kTraces>
void Marker::VisitArrivals() {
  for (const Task& task : arrivals_) {
    trail_.PinAll();
    if (task.slice_log2() != 0) {
      ScanSlice<kFormat>(task.object(), task.origin, task.slice_log2());
    } else {
      VisitCluster<kFormat, kTraces>(task);
    }
    trail_.DropUnpinned();
  }
  arrivals_.Clear();
}

void Marker::Drain() {
  const bool is_usual = image_.has_usual_format() && guesses_ == nullptr;
  while (true) {
    if (stack_.size() - bottom_ < kBurst) {
      ClaimReached();
    }
    if (stack_.size() == bottom_) {
      stack_.Truncate(bottom_ = 0);
      return;
    }
    while (!arrivals_.full() && stack_.size() > bottom_) {
      const Task task = stack_.Pop();
      marks_.Prefetch(task.object());
      for (Address ahead = 0; ahead < kPrefetchedBytes; ahead += kCacheLine) {
        __builtin_prefetch(reinterpret_cast<const void*>(task.object() + ahead));
      }
      arrivals_.Push(task);
    }
    if (wanting_ != 0) {
      is_usual ? VisitArrivals<Format::kUsual, true>() : VisitArrivals<Format::kAny, true>();
    } else {
      is_usual ? VisitArrivals<Format::kUsual, false>() : VisitArrivals<Format::kAny, false>();
    }
    if (visits_ >= kVisitsBetweenChores) {
      DoChores();
    }
  }
}

void Marker::DoChores() {
  shared_.results.objects_marked.fetch_add(std::exchange(visits_, 0), std::memory_order_relaxed);
  if (shared_.pool.HasIdleThread()) {
    ShareWork();
  }
  if (trail_.IsCrowded()) {
    trail_.Compact([&](auto visit) {
      const auto visit_task = [&](Task& task) { visit(task.origin); };
      std::for_each(reached_.begin(), reached_.end(), visit_task);
      std::for_each(stack_.begin() + bottom_, stack_.end(), visit_task);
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
  row.is_special = row.hidden || row.shape.kind > Shape::kObjectArray || row.shape.block_count > 0;
  row.is_leaf = row.shape.kind < Shape::kObjectArray && !row.shape.has_references();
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
