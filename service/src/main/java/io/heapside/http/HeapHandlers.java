package io.heapside.http;

import io.heapside.config.Options;
import io.heapside.config.Syntax;
import io.heapside.heap.Heap;
import io.heapside.heap.Histogram;
import io.heapside.heap.ScanOptions;
import io.heapside.object.ClassMatcher;
import io.heapside.object.Inspector;
import io.heapside.object.SummaryOptions;
import io.heapside.object.filter.Expression;
import io.heapside.query.Cursors;
import io.heapside.query.Patience;
import io.heapside.query.Projection;
import io.heapside.query.Queries;
import io.heapside.query.Question;
import io.heapside.query.RowPage;
import io.heapside.retention.Analyses;
import io.heapside.retention.Inquiry;
import io.heapside.retention.Need;
import io.heapside.retention.report.RetainedClasses;
import io.heapside.retention.report.RetainedInstances;
import io.heapside.retention.report.Roster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that count and list live objects. */
public final class HeapHandlers {
  private final Heap heap;
  private final Queries queries;
  private final Analyses analyses;
  private final Inspector inspector;
  private final Options options;

  public HeapHandlers(
      Heap heap, Queries queries, Analyses analyses, Inspector inspector, Options options) {
    this.heap = heap;
    this.queries = queries;
    this.analyses = analyses;
    this.inspector = inspector;
    this.options = options;
  }

  void instances(Call call) throws IOException {
    InstanceParameters parameters = new InstanceParameters(call);
    Optional<String> cursor = parameters.cursor();
    if (cursor.isPresent()) {
      laterPage(call, parameters, queries.cursors().find(cursor.get(), call.isAdmin()));
      return;
    }
    InstancesReply reply = reply(call, parameters);
    ScanOptions scan = ScanParameters.read(call, options);
    List<Expression> fields = parameters.fields();
    Question question = parameters.question(inspector.classes(), fields);
    if (parameters.has("groupBy")) {
      reply.groups(queries.group(question, scan));
      return;
    }
    RowPage page =
        parameters.wantsRetained()
            ? listRetained(parameters, question, scan)
            : queries.list(question, scan, parameters.given());
    Projection projection = projection(call, fields);
    if (projection != null) {
      projection.check(page.rows());
    }
    reply.rows(page, projection);
  }

  private RowPage listRetained(InstanceParameters parameters, Question question, ScanOptions scan) {
    boolean bySize = parameters.ordersByRetained();
    boolean smallestFirst = bySize && !question.descending();
    Roster roster = Roster.fetch(heap, wanted -> Queries.selection(question, wanted), scan);
    Function<Inquiry, RowPage> listing =
        inquiry ->
            queries.listWeighed(
                question,
                selection -> new RetainedInstances(inquiry, roster, selection, smallestFirst),
                bySize,
                scan,
                parameters.given());
    return analyses.answer(roster.need(), roster.leftOf(scan), question.admin(), listing).result();
  }

  private void laterPage(Call call, InstanceParameters parameters, Cursors.Place place)
      throws IOException {
    boolean newFields = parameters.continueFrom(place.parameters());
    RowPage page = place.page(parameters.limit());
    Projection projection = projection(call, parameters.fields());
    if (projection != null && newFields) {
      projection.check(page.rows());
    }
    reply(call, parameters).rows(page, projection);
  }

  private InstancesReply reply(Call call, InstanceParameters parameters) {
    SummaryOptions summary = ObjectHandlers.summaryOptions(call, 1);
    ReplyFormat format = ReplyFormat.of(call);
    return format == ReplyFormat.JSON
        ? new InstancesJson(call, inspector, summary)
        : new InstancesTable(call, inspector, format, parameters.has("limit"));
  }

  private @Nullable Projection projection(Call call, List<Expression> fields) {
    return fields.isEmpty()
        ? null
        : new Projection(
            fields, inspector.model(), call.isAdmin(), new Patience(call::hasCallerLeft));
  }

  void histogram(Call call) throws IOException {
    Optional<Integer> limit = call.query("limit", Syntax.integer(0, 1_000_000));
    ClassMatcher matcher = new ClassMatcher(call.query("match", Syntax.TEXT).orElse(null));
    ReplyFormat format = ReplyFormat.of(call);
    ScanOptions scan = ScanParameters.read(call, options);
    HistogramOrder order = HistogramOrder.of(call);
    RetainedClasses weighed =
        order.wantsRetained()
            ? analyses.answer(Need.WHOLE_HEAP, scan, call.isAdmin(), RetainedClasses::of).result()
            : null;
    Histogram histogram = weighed == null ? heap.histogram(scan) : weighed.histogram();
    Map<Histogram.Row, Long> retained = weighed == null ? null : weighed.retained();
    List<Histogram.Row> rows =
        histogram.rows().stream()
            .filter(row -> matcher.test(row.className()))
            .sorted(order.comparator(retained))
            .toList();
    HistogramReply reply =
        new HistogramReply(
            histogram, rows.stream().limit(limit.orElse(100)).toList(), rows.size(), retained);
    if (format == ReplyFormat.JSON) {
      reply.json(call);
    } else {
      reply.table(call, format, limit.isPresent());
    }
  }
}
