package io.heapside.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapside.config.Options;
import io.heapside.config.Syntax;
import io.heapside.heap.scan.Selection;
import io.heapside.object.Inspector;
import io.heapside.retention.Analyses;
import io.heapside.retention.Analyses.Answer;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Need;
import io.heapside.retention.report.Baselines;
import io.heapside.retention.report.Dominators;
import io.heapside.retention.report.Growth;
import io.heapside.retention.report.MergedPaths;
import io.heapside.retention.report.Node;
import io.heapside.retention.report.Path;
import io.heapside.retention.report.Referrers;
import io.heapside.retention.report.Retained;
import io.heapside.retention.report.Suspects;
import io.heapside.retention.report.Waste;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;

/** The routes that say why objects are alive, and what they keep alive. */
public final class RetentionHandlers {
  private static final Syntax<Integer> LIMIT = Syntax.integer(0, 10_000);

  /** For lists in which each item comes with a path. */
  private static final Syntax<Integer> SHORT_LIMIT = Syntax.integer(0, 100);

  private enum Format {
    JSON,
    TEXT
  }

  private enum Grouping {
    NONE,
    CLASS
  }

  private final Baselines baselines = new Baselines();
  private final Analyses analyses;
  private final Inspector inspector;
  private final Options options;

  public RetentionHandlers(Analyses analyses, Inspector inspector, Options options) {
    this.analyses = analyses;
    this.inspector = inspector;
    this.options = options;
  }

  void path(Call call) throws IOException {
    Format format = call.query("format", Syntax.choice(Format.class)).orElse(Format.JSON);
    Answer<Path> answer = ask(call, about(call.path("id")), Path::of);
    if (format == Format.TEXT) {
      String caveat =
          answer.byPosition()
              ? "By position: this may be another object's path. Ask again without maxAge.\n"
              : "";
      String text = answer.result().asText() + caveat;
      call.stream("text/plain;charset=utf-8").write(text.getBytes(UTF_8));
    } else {
      reply(call, answer);
    }
  }

  void referrers(Call call) throws IOException {
    int offset = call.query("offset", Syntax.integer(0, Integer.MAX_VALUE)).orElse(0);
    int limit = call.query("limit", LIMIT).orElse(100);
    reply(call, ask(call, about(call.path("id")), inquiry -> Referrers.of(inquiry, offset, limit)));
  }

  void retained(Call call) throws IOException {
    int limit = call.query("limit", LIMIT).orElse(20);
    reply(call, ask(call, about(call.path("id")), inquiry -> Retained.of(inquiry, limit)));
  }

  void paths(Call call) throws IOException {
    int limit = call.query("limit", SHORT_LIMIT).orElse(10);
    Selection selected = selected(call, call.required("class", Syntax.TEXT));
    reply(call, ask(call, Need.WHOLE_HEAP, inquiry -> MergedPaths.of(inquiry, selected, limit)));
  }

  void dominators(Call call) throws IOException {
    int limit = call.query("limit", LIMIT).orElse(20);
    boolean grouped =
        call.query("groupBy", Syntax.choice(Grouping.class)).orElse(Grouping.NONE)
            == Grouping.CLASS;
    Selection selected =
        call.query("class", Syntax.TEXT).map(name -> selected(call, name)).orElse(null);
    Need need =
        call.query("node", Syntax.TEXT)
            .map(node -> Need.isNodeKey(node) ? Need.atNode(node) : about(node))
            .orElse(Need.WHOLE_HEAP);
    reply(call, ask(call, need, inquiry -> Dominators.of(inquiry, selected, grouped, limit)));
  }

  void suspects(Call call) throws IOException {
    int limit = call.query("limit", SHORT_LIMIT).orElse(10);
    reply(call, ask(call, Need.WHOLE_HEAP, inquiry -> Suspects.of(inquiry, limit)));
  }

  void waste(Call call) throws IOException {
    int limit = call.query("limit", Syntax.integer(0, 1000)).orElse(10);
    reply(call, ask(call, Need.CONTENTS, inquiry -> Waste.of(inquiry, limit)));
  }

  void takeBaseline(Call call) throws IOException {
    reply(call, ask(call, Need.WHOLE_HEAP, baselines::take));
  }

  void baselines(Call call) throws IOException {
    call.json(json -> json.writePOJO(Map.of("baselines", baselines.all())));
  }

  void growth(Call call) throws IOException {
    int limit = call.query("limit", LIMIT).orElse(20);
    Baselines.Baseline since = baselines.find(call.required("since", Syntax.TEXT));
    reply(call, ask(call, Need.WHOLE_HEAP, inquiry -> Growth.of(inquiry, since, limit)));
  }

  private Need about(String id) {
    return Need.about(inspector.handles().objectOf(id));
  }

  private Selection selected(Call call, String name) {
    String loader = call.query("loader", Syntax.TEXT).orElse(null);
    Selection selection =
        new Selection(
            inspector.classes().find(name, loader),
            call.query("subclasses", Syntax.BOOLEAN).orElse(true),
            0);
    return loader == null ? selection.withNamesakes() : selection;
  }

  private <T> Answer<T> ask(Call call, Need need, Function<Inquiry, T> report) {
    return analyses.answer(need, ScanParameters.read(call, options), call.isAdmin(), report);
  }

  private static void reply(Call call, Answer<?> answer) throws IOException {
    call.json(
        json -> {
          json.writeStartObject();
          Json.writeMembers(json, answer.result());
          if (answer.byPosition()) {
            json.writeStringField("identity", Node.BY_POSITION);
          }
          ScanParameters.write(json, answer.cost());
          json.writeEndObject();
        });
  }
}
