version: v2
clean: true
inputs:
  - directory: ../../proto
managed:
  enabled: true
  override:
    - file_option: go_package
      value: kozyr/client/kozyrv1
plugins:
  - local: [go, tool, protoc-gen-go]
    out: kozyrv1
    opt: module=kozyr/client/kozyrv1
  - local: [go, tool, protoc-gen-go-grpc]
    out: kozyrv1
    opt: module=kozyr/client/kozyrv1
