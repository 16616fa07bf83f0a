ARG BASE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
RUN python3 -m venv /opt/kozyr
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY migrations migrations
COPY clients/python/kozyr clients/python/kozyr
COPY service service
RUN /opt/kozyr/bin/pip install --no-cache-dir --constraint constraints.txt '.[nats,reports,s3,traces]'

FROM ${BASE}
# For `kozyr backup` and `kozyr restore`. They must be at least as new as the Postgres server.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data kozyr \
    && install --directory --owner kozyr --group kozyr --mode 700 /data
COPY --from=build /opt/kozyr /opt/kozyr
ENV PATH=/opt/kozyr/bin:$PATH \
    KOZYR_DATA_DIR=/data \
    KOZYR_LISTEN=0.0.0.0:50051 \
    KOZYR_HTTP_LISTEN=0.0.0.0:8080
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /data
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python3", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8080/readyz')"]
ENTRYPOINT ["kozyr"]
CMD ["serve"]
