#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "jni_bridge.h"
#include "platform.h"

namespace heapside {

// MappedFile.java documents the methods.
class MappedFile {
 public:
  MappedFile(const std::string& directory, size_t capacity) : capacity_(capacity) {
    std::string path = directory + "/heapside-XXXXXX";
    file_ = mkostemp(path.data(), O_CLOEXEC);
    CheckErrno(file_ < 0 ? errno : 0);
    unlink(path.c_str());
    memory_ = mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_SHARED, file_, 0);
    if (memory_ == MAP_FAILED) {
      const int error = errno;
      close(file_);
      CheckErrno(error);
    }
#ifdef __linux__
    // Where the file system has large folios, this makes first writes five times as fast.
    madvise(memory_, capacity, MADV_HUGEPAGE);
    madvise(memory_, capacity, MADV_DONTDUMP);
#endif
  }
  ~MappedFile() {
    munmap(memory_, capacity_);
    close(file_);
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  jlong Address(JNIEnv* /*env*/) const { return reinterpret_cast<jlong>(memory_); }

  void SetLength(JNIEnv* /*env*/, jlong bytes) const {
    CheckErrno(TEMP_FAILURE_RETRY(ftruncate(file_, bytes)) == 0 ? 0 : errno);
  }

  void Reserve(JNIEnv* /*env*/, jlong from, jlong to, [[maybe_unused]] jboolean for_writing) const {
    CheckErrno(AllocateBlocks(file_, from, to));
#ifdef __linux__
    // A fault in Java code holds up the host's safepoints; one in here does not. Linux 5.14 and
    // later.
    // A piece at a time: the kernel holds a lock meanwhile that the host needs to map memory.
    constexpr jlong kPiece = jlong{2} << 20;
    for (jlong at = from - from % getpagesize(); at < to; at += kPiece) {
      madvise(static_cast<char*>(memory_) + at, std::min(kPiece, to - at),
              for_writing == JNI_TRUE ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
    }
#endif
  }

  void Destroy(JNIEnv* /*env*/) { delete this; }

 private:
  static void CheckErrno(int error) {
    if (error != 0) {
      throw std::system_error(error, std::generic_category());
    }
  }

  size_t capacity_;
  int file_ = -1;
  void* memory_ = nullptr;
};

}  // namespace heapside

#include "MappedFile_jni.h"

namespace heapside {

jlong JNI_MappedFile_Create(JNIEnv* env, jni::Ref<jstring> directory, jlong capacity) {
  return reinterpret_cast<jlong>(new MappedFile(jni::ToUtf8(env, directory), capacity));
}

}  // namespace heapside
