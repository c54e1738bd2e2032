package io.heapside.examples.client;

import com.example.heapside.ApiClient;
import com.example.heapside.ApiException;
import com.example.heapside.api.DefaultApi;
import com.example.heapside.api.DefaultApi.APIGetInstancesRequest;
import com.example.heapside.api.DefaultApi.APIGetPathRequest;
import com.example.heapside.api.DefaultApi.APIGetSuspectsRequest;
import com.example.heapside.model.Instances;
import com.example.heapside.model.ObjectPath;
import com.example.heapside.model.Summary;
import com.example.heapside.model.Suspect;

/** Finds the demo's leak. The argument is Heapside's URL, and the token is in {@code TOKEN}. */
public final class FindLeak {
  private FindLeak() {}

  public static void main(String[] args) throws ApiException {
    DefaultApi heapside = new DefaultApi(client(args[0], System.getenv("TOKEN")));

    Suspect suspect =
        heapside.getSuspects(APIGetSuspectsRequest.newBuilder().build()).getSuspects().get(0);
    System.out.println("suspect: " + suspect.getHolder());

    Instances carts =
        heapside.getInstances(
            APIGetInstancesRequest.newBuilder()
                .className("Cart")
                .where("state == 'EXPIRED' && size(items) > 0")
                .orderBy("number")
                .limit(1)
                .build());
    Summary oldest = carts.getInstances().get(0);
    System.out.println("expired: " + carts.getMatched());
    System.out.println("oldest: " + oldest.getFields());

    ObjectPath path = heapside.getPath(APIGetPathRequest.newBuilder().id(oldest.getId()).build());
    path.getSteps().forEach(step -> System.out.println("step: " + step.getVia()));
  }

  static ApiClient client(String url, String token) {
    ApiClient client = new ApiClient();
    client.updateBaseUri(url);
    return client.setRequestInterceptor(
        request -> request.header("Authorization", "Bearer " + token));
  }
}
