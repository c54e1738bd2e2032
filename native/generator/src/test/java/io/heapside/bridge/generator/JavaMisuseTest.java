package io.heapside.bridge.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaMisuseTest {
  private static final String IMPORT = "import io.heapside.bridge.*; ";

  @TempDir Path dir;

  /** The element at fault is alone on the second line. */
  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      class X { native void nativeA();     | native void nativeA(int i);     | } | JNI_X_A is already generated for X.nativeA()
      class X { native void nativeA();     | native void a();                | } | JNI_X_A is already generated
      class X { @CalledByNative X() {}     | @CalledByNative X(int i) {}     | } | @CalledByNative(name =
      class X { @CalledByNative void a() {} | @CalledByNative(name = "a") void b() {} | } | Java_X_a is already generated
      class X { class N { native void a(); } } class Y { class N { | native void a(); | } } | JNI_N_A is already generated for X.N.a()
      class X {  | native void nativeGröße();                                | } | JNI_X_Größe is no C++ name
      class X {  | @CalledByNative(name = "a b") void a() {}                 | } | Java_X_a b is no C++ name
      class X {  | @NativeClassQualifiedName("A") void a(long p) {}          | } | belongs on a native method
      class X {  | @NativeClassQualifiedName("A") native void a();           | } | needs a long first parameter
      class X {  | @NativeClassQualifiedName("A") native void a(int p);      | } | needs a long first parameter
      class X {  | @NativeClassQualifiedName("A.B") native void a(long p);   | } | needs a C++ class name
      ''         | @JNINamespace("a.b") class X {                            | } | needs a C++ namespace
      ''         | @JNINamespace("a::") class X {                            | } | needs a C++ namespace
      class X {  | @JNINamespace("a") class N {}                             | } | belongs on the top-level class
      enum X { A; | @CalledByNative X() {}                                   | } | cannot construct an enum
      abstract class X { | @CalledByNative X() {}                            | } | or an abstract class
      class X {  | @CalledByNative int field;                                | } | not applicable
      class X {  | native void a(Missing missing);                           | } | cannot find symbol
      class X { Object o = new Object() { | native void a();                 | }; } | local or anonymous class
      class X { void m() { class L { | @CalledByNative void a() {}           | } } } | local or anonymous class
      """)
  void misuseIsAnErrorOnItsElement(String before, String faulty, String after, String message)
      throws Exception {
    Sample sample = new Sample(dir);
    Path source = sample.write("X.java", String.join("\n", IMPORT + before, faulty, after));
    assertThat(sample.javac(List.of(source)))
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.getKind()).isEqualTo(Diagnostic.Kind.ERROR);
              assertThat(error.getLineNumber()).isEqualTo(2);
              assertThat(error.getMessage(Locale.ROOT)).contains(message);
            });
  }

  @Test
  void twoClassesCannotShareAHeader() throws Exception {
    Sample sample = new Sample(dir);
    Path first = sample.write("First.java", "package a; class X { native void one(); }");
    Path second = sample.write("Second.java", "package b; class X { native void two(); }");
    assertThat(sample.javac(List.of(first, second)))
        .singleElement()
        .asString()
        .contains("Second.java", "X_jni.h is already generated for a.X");
    assertThat(dir.resolve("jni")).doesNotExist();
  }

  @Test
  void namespacesKeepEqualNamesApart() throws Exception {
    Sample sample = new Sample(dir);
    String classes =
        """
        @JNINamespace("x") class X { class N { native void a(); } }
        @JNINamespace("y") class Y { class N { native void a(); } }
        """;
    assertThat(sample.javac(List.of(sample.write("X.java", IMPORT + classes)))).isEmpty();
    assertThat(dir.resolve("jni/Y_jni.h")).content().contains("&::y::Stub_JNI_N_A");
  }

  @Test
  void codeWithoutBindingsGivesNoOutput() throws Exception {
    Sample sample = new Sample(dir);
    assertThat(sample.javac(List.of(sample.write("X.java", "class X {}")))).isEmpty();
    assertThat(dir.resolve("jni")).doesNotExist();
  }
}
