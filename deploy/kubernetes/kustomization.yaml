# Needs Postgres and a Secret named kozyr. See docs/guides/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - nodes.yaml
  - service.yaml
  # - ingress.yaml
images:
  - name: kozyr
    newName: registry.example/kozyr
    newTag: 0.2.0
