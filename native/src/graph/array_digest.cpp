#include "graph/array_digest.h"

#include <cstring>

namespace heapside {
namespace {

// SipHash-1-3.
class KeyedHash {
 public:
  explicit KeyedHash(const DigestKey& key)
      : a_(key[0] ^ 0x736f6d6570736575U),
        b_(key[1] ^ 0x646f72616e646f6dU),
        c_(key[0] ^ 0x6c7967656e657261U),
        d_(key[1] ^ 0x7465646279746573U) {}

  uint64_t Of(const uint8_t* bytes, size_t length) {
    uint64_t word = 0;
    for (size_t at = 0; at + sizeof(word) <= length; at += sizeof(word)) {
      std::memcpy(&word, bytes + at, sizeof(word));
      Absorb(word);
    }
    word = uint64_t{length} << 56U;
    for (size_t i = 0; i < length % 8; i++) {
      word |= uint64_t{bytes[length / 8 * 8 + i]} << (8 * i);
    }
    Absorb(word);
    c_ ^= 0xFFU;
    Round();
    Round();
    Round();
    return a_ ^ b_ ^ c_ ^ d_;
  }

 private:
  static uint64_t Rotated(uint64_t word, unsigned by) { return word << by | word >> (64 - by); }

  static void Mix(uint64_t& sum, uint64_t& other, unsigned by) {
    sum += other;
    other = Rotated(other, by) ^ sum;
  }

  void Round() {
    Mix(a_, b_, 13);
    a_ = Rotated(a_, 32);
    Mix(c_, d_, 16);
    Mix(a_, d_, 21);
    Mix(c_, b_, 17);
    c_ = Rotated(c_, 32);
  }

  void Absorb(uint64_t word) {
    d_ ^= word;
    Round();
    a_ ^= word;
  }

  uint64_t a_;
  uint64_t b_;
  uint64_t c_;
  uint64_t d_;
};

uint32_t ZeroTailKib(const uint8_t* bytes, size_t length) {
  static constexpr std::array<uint8_t, 1024> kZeros{};
  uint32_t kib = 0;
  for (; length >= kZeros.size(); length -= kZeros.size(), kib++) {
    if (std::memcmp(bytes + length - kZeros.size(), kZeros.data(), kZeros.size()) != 0) {
      break;
    }
  }
  return kib;
}

}  // namespace

ArrayDigest DigestOf(const DigestKey& key, const void* elements, size_t length, int element_shift) {
  const auto* bytes = static_cast<const uint8_t*>(elements);
  return {element_shift == 0 ? KeyedHash(key).Of(bytes, length) : 0,
          ZeroTailKib(bytes, length << element_shift)};
}

}  // namespace heapside
