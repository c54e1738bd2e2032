package io.heapside.jni;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, /usr/lib/x86_64-linux-gnu/libc.so.6, linux-amd64/libheapside.so",
    "Linux, aarch64, /usr/lib64/libc-2.17.so, linux-aarch64/libheapside.so",
    "Linux, amd64, /lib/ld-musl-x86_64.so.1, linux-musl-amd64/libheapside.so",
    "Linux, aarch64, /usr/lib/aarch64-linux-musl/libc.so, linux-musl-aarch64/libheapside.so",
    "Linux, amd64, /lib/ld-musl-x86_64.so.1 /usr/glibc-compat/lib/libc.so.6, linux-amd64/libheapside.so",
    "Linux, amd64, '', linux-amd64/libheapside.so",
    "Mac OS X, aarch64, '', macos-aarch64/libheapside.dylib",
    "Mac OS X, x86_64, '', macos-x86_64/libheapside.dylib"
  })
  void theMappedCLibraryPicksTheFolder(String os, String arch, String mapped, String expected) {
    Stream<String> lines =
        Stream.of(mapped.split(" ", -1)).map(file -> "7f00-7f10 r-xp 00000000 08:01 42    " + file);
    assertThat(Platform.of(os, arch, lines).resource()).isEqualTo("/native/" + expected);
  }
}
