global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: heapside
    authorization:
      # The same file as Heapside's metricsTokenFile.
      credentials_file: /run/secrets/heapside-metrics
    static_configs:
      # Each JVM's probePort.
      - targets: ["app:7421"]
