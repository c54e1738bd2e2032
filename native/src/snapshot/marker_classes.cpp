// What the marker does on meeting a class, a loader or a stack chunk.
#include "snapshot/marker.h"

namespace heapside {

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

ClassRow& Marker::LookUpRow(Address klass) {
  ClassRow* row = rows_.Get(klass);
  return row != nullptr ? *row : NewRow(klass);
}

}  // namespace heapside
