package io.heapside.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.report.SimpleValidationReportFormat;
import com.atlassian.oai.validator.report.ValidationReport;
import com.atlassian.oai.validator.restassured.RestAssuredResponse;
import io.restassured.filter.Filter;
import io.restassured.filter.FilterContext;
import io.restassured.response.Response;
import io.restassured.specification.FilterableRequestSpecification;
import io.restassured.specification.FilterableResponseSpecification;
import java.nio.file.Path;

/**
 * Fails a test on any reply that openapi.yaml does not describe, a property that it does not list
 * included. Requests are not checked, since tests send bad ones on purpose.
 */
public final class Contract implements Filter {
  public static final Path SPECIFICATION = Path.of("../openapi.yaml").toAbsolutePath().normalize();

  private static final OpenApiInteractionValidator VALIDATOR =
      OpenApiInteractionValidator.createForSpecificationUrl(SPECIFICATION.toUri().toString())
          .withResolveCombinators(true)
          .build();

  @Override
  public Response filter(
      FilterableRequestSpecification request,
      FilterableResponseSpecification expected,
      FilterContext next) {
    Response response = next.next(request, expected);
    String path = request.getURI().replaceFirst("^http://[^/]+", "").replaceFirst("\\?.*", "");
    ValidationReport report =
        VALIDATOR.validateResponse(
            path, Request.Method.valueOf(request.getMethod()), RestAssuredResponse.of(response));
    if (report.getMessages().stream().anyMatch(m -> m.getKey().startsWith("validation.request."))) {
      assertThat(response.statusCode())
          .as("status of %s, which openapi.yaml lacks", path)
          .isIn(404, 405);
      assertThat(response.contentType()).isEqualTo("application/problem+json");
    } else if (report.hasErrors()) {
      String body = response.asString();
      throw new AssertionError(
          "The reply to %s breaks openapi.yaml: %s%n%s"
              .formatted(
                  path,
                  SimpleValidationReportFormat.getInstance().apply(report),
                  body.substring(0, Math.min(body.length(), 2000))));
    }
    return response;
  }
}
