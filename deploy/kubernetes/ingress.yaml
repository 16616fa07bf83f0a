# For the HAProxy Kubernetes Ingress Controller. It sends a table's WebSockets to one node, by the
# ?match=ID in their URL, and shares out all other requests. Put in your host and its certificate.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: kozyr
  annotations:
    haproxy.org/load-balance: url_param match
    haproxy.org/backend-config-snippet: |
      hash-type consistent
      http-request deny deny_status 404 if { path,url_dec -m beg /metrics }
spec:
  ingressClassName: haproxy
  tls:
    - { hosts: [cards.example], secretName: kozyr-tls }
  rules:
    - host: cards.example
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: kozyr, port: { name: http } }
