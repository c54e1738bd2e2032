# Adds Heapside to an unchanged image. docs/deployment.md shows how to make the Secret.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        # A Secret's files belong to root, so the JVM reads them through this group.
        fsGroup: 2000
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: heapside
          # The Dockerfile's target "jar", as you pushed it.
          image: your-registry/heapside-jar:0.1.0
          command: [cp, -f, /heapside.jar, /heapside/heapside.jar]
          volumeMounts:
            - {name: heapside-jar, mountPath: /heapside}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      containers:
        - name: shop
          # Any image with a JVM of version 17 or later.
          image: your-registry/shop:1.0
          env:
            # This replaces the image's own value, if it has one: repeat that here.
            - {name: JAVA_TOOL_OPTIONS, value: "-javaagent:/heapside/heapside.jar"}
            - {name: HEAPSIDE_TOKEN_FILE, value: /etc/heapside/read}
            - {name: HEAPSIDE_METRICS_TOKEN_FILE, value: /etc/heapside/metrics}
            - {name: HEAPSIDE_WORK_DIR, value: /var/heapside}
            - {name: HEAPSIDE_PROBE_PORT, value: "7421"}
            - {name: HEAPSIDE_APP_PORT, value: "8080"}
          ports:
            - {name: http, containerPort: 8080}
            - {name: probes, containerPort: 7421}
          startupProbe:
            httpGet: {path: /health/live, port: probes}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: probes}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /health/ready, port: probes}
            periodSeconds: 5
            timeoutSeconds: 3
          volumeMounts:
            - {name: heapside-jar, mountPath: /heapside, readOnly: true}
            - {name: heapside-tokens, mountPath: /etc/heapside, readOnly: true}
            - {name: heapside-work, mountPath: /var/heapside}
            # For the application. Heapside does not need it.
            - {name: tmp, mountPath: /tmp}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes:
        - {name: heapside-jar, emptyDir: {}}
        # On disk: with "medium: Memory", an analysis's files would count against the memory limit.
        - {name: heapside-work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - name: heapside-tokens
          secret: {secretName: heapside-tokens, defaultMode: 0440}
