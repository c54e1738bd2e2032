# The demo, watched by Prometheus and Grafana. See docs/deployment.md.
name: heapside

services:
  # prometheus.yml scrapes it by this name.
  app:
    build: ..
    environment:
      HEAPSIDE_CONFIG: /etc/heapside.yaml
    volumes:
      - ./demo.yaml:/etc/heapside.yaml:ro
    secrets:
      - {source: heapside-read, mode: 0444}
      - {source: heapside-metrics, mode: 0444}
    ports: ["127.0.0.1:7420:7420"]

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus:/etc/prometheus:ro
    secrets:
      - {source: heapside-metrics, mode: 0444}
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      # Anyone who reaches the port may look. There is no account, and so no default password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/heapside.json
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/heapside.json:/etc/grafana/dashboards/heapside.json:ro
    ports: ["127.0.0.1:3000:3000"]

secrets:
  heapside-read:
    environment: HEAPSIDE_TOKEN
  heapside-metrics:
    environment: METRICS_TOKEN
