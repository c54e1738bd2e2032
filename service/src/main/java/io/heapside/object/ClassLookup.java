package io.heapside.object;

import static java.util.stream.Collectors.groupingBy;

import io.heapside.base.HeapUse;
import io.heapside.base.NearestNames;
import io.heapside.base.Problem;
import io.heapside.jni.Classes;
import io.heapside.object.model.JdkClasses;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the host's loaded classes by name. It never loads or initializes one. */
public final class ClassLookup {
  private static final int LONGEST_NAME = 1000;
  private static final int LISTED = 20;
  private static final int SUGGESTIONS = 5;

  private final LoaderLabels loaders;

  public ClassLookup(LoaderLabels loaders) {
    this.loaders = loaders;
  }

  /**
   * Every loaded class of one name: more than one if several loaders define it.
   *
   * @param loader a label from {@link LoaderLabels}, or null for any loader
   * @throws Problem 404 with near names, or 409 with the candidates if the name fits several
   */
  public List<Class<?>> find(String name, @Nullable String loader) {
    String wanted = name.length() > LONGEST_NAME ? "" : ClassNames.clean(name);
    if (wanted.isEmpty()) {
      throw new Problem(
          Problem.Kind.BAD_REQUEST,
          "A class name has 1 to " + LONGEST_NAME + " characters, as in java.util.HashMap.");
    }
    List<Class<?>> named = bestMatches(wanted);
    List<Class<?>> found = named.stream().filter(type -> loaders.matches(type, loader)).toList();
    if (found.isEmpty()) {
      List<String> labels = labelsOf(named);
      throw new Problem(
              Problem.Kind.NOT_FOUND,
              "The loader '%s' defines no class %s. Set loader to one of: %s."
                  .formatted(loader, wanted, String.join(", ", labels)))
          .with("loaders", labels);
    }
    List<String> names = found.stream().map(Class::getTypeName).distinct().toList();
    if (names.size() > 1) {
      List<String> listed = names.stream().limit(LISTED).toList();
      throw new Problem(
              Problem.Kind.CONFLICT,
              "%s fits %d classes. Give one in full: %s%s."
                  .formatted(
                      wanted,
                      names.size(),
                      String.join(", ", listed),
                      names.size() > LISTED ? ", and more that /classes?match= lists" : ""))
          .with("candidates", listed);
    }
    return found;
  }

  /** As {@link #find}, for what needs a single class: several loaders are a 409. */
  public Class<?> findOne(String name, @Nullable String loader) {
    List<Class<?>> found = find(name, loader);
    if (found.size() > 1) {
      List<String> labels = labelsOf(found);
      throw new Problem(
              Problem.Kind.CONFLICT,
              "%d loaders define %s. Set loader to one of: %s."
                  .formatted(found.size(), found.get(0).getTypeName(), String.join(", ", labels)))
          .with("loaders", labels);
    }
    return found.get(0);
  }

  /** The loaded classes that match, by name and then by loader. */
  public List<Class<?>> matching(ClassMatcher matcher, @Nullable String loader) {
    return sorted(
        visible()
            .filter(type -> matcher.test(type.getTypeName()) && loaders.matches(type, loader)));
  }

  /** The closest spelling wins: exact, then other separators, no package, and any letter case. */
  private List<Class<?>> bestMatches(String wanted) {
    String dotted = ClassNames.dotted(wanted);
    String folded = ClassNames.folded(wanted);
    List<Class<?>> loose =
        sorted(visible().filter(type -> endsWith(ClassNames.folded(type.getTypeName()), folded)));
    List<Predicate<String>> spellings =
        List.of(
            name -> name.equals(wanted),
            name -> ClassNames.dotted(name).equals(dotted),
            name -> endsWith(ClassNames.dotted(name), dotted),
            name -> ClassNames.folded(name).equals(folded),
            name -> true);
    for (Predicate<String> spelling : spellings) {
      List<Class<?>> found = loose.stream().filter(t -> spelling.test(t.getTypeName())).toList();
      if (!found.isEmpty()) {
        return withoutJdkInternals(found);
      }
    }
    throw notLoaded(wanted);
  }

  /** The JDK has a private Node, Box or Task of its own, which is not what such a name means. */
  private static List<Class<?>> withoutJdkInternals(List<Class<?>> found) {
    return found.stream().allMatch(JdkClasses::contains)
        ? found
        : found.stream().filter(type -> !JdkClasses.isInternal(type)).toList();
  }

  private static Problem notLoaded(String wanted) {
    Map<String, List<String>> bySimpleName =
        visible()
            .map(Class::getTypeName)
            .distinct()
            .sorted()
            .collect(groupingBy(ClassNames::simple));
    List<String> near =
        NearestNames.to(ClassNames.simple(wanted), bySimpleName.keySet(), SUGGESTIONS).stream()
            .flatMap(simple -> bySimpleName.getOrDefault(simple, List.of()).stream())
            .limit(SUGGESTIONS)
            .toList();
    String remedy =
        near.isEmpty()
            ? "Search with /classes?match=."
            : "Did you mean " + String.join(", ", near) + "?";
    return new Problem(
            Problem.Kind.NOT_FOUND,
            "No class " + wanted + " is loaded, and naming a class does not load it. " + remedy)
        .with("suggestions", near);
  }

  private static boolean endsWith(String name, String end) {
    return name.endsWith(end)
        && (name.length() == end.length() || name.charAt(name.length() - end.length() - 1) == '.');
  }

  private List<String> labelsOf(List<Class<?>> types) {
    return types.stream().map(loaders::of).distinct().limit(LISTED).toList();
  }

  private List<Class<?>> sorted(Stream<Class<?>> types) {
    Comparator<Class<?>> byName = Comparator.comparing(Class::getTypeName);
    return types.sorted(byName.thenComparing(loaders::of)).toList();
  }

  /** The host's loaded classes. */
  public static Stream<Class<?>> visible() {
    Class<?>[] loaded = Classes.loaded();
    // A class makes its name when first asked, and keeps it.
    if (!HeapUse.hasBareRoom(100L * loaded.length)) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "The application's heap is too full to look up a class. Objects still open by their ids.");
    }
    return Arrays.stream(loaded).filter(type -> !Visibility.isOwn(type));
  }
}
