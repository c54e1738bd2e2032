package io.heapside.object.call.apps;

import io.heapside.jni.NativeLibrary;
import io.heapside.object.Inspector;
import io.heapside.object.call.Action;
import io.heapside.object.call.Argument;
import io.heapside.object.call.FieldWriter;
import io.heapside.object.call.Invoker;
import io.heapside.object.call.NamedClasses;
import io.heapside.object.call.Target;
import io.heapside.object.model.SecretNames;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Checks and runs as many actions as each line of its input says, as the routes do. */
@SuppressWarnings("ReturnValueIgnored")
public final class MillionCalls {
  private final NamedClasses classes =
      new NamedClasses(new Inspector(new SecretNames(null, null)).classes());
  private final Invoker invoker = new Invoker(classes);
  private final FieldWriter fields = new FieldWriter(classes);
  private final Target counter = Target.of(new AtomicLong());
  private final Target cell = Target.of(new AtomicReference<>());
  private long thrown;

  public static void main(String[] args) throws Exception {
    NativeLibrary.load(Path.of("."));
    MillionCalls calls = new MillionCalls();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      List<WeakReference<Object>> samples = calls.run(Integer.parseInt(line));
      System.gc();
      System.out.printf(
          "done: counted=%s thrown=%d alive=%d%n",
          calls.counter.object(),
          calls.thrown,
          samples.stream().filter(s -> !s.refersTo(null)).count());
    }
  }

  /** Four calls a round, and now and then one that throws and a write. Returns some arguments. */
  private List<WeakReference<Object>> run(int count) {
    List<WeakReference<Object>> samples = new ArrayList<>();
    for (int round = 0; round < count / 4; round++) {
      Object made = invoker.constructor(Object.class, null, List.of()).work().get();
      List<Argument> argument = List.of(new Argument.Instance(made));
      invoker.method(Target.staticsOf(Optional.class), "of", null, argument).work().get();
      invoker.method(cell, "getAndSet", null, argument).work().get();
      invoker.method(counter, "addAndGet", null, List.of(new Argument.Literal(1))).work().get();
      if (round % 100 == 0) {
        samples.add(new WeakReference<>(made));
        fields.write(cell, "value", argument.get(0)).work().get();
        expectFailure(invoker.method(Target.of(List.of()), "add", null, argument));
      }
    }
    fields.write(cell, "value", new Argument.Instance(null)).work().get();
    return samples;
  }

  private void expectFailure(Action action) {
    try {
      action.work().get();
    } catch (UnsupportedOperationException expected) {
      thrown++;
    }
  }
}
