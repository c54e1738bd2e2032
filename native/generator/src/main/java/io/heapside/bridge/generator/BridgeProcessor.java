package io.heapside.bridge.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/**
 * Writes the C++ side of every {@code native} method and {@code @CalledByNative} member to {@code
 * jni/} in javac's folder for generated sources. It looks at all classes, because a native method
 * needs no annotation, and claims no annotation.
 */
@SupportedAnnotationTypes("*")
public final class BridgeProcessor extends AbstractProcessor {
  private static final List<String> RUNTIME =
      List.of("jni_bridge.h", "jni_binding.h", "jni_exports.map");

  /** Sorted, so that the output does not depend on the order of javac's arguments. */
  private final SortedSet<String> topLevelNames = new TreeSet<>();

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
      topLevelNames.add(type.getQualifiedName().toString());
      new LocalClassCheck(Trees.instance(processingEnv)).check(type);
    }
    // Only in the last round do the types that other processors generate resolve.
    if (round.processingOver() && !round.errorRaised()) {
      generate();
    }
    return false;
  }

  private void generate() {
    Elements elements = processingEnv.getElementUtils();
    BindingReader reader =
        new BindingReader(
            new SignatureReader(elements, processingEnv.getTypeUtils()),
            processingEnv.getMessager());
    List<ClassHeader> headers = new ArrayList<>();
    for (String name : topLevelNames) {
      reader.read(elements.getTypeElement(name)).ifPresent(headers::add);
    }
    if (headers.isEmpty() || reader.failed()) {
      return;
    }
    try {
      writeAll(headers);
    } catch (IOException e) {
      processingEnv
          .getMessager()
          .printMessage(Diagnostic.Kind.ERROR, "cannot write the JNI bridge: " + e);
    }
  }

  private void writeAll(List<ClassHeader> headers) throws IOException {
    List<BoundClass> classes = new ArrayList<>();
    for (ClassHeader header : headers) {
      write(header.fileName(), header.render().getBytes(UTF_8));
      classes.addAll(header.classes());
    }
    write("jni_onload.cpp", new OnLoadSource(classes).render().getBytes(UTF_8));
    for (String name : RUNTIME) {
      try (InputStream in = requireNonNull(BridgeProcessor.class.getResourceAsStream(name), name)) {
        write(name, in.readAllBytes());
      }
    }
  }

  private void write(String name, byte[] content) throws IOException {
    try (OutputStream out =
        processingEnv
            .getFiler()
            .createResource(StandardLocation.SOURCE_OUTPUT, "", "jni/" + name)
            .openOutputStream()) {
      out.write(content);
    }
  }
}
