package io.heapside.http;

import io.heapside.config.Syntax;
import io.heapside.object.ClassMatcher;
import io.heapside.object.Inspector;
import io.heapside.object.Page;
import io.heapside.object.SummaryOptions;
import io.heapside.object.ValuePath;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes that read one object or class. None of them scans the heap. */
public final class ObjectHandlers {
  private static final Syntax<Integer> OFFSET = Syntax.integer(0, Integer.MAX_VALUE);
  private static final Syntax<Integer> LIMIT = Syntax.integer(0, Page.MAX_LIMIT);

  /** A leaking application can have thousands of loaders that define the same class. */
  private static final int DESCRIBED_CLASSES = 100;

  private final Inspector inspector;

  public ObjectHandlers(Inspector inspector) {
    this.inspector = inspector;
  }

  /** The parameters {@code depth} and {@code raw}, which a route that writes summaries takes. */
  static SummaryOptions summaryOptions(Call call, int defaultDepth) {
    return new SummaryOptions(
        call.query("depth", Syntax.integer(0, SummaryOptions.MAX_DEPTH)).orElse(defaultDepth),
        call.query("raw", Syntax.BOOLEAN).orElse(false),
        call.isAdmin());
  }

  void object(Call call) throws IOException {
    int offset = call.query("offset", OFFSET).orElse(0);
    Page page = call.query("limit", LIMIT).map(n -> Page.at(offset, n)).orElse(Page.at(offset));
    ValuePath path = ValuePath.parse(call.query("path", Syntax.TEXT).orElse(""));
    call.json(inspector.open(call.path("id"), path, summaryOptions(call, 2), page)::writeTo);
  }

  void classes(Call call) throws IOException {
    int offset = call.query("offset", OFFSET).orElse(0);
    int limit = call.query("limit", LIMIT).orElse(100);
    ClassMatcher matcher = new ClassMatcher(call.query("match", Syntax.TEXT).orElse(null));
    List<Class<?>> found = inspector.classes().matching(matcher, loader(call));
    SummaryOptions noValues = new SummaryOptions(0, false, false);
    call.json(json -> inspector.classWriter(json, noValues).writeNames(found, offset, limit));
  }

  void classesOfOneName(Call call) throws IOException {
    SummaryOptions options = summaryOptions(call, 1);
    List<Class<?>> found = inspector.classes().find(call.path("name"), loader(call));
    call.json(json -> inspector.classWriter(json, options).writeMembers(found, DESCRIBED_CLASSES));
  }

  static @Nullable String loader(Call call) {
    return call.query("loader", Syntax.TEXT).orElse(null);
  }
}
