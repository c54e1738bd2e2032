package io.heapside.object;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapside.object.model.ObjectModel;
import io.heapside.object.model.SecretNames;
import io.heapside.object.model.Value;
import io.heapside.object.model.ValueReader;
import java.io.IOException;

/** The parts of this package, wired together. One serves the whole run, from any thread. */
public final class Inspector {
  private final ObjectModel model;
  private final Handles handles = new Handles();
  private final LoaderLabels loaders;
  private final ClassLookup classes;

  public Inspector(SecretNames secrets) {
    model = new ObjectModel(secrets, Visibility::isOwnObject);
    loaders = new LoaderLabels(model);
    classes = new ClassLookup(loaders);
  }

  /** A summary that can no longer be refused, so its reply may begin. */
  public interface Found {
    void writeTo(JsonGenerator json) throws IOException;
  }

  public ObjectModel model() {
    return model;
  }

  public Handles handles() {
    return handles;
  }

  public LoaderLabels loaders() {
    return loaders;
  }

  public ClassLookup classes() {
    return classes;
  }

  /** Use one for all the summaries of a reply, so that its size is bounded. */
  public SummaryWriter summaryWriter(JsonGenerator json, SummaryOptions options) {
    return new SummaryWriter(json, options, model.reader(options.admin()), handles);
  }

  public ClassWriter classWriter(JsonGenerator json, SummaryOptions options) {
    ValueReader reader = model.reader(options.admin());
    return new ClassWriter(json, loaders, handles, reader, summaryWriter(json, options));
  }

  /** What a path from an id leads to. Refuses as {@link Handles} and {@link ValuePath} do. */
  public Found open(String id, ValuePath path, SummaryOptions options, Page page) {
    Handles.Target target = handles.targetOf(id);
    ValueReader reader = model.reader(options.admin());
    Value start = target.named() ? reader.named(target.object()) : reader.bare(target.object());
    Value end = path.follow(start, reader, options.raw());
    Object known = path.isEmpty() ? target.object() : end.object();
    return json -> summaryWriter(json, options).write(known, end, page);
  }
}
