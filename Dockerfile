# docker build -t gridmill .        the program and its inputs; see docs/docker.md

FROM debian:bookworm-slim AS package
WORKDIR /source
COPY scripts/setup scripts/
RUN scripts/setup build package
COPY . .
RUN scripts/build release package

FROM debian:bookworm-slim
# The package knows which libraries the program needs. tini is for compose.yaml.
COPY --from=package /source/build/release/gridmill_*.deb /tmp/
# /outputs is open to all, because a new volume takes its mode and --user may be anyone.
RUN apt-get -qq update \
    && apt-get -qq install --no-install-recommends /tmp/gridmill_*.deb tini \
    && apt-get clean && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && cp -r /usr/share/gridmill/inputs /inputs \
    && useradd --uid 1000 --user-group --no-create-home gridmill \
    && install -d -m 0777 /outputs
USER 1000:1000
# From here, the default folders "inputs" and "outputs" are /inputs and /outputs.
WORKDIR /
ENTRYPOINT ["gridmill"]
CMD ["run"]
