package io.heapside.heap.apps;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Parks threads under many frames. Each frame has an object that never leaves it, if asked to. */
public final class DeepStacksApp {
  /** What a frame holds, by way of an object that the JIT can take apart. */
  public static final class Payload {
    int uses;
  }

  record Holder(Payload payload) {}

  private static volatile Payload last = new Holder(new Payload()).payload();
  private static CountDownLatch parked;

  private DeepStacksApp() {}

  /** The arguments are the number of threads, of frames, and "plain" or "holding". */
  public static void main(String[] args) throws Exception {
    int frames = Integer.parseInt(args[1]);
    boolean holds = args[2].equals("holding");
    for (int i = 0; i < 20_000; i++) {
      descend(holds, 5, false);
    }
    parked = new CountDownLatch(Integer.parseInt(args[0]));
    for (long i = parked.getCount(); i > 0; i--) {
      Thread thread = new Thread(() -> descend(holds, frames, true));
      thread.setDaemon(true);
      thread.start();
    }
    parked.await();
    last = null;
    System.out.println("parked");
    System.in.read();
  }

  private static int descend(boolean holds, int frames, boolean parks) {
    return holds ? holding(frames, parks) : plain(frames, parks);
  }

  private static int plain(int frames, boolean parks) {
    return frames == 0 ? rest(parks) : plain(frames - 1, parks) + 1;
  }

  private static int holding(int frames, boolean parks) {
    if (frames == 0) {
      return rest(parks);
    }
    Payload payload = new Payload();
    last = payload;
    Holder holder = new Holder(payload);
    return holding(frames - 1, parks) + holder.payload().uses;
  }

  private static int rest(boolean parks) {
    if (parks) {
      parked.countDown();
      while (true) {
        LockSupport.park();
      }
    }
    return last.uses;
  }
}
