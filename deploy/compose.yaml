# Two nodes behind HAProxy, with Postgres and NATS. See docs/guides/deployment.md.
name: kozyr

x-node: &node
  build: ..
  environment:
    KOZYR_DATABASE_URL: postgresql://kozyr@postgres/kozyr
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password for the database}
    KOZYR_NATS_URL: nats://nats:4222
    KOZYR_DRAIN_SECONDS: "3"
    KOZYR_LOG_FORMAT: json
    KOZYR_TRUSTED_PROXIES: &proxy_address 172.30.50.254
    # The proxy's ports are on loopback alone. Think again about this before you open them.
    KOZYR_GUESTS: "true"
  volumes:
    - keys:/data
  read_only: true
  tmpfs: [/tmp] # for `kozyr backup` and `kozyr restore`
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: kozyr
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kozyr]
      interval: 2s
      retries: 30
    restart: unless-stopped

  nats:
    image: nats:2
    restart: unless-stopped

  proxy:
    image: haproxy:lts
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    restart: unless-stopped
    depends_on: [node1, node2]
    networks:
      default:
        ipv4_address: *proxy_address

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.50.0/24

volumes:
  keys:
  database:
