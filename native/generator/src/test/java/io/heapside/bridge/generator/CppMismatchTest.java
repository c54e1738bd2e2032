package io.heapside.bridge.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is one edit away from C++ that builds. */
class CppMismatchTest {
  private static final String CORRECT =
      """
      #include "jni_bridge.h"
      namespace a {
      struct Bar { jint Get(JNIEnv*, jlong) { return 0; } };
      }
      #include "X_jni.h"
      namespace a { jint JNI_X_Foo(JNIEnv* env, jlong n) { return Java_X_back(env, nullptr, n); } }
      """;

  private static Sample sample;

  @BeforeAll
  static void buildTheCorrectVersion(@TempDir Path dir) throws Exception {
    sample = new Sample(dir);
    String java =
        """
        @io.heapside.bridge.JNINamespace("a")
        class X {
          static native int nativeFoo(long n);
          static native int nativeGet(long nativeBar, long n);
          @io.heapside.bridge.CalledByNative static int back(String text, long n) { return 0; }
        }
        """;
    assertThat(sample.javac(List.of(sample.write("X.java", java)))).isEmpty();
    sample.write("correct.cpp", CORRECT);
    sample.gxx(List.of("-c", "correct.cpp", "jni/jni_onload.cpp")).orFail();
    link("correct.o", "jni_onload.o").orFail();
  }

  private static Sample.Outcome link(String... inputs) throws Exception {
    return sample.link(List.of(inputs));
  }

  private static void assertFails(Sample.Outcome outcome, String complaint) {
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.output()).containsPattern(complaint);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      another parameter | jlong n         | jint n              | undefined reference to .a::JNI_X_Foo
      another result    | jint JNI_X      | jlong JNI_X         | ambiguating new declaration .*JNI_X_Foo
      no definition     | JNI_X_Foo       | JNI_X_Fo            | undefined reference to .a::JNI_X_Foo
      a narrower member | JNIEnv*, jlong) | JNIEnv*, jint)      | no matching function .*Exactly
      a member's result | jint Get        | jshort Get          | no matching function .*Exactly
      a wrong argument  | nullptr         | jni::Ref<jclass>()  | could not convert .*Ref<_jstring
      """)
  void aMismatchFailsTheBuild(String mismatch, String right, String wrong, String complaint)
      throws Exception {
    sample.write("wrong.cpp", CORRECT.replace(right, wrong));
    assertFails(link("wrong.cpp", "jni_onload.o"), complaint);
  }

  @Test
  void aHeaderThatNoFileIncludesFailsTheLink() throws Exception {
    assertFails(link("jni_onload.o"), "undefined reference to .*RegisterNatives_X");
  }

  @Test
  void aHeaderThatTwoFilesIncludeFailsTheLink() throws Exception {
    Files.copy(sample.dir().resolve("correct.o"), sample.dir().resolve("again.o"));
    assertFails(
        link("correct.o", "again.o", "jni_onload.o"), "multiple definition of .*RegisterNatives_X");
  }
}
