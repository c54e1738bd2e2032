#include "memory_gauges.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "MemoryGauges_jni.h"

namespace heapside {
namespace {

struct FileCloser {
  void operator()(FILE* file) const { fclose(file); }
};

std::string ReadLines(const std::string& path) {
  const std::unique_ptr<FILE, FileCloser> file(fopen(path.c_str(), "re"));
  if (!file) {
    throw std::runtime_error(path + " cannot be read");
  }
  std::array<char, 8192> buffer{};
  return "\n" + std::string(buffer.data(), fread(buffer.data(), 1, buffer.size(), file.get()));
}

}  // namespace

jlong JNI_MemoryGauges_Create(JNIEnv* /*env*/) { return reinterpret_cast<jlong>(new MemoryGauges); }

void MemoryGauges::AddGauge(JNIEnv* /*env*/, jlong constant) { gauges_.push_back({constant, {}}); }

void MemoryGauges::AddTerm(JNIEnv* env, jni::Ref<jstring> file, jni::Ref<jstring> key,
                           jlong factor) {
  gauges_.at(gauges_.size() - 1)
      .terms.push_back({jni::ToUtf8(env, file), "\n" + jni::ToUtf8(env, key), factor});
}

jlong MemoryGauges::Headroom(JNIEnv* /*env*/) const {
  int64_t least = INT64_MAX;
  for (const Gauge& gauge : gauges_) {
    int64_t sum = gauge.constant;
    std::string file;
    std::string lines;
    for (const Term& term : gauge.terms) {
      if (term.file != file) {
        file = term.file;
        lines = ReadLines(file);
      }
      const size_t at = lines.find(term.key);
      if (at != std::string::npos) {
        sum += term.factor * std::strtoll(lines.c_str() + at + term.key.size(), nullptr, 10);
      }
    }
    least = std::min(least, sum);
  }
  return least;
}

}  // namespace heapside
