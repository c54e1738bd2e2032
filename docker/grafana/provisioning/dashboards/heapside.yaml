apiVersion: 1
providers:
  - name: Heapside
    type: file
    options:
      path: /etc/grafana/dashboards
