# A long run that goes on from its journals after a crash; see docs/docker.md.
#
#   mkdir -p outputs
#   GRIDMILL_USER="$(id -u):$(id -g)" GRIDMILL_EFFORT=100 docker compose up --detach
services:
  gridmill:
    build: .
    image: gridmill
    # Docker takes any status but 0 for a failure. So tini turns those of a run that was told to
    # stop (SIGHUP, SIGINT, SIGUSR2, SIGTERM) into 0.
    entrypoint: [tini, -e, "129", -e, "130", -e, "140", -e, "143", --, gridmill]
    # An effort names the same goal at every start, whereas a time limit would begin anew.
    command: [run, --effort, "${GRIDMILL_EFFORT:-100}"]
    user: "${GRIDMILL_USER:-1000:1000}"
    # Bounded, because a malformed board fails every run.
    restart: on-failure:10
    read_only: true
    network_mode: none
    cap_drop: [ALL]
    volumes:
      - ./inputs:/inputs:ro
      - ./outputs:/outputs
