# Any Debian-like base with Python 3.11 or newer and its venv module will do.
ARG BASE=python:3.13-slim-trixie

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
# pip stays outside the environment that it fills, and so out of the image.
RUN python3 -m venv /opt/pip && python3 -m venv --without-pip /opt/mahjong

COPY requirements.lock ./
RUN /opt/pip/bin/pip --python /opt/mahjong install -q -r requirements.lock

COPY . .
RUN /opt/pip/bin/pip --python /opt/mahjong install -q --no-deps . \
    && install -m 755 deploy/nightly_backup.py /opt/mahjong/bin/nightly-backup

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-log-init --home-dir /data --no-create-home mahjong \
    && install -d -o mahjong -g mahjong /data
COPY --from=build /opt/mahjong /opt/mahjong
ENV PATH=/opt/mahjong/bin:$PATH MAHJONG_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not urllib, which would send the request to any HTTP_PROXY.
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s CMD ["python3", "-c", \
    "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000, timeout=8); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["mahjong-server", "serve", "--host", "0.0.0.0"]
