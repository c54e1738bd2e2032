#include "snapshot/self_test.h"

#include "snapshot/child_memory.h"

namespace heapside {
namespace {

void Require(bool condition) {
  if (!condition) {
    Fail(Failure::kSelfTest);
  }
}

void CheckClassKeepsItsMirror(const HeapImage& image, Address mirror) {
  const Address klass = image.DescribedBy(mirror);
  bool found = false;
  image.ForEachHandle(image.LoaderDataOf(klass),
                      [&](Address, Address held) { found |= image.Current(held) == mirror; });
  Require(found && image.MirrorOf(klass) == mirror);
}

}  // namespace

void SelfTest(const HeapImage& image, Address known_objects,
              const std::vector<Expectation>& expectations) {
  Require(known_objects >= image.vm().heap_start && known_objects < image.vm().heap_end);
  known_objects = image.Current(known_objects);
  const Shape list = image.ShapeOf(image.KlassOf(known_objects));
  const uint32_t count = image.LengthOf(known_objects);
  Require(list.kind == Shape::kObjectArray && count == expectations.size());
  const Address first = image.FieldOf(known_objects, list.size);
  uint32_t checked = 0;
  image.ForEachElement(known_objects, list, 0, count, [&](uint32_t index, Address element) {
    const Address object = image.Current(element);
    const Shape shape = image.ShapeOf(image.KlassOf(object));
    int64_t references = 0;
    const auto tally = [&](uint32_t, Address target) {
      references += image.Current(target) == first ? 1 : 0;
    };
    if (shape.kind == Shape::kObjectArray) {
      image.ForEachElement(object, shape, 0, image.LengthOf(object), tally);
    } else {
      image.ForEachField(object, shape, tally);
    }
    if (shape.kind == Shape::kMirror) {
      CheckClassKeepsItsMirror(image, object);
    }
    Require(static_cast<int64_t>(image.SizeOf(object, shape)) == expectations[index].size &&
            references == expectations[index].references);
    checked++;
  });
  Require(checked == count);
}

}  // namespace heapside
