package io.heapside;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayersTest {
  /** From the top down. The first is the root package. */
  private static final List<String> LAYERS =
      List.of(
          "",
          "boot",
          "cli",
          "http",
          "monitor",
          "retention",
          "query",
          "heap",
          "object",
          "jni",
          "config",
          "base",
          "bridge",
          "demo");

  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

  private static String layerOf(JavaClass type) {
    return type.getPackageName().replaceFirst("^io\\.heapside\\.?(\\w*).*", "$1");
  }

  private static List<Dependency> dependencies() {
    return CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()).toList();
  }

  @Test
  void everyPackageHasItsPlace() {
    assertThat(CLASSES.stream().map(LayersTest::layerOf).distinct())
        .isNotEmpty()
        .isSubsetOf(LAYERS);
  }

  @Test
  void importsRunOnlyDownward() {
    assertThat(dependencies())
        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith("io.heapside"))
        .isNotEmpty()
        .filteredOn(
            use ->
                LAYERS.indexOf(layerOf(use.getOriginClass()))
                    > LAYERS.indexOf(layerOf(use.getTargetClass())))
        .isEmpty();
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.heapside.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void whatOtherLoadersDefineUsesOnlyItselfAndTheJdk() {
    for (String layer : List.of("boot", "demo")) {
      assertThat(dependencies())
          .filteredOn(use -> layerOf(use.getOriginClass()).equals(layer))
          .map(use -> use.getTargetClass().getPackageName())
          .allMatch(name -> name.matches("java\\..*|org.jspecify.*|io.heapside." + layer + "|"));
    }
  }
}
