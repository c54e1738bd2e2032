// The marker's inner loop, which is compiled once for each format, with and without paths.
#include "snapshot/marker.h"

namespace heapside {
namespace {

constexpr uint32_t kSliceLog2 = 8;
constexpr uint32_t kVisitsBetweenChores = 2048;

// A reference stays within a cluster if it leads no further than this. An allocating thread and a
// copying collector both put an object's parts after it, and a list may grow backwards.
constexpr Address kStepForward = 128;
constexpr Address kStepBack = 64;
constexpr uint32_t kMaxClusterSize = 128;
constexpr uint32_t kMaxClusterElements = 32;
constexpr Address kPrefetchedBytes = 256;
constexpr Address kCacheLine = 64;

}  // namespace

void Marker::ClaimReached() {
  // Along a linked list there is nothing else to wait for, so an object comes with its mark bit.
  if (!reached_.full() && reached_.begin() != reached_.end()) {
    __builtin_prefetch(reinterpret_cast<const void*>(reached_.begin()->word + 8));
  }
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
  if (!kTraces) {
    return Origin::kUntraceable;
  }
  const bool is_wanted = (row.mask & wanting_) != 0;
  if (is_wanted && (row.mask & shared_.lacking) != 0) {
    shared_.NeedNamedRoots(row.mask & shared_.lacking);
  }
  if (origin.holder == Origin::kUntraceable || (!is_wanted && row.is_leaf)) {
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
    if (target - object + kStepBack > kStepForward + kStepBack || room == 0) {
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

}  // namespace heapside
