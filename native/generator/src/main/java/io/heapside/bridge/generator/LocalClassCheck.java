package io.heapside.bridge.generator;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Rejects bindings in local and anonymous classes. A processor gets no elements for those, so their
 * native methods would stay unbound until the first call failed.
 */
final class LocalClassCheck extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;

  LocalClassCheck(Trees trees) {
    this.trees = trees;
  }

  void check(TypeElement topLevel) {
    TreePath source = trees.getPath(topLevel);
    if (source != null) {
      scan(source, null);
    }
  }

  @Override
  public @Nullable Void visitModifiers(ModifiersTree modifiers, @Nullable Void unused) {
    boolean binds =
        modifiers.getFlags().contains(Modifier.NATIVE)
            || modifiers.getAnnotations().stream().anyMatch(LocalClassCheck::isOurs);
    TreePath declaration = getCurrentPath().getParentPath();
    if (binds && isLocal(declaration)) {
      trees.printMessage(
          Diagnostic.Kind.ERROR,
          "a local or anonymous class cannot have JNI bindings; make it a member class",
          declaration.getLeaf(),
          declaration.getCompilationUnit());
    }
    return null;
  }

  /** By name, since javac has not resolved anything inside a body yet. */
  private static boolean isOurs(AnnotationTree annotation) {
    return annotation
        .getAnnotationType()
        .toString()
        .matches(
            "(io\\.heapside\\.bridge\\.)?(CalledByNative|JNINamespace|NativeClassQualifiedName)");
  }

  private static boolean isLocal(TreePath declaration) {
    for (Tree enclosing : declaration.getParentPath()) {
      if (!(enclosing instanceof ClassTree || enclosing instanceof CompilationUnitTree)) {
        return true;
      }
    }
    return false;
  }
}
