package io.heapside.bench.app;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ObjectName;

/** Holds pools whose numbers Heapside reads from a field, and jmx_exporter from an MBean. */
public final class GaugeApp {
  public static final int POOLS = 50;
  public static final int GAUGES = 20;

  private static final List<Pool> ALL = new ArrayList<>();

  /** A dynamic MBean spares JMX its reflection. Its attributes are g0, g1 and so on. */
  public static final class Pool implements DynamicMBean {
    private static final MBeanInfo INFO =
        new MBeanInfo(
            Pool.class.getName(),
            "A pool",
            IntStream.range(0, GAUGES)
                .mapToObj(
                    i -> new MBeanAttributeInfo("g" + i, "int", "A gauge", true, false, false))
                .toArray(MBeanAttributeInfo[]::new),
            null,
            null,
            null);

    private final String name;
    private final int[] gauges;

    Pool(int serial) {
      name = "p" + serial;
      gauges = IntStream.range(0, GAUGES).map(gauge -> valueOf(serial, gauge)).toArray();
    }

    @Override
    public Object getAttribute(String attribute) {
      return gauges[Integer.parseInt(attribute.substring(1))];
    }

    @Override
    public AttributeList getAttributes(String[] attributes) {
      return new AttributeList(
          Stream.of(attributes).map(each -> new Attribute(each, getAttribute(each))).toList());
    }

    @Override
    public MBeanInfo getMBeanInfo() {
      return INFO;
    }

    @Override
    public void setAttribute(Attribute attribute) {
      throw new UnsupportedOperationException();
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Object invoke(String action, Object[] parameters, String[] signature) {
      throw new UnsupportedOperationException();
    }
  }

  private GaugeApp() {}

  public static int valueOf(int pool, int gauge) {
    return 100 * pool + gauge;
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < POOLS; i++) {
      Pool pool = new Pool(i);
      ALL.add(pool);
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(pool, new ObjectName("bench:pool=" + pool.name));
    }
    Console.serve(command -> ALL.size());
  }
}
