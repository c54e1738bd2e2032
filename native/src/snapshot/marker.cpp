// How the marking threads share their work, and in which order they take the roots.
#include "snapshot/marker.h"

#include <utility>

namespace heapside {
namespace {

// Of no class, and never written.
ClassRow no_row{};

uint64_t MaskOfPositive(const std::array<int64_t, kMaxSelections>& counts) {
  uint64_t mask = 0;
  for (int i = 0; i < kMaxSelections; i++) {
    mask |= counts[i] > 0 ? uint64_t{1} << i : 0;
  }
  return mask;
}

}  // namespace

Marking::Marking(const HeapImage& heap, const Order& asked, const FrozenRoots& roots,
                 const ReadRoots& read_roots, Results& out)
    : image(heap),
      order(asked),
      frozen(roots),
      read(read_roots),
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
  // Only JVMTI can put a scalar-replaced object on the heap.
  for (const Address constant : read.others.beside_scalars) {
    const Address object = heap.Current(constant);
    if (heap.KlassOf(object) == heap.landmarks().class_klass && heap.DescribedBy(object) != 0) {
      NeedNamedRoots(selections.Get(heap.DescribedBy(object)));
    }
  }
}

void Marking::NeedNamedRoots(uint64_t mask) const {
  if ((mask & ~results.need_named_roots.load(std::memory_order_relaxed)) != 0) {
    results.need_named_roots |= mask;
    if (!order.names_roots) {
      Fail(Failure::kNeedsNamedRoots);
    }
  }
}

uint64_t Marking::FindLacking() const {
  std::array<int64_t, kMaxSelections> left = order.wanted;
  std::for_each_n(results.rows.items, results.rows.size.load(), [&](const ClassRow& row) {
    for (uint64_t mask = row.mask; mask != 0; mask &= mask - 1) {
      left[__builtin_ctzll(mask)] -= static_cast<int64_t>(row.count);
    }
  });
  return MaskOfPositive(left);
}

Marker::Marker(Marking& marking)
    : shared_(marking),
      image_(marking.image),
      marks_(marking.marks),
      trail_(marking.paths),
      wanting_(MaskOfPositive(marking.order.wanted)),
      wanted_(marking.order.wanted) {
  recent_rows_.fill(&no_row);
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
  using Phase = Marking::Phase;
  shared_.lacking = 0;
  if (shared_.phase == Phase::kStatics) {
    shared_.phase = Phase::kThreads;
    ReachThreads();
  } else if (shared_.phase == Phase::kThreads) {
    shared_.phase = Phase::kOtherRoots;
    shared_.lacking = shared_.FindLacking();
    ReachOtherRoots();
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

void Marker::ReachThreads() {
  for (const Root& root : shared_.frozen.roots) {
    if (root.is_thread) {
      ReachRoot(root);
    }
  }
  if (!shared_.order.names_roots) {
    std::for_each(shared_.read.threads.begin(), shared_.read.threads.end(),
                  [&](const Root& root) { ReachRoot(root); });
  }
}

// Beside named roots, those that were read add what JVMTI leaves out.
void Marker::ReachOtherRoots() {
  for (const Root& root : shared_.frozen.roots) {
    ReachRoot(root);
  }
  for (const Address object : shared_.read.others.references) {
    shared_.order.names_roots ? shared_.untraceable.Push(object) : Reach(object, Origin::None());
  }
}

void Marker::ReachRoot(const Root& root) {
  if (root.tag == 0) {
    shared_.untraceable.Push(root.object);
  } else {
    Reach(root.object, Origin::Anchor(Step::kTag, root.tag));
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

}  // namespace heapside
