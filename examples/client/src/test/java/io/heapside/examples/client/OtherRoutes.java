package io.heapside.examples.client;

import com.example.heapside.ApiClient;
import com.example.heapside.ApiException;
import com.example.heapside.api.DefaultApi;
import com.example.heapside.api.DefaultApi.APIGetInstancesRequest;
import com.example.heapside.model.Construction;
import com.example.heapside.model.Instances;
import com.example.heapside.model.Invocation;
import com.example.heapside.model.Problem;
import com.example.heapside.model.Write;
import com.fasterxml.jackson.databind.DeserializationFeature;
import java.io.IOException;
import java.util.Map;

/** Sends and decodes each kind of body, and fails on a member that the generated models lack. */
final class OtherRoutes {
  private OtherRoutes() {}

  public static void main(String[] args) throws ApiException, IOException {
    ApiClient client = FindLeak.client(args[0], System.getenv("TOKEN"));
    client.setObjectMapper(
        client.getObjectMapper().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
    DefaultApi api = new DefaultApi(client);

    Instances first =
        api.getInstances(APIGetInstancesRequest.newBuilder().className("Cart").limit(2).build());
    Instances next =
        api.getInstances(APIGetInstancesRequest.newBuilder().cursor(first.getNextCursor()).build());
    System.out.println("second page at " + next.getOffset());
    String checkout =
        api.getInstances(APIGetInstancesRequest.newBuilder().className("Checkout").build())
            .getInstances()
            .get(0)
            .getId();
    api.getObject(checkout, "listeners", 2, null, 0, 3);
    api.getHistogram(null, null, null, null, null, null, null, null, null);
    String baseline = api.takeBaseline(null, null, null).getId();
    api.listBaselines();
    api.getGrowth(baseline, null, null, null, null);
    api.getPaths("Cart", null, null, null, "1m", null, null);
    api.getDominators(null, null, null, null, null, null, "1m", null, null);
    api.getReferrers(checkout, null, null, "1m", null, null);
    api.getRetained(checkout, null, "1m", null, null);
    api.getWaste(null, null, null, null);
    api.getScans();
    api.listClasses("demo", null, null, null);
    api.describeClass("Shop", null, null, null);
    api.getNativeMethods("java.lang.Object", null);
    api.getNativeLibraries();
    api.getNativeReferences(null, null, null, null, null);
    api.getThreads(null, null, null, null, null);
    api.getJvm();
    api.getWatches();
    System.out.println("checks " + !api.getLiveness().getChecks().isEmpty());
    System.out.println("metrics " + api.getMetrics().contains("heapside_scans_total"));
    System.out.println("access " + api.getAccess().getAccess());

    Construction text = new Construction().addArgsItem("a+b c");
    String builder =
        api.construct("java.lang.StringBuilder", null, null, null, null, null, text).getId();
    Invocation append =
        new Invocation()
            .method("append")
            .signature("CharSequence")
            .addArgsItem(Map.of("id", builder));
    System.out.println(
        "appended " + api.invokeMethod(builder, append, null, null, null, null).getResult());
    api.pin(builder, "1m");
    api.unpin(builder);
    String cart = first.getInstances().get(0).getId();
    api.writeField(cart, "customer", new Write().value(null), null, null, null, null);
    System.out.println("written " + api.getObject(cart, "customer", 1, null, 0, 1).getValue());
    api.collectGarbage();

    try {
      api.describeClass("Chekout", null, null, null);
    } catch (ApiException e) {
      Problem problem = client.getObjectMapper().readValue(e.getResponseBody(), Problem.class);
      System.out.println("problem " + problem.getStatus() + " " + problem.getSuggestions());
    }
  }
}
