apiVersion: apps/v1
kind: Deployment
metadata:
  name: kozyr
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: kozyr }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kozyr }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would put KOZYR_* variables among the settings
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: kozyr }
      containers:
        - name: kozyr
          image: kozyr
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: http, containerPort: 8080 }
          env:
            - { name: KOZYR_DRAIN_SECONDS, value: "10" }
            - { name: KOZYR_LOG_FORMAT, value: json }
            # Narrow this to the addresses of your ingress.
            - { name: KOZYR_TRUSTED_PROXIES, value: 10.0.0.0/8 }
            # Each is named, so that a pod without one fails and does not make keys of its own.
            - name: KOZYR_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: kozyr, key: database-url }
            - name: KOZYR_TOKEN_KEY
              valueFrom:
                secretKeyRef: { name: kozyr, key: token.key }
            - name: KOZYR_SIGNING_KEYS
              valueFrom:
                secretKeyRef: { name: kozyr, key: signing.keys }
            - name: KOZYR_NATS_URL
              valueFrom:
                secretKeyRef: { name: kozyr, key: nats-url, optional: true }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          resources:
            # A node is one event loop. A CPU limit would show as pauses in every match.
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data } # a node notes its last writes, to notice a restore
            - { name: tmp, mountPath: /tmp } # for `kozyr backup` and `kozyr restore`
      volumes:
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kozyr
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: kozyr }
