#include "probe_responder.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>

#include "ProbeResponder_jni.h"

namespace heapside {
namespace {

constexpr int kPollMillis = 100;
constexpr size_t kMaxSilent = 64;
constexpr size_t kMaxUnanswered = 256;
constexpr size_t kMaxHeadBytes = 2048;
constexpr std::chrono::seconds kMaxSilence{1};

bool StartsWith(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

}  // namespace

jlong JNI_ProbeResponder_Create(JNIEnv* env, jint listener, jni::Ref<jstring> up,
                                jni::Ref<jstring> down) {
  return reinterpret_cast<jlong>(
      new ProbeResponder(listener, jni::ToUtf8(env, up), jni::ToUtf8(env, down)));
}

ProbeResponder::ProbeResponder(int listener, std::string up, std::string down)
    : listener_(listener), up_(std::move(up)), down_(std::move(down)) {}

void ProbeResponder::Answer(JNIEnv* /*env*/, jboolean live, jboolean ready, jlong valid_nanos) {
  live_ = live != JNI_FALSE;
  ready_ = ready != JNI_FALSE;
  valid_until_ = Clock::now() + std::chrono::nanoseconds(valid_nanos);
  if (!thread_.joinable()) {
    const std::lock_guard<std::mutex> lock(mutex_);
    serving_ = true;
    thread_ = std::thread([this] { Serve(); });
    accepting_ = true;
  }
}

void ProbeResponder::Withdraw(JNIEnv* /*env*/) {
  serving_ = false;
  if (thread_.joinable()) {
    thread_.join();
  }
  const std::lock_guard<std::mutex> lock(mutex_);
  accepting_ = false;
  changed_.notify_all();
}

jint ProbeResponder::NextUnanswered(JNIEnv* /*env*/) {
  std::unique_lock<std::mutex> lock(mutex_);
  changed_.wait(lock, [this] { return !accepting_ || !unanswered_.empty(); });
  if (unanswered_.empty()) {
    return -1;
  }
  const int connection = unanswered_.front();
  unanswered_.pop_front();
  return connection;
}

void ProbeResponder::Destroy(JNIEnv* env) {
  Withdraw(env);
  for (const int connection : unanswered_) {
    close(connection);
  }
  delete this;
}

void JNI_ProbeResponder_Drop(JNIEnv* /*env*/, jint connection) { close(connection); }

// Slot 0 is the listener, and the others are connections that have sent nothing yet.
void ProbeResponder::Serve() noexcept {
  std::array<pollfd, kMaxSilent + 1> polled{{{listener_, POLLIN, 0}}};
  std::array<Clock::time_point, kMaxSilent + 1> accepted{};
  size_t count = 1;
  while (serving_) {
    if (poll(polled.data(), count, kPollMillis) < 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(kPollMillis));
      continue;
    }
    const Clock::time_point now = Clock::now();
    for (size_t i = count - 1; i > 0; i--) {
      if (polled[i].revents != 0 || now - accepted[i] > kMaxSilence || count == polled.size()) {
        if (!TryToAnswer(polled[i].fd)) {
          PassOn(polled[i].fd);
        }
        count--;
        polled[i] = polled[count];
        accepted[i] = accepted[count];
      }
    }
    if (polled[0].revents != 0) {
      const int connection = accept(listener_, nullptr, nullptr);
      if (connection >= 0) {
        fcntl(connection, F_SETFD, FD_CLOEXEC);
        accepted[count] = now;
        polled[count++] = {connection, POLLIN, 0};
      } else if (errno != EAGAIN) {
        // With no descriptor left, the listener stays readable.
        std::this_thread::sleep_for(std::chrono::milliseconds(kPollMillis));
      }
    }
  }
  for (size_t i = 1; i < count; i++) {
    PassOn(polled[i].fd);
  }
}

// Reads nothing from a connection that it leaves alone.
bool ProbeResponder::TryToAnswer(int connection) {
  std::array<char, kMaxHeadBytes + 1> buffer{};
  const ssize_t length = recv(connection, buffer.data(), kMaxHeadBytes, MSG_PEEK | MSG_DONTWAIT);
  if (length <= 0 || Clock::now() > valid_until_.load()) {
    return false;
  }
  const std::string_view head(buffer.data());
  const bool asks_live = StartsWith(head, "GET /health/live HTTP/1.");
  const bool asks_ready = StartsWith(head, "GET /health/ready HTTP/1.");
  const size_t end = head.find("\r\n\r\n");
  if (!(asks_live || asks_ready) || end + 4 != static_cast<size_t>(length) ||
      strcasestr(buffer.data(), "\nauthorization") != nullptr) {
    return false;
  }
  // Closing with unread bytes would reset the connection.
  recv(connection, buffer.data(), length, MSG_DONTWAIT);
  const std::string& reply = (asks_live ? live_ : ready_) ? up_ : down_;
  send(connection, reply.data(), reply.size(), MSG_DONTWAIT);  // The JVM ignores SIGPIPE.
  // A snapshot's child may hold a copy of the descriptor.
  shutdown(connection, SHUT_WR);
  close(connection);
  return true;
}

void ProbeResponder::PassOn(int connection) noexcept {
  const std::lock_guard<std::mutex> lock(mutex_);
  try {
    if (unanswered_.size() == kMaxUnanswered) {
      close(unanswered_.front());
      unanswered_.pop_front();
    }
    unanswered_.push_back(connection);
    changed_.notify_all();
  } catch (const std::bad_alloc&) {
    close(connection);
  }
}

}  // namespace heapside
