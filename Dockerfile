# The default target runs the demo. The target "jar" holds heapside.jar, for other images.
ARG BUILD_IMAGE=mambaorg/micromamba:2
# Its busybox must be static, since the demo's health check borrows it.
ARG JAR_IMAGE=busybox:1.37-musl
ARG JRE_IMAGE=eclipse-temurin:21-jre

# zig builds the libraries for every processor and C library, so this stage is never emulated.
FROM --platform=$BUILDPLATFORM ${BUILD_IMAGE} AS build
USER root
RUN micromamba create --quiet --yes --prefix /opt/tools --channel conda-forge \
      openjdk=17 maven=3.9 make zig=0.15.2 \
    && micromamba clean --quiet --yes --all
ENV JAVA_HOME=/opt/tools/lib/jvm
WORKDIR /src
COPY . .
RUN PATH=/opt/tools/bin:$PATH mvn --batch-mode --quiet package -Prelease --projects service --also-make \
      -Dmaven.test.skip -Dspotless.check.skip \
    && cp service/target/heapside.jar / && chmod 644 /heapside.jar

FROM ${JAR_IMAGE} AS jar
COPY --from=build /heapside.jar /heapside.jar
USER 10001:10001
# As an init container, with a volume at /heapside.
CMD ["cp", "-f", "/heapside.jar", "/heapside/heapside.jar"]

FROM ${JRE_IMAGE} AS demo
COPY --from=jar /bin/busybox /usr/local/bin/busybox
COPY --from=jar /heapside.jar /heapside.jar
USER 10001:10001
# A published port does not reach the container's loopback.
ENV HEAPSIDE_HOST=0.0.0.0 HEAPSIDE_PORT=7420
EXPOSE 7420
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
  CMD busybox wget -q -Y off -O /dev/null "http://127.0.0.1:$HEAPSIDE_PORT/health/live"
ENTRYPOINT ["java", "-jar", "/heapside.jar"]
CMD ["demo"]
