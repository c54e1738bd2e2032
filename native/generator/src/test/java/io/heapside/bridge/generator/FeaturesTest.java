package io.heapside.bridge.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesTest {
  private static Sample sample;

  @BeforeAll
  static void build(@TempDir Path dir) throws Exception {
    sample = Sample.built("features", dir);
  }

  private static List<String> run(String scenario) throws Exception {
    return sample.java("sample_app.Main", scenario);
  }

  @Test
  void everyPrimitiveCrossesBothWaysUnchanged() throws Exception {
    assertThat(run("primitives"))
        .containsExactly(
            "[true, -128, 65535, -32768, -2147483648, -9223372036854775808, 1.5, 0.1]",
            "[true, 127, 32768, 32767, 2147483647, 9223372036854775807, -0.25, 4.9E-324]");
  }

  @Test
  void referencesCrossUnderTheirErasedTypes() throws Exception {
    assertThat(run("references"))
        .containsExactly("[class java.lang.String, java.io.IOException: x, 1, 2, 3, 4]", "true");
  }

  @Test
  void anyStringSurvivesModifiedUtf8() throws Exception {
    assertThat(run("strings"))
        .containsExactly(
            "0 true",
            "4 true",
            "2 true",
            "6 true",
            "3 true",
            "java.lang.NullPointerException: a null String was passed to C++");
  }

  @Test
  void aLeadingPointerDispatchesToAMemberUnlessItIsNull() throws Exception {
    assertThat(run("members"))
        .containsExactly(
            "1099511627778",
            "true false",
            "99",
            "java.lang.NullPointerException: Counter::Total was called on a null pointer");
  }

  @Test
  void aGlobalHoldsItsObjectUntilAnyAttachedThreadDestroysIt() throws Exception {
    assertThat(run("globals")).containsExactly("held", "collected");
  }

  @Test
  void localsAreFreedBeforeTheNativeCallReturns() throws Exception {
    assertThat(run("locals")).containsExactly("done");
  }

  @Test
  void cppConstructsRecordsAndInnerClasses() throws Exception {
    assertThat(run("constructors"))
        .containsExactly("Point[x=3, y=4]", "Point[x=0, y=0]", "label", "inner of outer");
  }

  @Test
  void aWrongReceiverIsAJavaException() throws Exception {
    assertThat(run("receivers"))
        .containsExactly(
            "java.lang.NullPointerException: C++ called name on null",
            "java.lang.ClassCastException: C++ called name on an object of another class");
  }

  @Test
  void aJavaExceptionUnwindsCppAndArrivesUnchanged() throws Exception {
    assertThat(run("javaExceptions"))
        .containsExactly(
            "java.io.IOException: from Java",
            "java.lang.IllegalStateException: from a constructor",
            "java.lang.ArithmeticException: from C++",
            "java.io.IOException: from Java",
            "recovered",
            "unwound 4");
  }

  @Test
  void aCppExceptionBecomesAJavaOne() throws Exception {
    assertThat(run("cppExceptions"))
        .containsExactly(
            "java.lang.RuntimeException: what",
            "java.lang.OutOfMemoryError: std::bad_alloc",
            "java.lang.RuntimeException: C++ threw something that is no std::exception",
            "java.io.IOException: from Java",
            "java.lang.RuntimeException: C++ cleared a Java exception but did not handle it",
            "unwound 5");
  }

  @Test
  void theLibraryExportsOnlyItsEntryPoint() throws Exception {
    String symbols = sample.run(List.of("nm", "-D", "--defined-only", "libsample.so")).orFail();
    assertThat(symbols.lines()).singleElement().asString().endsWith(" JNI_OnLoad");
  }

  @Test
  void theOutputDependsOnNeitherTheFolderNorTheOrderOfSources(@TempDir Path dir) throws Exception {
    List<Path> sources =
        new ArrayList<>(Sample.filesIn(Sample.SOURCES.resolve("features"), ".java"));
    Collections.reverse(sources);
    assertThat(new Sample(dir).javac(sources)).isEmpty();
    assertThat(Sample.filesIn(sample.dir().resolve("jni"), ""))
        .hasSize(8)
        .allSatisfy(
            file ->
                assertThat(dir.resolve("jni").resolve(file.getFileName()))
                    .hasSameBinaryContentAs(file));
  }
}
